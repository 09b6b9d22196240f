package cell

import (
	"fmt"
	"reflect"

	"github.com/cosmos72/gomacro/imports"
)

// replaceExits makes the functions that would end the kernel fail only the cell.
func replaceExits() {
	imports.Packages["os"].Binds["Exit"] = reflect.ValueOf(func(status int) {
		panic(fmt.Errorf("the cell called os.Exit(%d)", status))
	})
	log := imports.Packages["log"].Binds
	log["Fatal"], log["Fatalf"], log["Fatalln"] = log["Panic"], log["Panicf"], log["Panicln"]
}
