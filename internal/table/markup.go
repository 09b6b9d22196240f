package table

import (
	"fmt"
	"html"
	"regexp"
	"strings"
)

var (
	markdownSpecial = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", "&lt;", ">", "&gt;",
		"&", "&amp;", "|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`, "://", `\://`, "www.", `www\.`)
	// In a pull request, @name would notify a person.
	mention = regexp.MustCompile(`(^|[^\pL\pN])@`)
)

func escapeMarkdown(text string) string {
	return mention.ReplaceAllString(markdownSpecial.Replace(Printable(text)), "$1@&#8203;")
}

// Markdown returns the table as GitHub renders it.
func (t Table) Markdown() string {
	var out strings.Builder
	if t.Title != "" {
		fmt.Fprintf(&out, "### %s\n\n", escapeMarkdown(t.Title))
	}
	writeRow := func(row []Cell) {
		for i := range t.Columns {
			text := ""
			if i < len(row) {
				if text = escapeMarkdown(row[i].Text); text != "" && (row[i].Bold || t.isHeading(row)) {
					text = "**" + strings.TrimSpace(text) + "**"
				}
				if row[i].Mark != "" {
					text += "<sup>" + escapeMarkdown(row[i].Mark) + "</sup>"
				}
			}
			out.WriteString("| " + text + " ")
		}
		out.WriteString("|\n")
	}
	if len(t.Rows) > 0 {
		writeRow(t.header())
		for _, c := range t.Columns {
			out.WriteString(map[bool]string{false: "| :-- ", true: "| --: "}[c.Right])
		}
		out.WriteString("|\n")
	}
	for _, row := range t.Rows {
		writeRow(row)
	}
	for _, note := range t.Notes {
		fmt.Fprintf(&out, "\n%s\n", escapeMarkdown(note))
	}
	return out.String()
}

// MathJax, which notebooks run over outputs, looks for a pair of dollar signs within one element.
func escapeHTML(text string) string {
	return strings.ReplaceAll(html.EscapeString(Printable(text)), "$", "<span>$</span>")
}

// HTML returns the table as a fragment that takes its colours from the page, light or dark.
func (t Table) HTML() string {
	var out strings.Builder
	out.WriteString(`<div class="assay tex2jax_ignore mathjax_ignore">`)
	if t.Title != "" {
		fmt.Fprintf(&out, `<p class="title"><strong>%s</strong></p>`, escapeHTML(t.Title))
	}
	rooms := t.markRooms()
	writeRow := func(row []Cell, tag string) {
		out.WriteString("\n<tr>")
		for i, cell := range row {
			text := escapeHTML(cell.Text)
			if t.isHeading(row) {
				fmt.Fprintf(&out, `<th class="heading" colspan="%d" style="text-align:left">%s</th>`, len(t.Columns), text)
				continue
			}
			if cell.Bold {
				text = "<strong>" + text + "</strong>"
			}
			if rooms[i] > 0 {
				text += fmt.Sprintf(`<span style="display:inline-block;width:%.1fem;text-align:left"><sup>%s</sup></span>`, rooms[i], escapeHTML(cell.Mark))
			}
			attributes := map[bool]string{false: ` style="text-align:left"`, true: ` style="text-align:right;white-space:nowrap"`}[t.Columns[i].Right]
			if cell.Tone != "" {
				attributes += ` class="tone-` + html.EscapeString(string(cell.Tone)) + `"`
			}
			fmt.Fprintf(&out, "<%s%s>%s</%[1]s>", tag, attributes, text)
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
	for _, note := range t.Notes {
		fmt.Fprintf(&out, "\n"+`<p class="note" style="font-size:0.9em;opacity:0.8;margin:0.2em 0">%s</p>`, escapeHTML(note))
	}
	return out.String() + "</div>\n"
}
