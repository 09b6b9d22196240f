package analysis

import (
	"fmt"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
)

// Table lays out what the sample does to each score.
func (s Subsample) Table() Table { return s.present(s.tabulate) }

func (s Subsample) tabulate() Table {
	title := fmt.Sprintf("A sample of %s from %d %s: %s",
		words.Int(len(s.IDs)), s.categories, words.Plural(s.categories, "category", "categories"), s.metric)
	t := table.New(title, "run", ">all questions", ">expected in a sample", ">this sample", ">weighted back")
	for _, r := range s.Rows {
		write := r.scale.value
		t.Add(r.Run, write(r.Full), write(r.Expected), write(r.Sample), write(r.Reweighted))
	}
	t.Note("Drawing evenly gives small categories more weight, " +
		"which alone moves a score from the first column to the second.")
	t.Note("Seed %d. Ids: %s; %s lists them all.", s.seed, words.Some(s.IDs),
		option.Either("--format json", "Subsample.IDs"))
	return t
}

// Frame returns the rows at full precision.
func (s Subsample) Frame() dataframe.DataFrame { return frameOf(s.Rows, s.Err) }

// String returns the table as text.
func (s Subsample) String() string { return s.Table().String() }

// SimpleRender shows the table in a notebook.
func (s Subsample) SimpleRender() map[string]any { return s.Table().Bundle() }
