// Package report writes a set of results as text, JSON, Markdown, LaTeX or a page, or as a folder
// that holds all of them with the figures. It computes nothing itself.
package report

import (
	"context"
	"fmt"
	"io"
	"math"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/figures"
)

// A Report is results in the order in which they are read.
type Report struct {
	Title    string
	Sections []Section
	Sources  []Source
	Command  string // how to make it again
	Seed     uint64

	// Failed says that a gate failed; Warnings counts findings and claims that --strict would fail on.
	Failed   bool
	Warnings int

	// Font is the path of a font for the figures, for text that the built-in one lacks.
	Font string
	// Size is the figures' size in print. The zero value fits each to its content.
	Size figures.Size

	Context context.Context // stops the drawing; may be nil

	// extras makes what only pages and folders show, since that takes longer than the rest.
	extras func() extras
}

type extras struct {
	verdicts []string
	figures  []Figure
	flips    []analysis.Flips
}

// A Section is one result.
type Section struct {
	Name  string         // its key in JSON and its file's name
	Table analysis.Table // without a title, the section appears in JSON alone
	Data  any            // nil leaves it out of JSON

	// Brief, if it has a title, stands in for Table on a terminal.
	Brief analysis.Table
}

// A Figure is a figure with its file's name.
type Figure struct {
	Name string
	figures.Figure
}

// A Source is an input file.
type Source struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// Formats lists what [Report.Write] takes.
var Formats = []string{"text", "json", "markdown", "latex", "html"}

// Add appends a section.
func (r *Report) Add(name string, table analysis.Table, data any) {
	r.Sections = append(r.Sections, Section{Name: name, Table: table, Data: data})
}

func (r Report) shown() []Section {
	return slices.DeleteFunc(slices.Clone(r.Sections), func(s Section) bool { return s.Table.Title == "" })
}

// Write writes the report in one of the [Formats].
func (r Report) Write(w io.Writer, format string) error {
	switch format {
	case "text":
		return r.WriteText(w, false)
	case "markdown":
		return r.writeTables(w, func(s Section) string { return s.Table.Markdown() })
	case "latex":
		return r.writeTables(w, func(s Section) string { return s.Table.LaTeX() })
	case "json":
		return r.writeJSON(w)
	case "html":
		more := r.more()
		drawn, err := r.draw(more.figures, "svg")
		if err != nil {
			return err
		}
		return r.writePage(w, more, drawn)
	}
	return fmt.Errorf("--format is %q; use %s", format, strings.Join(Formats, ", "))
}

// WriteText writes the report for a terminal.
func (r Report) WriteText(w io.Writer, colour bool) error {
	return r.writeTables(w, func(s Section) string {
		if s.Brief.Title != "" {
			return s.Brief.Text(colour)
		}
		return s.Table.Text(colour)
	})
}

func (r Report) writeTables(w io.Writer, render func(Section) string) error {
	var parts []string
	for _, s := range r.shown() {
		parts = append(parts, render(s))
	}
	_, err := io.WriteString(w, strings.Join(parts, "\n"))
	return err
}

func (r Report) more() extras {
	if r.extras == nil {
		return extras{}
	}
	return r.extras()
}

// nullForUndefined writes NaN and the infinities as null.
var nullForUndefined = json.WithMarshalers(json.MarshalToFunc(func(e *jsontext.Encoder, x float64) error {
	if math.IsNaN(x - x) {
		return e.WriteToken(jsontext.Null)
	}
	return e.WriteToken(jsontext.Float(x + 0))
}))

func (r Report) writeJSON(w io.Writer) error {
	e := jsontext.NewEncoder(w, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err := e.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	provenance := Section{Name: "provenance", Data: map[string]any{"version": Version(), "seed": r.Seed, "files": r.Sources}}
	for _, s := range append(slices.Clip(r.Sections), provenance) {
		if s.Data == nil {
			continue
		}
		if err := e.WriteToken(jsontext.String(s.Name)); err != nil {
			return err
		}
		if err := json.MarshalEncode(e, s.Data, nullForUndefined, json.Deterministic(true)); err != nil {
			return err
		}
	}
	return e.WriteToken(jsontext.EndObject)
}

// Version returns the version of Assay that the program was built from.
func Version() string {
	if info, known := debug.ReadBuildInfo(); known {
		for _, module := range append(info.Deps, &info.Main) {
			if strings.HasSuffix(module.Path, "/assay") && module.Version != "" && module.Version != "(devel)" {
				return module.Version
			}
		}
	}
	return "devel"
}
