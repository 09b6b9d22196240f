package source

import (
	"bufio"
	"errors"
	"hash/maphash"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/naming"
)

// This file reads a table that was saved as JSON by columns: {column: {index: value}}, as pandas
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
	isID := func(m member) bool { return strings.HasSuffix("_"+naming.Normal(m.name), "_id") }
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

// indexKey is what a frame's index is called in the CSV that pandas writes.
const indexKey = `"Unnamed: 0"`

// convertColumns writes each row on a line. Columns come one after another, so it holds them all.
func convertColumns(out *bufio.Writer, in io.Reader) error {
	var rows [][]byte
	places := map[string]int{}
	c := NewCursor(in)
	err := c.Each(func(quoted []byte, _ int) error {
		name := slices.Clone(quoted)
		return c.Each(func(key []byte, place int) error {
			if known, seen := places[string(key)]; seen {
				place = known
			} else if key != nil {
				place, places[string(key)] = len(rows), len(rows)
			}
			if place == len(rows) {
				rows = append(rows, startRow(gjson.ParseBytes(key)))
			}
			raw, err := c.ReadValue()
			rows[place] = append(datum.AppendKey(rows[place], name), raw...)
			return err
		})
	})
	return writeRows(out, rows, err)
}

func convertSplit(out *bufio.Writer, in io.Reader) error {
	parts := map[string][]gjson.Result{}
	c := NewCursor(in)
	err := c.Each(func(quoted []byte, _ int) error {
		name := gjson.ParseBytes(quoted).Str
		return c.Each(func([]byte, int) error {
			raw, err := c.ReadValue()
			parts[name] = append(parts[name], gjson.ParseBytes(raw))
			return err
		})
	})
	names, index := parts["columns"], parts["index"]
	rows := make([][]byte, len(parts["data"]))
	for i, row := range parts["data"] {
		cells := row.Array()
		if len(cells) != len(names) {
			return faultf("row %d of data has %d cells under %d columns; complete or remove it",
				i+1, len(cells), len(names))
		}
		if rows[i] = []byte{'{'}; i < len(index) {
			rows[i] = startRow(index[i])
		}
		for j, cell := range cells {
			rows[i] = append(datum.AppendKey(rows[i], datum.AppendString(nil, names[j].String())), cell.Raw...)
		}
	}
	return writeRows(out, rows, err)
}

// startRow opens a row's object, with its index if it has one.
func startRow(index gjson.Result) []byte {
	if !index.Exists() {
		return []byte{'{'}
	}
	if number, err := strconv.Atoi(index.Str); err == nil && strconv.Itoa(number) == index.Str {
		index.Raw = index.Str
	}
	return []byte("{" + indexKey + ":" + index.Raw)
}

func writeRows(out *bufio.Writer, rows [][]byte, err error) error {
	for i := 0; i < len(rows) && err == nil; i++ {
		_, err = out.Write(append(onOneLine(rows[i]), "}\n"...))
		rows[i] = nil
	}
	return err
}
