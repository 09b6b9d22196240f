// Package invented makes results of any size, so that the benchmarks of the command, the packages and
// the notebooks time the same work.
package invented

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/assay/assay/internal/atomicfile"
)

// Sizes are the usual number of questions, and ten times that.
var Sizes = []int{2000, 20_000}

type question struct {
	id, fields, key string
	ease            float64
}

// WriteStudy writes three runs with texts, verdicts and ranked lists as a.jsonl, b.jsonl and c.jsonl, and
// lists them in study.yaml. ids.txt has half of their ids, and samples.jsonl eight tries at each question.
func WriteStudy(folder string, n int) (err error) {
	d := newDice()
	questions := make([]question, n)
	for i := range questions {
		questions[i] = d.question(i)
	}
	// Lines are not held, since Linux counts a parent's memory in the peak of a process that it starts.
	write := func(name string, lines int, line func(i int) string) {
		err = cmp.Or(err, atomicfile.Stream(filepath.Join(folder, name), func(w io.Writer) error {
			out := bufio.NewWriter(w)
			for i := range lines {
				fmt.Fprintln(out, line(i))
			}
			return out.Flush()
		}))
	}
	write("ids.txt", n/2, func(i int) string { return questions[2*i].id })
	write("samples.jsonl", tries*n, func(i int) string {
		q := questions[i/tries]
		return fmt.Sprintf(`{"id": %q, "epoch": %d, "correct": %v}`, q.id, i%tries, d.Float64() < q.ease)
	})
	study := "version: 1\nruns:"
	for run, name := range []string{"a", "b", "c"} {
		write(name+".jsonl", n, func(i int) string { return d.answer(questions[i], 0.02*float64(run)) })
		study += fmt.Sprintf("\n  %s: {file: %[1]s.jsonl}", name)
	}
	write("study.yaml", 1, func(int) string { return study })
	return err
}

// Table returns a Markdown table of some systems' scores on LoCoMo's categories.
func Table(systems int) string {
	d := newDice()
	var table strings.Builder
	table.WriteString("| System | Single-hop | Multi-hop | Temporal | Open-domain | Overall |\n|-|-|-|-|-|-|\n")
	for i := range systems {
		fmt.Fprintf(&table, "| system-%d |", i)
		right, all := 0, 0
		for _, size := range []int{841, 282, 321, 96} {
			own := size/2 + d.IntN(size/3)
			right, all = right+own, all+size
			fmt.Fprintf(&table, " %.2f |", 100*float64(own)/float64(size))
		}
		fmt.Fprintf(&table, " %.2f |\n", 100*float64(right)/float64(all))
	}
	return table.String()
}

type dice struct {
	*rand.Rand
	vocabulary []string
}

func newDice() dice {
	d := dice{rand.New(rand.NewPCG(3, 4)), make([]string, 5000)}
	letters := []rune("abcdefghijklmnopqrstuvwxyzé")
	for i := range d.vocabulary {
		for range 2 + d.IntN(8) {
			d.vocabulary[i] += string(letters[d.IntN(len(letters))])
		}
	}
	return d
}

func (d dice) words(n int) string {
	picked := make([]string, n)
	for i := range picked {
		picked[i] = d.vocabulary[d.IntN(len(d.vocabulary))]
	}
	return strings.Join(picked, " ")
}

const (
	documents = 60
	tries     = 8
)

func (d dice) question(i int) question {
	q := question{id: fmt.Sprintf("%08x_%d", d.Uint32(), i), key: d.words(1 + d.IntN(4)), ease: d.Float64()}
	q.fields = fmt.Sprintf(`"id": %q, "category": "type-%d", "cluster": "chat-%d", "question": "%s?", `+
		`"reference": %q, "gold": ["s%d"], "language": %q, "length": %d`, q.id, d.IntN(5), i/20, d.words(14), q.key,
		d.IntN(documents), []string{"en", "de", "fr", "ja"}[d.IntN(4)], d.IntN(90_000))
	return q
}

func (d dice) answer(q question, edge float64) string {
	right := d.Float64() < 0.4+q.ease/2+edge
	response, reply := d.words(3+d.IntN(28)), d.words(12)+" WRONG"
	if right {
		response, reply = response+" "+q.key, d.words(12)+" CORRECT"
	}
	var ranked []string
	for _, document := range d.Perm(documents)[:20] {
		ranked = append(ranked, fmt.Sprintf(`"s%d"`, document))
	}
	trusted := "null"
	if d.IntN(10) == 0 {
		trusted = fmt.Sprint(right != (d.IntN(10) == 0))
	}
	return fmt.Sprintf(`{%s, "response": %q, "judge_reply": %q, "correct": %v, "ranked": [%s], "trusted": %s}`,
		q.fields, response, reply, right, strings.Join(ranked, ", "), trusted)
}
