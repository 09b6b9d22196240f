package analysis

import (
	"fmt"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// String says what was found, after the run's name.
func (l Lead) String() string { return l.Run + ": " + l.finding() }

func (l Lead) finding() string {
	count := words.Int(l.Count) + " of "
	switch l.Code {
	case PassedWithoutKey:
		return count + "its " + words.Int(l.Of) + " passes share no word with the key"
	case FailedWithKey:
		return count + "its " + words.Int(l.Of) + " fails hold the key"
	case SameAnswer:
		return fmt.Sprintf("%sthe %s answers that %s also gives were judged differently",
			count, words.Int(l.Of), l.Other)
	}
	text := fmt.Sprintf("leads %s by %s as judged", l.Other, shares.amount(l.Delta))
	if l.FreeMetric == metric.SquadF1 {
		text += fmt.Sprintf(", but trails by %s on %s", words.Fixed(-l.FreeDelta, 2), l.FreeMetric)
	} else if l.FreeMetric != "" {
		text += fmt.Sprintf(", but trails by %s on %s", shares.amount(-l.FreeDelta), l.FreeMetric)
	}
	return text + fmt.Sprintf(", at %s words an answer against %s",
		words.Fixed(l.Words, 0), words.Fixed(l.OtherWords, 0))
}

// Table gives the first few leads, with one line for those of a kind on one run.
func (l Leads) Table() Table { return l.present(l.tabulate) }

func (l Leads) tabulate() Table {
	const mostLines = 5
	type kind struct{ run, code string }
	kinds := lists.Unique(lists.Map(l.Rows, func(r Lead) kind { return kind{r.Run, r.Code} }))
	t := table.New("Leads on the judge", "", "")
	for _, k := range kinds[:min(len(kinds), mostLines)] {
		alike := lists.Filter(l.Rows, func(r Lead) bool { return kind{r.Run, r.Code} == k })
		text := alike[0].finding()
		if len(alike) > 1 {
			text += "; likewise with " + words.Some(lists.Map(alike[1:], func(r Lead) string { return r.Other }))
		}
		t.Add(k.run, text+" ["+k.code+"]")
	}
	switch {
	case l.Skipped:
		t.Note("Not looked for in files this large or this many; %s reads the answers and checks.",
			option.Either("--show judges", "Study.Leads"))
		return t
	case len(kinds) == 0:
		t.Note("No check on the judge fires, which does not show that it is right.")
		return t
	case len(kinds) > mostLines:
		t.Note("There %s %s more.", words.Plural(len(kinds)-mostLines, "is", "are"), words.Int(len(kinds)-mostLines))
	}
	t.Note("Leads are not proof of error: a right answer may use other words, and F1 punishes long answers.")
	t.Hints = append(t.Hints,
		fmt.Sprintf("%s has every check, %s reads the answers, and %s tests the judge.",
			option.Either("--show judges", "Study.JudgeChecks"), option.Show, option.Sample))
	return t
}

// Frame returns the rows at full precision.
func (l Leads) Frame() dataframe.DataFrame { return frameOf(l.Rows, l.Err) }

// String returns the table as text.
func (l Leads) String() string { return l.Table().String() }

// SimpleRender shows the table in a notebook.
func (l Leads) SimpleRender() map[string]any { return l.Table().Bundle() }
