// Package option names what a message asks its reader to set: a flag to a user of the command, and
// a field or a method to a user of the packages. Messages take a [Name] as a %s, and spell neither.
package option

import (
	"fmt"
	"strings"

	"github.com/assay/assay/internal/words"
)

var inCommand bool

// UseFlags makes every later message name flags. The command calls it before anything else.
func UseFlags() { inCommand = true }

// Either picks the wording for advice that differs by more than a name.
func Either(command, inGo string) string {
	if inCommand {
		return command
	}
	return inGo
}

// A Name is one setting, as the command and as Go spell it.
type Name struct {
	flag, inGo string
	kind       kind
}

// A kind is how Go gives a setting its value.
type kind int

const (
	text   kind = iota // a field that holds a string
	list               // a field that holds strings, which a flag takes between commas
	number             // a field that holds a number
	method             // a method that takes a string
)

func (n Name) String() string { return Either(n.flag, n.inGo) }

// Set writes the setting with a value, as its reader would type it.
func (n Name) Set(value string) string {
	switch {
	case inCommand:
		return n.flag + " " + words.Shell(value)
	case n.kind == list:
		return fmt.Sprintf("%s = %#v", n.inGo, strings.Split(value, ","))
	case n.kind == number:
		return n.inGo + " = " + value
	case n.kind == method:
		return fmt.Sprintf("%s(%q)", n.inGo, value)
	}
	return fmt.Sprintf("%s = %q", n.inGo, value)
}
