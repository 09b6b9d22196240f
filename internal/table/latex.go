package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	latexColumn = 52 // characters of \footnotesize that fit one column of a two-column paper
	latexPage   = 96 // and a page with margins of an inch
	latexRows   = 36 // lines that fit a page
)

// LaTeX returns the table as floats for pdflatex. It needs the booktabs package alone.
func (t Table) LaTeX() string {
	rows := append([][]Cell{t.header()}, t.Rows...)
	natural, widths := t.fit(rows, 1000), t.fit(rows, latexPage)
	total, specification, rooms := 0, "", t.markRooms()
	for i, c := range t.Columns {
		total += widths[i] + len(gutter)
		switch {
		case c.Right:
			specification += "r"
		case widths[i] < natural[i]:
			specification += paragraph(widths[i])
		default:
			specification += "l"
		}
	}
	float := map[bool]string{false: "table", true: "table*"}[total > latexColumn]
	line := func(row []Cell) string {
		if t.isHeading(row) {
			shape := "l"
			if measure(row[0].Text) > total {
				shape = paragraph(total)
			}
			return fmt.Sprintf(`\multicolumn{%d}{@{}%s@{}}{\raggedright\emph{%s}} \tabularnewline`+"\n", len(t.Columns), shape, EscapeLaTeX(row[0].Text))
		}
		cells := make([]string, len(row))
		for i, cell := range row {
			if cells[i] = EscapeLaTeX(cell.Text); cell.Bold {
				cells[i] = `\textbf{` + cells[i] + `}`
			}
			if rooms[i] > 0 {
				cells[i] += fmt.Sprintf(`\makebox[%.1fem][l]{\textsuperscript{%s}}`, rooms[i], EscapeLaTeX(cell.Mark))
			}
			if !t.Columns[i].Right && widths[i] < natural[i] {
				cells[i] = `\raggedright ` + cells[i]
			}
		}
		return strings.Join(cells, " & ") + ` \tabularnewline` + "\n"
	}
	var out strings.Builder
	out.WriteString("% Needs \\usepackage{booktabs}.\n")
	pages := t.paginate(widths)
	for i, page := range pages {
		caption := EscapeLaTeX(t.Title)
		if i > 0 {
			caption += " (continued)"
		}
		fmt.Fprintf(&out, "\\begin{%s}[tp]\n\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n\\caption{%s}\n\\smallskip\n", float, caption)
		fmt.Fprintf(&out, "\\begin{tabular}{@{}%s@{}}\n\\toprule\n", specification)
		if t.hasHeader() {
			out.WriteString(line(t.header()) + "\\midrule\n")
		}
		for r, row := range page {
			if r > 0 && t.isHeading(row) {
				out.WriteString("\\addlinespace\n")
			}
			out.WriteString(line(row))
		}
		out.WriteString("\\bottomrule\n\\end{tabular}\n")
		if len(t.Notes) > 0 && i == len(pages)-1 {
			fmt.Fprintf(&out, "\\par\\smallskip\n\\parbox{\\linewidth}{%s}\n", EscapeLaTeX(strings.Join(t.Notes, " ")))
		}
		fmt.Fprintf(&out, "\\end{%s}\n", float)
		// LaTeX can hold only so many floats waiting for a page.
		if i%8 == 7 {
			out.WriteString("\\clearpage\n")
		}
	}
	return out.String()
}

func paragraph(characters int) string { return fmt.Sprintf("p{%.1fem}", 0.5*float64(characters)) }

func (t Table) paginate(widths []int) [][][]Cell {
	pages, used := [][][]Cell{nil}, 0
	for _, row := range t.Rows {
		height := 1
		for i, cell := range row {
			if !t.isHeading(row) {
				height = max(height, len(wrap(cell.plain(), widths[i])))
			}
		}
		if used += height; used > latexRows && pages[len(pages)-1] != nil {
			pages, used = append(pages, nil), height
		}
		pages[len(pages)-1] = append(pages[len(pages)-1], row)
	}
	return pages
}

// These hold in LaTeX's default font encoding as well as in T1.
var (
	latexSymbols = map[rune]string{
		'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `$\mathdollar$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_\allowbreak{}`, '/': `/\allowbreak{}`,
		'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`, '"': `\texttt{\char34}`,
		'[': `{[}`, ']': `{]}`, '*': `{*}`, '`': "{`}", '−': `$-$`, '±': `$\pm$`, '×': `$\times$`, '≤': `$\le$`, '≥': `$\ge$`, '→': `$\to$`,
		'–': `--{}`, '—': `---{}`, '…': `\dots{}`, '‘': "{`}", '’': `'`, '“': "{``}", '”': `{''}`, '·': `$\cdot$`, '°': `$^\circ$`, '\u00a0': `~`,
		'ß': `\ss{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`, 'ø': `\o{}`, 'Ø': `\O{}`, 'ł': `\l{}`, 'Ł': `\L{}`, 'ı': `\i{}`, 'µ': `$\mu$`,
	}
	latexAccents = map[rune]string{
		'\u0300': "`", '\u0301': "'", '\u0302': "^", '\u0303': "~", '\u0304': "=", '\u0306': "u", '\u0307': ".", '\u0308': `"`,
		'\u030a': "r", '\u030b': "H", '\u030c': "v", '\u0323': "d", '\u0327': "c",
	}
	greekLetters = strings.Fields(`alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon phi chi psi omega`)
)

// EscapeLaTeX returns text as pdflatex prints it. A character that its standard fonts lack is
// written as its code point, such as [U+6771], and never dropped.
func EscapeLaTeX(text string) string {
	var out strings.Builder
	runes := []rune(norm.NFC.String(Printable(text)))
	unbroken := 0
	for i, c := range runes {
		// A name may be longer than its column, so a line may break inside a long word.
		if unbroken++; strings.ContainsRune(" _/-", c) {
			unbroken = 0
		} else if unbroken > 16 {
			out.WriteString(`\allowbreak{}`)
			unbroken = 10
		}
		parts := []rune(norm.NFD.String(string(c)))
		greek := int(unicode.ToLower(c) - 'α')
		switch {
		case c == '-' && (i == 0 || slices.Contains([]rune(" ("), runes[i-1])) && i+1 < len(runes) && unicode.IsDigit(runes[i+1]):
			out.WriteString(`$-$`)
		case c == '-':
			out.WriteString(`-{}`)
		case latexSymbols[c] != "":
			out.WriteString(latexSymbols[c])
		case c < unicode.MaxASCII:
			out.WriteRune(c)
		case len(parts) == 2 && parts[0] < unicode.MaxASCII && unicode.IsLetter(parts[0]) && latexAccents[parts[1]] != "":
			fmt.Fprintf(&out, `\%s{%c}`, latexAccents[parts[1]], parts[0])
		case c >= 'α' && c <= 'ω' && c != 'ο':
			fmt.Fprintf(&out, `$\%s$`, greekLetters[greek])
		case strings.ContainsRune("ΓΔΘΛΞΠΣΥΦΨΩ", c):
			fmt.Fprintf(&out, `$\%s$`, strings.ToUpper(greekLetters[greek][:1])+greekLetters[greek][1:])
		default:
			fmt.Fprintf(&out, `{[}U+%04X{]}`, c)
		}
	}
	return out.String()
}
