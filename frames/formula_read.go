package frames

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// marks are the characters that end a name.
const marks = " \t\n+-*/()<>=!&|%^,\"'[]~`"

// plainToken matches a number, a quoted text, the start of a call or a list, a word of logic, or a mark.
var plainToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|"[^"]*"|'[^']*'|(?:abs|log|len)\(|` +
		`(?:not\s+)?in\s*[[(]|(?:and|or|not|true|false|True|False)\b|/[/*]|&&|\|\||` +
		`[-\s+*/()<>=!&|%^,"'[\]~\x60])`)
})

// spellings gives Go's form of a token. What Go would take for a comment or a text becomes a syntax error.
var spellings = map[string]string{
	"and": "&&", "or": "||", "true": " 1 ", "True": " 1 ", "false": " 0 ", "False": " 0 ",
	"&": "&&", "|": "||", "not": "!", "~": "!", "`": " ", "[": "?", "]": ")",
	"in[": "==" + listName + "(", "in(": "==" + listName + "(",
	"notin[": "!=" + listName + "(", "notin(": "!=" + listName + "(",
	"\n": " ", "//": "?", "/*": "?", `"`: "?", "'": "?",
}

// asGo puts an identifier in place of each text and each column's name, which may hold any character.
// The longest name that fits wins, so "no-memory:accuracy" is no subtraction.
func (f formula) asGo(text string) (string, error) {
	var code strings.Builder
	for text != "" {
		name, plain := f.columnAt(text), plainToken().FindString(text)
		identifier := "v" + strconv.Itoa(len(text))
		switch {
		case len(name) > len(plain):
			f.columns[identifier], _ = columnOf(f.frame, name) // it is one of the frame's
			code.WriteString(" " + identifier + " ")
		case plain == "":
			return "", f.unknownWord(text)
		case len(plain) > 1 && strings.ContainsAny(plain[:1], `"'`):
			f.texts[identifier] = plain[1 : len(plain)-1]
			code.WriteString(" " + identifier + " ")
		default:
			code.WriteString(cmp.Or(spellings[plain], spellings[strings.Join(strings.Fields(plain), "")], plain))
		}
		text = text[max(len(name), len(plain)):]
	}
	return code.String(), nil
}

func (f formula) unknownWord(text string) error {
	word := text[:strings.IndexAny(text+" ", marks)]
	if strings.HasPrefix(text, word+"(") {
		return fmt.Errorf("there is no function %q: %w", word, errFormula)
	}
	if strings.HasPrefix(word, "@") {
		return fmt.Errorf("a formula cannot see the variable %s: put its value in with fmt.Sprintf, "+
			"or give it to Filter", word[1:])
	}
	if word == "in" {
		return errors.New("in takes a list, as in category in ['recall', 'update']")
	}
	return noColumn(word, f.frame.Names())
}

// columnAt returns the longest name of a column that text starts with, as a whole word.
func (f formula) columnAt(text string) (longest string) {
	for _, name := range f.frame.Names() {
		rest, starts := strings.CutPrefix(text, name)
		if whole := rest == "" || strings.Contains(marks, rest[:1]); starts && whole {
			longest = max(longest, name)
		}
	}
	return longest
}
