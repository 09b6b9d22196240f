package frames

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
)

// Head returns the first n rows, or the first five. A negative n gives all but the last −n.
func Head(frame dataframe.DataFrame, n ...int) dataframe.DataFrame {
	kept, err := rowsAtEnd(frame, n)
	if err != nil {
		return failed(err)
	}
	return subset(frame, upTo(kept))
}

// Tail returns the last n rows, or the last five. A negative n gives all but the first −n.
func Tail(frame dataframe.DataFrame, n ...int) dataframe.DataFrame {
	kept, err := rowsAtEnd(frame, n)
	if err != nil {
		return failed(err)
	}
	return subset(frame, between(frame.Nrow()-kept, frame.Nrow()))
}

func rowsAtEnd(frame dataframe.DataFrame, n []int) (int, error) {
	const usual = 5
	switch {
	case len(n) > 1:
		return 0, errors.New("give one number of rows")
	case len(n) == 0:
		return min(usual, frame.Nrow()), frame.Err
	case n[0] < 0:
		return max(frame.Nrow()+n[0], 0), frame.Err
	}
	return min(n[0], frame.Nrow()), frame.Err
}

// subset also takes a frame without columns, which gota refuses.
func subset(frame dataframe.DataFrame, rows []int) dataframe.DataFrame {
	if frame.Ncol() == 0 {
		return frame
	}
	return frame.Subset(rows)
}

// Select returns the named columns, in that order and once each. A * in a name stands for any
// text, as in "*:accuracy".
func Select(frame dataframe.DataFrame, names ...string) dataframe.DataFrame {
	chosen, err := expand(frame, names)
	if err != nil {
		return failed(err)
	}
	if len(chosen) == 0 {
		return failed(errors.New("name at least one column, out of " + words.All(frame.Names())))
	}
	return frame.Select(chosen)
}

// Drop returns the frame without the named columns. Names may hold a *, as in [Select].
func Drop(frame dataframe.DataFrame, names ...string) dataframe.DataFrame {
	dropped, err := expand(frame, names)
	if err != nil {
		return failed(err)
	}
	kept := lists.Without(frame.Names(), dropped...)
	if len(kept) == 0 {
		return failed(errors.New("no column would be left"))
	}
	return frame.Select(kept)
}

// Rename gives a column another name. gota's own Rename takes the two the other way round.
func Rename(frame dataframe.DataFrame, from, to string) dataframe.DataFrame {
	if _, err := columnOf(frame, from); err != nil {
		return failed(err)
	}
	if to == "" {
		return failed(fmt.Errorf("column %q needs a new name", from))
	}
	if to != from && slices.Contains(frame.Names(), to) {
		return failed(twoNamed(to))
	}
	return frame.Rename(to, from)
}

// expand returns the columns that the names and patterns stand for, once each.
func expand(frame dataframe.DataFrame, patterns []string) (names []string, err error) {
	if frame.Err != nil {
		return nil, frame.Err
	}
	known := frame.Names()
	for _, pattern := range patterns {
		matched := []string{pattern}
		if !slices.Contains(known, pattern) {
			matched = slices.DeleteFunc(frame.Names(), func(name string) bool { return !matches(pattern, name) })
		}
		if len(matched) == 0 {
			return nil, noColumn(pattern, known)
		}
		names = append(names, lists.Without(matched, names...)...)
	}
	return names, nil
}

// matches gives a meaning to * alone, since names hold the other marks of path.Match, as in ranks[0] and a/b.
func matches(pattern, name string) bool {
	parts := strings.Split(pattern, "*")
	rest, starts := strings.CutPrefix(name, parts[0])
	if !starts || len(parts) == 1 {
		return pattern == name
	}
	for _, part := range parts[1 : len(parts)-1] {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			return false
		}
	}
	return strings.HasSuffix(rest, parts[len(parts)-1])
}
