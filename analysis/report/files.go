package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders"
)

// WriteInspection says how each file was read and why, in comments above its mapping, so that the
// whole can be saved and passed to --mapping.
func WriteInspection(w io.Writer, runs []*loaders.Run) error {
	var out strings.Builder
	comment := func(format string, args ...any) {
		out.WriteString(strings.TrimSpace("# "+table.Printable(fmt.Sprintf(format, args...))) + "\n")
	}
	for i, run := range runs {
		comment("%s: %s", run.Name, run.Reading())
		if i+1 < len(runs) && runs[i+1].Path == run.Path {
			continue
		}
		comment("")
		for _, reason := range run.Reasons {
			comment("%s", reason)
		}
		for _, reported := range run.Reported {
			comment("The file states %s at %s, which is checked against %s.", reported.Text, reported.Path, reported.Metric)
		}
		for _, finding := range run.Findings {
			comment("%s: %s [%s]", finding.Severity, finding.Message, finding.Code)
		}
		comment("Its records have %s.", words.All(run.Keys))
		comment("")
		comment("To read it otherwise, save this, edit it as docs/formats.md describes, and pass it as --mapping.")
		mapping, err := run.Mapping.YAML()
		if err != nil {
			return err
		}
		if out.WriteString(mapping); i+1 < len(runs) {
			out.WriteString("---\n")
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// WriteJSONLines writes a frame of text and numbers with an object for each row. A missing number is null.
func WriteJSONLines(w io.Writer, frame dataframe.DataFrame) error {
	e := jsontext.NewEncoder(w, jsontext.AllowInvalidUTF8(true))
	names := frame.Names()
	var tokens []jsontext.Token
	for row := range frame.Nrow() {
		tokens = append(tokens[:0], jsontext.BeginObject)
		for i, name := range names {
			value := jsontext.Null
			if cell := frame.Elem(row, i); cell.Type() == series.String {
				value = jsontext.String(cell.String())
			} else if x := cell.Float(); x-x == 0 {
				value = jsontext.Float(x)
			}
			tokens = append(tokens, jsontext.String(name), value)
		}
		for _, token := range append(tokens, jsontext.EndObject) {
			if err := e.WriteToken(token); err != nil {
				return err
			}
		}
	}
	return nil
}
