package table

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
)

var (
	markdownSpecial = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`,
		"<", "&lt;", ">", "&gt;", "&", "&amp;", "|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`,
		"://", `\://`, "www.", `www\.`)
	// In a pull request, @name would notify a person.
	mention = regexp.MustCompile(`(^|[^\pL\pN])@`)
)

func escapeMarkdown(text string) string {
	return mention.ReplaceAllString(markdownSpecial.Replace(Printable(text)), "$1@&#8203;")
}

// Markdown returns the table as GitHub renders it.
func (t Table) Markdown() string {
	t = t.squared()
	var out strings.Builder
	if t.Title != "" {
		fmt.Fprintf(&out, "### %s\n\n", escapeMarkdown(t.Title))
	}
	if t.Lead != "" {
		out.WriteString(escapeMarkdown(t.Lead) + "\n\n")
	}
	writeRow := func(row []Cell, beforeDetail string) {
		for i := range t.Columns {
			text := ""
			if i < len(row) {
				text = row[i].markdown(t.isHeading(row), beforeDetail)
			}
			out.WriteString("| " + text + " ")
		}
		out.WriteString("|\n")
	}
	if len(t.Rows) > 0 {
		writeRow(t.header(), "<br>")
		for _, c := range t.Columns {
			if c.Right {
				out.WriteString("| --: ")
			} else {
				out.WriteString("| :-- ")
			}
		}
		out.WriteString("|\n")
	}
	for _, row := range t.Rows {
		writeRow(row, " ")
	}
	for _, note := range slices.Concat(t.notes("Bold marks"), t.Hints) {
		fmt.Fprintf(&out, "\n%s\n", escapeMarkdown(note))
	}
	return out.String()
}

func (c Cell) markdown(heading bool, beforeDetail string) string {
	text := escapeMarkdown(c.Text)
	if text != "" && (c.Bold || heading) {
		text = "**" + strings.TrimSpace(text) + "**"
	}
	if c.Mark != "" {
		text += "<sup>" + escapeMarkdown(c.Mark) + "</sup>"
	}
	if c.hasDetail() {
		text += beforeDetail + escapeMarkdown(c.Detail)
	}
	return text
}

// MathJax, which notebooks run over outputs, looks for a pair of dollar signs within one element.
func escapeHTML(text string) string {
	return strings.ReplaceAll(html.EscapeString(Printable(text)), "$", "<span>$</span>")
}

// HTML returns the table as a fragment that takes its colours from the page, light or dark.
func (t Table) HTML() string {
	t = t.squared()
	var out strings.Builder
	out.WriteString(`<div class="assay tex2jax_ignore mathjax_ignore">`)
	if t.Title != "" {
		fmt.Fprintf(&out, `<p class="title"><strong>%s</strong></p>`, escapeHTML(t.Title))
	}
	if t.Lead != "" {
		fmt.Fprintf(&out, `<p class="lead">%s</p>`, escapeHTML(t.Lead))
	}
	rooms := t.markRooms()
	writeRow := func(row []Cell, tag string) {
		out.WriteString("\n<tr" + t.rowStyle(row) + ">")
		for i, cell := range row {
			if t.isHeading(row) {
				fmt.Fprintf(&out, `<th class="heading" colspan="%d" style="text-align:left">%s</th>`,
					len(t.Columns), escapeHTML(cell.Text))
				continue
			}
			attributes := ` style="text-align:left"`
			if t.Columns[i].Right {
				attributes = ` style="text-align:right;white-space:nowrap"`
			} else if t.Entries && i < len(row)-1 {
				attributes = ` style="text-align:left;vertical-align:top;white-space:nowrap"`
			}
			if cell.Tone != "" {
				attributes += ` class="tone-` + html.EscapeString(string(cell.Tone)) + `"`
			}
			fmt.Fprintf(&out, "<%s%s>%s</%[1]s>", tag, attributes, cell.html(rooms[i]))
		}
		out.WriteString("</tr>")
	}
	if len(t.Rows) > 0 {
		out.WriteString(`<div class="scroll" style="overflow-x:auto"><table style="margin-left:0;table-layout:auto">`)
		if t.hasHeader() {
			out.WriteString("<thead>")
			writeRow(t.header(), "th")
			out.WriteString("</thead>")
		}
		out.WriteString("<tbody>")
		for _, row := range t.Rows {
			writeRow(row, "td")
		}
		out.WriteString("</tbody></table></div>")
	}
	for _, note := range slices.Concat(t.notes("Bold marks"), t.Hints) {
		out.WriteString("\n" + `<p class="note" style="font-size:0.9em;margin:0.2em 0">` + escapeHTML(note) + "</p>")
	}
	return out.String() + "</div>\n"
}

func (t Table) rowStyle(row []Cell) string {
	switch {
	case !t.Entries:
		return ""
	case row[0].Text == "":
		return ` style="background-color:transparent"`
	}
	return ` style="background-color:transparent;border-top:1px solid silver"`
}

// html keeps markRoom, in ems, after the text.
func (c Cell) html(markRoom float64) string {
	text := escapeHTML(c.Text)
	if c.Bold {
		text = "<strong>" + text + "</strong>"
	}
	mark := "<sup>" + escapeHTML(c.Mark) + "</sup>"
	if markRoom > 0 {
		text += fmt.Sprintf(`<span style="display:inline-block;width:%.1fem;text-align:left">%s</span>`, markRoom, mark)
	} else if c.Mark != "" {
		text += mark
	}
	if c.hasDetail() {
		text += fmt.Sprintf(`<br><small style="font-weight:normal;margin-right:%.1fem">%s</small>`,
			markRoom, escapeHTML(c.Detail))
	}
	return text
}
