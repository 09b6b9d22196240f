package show

import (
	"errors"
	"reflect"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/assay/assay/frames"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// groupsBundle shows gota's own grouping as a table of keys and sizes, in the order of the keys.
func groupsBundle(groups *dataframe.Groups) (map[string]any, error) {
	if groups == nil {
		return nil, errors.New("GroupBy needs the name of a column")
	}
	if groups.Err != nil {
		return nil, groups.Err
	}
	// gota keeps the names of the keys to itself, and joins their values into text such as %!s(bool=true).
	var keys []string
	for _, name := range reflect.ValueOf(*groups).FieldByName("colnames").Seq2() {
		keys = append(keys, name.String())
	}
	members, rows := groups.GetGroups(), 0
	var t table.Table
	var sizes []int
	values := make([]series.Series, len(keys))
	for _, member := range members {
		for i, key := range keys {
			first := frames.Head(member, 1).Col(key)
			if first.Err != nil {
				return nil, first.Err
			}
			if sizes == nil {
				values[i] = first.Empty()
			}
			values[i].Append(first.Val(0))
		}
		sizes, rows = append(sizes, member.Nrow()), rows+member.Nrow()
	}
	if rows > 0 {
		listed := dataframe.New(append(values, series.New(sizes, series.Int, "n"))...)
		t = table.FromFrame(frames.Sort(listed, listed.Names()...))
	}
	t.Notes = []string{words.Count(rows, "row") + " in " + words.Count(len(members), "group")}
	t.Hints = []string{"This is gota's GroupBy, which can merge distinct keys. frames.GroupBy does not."}
	return t.Bundle(), nil
}
