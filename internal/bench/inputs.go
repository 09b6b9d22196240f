package main

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/atomicfile"
)

// write creates a file of n invented rows between a header and a footer, gzipped if its name says so.
func (b bench) write(name, header, separator, footer string, n int, row func(i int) string) error {
	return atomicfile.Stream(filepath.Join(b.folder, name), func(file io.Writer) (err error) {
		if strings.HasSuffix(name, ".gz") {
			zipped := gzip.NewWriter(file)
			defer func() { err = cmp.Or(err, zipped.Close()) }()
			file = zipped
		}
		out := bufio.NewWriter(file)
		before := header
		for i := range n {
			fmt.Fprint(out, before, row(i))
			before = separator
		}
		fmt.Fprintln(out, footer)
		return out.Flush()
	})
}

func (b bench) writeLines(name string, n int, row func(i int) string) error {
	return b.write(name, "", "\n", "", n, row)
}

// randomFor gives each row of each file a stream of its own, so that files can share their questions.
func randomFor(file, row int) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(file)*0x9e3779b97f4a7c15+1, uint64(row)*0xbf58476d1ce4e5b9+1))
}

var (
	plainWords = strings.Fields("a the of to when where which session memory answer recalled evidence timeline preference")
	// As Python writes them with ensure_ascii off, and on.
	oddWords = [2][]string{
		{`\"quoted\"`, `two\nlines`, `D:\\data`, "naïve", "記憶", "μ≥σ", "🙂"},
		{`\"quoted\"`, `two\nlines`, `D:\\data`, `na\u00efve`, `\u8a18\u61b6`, `\u03bc\u2265\u03c3`, `\ud83d\ude42`},
	}
)

func prose(random *rand.Rand, length int, odd float64, escaped int) string {
	var text strings.Builder
	for text.Len() < length {
		words := plainWords
		if random.Float64() < odd {
			words = oddWords[escaped]
		}
		text.WriteString(words[random.IntN(len(words))] + " ")
	}
	return text.String()
}

// retrievalRow returns a row of about 2.1 KB: a question, a context, fifty ranked ids and up to three gold ones.
func retrievalRow(system int) func(i int) string {
	skill := 0.70 + 0.03*float64(system)
	return func(i int) string {
		question, answer := randomFor(0, i), randomFor(system+1, i)
		first := question.IntN(1e6)
		ids := make([]string, 51+question.IntN(3))
		for j := range ids {
			ids[j] = fmt.Sprintf(`"doc_%06d"`, (first+7919*j)%1e6)
		}
		ranked, gold := slices.Clone(ids[:50]), ids[50:]
		for _, id := range gold {
			if answer.Float64() < skill {
				ranked[min(49, int(8*answer.ExpFloat64()))] = id
			}
		}
		return fmt.Sprintf(`{"id": "q%07d", "category": "type-%d", "question": "%s", "ranked": [%s], "gold": [%s], `+
			`"context": "%s", "correct": %v, "latency_ms": %v}`,
			i, i%6, prose(question, 200, 0.01, i%2), strings.Join(ranked, ", "), strings.Join(gold, ", "),
			prose(answer, 1040, 0.06, i%2), answer.Float64() < skill, math.Exp(5+answer.NormFloat64()/2))
	}
}

// shortRow returns a row with a verdict and labels, and with a graded score if asked.
func shortRow(system, categories, clusters int, graded bool) func(i int) string {
	return func(i int) string {
		random := randomFor(system+1, i)
		result := `"correct": ` + strconv.FormatBool(random.Float64() < 0.7+0.002*float64(system))
		if graded {
			result = fmt.Sprintf(`"score": %.6f`, math.Pow(random.Float64(), 0.5-0.003*float64(system)))
		}
		return fmt.Sprintf(`{"id": "q%d", "category": "type-%d", "cluster": "chat-%d", %s, "tokens": %d}`,
			i, i%categories, i/7%clusters, result, 500+random.IntN(2000))
	}
}
