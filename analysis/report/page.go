package report

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/claims"
	"github.com/assay/assay/internal/work"
)

//go:embed page
var pageAssets embed.FS

// A subject is what a report is about, from which its page makes the parts that are not tables.
type subject struct {
	study analysis.Study
	by    string
	// audits are the verdicts on claims, by the name of the section that lists them.
	audits map[string]claims.Audit
}

// A part is a section of the page, and a line of its contents.
type part struct {
	id, group, title string
	short            string // stands for a long title in the contents
	write            func(*markup)
}

// A page is a report in full, with all that takes time to make.
type page struct {
	report     Report
	benchmarks []benchmark
	drawings   []drawing
	questions  []part
}

// newPage draws the figures in some formats, and meanwhile gathers the questions.
func (r Report) newPage(formats ...string) (p page, err error) {
	if p.benchmarks, err = r.subject.benchmarks(); err != nil {
		return p, err
	}
	draw := func() (err error) {
		var more extras
		if p.report, more, err = r.inFull(); err == nil {
			p.drawings, err = r.draw(more.figures, formats...)
		}
		return err
	}
	gather := func() (err error) {
		p.questions, err = r.questionsPart(p.benchmarks)
		return err
	}
	tasks := []func() error{draw, gather}
	err = work.Each(r.Context, len(tasks), func(i int) error { return tasks[i]() })
	return p, err
}

// write writes one file that needs no network. Its policy allows no script but its own.
func (p page) write(w io.Writer) error {
	r, parts := p.report, p.parts()
	script := joinAssets("page/*.js")
	hash := sha256.Sum256([]byte(script))
	var m markup
	m.add(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="%s script-src 'sha256-%s'">
<title>%s</title>`, pagePolicy, base64.StdEncoding.EncodeToString(hash[:]), r.Title)
	m.raw("<style>", joinAssets("page/*.css"), "</style>\n</head>\n<body>")
	m.add(`<header><h1>%s</h1></header>`, r.Title)
	// The contents follow the first part, so that a narrow screen opens on the answer.
	m.raw("<main>")
	m.part(parts[0])
	m.contents(parts)
	for _, later := range parts[1:] {
		m.part(later)
	}
	m.raw("</main>\n", `<script type="module">`, script, "</script>\n</body>\n</html>")
	_, err := m.WriteTo(w)
	return err
}

const pagePolicy = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline';"

// joinAssets joins the files that match, in the order of their names. The scripts share one scope.
func joinAssets(pattern string) string {
	var joined strings.Builder
	names, _ := fs.Glob(pageAssets, pattern) // the patterns are constant, and the files are in the program
	for _, name := range names {
		text, _ := pageAssets.ReadFile(name)
		// A browser hashes a script after it has made every line end alike.
		joined.WriteString(strings.ReplaceAll(string(text), "\r\n", "\n"))
	}
	return joined.String()
}

// parts lists what the page holds, in order.
func (p page) parts() (parts []part) {
	r := p.report
	for _, group := range r.groupNames(p.benchmarks, p.drawings) {
		for _, s := range r.sectionsOf(group) {
			parts = append(parts, r.sectionPart(s))
		}
		parts = append(parts, figuresPart(group, p.drawings)...)
	}
	return slices.Concat(r.openingPart(p.benchmarks), parts, p.questions, []part{r.provenancePart()})
}

// groupNames lists the benchmarks that have anything to show, after "" for what concerns them all.
func (r Report) groupNames(benchmarks []benchmark, drawings []drawing) []string {
	names := []string{""}
	add := func(name string) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, b := range benchmarks {
		add(b.name)
	}
	for _, s := range r.shown() {
		add(s.Group)
	}
	for _, d := range drawings {
		add(d.Group)
	}
	return names
}

// sectionsOf returns a group's sections, with those first that can overturn the rest.
func (r Report) sectionsOf(group string) []Section {
	sections := slices.DeleteFunc(r.shown(), func(s Section) bool { return s.Group != group })
	urgency := map[string]int{"gate": 2, "findings": 1, "runs": -1}
	slices.SortStableFunc(sections, func(a, b Section) int { return urgency[b.Name] - urgency[a.Name] })
	return sections
}

func (m *markup) part(p part) {
	m.add(`<section id="%s">`, p.id)
	if p.group != "" {
		m.add(`<p class="group">%s</p>`, p.group)
	}
	m.add(`<h2>%s</h2>`, p.title)
	p.write(m)
	m.raw("</section>")
}

func (m *markup) contents(parts []part) {
	m.raw(`<nav id="contents" aria-label="Contents"><h2>Contents</h2><ul>`)
	group := ""
	for _, p := range parts {
		if p.group != group {
			group = p.group
			m.add(`</ul><p class="group">%s</p><ul>`, group)
		}
		m.add(`<li><a href="#%s">%s</a></li>`, p.id, cmp.Or(p.short, p.title))
	}
	m.raw(`</ul></nav><a class="to-contents" href="#contents">Contents</a>`)
}

func (r Report) provenancePart() part {
	return part{id: "provenance", title: "Provenance", write: func(m *markup) {
		m.add(`<dl class="facts"><dt>Assay</dt><dd>%s, with the seed %s</dd>`, Version(), fmt.Sprint(r.Seed))
		if r.Command != "" {
			m.add(`<dt>Command</dt><dd><code>%s</code></dd>`, r.Command)
		}
		for _, source := range r.Sources {
			m.raw("<dt>File</dt><dd>", link(source.Path, source.Path))
			m.add(`<br><code class="soft">SHA-256 %s</code></dd>`, source.SHA256)
		}
		m.raw("</dl>")
	}}
}
