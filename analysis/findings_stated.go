package analysis

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// This file checks what a file states about itself.

// agreement returns a remark for a run whose rows give a figure that its file states.
func (s Study) agreement(run *runs.Run) string {
	if run.Whole() != run {
		return ""
	}
	for _, reported := range run.Reported {
		if c := s.column(run, reported.Metric); c != nil && reported.Agrees(c.mean()) {
			return "; " + reported.Metric + " matches the file's own"
		}
	}
	return ""
}

// A wide search finds a reading for almost any figure, so only a near and exact one is worth naming.
const (
	mostStepsNamed = 2
	// mostCountsInSlack bounds how many counts of right answers, each way, round to the figure.
	mostCountsInSlack = 5
)

// checkReported warns of each stated figure that the rows do not give, and says what does give it.
func (in *inspection) checkReported(run *runs.Run) {
	named := map[string]bool{} // a rule that explains several figures is named once
	for _, reported := range run.Reported {
		c := in.column(run, reported.Metric)
		if c == nil || reported.Agrees(c.mean()) {
			continue
		}
		rate, slack, isNumber := reported.Rate(c.mean())
		if !isNumber {
			continue
		}
		_, n := c.total()
		mismatch := fmt.Sprintf("the file states %s at %s, but the rows give %s %s (%s)",
			reported.Text, reported.Path, c.name, c.scale.value(c.mean()), fraction(c.mean(), n, c.scale))
		scores := lists.Map(run.Scores(), func(m runs.Measure) string { return m.Name })
		matches, _ := in.readings(run, scores, []string{c.name}, rate, slack)
		near := lists.Filter(matches, func(m Match) bool { return m.Steps <= mostStepsNamed && !m.narrow })
		otherField := in.take("reported-other-field", run.Name)
		switch {
		case otherField != "":
			in.add(runs.Warning, "reported-mismatch", run.Name, "%s; %s", mismatch, otherField)
		case len(near) == 0:
			in.add(runs.Warning, "reported-mismatch", run.Name,
				"%s, and no usual denominator or threshold gives it", mismatch)
		case near[0].Metric == c.name && named[near[0].Rule]:
		case near[0].Metric == c.name && near[0].IsUsual("") && float64(n)*slack < mostCountsInSlack:
			named[near[0].Rule] = true
			in.add(runs.Warning, "reported-other-rule", run.Name,
				"%s; they give the stated figure with %s (n = %s)%s",
				mismatch, near[0].Rule, words.Int(near[0].N), verdictThatGives(c, reported))
		default:
			in.add(runs.Warning, "reported-mismatch", run.Name,
				"%s; %s gives it, which may be a coincidence", mismatch, readingOf(near[0]))
		}
	}
}

// verdictThatGives names the flag under which a graded field gives the stated figure, or returns "".
func verdictThatGives(c *column, reported runs.Reported) string {
	m, stored := c.run.Measure(c.name)
	if !stored || m.Field == "" || c.scale.binary {
		return ""
	}
	counted := pick(c.values, c.counted())
	for _, mark := range append(passLevels(c), 0.5, 1) {
		passed := lists.Filter(counted, func(v float64) bool { return v >= mark })
		if reported.Agrees(float64(len(passed)) / float64(len(counted))) {
			return fmt.Sprintf(", as %s scores them", option.Verdict.Set(m.Field+">="+words.Number(mark)))
		}
	}
	return ""
}

func readingOf(m Match) string {
	if m.Rule == defaultRule {
		return m.Metric
	}
	return fmt.Sprintf("%s with %s (n = %s)", m.Metric, m.Rule, words.Int(m.N))
}

// take removes a run's finding and returns its message, or "" if it has none of that code.
func (in *inspection) take(code, run string) string {
	i := slices.IndexFunc(in.found, func(f Finding) bool { return f.Code == code && f.Run == run })
	if i < 0 {
		return ""
	}
	message := in.found[i].Message
	in.found = slices.Delete(in.found, i, i+1)
	return message
}

var modelName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`gpt|\bo[134]\b|claude|gemini|gemma|llama|qwen|deepseek|mi[sx]tral|glm|kimi|grok`)
})

func familyOf(model string) string {
	// Ollama is a host, not a Llama.
	model = strings.ReplaceAll(strings.ToLower(model), "ollama", "")
	switch name := modelName().FindString(model); name {
	case "":
		return model
	case "o1", "o3", "o4":
		return "gpt"
	case "gemma":
		return "gemini"
	case "mixtral":
		return "mistral"
	default:
		return name
	}
}

func (in *inspection) checkJudge(run *runs.Run) {
	if setup := run.Setup; setup.Reader != "" && familyOf(setup.Reader) == familyOf(setup.Judge) {
		in.add(runs.Note, "judge-same-family", run.Name,
			"the judge (%s) is from the same model family as the reader (%s)", setup.Judge, setup.Reader)
	}
}
