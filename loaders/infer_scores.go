package loaders

import (
	"slices"
	"strings"
)

// maxScores bounds the metrics taken from one file, the likeliest first.
const maxScores = 8

// chooseScores sets the scores, and the runs if the records hold several systems side by side.
// It returns what makes a leaf's path fit every run.
func (in *inference) chooseScores(table bool) (fieldOf func(*leaf) Field) {
	verdicts := slices.DeleteFunc(slices.Clone(in.verdicts), func(v verdict) bool { return in.taken[v.leaf.path] })
	if columns := in.wideColumns(table); columns != nil && in.rank() != requested {
		for _, l := range columns {
			in.Runs = append(in.Runs, l.key())
		}
		parent := strings.TrimSuffix(columns[0].path, pathTo("", in.Runs[0]))
		in.Scores = []ScoreField{{Path: at(parent + runVariable)}}
		in.because("Each of %s holds nothing but verdicts, so each is a run.", listSome(in.Runs))
		return (*leaf).field
	}
	side := findLanes(verdicts)
	if side == nil {
		for _, v := range verdicts {
			if !v.restates(verdicts[0]) {
				in.addScore(v)
			}
		}
		return (*leaf).field
	}
	in.Runs = side.names
	in.because("Each record has a verdict for %s, so each of those is a run.", listSome(in.Runs))
	for _, v := range verdicts {
		if path, inLane := side.pathOf(v.leaf); inLane {
			v.paths = []string{path}
			in.addScore(v)
		}
	}
	return side.fieldOf
}

func (in *inference) addScore(v verdict) {
	score := v.score(len(in.Scores) == 0)
	path := score.Path.String()
	known := slices.ContainsFunc(in.Scores, func(s ScoreField) bool { return s.Path.String() == path })
	if known || len(in.Scores) == maxScores {
		return
	}
	if in.Scores = append(in.Scores, score); v.rank == unnamed {
		in.tentative = append(in.tentative, path)
	} else {
		in.because("%s is taken as a score: %s.", path, v.grounds())
	}
}

func (v verdict) grounds() string {
	switch {
	case v.rank == requested:
		return "it was asked for"
	case len(v.paths) > 1 || strings.Contains(v.paths[0], everyElement):
		return "these are several judges' verdicts"
	case v.isRetrieval():
		return "its name is a retrieval metric's, so it is kept apart from judged answers"
	case v.binary:
		return "its name or its words are a verdict's, and it is right or wrong"
	}
	return "its name is a score's, and it is graded"
}

// restates reports whether the main verdict says the same in every record, as a label does beside its 0/1.
func (v verdict) restates(main verdict) bool {
	if v.leaf == main.leaf || v.rank == requested || v.rank == metric || v.leaf.name == "score" {
		return false
	}
	numbers := v.leaf.readings().numbers
	return len(numbers) >= someRecords && slices.Equal(numbers, main.leaf.readings().numbers)
}

// score returns the verdict as a mapping's score. Only the first may become accuracy or score, and
// never a retrieval measure, which must not be compared with judged answers.
func (v verdict) score(first bool) ScoreField {
	s := ScoreField{Path: at(v.paths...), Values: v.values, Scale: v.scale}
	switch hit := anyHit.FindStringSubmatch(v.leaf.name); {
	case hit != nil && v.binary:
		s.Name = "hit@" + hit[1]
	case LowerIsBetter(v.leaf.key()):
		s.Name = v.leaf.key()
	case v.isRetrieval():
		s.Name = storedName(v.leaf.key())
	case first && v.rank == metric:
		s.Name = v.leaf.key()
	case !first && (v.leaf.name == "score" || v.leaf.name == "accuracy"):
		s.Name = v.leaf.name
	}
	return s
}

// storedName returns a name for a file's own retrieval metric that cannot pass for one of Assay's,
// since files call hit@k, all@k and recall@k alike "recall".
func storedName(key string) string {
	if name := normalName(key); retrievalMetricNames.has(name) || name == "accuracy" || name == "score" {
		return "stored_" + key
	}
	return strings.ReplaceAll(key, "@", "_at_")
}
