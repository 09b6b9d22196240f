package frames_test

import (
	"log"
	"os"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/frames"
)

// On invented scores, this finds the categories in which one run won questions that another lost.
func Example() {
	ours := dataframe.New(texts("id", "q1", "q2", "q3"), texts("category", "recall", "update", "update"), scores(1, 0.9, 0.5))
	theirs := dataframe.New(texts("id", "q3", "q2", "q1"), scores(0, 0.2, 0.4))

	won := frames.Where(frames.Join(ours, theirs, "id"), func(r frames.Row) bool { return r.Number("score_a") > r.Number("score_b") })
	byCategory := frames.GroupBy(won, "category").Summarise(frames.Mean("score_a"))
	if err := frames.WriteCSV(os.Stdout, frames.Sort(byCategory, "-n")); err != nil {
		log.Fatal(err)
	}
	// Output:
	// category,n,mean_score_a
	// update,2,0.7
	// recall,1,1
}
