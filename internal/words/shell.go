package words

import (
	"strings"
	"unicode"
)

// Shell writes an argument so that a POSIX shell reads it back as it is.
func Shell(argument string) string {
	isSpecial := func(c rune) bool {
		return !unicode.In(c, unicode.Letter, unicode.Digit) && !strings.ContainsRune("_@%+=:,./-", c)
	}
	if argument != "" && !strings.ContainsFunc(argument, isSpecial) {
		return argument
	}
	return "'" + strings.ReplaceAll(argument, "'", `'\''`) + "'"
}
