// Package report writes a set of results as text, JSON, Markdown, LaTeX or a page, or as a folder
// that holds all of them with the figures. It computes nothing itself.
package report

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/option"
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

	subject subject // what its page opens with and browses

	// extras makes what only pages and folders show, since that takes longer than the rest.
	extras func() extras
	// paper makes the wide tables that were not asked for, and figures of them, likewise.
	paper func() ([]Section, []Figure, error)
}

type extras struct {
	figures []Figure
}

// A Section is one result.
type Section struct {
	Name  string         // its key in JSON and its file's name
	Group string         // its benchmark, if the report has several
	Table analysis.Table // without a title, the section appears in JSON alone
	Data  any            // nil leaves it out of JSON

	// Brief, if it has a title, stands in for Table on a terminal.
	Brief analysis.Table

	featured bool // it was asked for alone
	repeats  bool // a terminal has all its numbers in another section
}

// Path returns the section's file name, within its group's folder. No two sections share one.
func (s Section) Path() string { return within(s.Group, strings.ReplaceAll(s.Name, "_", "-")) }

// LaTeX returns the section's table, labelled by its path unless it has a label of its own.
func (s Section) LaTeX() string {
	s.Table.Label = cmp.Or(s.Table.Label, s.Path())
	return s.Table.LaTeX()
}

func within(group, name string) string {
	if group == "" {
		return name
	}
	return strings.ToLower(fileName(group)) + "/" + name
}

// A Figure is a figure with its file's name.
type Figure struct {
	Name  string
	Group string // its benchmark, if the report has several
	figures.Figure
}

// Path returns the figure's file name, within its group's folder.
func (f Figure) Path() string { return within(f.Group, f.Name) }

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
		return writeTables(w, r.printed(), func(s Section) string { return s.Table.Markdown() })
	case "latex":
		return writeTables(w, r.printed(), Section.LaTeX)
	case "json":
		return r.writeJSON(w)
	case "html":
		p, err := r.newPage("svg", "pdf")
		if err != nil {
			return err
		}
		return p.write(w)
	}
	return fmt.Errorf("%s is %q; use %s", option.Either("--format", "the format"), format,
		strings.Join(Formats, ", "))
}

// WriteText writes the report for a terminal.
func (r Report) WriteText(w io.Writer, colour bool) error {
	sections := slices.DeleteFunc(r.printed("findings"), func(s Section) bool { return s.repeats })
	return writeTables(w, sections, func(s Section) string {
		if s.Brief.Title != "" {
			return s.Brief.Text(colour)
		}
		return s.Table.Text(colour)
	})
}

// printed returns the sections to print. Beside featured ones, those are only a gate and any that are named.
func (r Report) printed(named ...string) []Section {
	shown := r.shown()
	if !slices.ContainsFunc(shown, func(s Section) bool { return s.featured }) {
		return shown
	}
	named = append(named, "gate")
	return slices.DeleteFunc(shown, func(s Section) bool { return !s.featured && !slices.Contains(named, s.Name) })
}

// HidesWarnings reports whether Markdown and LaTeX would hold the tables that were asked for, without
// the warnings that bear on them.
func (r Report) HidesWarnings() bool {
	return r.Warnings > 0 && slices.ContainsFunc(r.Sections, func(s Section) bool { return s.featured })
}

func writeTables(w io.Writer, sections []Section, render func(Section) string) error {
	var parts []string
	for _, s := range sections {
		parts = append(parts, render(s))
	}
	_, err := io.WriteString(w, strings.Join(parts, "\n"))
	return err
}

// inFull adds what only pages and folders show.
func (r Report) inFull() (Report, extras, error) {
	var more extras
	if r.extras != nil {
		more = r.extras()
	}
	if r.paper != nil {
		sections, drawn, err := r.paper()
		if err != nil {
			return r, more, err
		}
		r.Sections, more.figures = slices.Concat(sections, r.Sections), slices.Concat(more.figures, drawn)
	}
	more.figures = slices.DeleteFunc(slices.Clone(more.figures), func(f Figure) bool { return f.Trivial })
	return r, more, nil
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
