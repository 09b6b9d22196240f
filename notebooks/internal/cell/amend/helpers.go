package amend

import (
	"cmp"
	"fmt"
	"os"
	"reflect"
)

const (
	deferName   = "_defer"
	heldName    = "_held"
	printedName = "_printed"
	reportName  = "_reportPanic"
)

// helpers are the compiled functions that amended code calls.
var helpers = map[string]any{
	heldName:   func(slice any) any { return reflect.ValueOf(slice).Index(0).Interface() },
	reportName: reportPanic,

	"_clear": func(collection any) { reflect.ValueOf(collection).Clear() },
	"_copy":  func(to, from any) int { return reflect.Copy(reflect.ValueOf(to), reflect.ValueOf(from)) },

	"_min_int64": lesser[int64], "_min_uint64": lesser[uint64],
	"_min_float64": lesser[float64], "_min_string": lesser[string],
	"_max_int64": greater[int64], "_max_uint64": greater[uint64],
	"_max_float64": greater[float64], "_max_string": greater[string],
}

func lesser[T cmp.Ordered](a, b T) T  { return min(a, b) }
func greater[T cmp.Ordered](a, b T) T { return max(a, b) }

func reportPanic(cause any) {
	if cause != nil {
		fmt.Fprintln(os.Stderr, "a goroutine ended in a panic:", cause)
	}
}
