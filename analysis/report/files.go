package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// WriteInspection says how each file was read and why, in comments above its mapping, so that the
// whole can be saved and passed to --mapping.
func WriteInspection(w io.Writer, loaded []*runs.Run) error {
	var out strings.Builder
	comment := func(format string, args ...any) {
		out.WriteString(strings.TrimSpace("# "+table.Printable(fmt.Sprintf(format, args...))) + "\n")
	}
	for i, run := range loaded {
		comment("%s: %s", run.Name, run.Reading())
		if i+1 < len(loaded) && loaded[i+1].Path == run.Path {
			continue
		}
		comment("")
		for _, reason := range run.Reasons {
			comment("%s", reason)
		}
		for _, reported := range run.Reported {
			comment("The file states %s at %s, which is checked against %s.",
				reported.Text, reported.Path, reported.Metric)
		}
		for _, finding := range run.Findings {
			comment("%s: %s [%s]", finding.Severity, finding.Message, finding.Code)
		}
		comment("Its records have %s.", words.All(run.Keys))
		comment("")
		comment("To read it otherwise, save this, edit it as docs/formats.md describes, and pass it as %s.",
			option.Mapping)
		mapping, err := run.Mapping.YAML()
		if err != nil {
			return err
		}
		if out.WriteString(mapping); i+1 < len(loaded) {
			out.WriteString("---\n")
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}
