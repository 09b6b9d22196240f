package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

var (
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// A page collects HTML. Every argument of add is escaped; raw takes only markup that is safe already.
// The template packages would do this too, but linking them keeps every method in the program
// alive, which slows each start.
type page struct{ strings.Builder }

func (p *page) add(format string, texts ...string) {
	escaped := make([]any, len(texts))
	for i, text := range texts {
		escaped[i] = html.EscapeString(table.Printable(text))
	}
	fmt.Fprintf(p, format+"\n", escaped...)
}

func (p *page) raw(markup ...string) { p.WriteString(strings.Join(markup, "") + "\n") }

func (p *page) section(id string, t analysis.Table) {
	p.add(`<section id="%s"><h2>%s</h2>`, id, t.Title)
	t.Title = ""
	p.raw(t.HTML(), "</section>")
}

func (r Report) writePage(w io.Writer, more extras, drawings []drawing) error {
	var p page
	scriptHash := sha256.Sum256([]byte(pageScript))
	p.add(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-%s'">
<title>%s</title>`, base64.StdEncoding.EncodeToString(scriptHash[:]), r.Title)
	p.raw("<style>", pageStyle, "</style>\n</head>\n<body>\n<main>")
	p.add(`<h1>%s</h1>`, r.Title)
	if len(more.verdicts) > 0 {
		p.raw(`<section id="verdicts"><h2>Verdicts</h2><ul>`)
		for _, verdict := range more.verdicts {
			p.add("<li>%s</li>", verdict)
		}
		p.raw("</ul></section>")
	}
	leads := func(s Section) bool {
		return s.Name == "gate" || s.Name == "findings" || strings.HasPrefix(s.Name, "claims")
	}
	for _, s := range r.shown() {
		if leads(s) {
			p.section(s.Name, s.Table)
		}
	}
	p.figures(drawings)
	for _, s := range slices.DeleteFunc(r.shown(), leads) {
		p.section(s.Name, s.Table)
	}
	p.flips(more.flips)
	provenance := table.New("Provenance", "", "")
	provenance.Add("Assay", Version())
	provenance.Add("seed", fmt.Sprint(r.Seed))
	if r.Command != "" {
		provenance.Add("command", r.Command)
	}
	for _, source := range r.Sources {
		provenance.Add("SHA-256", source.SHA256+"  "+source.Path)
	}
	p.section("provenance", provenance)
	p.raw("</main>\n<script>", pageScript, "</script>\n</body>\n</html>")
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *page) figures(drawings []drawing) {
	if len(drawings) == 0 {
		return
	}
	p.raw(`<section id="figures"><h2>Figures</h2><div class="figures">`)
	for _, d := range drawings {
		if d.skipped != "" {
			p.add(`<p class="note">%s</p>`, d.skipped)
			continue
		}
		// A figure set for a full page takes the whole row, so that its text is the size of the others'.
		class := "wide"
		if bytes.Contains(d.files["svg"], fmt.Appendf(nil, `width="%.1f`, figures.OneColumn.Width.Points())) {
			class = "narrow"
		}
		p.add(`<figure><div class="scroll"><img class="%s" alt="%s" src="data:image/svg+xml;base64,%s"></div><figcaption>%s</figcaption></figure>`,
			class, d.Name, base64.StdEncoding.EncodeToString(d.files["svg"]), d.Caption)
	}
	p.raw("</div></section>")
}

func (p *page) flips(pairs []analysis.Flips) {
	if len(pairs) == 0 {
		return
	}
	p.add(`<section id="disagreements"><h2>Where the runs disagree on %s</h2><div class="controls"><label>Runs <select id="pair">`, pairs[0].Metric)
	for _, pair := range pairs {
		p.add("<option>%s vs %s</option>", pair.A, pair.B)
	}
	p.raw(`</select></label><label>Won by <select id="winner"><option value="">either</option><option value="first">the first</option>`,
		`<option value="second">the second</option></select></label>`,
		`<label>Filter <input id="filter" type="search" placeholder="id, category or text"></label><output id="count"></output></div>`)
	for _, pair := range pairs {
		p.add(`<div class="pair assay scroll"><table><thead><tr><th>id</th><th>category</th><th>%s</th><th>%s</th><th>question</th></tr></thead><tbody>`, pair.A, pair.B)
		shown := pair.Rows[:min(len(pair.Rows), max(1000, pageFlips/len(pairs)))]
		for _, f := range shown {
			winner := map[bool]string{true: "first", false: "second"}[f.Winner == pair.A]
			p.add(`<tr class="%s"><td>%s</td><td>%s</td><td>%s</td><td>%s</td><td>%s</td></tr>`,
				winner, f.ID, f.Category, words.Number(f.A), words.Number(f.B), fmt.Sprintf("%.400s", strings.Join(strings.Fields(f.Question), " ")))
		}
		p.raw("</tbody></table>")
		if len(shown) < len(pair.Rows) {
			p.add(`<p class="note">These are the first %s of %s; audit export has them all.</p>`, words.Int(len(shown)), words.Int(len(pair.Rows)))
		}
		p.raw("</div>")
	}
	p.raw("</section>")
}
