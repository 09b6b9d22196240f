package report

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/atomicfile"
	"github.com/assay/assay/internal/home"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/internal/work"
)

// A drawing is a figure in some formats, or the reason why it could not be drawn.
type drawing struct {
	Figure
	files   map[string][]byte
	note    string // how it differs from what was asked for
	skipped string
}

// draw renders the figures. One that cannot be drawn is skipped with its reason, so that the rest
// of the report still stands.
func (r Report) draw(all []Figure, formats ...string) ([]drawing, error) {
	if _, err := os.Stat(home.Expand(r.Font)); r.Font != "" && err != nil {
		return nil, fmt.Errorf("%s: no such font file; give the path of a .ttf or .otf file", r.Font)
	}
	drawings := make([]drawing, len(all))
	return drawings, work.Each(r.Context, len(all), func(i int) error {
		drawings[i] = r.drawOne(all[i], formats)
		return nil
	})
}

// drawOne gives up the font's coverage, and then the size, before it gives up the figure.
func (r Report) drawOne(f Figure, formats []string) drawing {
	d := drawing{Figure: f}
	own := f.Figure
	if r.Font != "" {
		own = own.WithFont(r.Font)
	}
	attempts := []figures.Figure{own}
	if r.Size != (figures.Size{}) {
		attempts = []figures.Figure{own.WithSize(r.Size), own}
	}
	var err error
	for i, attempt := range attempts {
		if d.note = ""; i > 0 {
			d.note = fmt.Sprintf("The figure %s does not fit %s, and has a size of its own.", d.Path(), option.Size)
		}
		d.files, err = encode(attempt, d.Path(), formats)
		if _, missing := errors.AsType[*figures.MissingGlyphError](err); missing {
			d.note = strings.TrimSpace(d.note + " " + standInNote())
			d.files, err = encode(attempt.WithStandIns(), d.Path(), formats)
		}
		if err == nil {
			return d
		}
	}
	names := strings.NewReplacer("WithFont", option.Font.String(), "WithSize", option.Size.String())
	reason := names.Replace(err.Error())
	return drawing{Figure: f, skipped: fmt.Sprintf("The figure %s was not drawn: %s.", d.Path(), reason)}
}

func standInNote() string {
	return fmt.Sprintf("In PDF and PNG, characters that the font lacks are written as code points; "+
		"%s supplies a font that has them.", option.Font)
}

func encode(f figures.Figure, path string, formats []string) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, format := range formats {
		var err error
		if format == "tex" {
			var float string
			float, err = f.LaTeX("figures/"+path+".pdf", path)
			files[format] = []byte(float)
		} else {
			files[format], err = f.Bytes(format)
		}
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9]+`)

func fileName(text string) string {
	name := unsafeInName.ReplaceAllString(strings.ReplaceAll(text, "@", "-at-"), "-")
	// Names that lose characters could collide, so they get a short digest.
	if name != strings.NewReplacer("@", "-at-", "_", "-", " ", "-").Replace(text) || len(name) > 60 {
		digest := sha256.Sum256([]byte(text))
		name = fmt.Sprintf("%.60s-%x", name, digest[:3])
	}
	return name
}

// Save writes everything to a folder: report.html, results.json, each table as LaTeX and Markdown,
// and each figure as PDF, SVG and PNG with its caption as text and LaTeX. It returns what it must
// say of figures that it left out or changed. It writes nothing if that would replace a file that
// it did not write, or one that has been changed since. An interrupt or a failure leaves the folder
// as it was.
func (r Report) Save(folder string) (notes []string, err error) {
	if err := r.subject.checkListed(); err != nil {
		return nil, err
	}
	folder = home.Expand(folder)
	p, err := r.newPage("pdf", "svg", "png", "tex")
	if err != nil {
		return nil, err
	}
	r = p.report
	files := contents{"report.html": p.write, "results.json": r.writeJSON}
	add := func(name, text string) { files[name] = atomicfile.With([]byte(text)) }
	for _, s := range r.shown() {
		add("tables/"+s.Path()+".tex", s.LaTeX())
		add("tables/"+s.Path()+".md", s.Table.Markdown())
	}
	for _, d := range p.drawings {
		if note := cmp.Or(d.skipped, d.note); note != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
		if d.skipped != "" {
			continue
		}
		for format, data := range d.files {
			files["figures/"+d.Path()+"."+format] = atomicfile.With(data)
		}
		add("figures/"+d.Path()+".txt", table.Printable(d.Caption)+"\n")
	}
	kept, err := writeFolder(work.Context(r.Context), folder, files)
	if kept != nil {
		notes = append(notes, "These are from an earlier report, and were kept because they have been changed: "+
			words.Some(kept)+".")
	}
	return notes, err
}
