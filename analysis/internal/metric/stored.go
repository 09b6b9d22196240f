package metric

import (
	"fmt"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// verdicts are the names that loaders gives to a file's judgement of each answer.
var verdicts = []Family{
	{Name: "accuracy", Range: Share, Direction: Higher, Offer: []int{0}},
	{Name: "score", Direction: Higher, Offer: []int{0}},
	{Name: "mean_vote", Range: Share, Direction: Higher},
}

var costs = []Family{
	cost(runs.USD, "US dollars"),
	cost(runs.Tokens, "Tokens"),
	cost(runs.Calls, "Calls"),
	cost(runs.Seconds, "Seconds"),
}

func cost(name, label string) Family {
	return Family{Name: name, Label: label, Range: Amount, Direction: Lower, Source: Spent}
}

// stored returns a number that the file holds. asked is the family of the name by which it was found.
func stored(run *runs.Run, measure runs.Measure, asked Family) Metric {
	m := Metric{Values: run.RuleFor(measure)}
	own, _ := Parse(measure.Name)
	switch {
	case measure.Cost:
		m.Range, m.Source = Amount, Spent
	case own.Source == Stored && own.Range == Share:
		m.Range = Share
	case asked.Compute != nil:
		m.Range = asked.Range
	}
	return m
}

// Accuracy names a run's verdict on each answer.
const Accuracy = "accuracy"

// OnlyVerdict returns as accuracy the one verdict of a run in which it keeps another name.
func OnlyVerdict(run *runs.Run) (Metric, error) {
	var names []string
	for _, measure := range run.Measures {
		if measure.Verdict {
			names = append(names, measure.Name)
		}
	}
	switch len(names) {
	case 0:
		return Metric{}, ErrMissing
	case 1:
		m, err := Resolve(run, names[0])
		m.Name, m.Range, m.Stands = Accuracy, Share, names[0]
		return m, err
	}
	return Metric{}, fmt.Errorf("accuracy could be any of its verdicts, %s; name one with %s",
		words.All(names), option.Metrics)
}
