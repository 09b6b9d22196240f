package analysis

import (
	"fmt"

	"gonum.org/v1/gonum/floats"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/stats"
)

func (s Study) averagesCategories() bool { return s.Options.Average == "categories" }

// checkAverage refuses a mean of categories where there are none.
func (s Study) checkAverage() error {
	if s.averagesCategories() && !s.HasLabels("category") {
		return fmt.Errorf("%s: %s needs categories, and no question has one; "+
			"take them from another file with %s, or name their field in %s",
			s.Runs[0].Path, option.Average.Set("categories"), option.Gold, option.MappingFile)
	}
	return nil
}

// strata numbers the categories of n questions if the study averages categories, and is otherwise nil.
func (s Study) strata(n int, question func(i int) runs.Row) []int {
	if !s.averagesCategories() {
		return nil
	}
	numbers, seen := make([]int, n), map[string]int{}
	for i := range numbers {
		category := question(i).Category()
		if _, known := seen[category]; !known {
			seen[category] = len(seen)
		}
		numbers[i] = seen[category]
	}
	return numbers
}

// strataOf is like strata, for some of a run's questions.
func (s Study) strataOf(run *runs.Run, questions []int) []int {
	return s.strata(len(questions), func(i int) runs.Row { return run.Row(questions[i]) })
}

// meanOf returns the score that the values give, by the question or, if strata is not nil, by the category.
func meanOf(values []float64, strata []int) float64 {
	if strata == nil {
		return floats.Sum(values) / float64(len(values))
	}
	return stats.Stratify(values, strata).Mean()
}
