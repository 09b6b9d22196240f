package source

import (
	"bufio"
	"errors"
	"hash/maphash"
	"io"
	"slices"
	"strings"

	"github.com/goccy/go-json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/assay/assay/loaders/internal/naming"
)

// This file recognises a table that was saved as JSON by columns: {column: {index: value}}, as pandas
// writes by default, {column: [values]}, or pandas' {columns, index, data}.

// frameConverter returns what turns the file into rows, or nil if it is no such table. Any other
// object shows that within its first two members.
func (s *File) frameConverter() converter {
	for _, python := range []bool{false, true} {
		text, err := s.text(nil)
		if err != nil {
			return nil
		}
		if python {
			text = text.through(nullForNaN)
		}
		members, err := surveyMembers(NewCursor(text))
		text.Close()
		_, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
		switch {
		case isSyntax:
			continue
		case err != nil || len(members) < 2:
		case isSplit(members):
			return unlessTooLong(members, convertSplit)
		case areColumns(members):
			return unlessTooLong(members, convertColumns)
		}
		break
	}
	return nil
}

// unlessTooLong refuses a table of too many rows before convert would hold them all.
func unlessTooLong(members []member, convert converter) converter {
	if slices.ContainsFunc(members, func(m member) bool { return m.rows > MaxRows }) {
		return func(*bufio.Writer, io.Reader) error { return ErrRowCount }
	}
	return convert
}

// A member is what one of the document's members holds.
type member struct {
	name     string
	rows     int
	keyed    bool          // it is an object, and not an array
	named    bool          // some key is not a whole number
	keys     uint64        // a checksum of the keys, in any order
	kind     jsontext.Kind // of the values other than null, or mixedKinds
	hasLists bool          // some value is an array or an object
}

const mixedKinds = '?'

var errNoFrame = errors.New("not a table by columns")

func isSplitPart(name string) bool { return name == "columns" || name == "index" || name == "data" }

func surveyMembers(c *Cursor) (members []member, err error) {
	seed := maphash.MakeSeed()
	err = c.Each(func(quoted []byte, index int) error {
		m := member{name: gjson.ParseBytes(quoted).Str, keyed: c.PeekKind() == '{'}
		if !m.keyed && c.PeekKind() != '[' {
			return errNoFrame
		}
		err := c.Each(func(key []byte, _ int) error {
			if m.keyed {
				m.keys += maphash.Bytes(seed, key)
				m.named = m.named || strings.Trim(string(key), `"-0123456789`) != ""
			}
			m.see(c.PeekKind())
			// Records in an array, and the fields of one record, are no column.
			isRecords := !m.keyed && m.kind == '{'
			isOneRecord := m.named && (m.hasLists || m.kind == mixedKinds)
			if isRecords || isOneRecord {
				return errNoFrame
			}
			return c.SkipValue()
		})
		if err == nil && index > 0 && !m.mayFollow(members[0]) {
			return errNoFrame
		}
		members = append(members, m)
		return err
	})
	if err == nil && c.PeekKind() != 0 {
		return nil, errNoFrame
	}
	return members, err
}

func (m *member) see(kind jsontext.Kind) {
	if kind == 'f' {
		kind = 't'
	}
	m.rows, m.hasLists = m.rows+1, m.hasLists || kind == '{' || kind == '['
	switch {
	case kind == 'n' || kind == m.kind:
	case m.kind == 0:
		m.kind = kind
	default:
		m.kind = mixedKinds
	}
}

func (m member) mayFollow(first member) bool {
	return isSplitPart(m.name) && isSplitPart(first.name) || m.hasRowsOf(first)
}

func (m member) hasRowsOf(other member) bool {
	return m.rows == other.rows && m.keyed == other.keyed && m.keys == other.keys
}

func isSplit(members []member) bool {
	has := func(name string, kinds string) bool {
		return slices.ContainsFunc(members, func(m member) bool {
			return m.name == name && !m.keyed && strings.ContainsRune(kinds, rune(m.kind))
		})
	}
	return has("columns", `"0?`) && has("data", "[")
}

// areColumns tells columns from the other things that have the same keys or lengths throughout, such as
// records, ranked lists by query, or verdicts by system. Those all hold one kind of value.
func areColumns(members []member) bool {
	first := members[0]
	some := func(test func(member) bool) bool { return slices.ContainsFunc(members, test) }
	if first.rows == 0 || some(func(m member) bool { return !m.hasRowsOf(first) }) {
		return false
	}
	isID := func(m member) bool { return namesID(m.name) }
	var kinds []jsontext.Kind
	for _, m := range members {
		if m.kind != 0 && !slices.Contains(kinds, m.kind) {
			kinds = append(kinds, m.kind)
		}
	}
	switch {
	case !some(func(m member) bool { return !m.hasLists }):
		return false
	case len(kinds) > 1 || some(isID):
		return true
	}
	// Only the default index marks a frame whose columns are all of one kind.
	return first.keyed && !first.named && some(func(m member) bool { return !naming.IsNumbered(m.name) })
}
