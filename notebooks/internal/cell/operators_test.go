package cell_test

import (
	"fmt"
	"strconv"
	"strings"
)

// operatorPrograms tries each operator on each kind of number, with variables and with the constants for
// which the interpreter has short cuts.
func operatorPrograms() (programs []program) {
	const arithmetic, bits, order = "+ - * /", " % & | ^ &^ << >>", "== != < <= > >="
	for _, c := range []struct{ kind, values, constants, operators string }{
		{"int", "-9, 0, 8, math.MinInt64", "0 1 -1 2 -4 7", arithmetic + bits},
		{"int8", "-128, -9, 127", "0 1 -1 8 -128", arithmetic + bits},
		{"uint8", "0, 9, 255", "0 1 2 128 255", arithmetic + bits},
		{"uint64", "0, 9, math.MaxUint64", "0 1 8 18446744073709551615", arithmetic + bits},
		{"float64", "-2.5, 0, math.Copysign(0, -1), math.Inf(1), math.NaN()", "0 1 -1 2 3 0.1", arithmetic},
		{"float32", "-2.5, 0, 0.1, float32(math.NaN())", "0 1 -1 3 0.1", arithmetic},
	} {
		var body strings.Builder
		for constant := range strings.FieldsSeq(c.constants) {
			for operator := range strings.FieldsSeq(c.operators) {
				isShift, isDivision := operator == "<<" || operator == ">>", operator == "/" || operator == "%"
				_, noCount := strconv.ParseUint(constant, 10, 8)
				dividesByZero := isDivision && constant == "0" && c.operators != arithmetic
				if dividesByZero || isShift && noCount != nil {
					continue
				}
				fmt.Fprintf(&body, "y, k, s[0] = x, %[2]s, x; y %[1]s= %[2]s; s[0] %[1]s= k; z = x; z %[1]s= k\n", operator, constant)
				fmt.Fprintf(&body, "fmt.Println(x, `%[1]s %[2]s`, x %[1]s %[2]s, x %[1]s k, y, z, s)\n", operator, constant)
				if !isShift && !isDivision {
					fmt.Fprintf(&body, "fmt.Println(`%[2]s %[1]s`, x, %[2]s %[1]s x)\n", operator, constant)
				}
			}
			for operator := range strings.FieldsSeq(order) {
				fmt.Fprintf(&body, "fmt.Println(x %[1]s %[2]s, %[2]s %[1]s x, x %[1]s k)\n", operator, constant)
			}
		}
		const loop = "var y, z, k %[1]s\ns := []%[1]s{0}\nfor _, x := range []%[1]s{%s} {\n%s}\n"
		programs = append(programs, program{name: "operators on " + c.kind, statements: fmt.Sprintf(loop, c.kind, c.values, &body)})
	}
	return programs
}
