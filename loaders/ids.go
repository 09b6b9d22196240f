package loaders

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/assay/assay/internal/home"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/internal/work"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/source"
)

// ReadIDs reads a list of question ids: one on each line or between commas, a JSON array, or any
// file of questions or results. In a JSON file of several lists, the path is FILE:NAME.
func ReadIDs(ctx context.Context, path string) ([]string, error) {
	file, name := splitListName(home.Expand(path))
	text, err := source.ReadText(work.Context(ctx), file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	ids, err := listedIDs(strings.TrimSpace(text), name)
	if errors.Is(err, errRecords) {
		return idsOfRecords(ctx, file)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if len(ids) == 0 {
		return nil, fmt.Errorf("%s: it lists no ids", path)
	}
	return ids, nil
}

// splitListName divides FILE:NAME or FILE#NAME, unless a file has that whole name.
func splitListName(path string) (file, name string) {
	i := strings.LastIndexAny(path, ":#")
	if _, err := os.Stat(path); err == nil || i <= 0 {
		return path, ""
	}
	if _, err := os.Stat(path[:i]); err != nil {
		return path, ""
	}
	return path[:i], path[i+1:]
}

var errRecords = errors.New("the file holds records")

func listedIDs(text, name string) ([]string, error) {
	document := gjson.Parse(text)
	switch {
	case document.IsObject() && gjson.Valid(text):
		return namedList(document, name)
	case name != "":
		return nil, fmt.Errorf("it is not a JSON object, so it has no list named %q; give the file alone", name)
	case isListOfIDs(document) && gjson.Valid(text):
		return datum.Items(document, nil), nil
	case isPrintedList(text):
		return typedIDs(strings.Join(strings.FieldsFunc(text[1:len(text)-1], isLineBreak), ""))
	case strings.HasPrefix(text, "{") || strings.HasPrefix(text, "["):
		return nil, errRecords
	}
	return typedIDs(text)
}

// isPrintedList reports whether the text is one flat list in brackets, as Python prints it.
func isPrintedList(text string) bool {
	inside, opens := strings.CutPrefix(text, "[")
	inside, closes := strings.CutSuffix(inside, "]")
	return opens && closes && !strings.ContainsAny(inside, "[{")
}

func isLineBreak(c rune) bool { return c == '\n' || c == '\r' }

// isComment tells a remark from an id such as #12.
func isComment(line string) bool { return strings.HasPrefix(line, "#") && strings.Contains(line, " ") }

// typedIDs reads ids on their own lines or between commas. Several lines of several cells are a
// table, unless each but the last ends in a comma.
func typedIDs(text string) (ids []string, err error) {
	lines := slices.DeleteFunc(strings.FieldsFunc(text, isLineBreak), isComment)
	ends := func(line string) bool { return !strings.HasSuffix(strings.TrimSpace(line), ",") }
	oneList := len(lines) < 2 || !slices.ContainsFunc(lines[:len(lines)-1], ends)
	for _, line := range lines {
		cells := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(",;\t", c) })
		if len(cells) > 1 && !oneList {
			return nil, errRecords
		}
		for _, cell := range cells {
			if id := unquoted(strings.TrimSpace(cell)); id != "" {
				ids = append(ids, datum.WithoutFraction(id))
			}
		}
	}
	// A spreadsheet's one column has a heading, such as question_id.
	if len(ids) > 1 && isIDHeading(ids[0]) {
		ids = ids[1:]
	}
	return ids, nil
}

func unquoted(cell string) string {
	if strings.HasPrefix(cell, "'") && strings.HasSuffix(cell, "'") {
		return strings.Trim(cell, "'")
	}
	return strings.Trim(cell, `" `)
}

func isIDHeading(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{"id", "ids"}, func(end string) bool {
		return text == end || text == "q"+end || strings.HasSuffix(strings.ReplaceAll(text, " ", "_"), "_"+end)
	})
}

func isListOfIDs(v gjson.Result) bool {
	isNested := func(item gjson.Result) bool { return item.Type == gjson.JSON }
	return v.IsArray() && !slices.ContainsFunc(v.Array(), isNested)
}

func namedList(document gjson.Result, name string) ([]string, error) {
	var names []string
	lists := map[string]gjson.Result{}
	var gather func(prefix string, object gjson.Result)
	gather = func(prefix string, object gjson.Result) {
		for key, member := range object.ForEach {
			if path := prefix + key.Str; isListOfIDs(member) {
				names, lists[path] = append(names, path), member
			} else if member.IsObject() && prefix == "" {
				gather(path+".", member)
			}
		}
	}
	gather("", document)
	holdsRecords := slices.ContainsFunc(document.Get("@values").Array(), func(v gjson.Result) bool {
		return v.IsArray() && !isListOfIDs(v)
	})
	switch _, found := lists[name]; {
	case found:
		return datum.Items(lists[name], nil), nil
	case name == "" && (holdsRecords || len(names) == 0):
		return nil, errRecords
	case name == "" && len(names) == 1:
		return datum.Items(lists[names[0]], nil), nil
	case len(names) == 0:
		return nil, fmt.Errorf("it has no list of ids named %q, nor any other", name)
	}
	return nil, fmt.Errorf("it has the lists %s; name one after a colon, as in FILE:%s", words.All(names), names[0])
}

func idsOfRecords(ctx context.Context, path string) (ids []string, err error) {
	run, err := LoadQuestions(ctx, path)
	if err != nil {
		return nil, err
	}
	if run.Positional {
		return nil, fmt.Errorf("%s: its records have no ids; list the ids one on each line", path)
	}
	for _, q := range run.Rows() {
		ids = append(ids, q.ID())
	}
	return ids, nil
}
