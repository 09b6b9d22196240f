package loaders

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
)

// shardNumber finds the 3 in conv_3, but not the 100 in beam_100k, which names a split.
var shardNumber = regexp.MustCompile(`\d+([^\pL\d]|$)`)

// joinShards makes one run of each series of numbered files that hold different questions, such as
// a file for each conversation.
func joinShards(folder string, runs []*Run) (joined []*Run) {
	var names []string
	series := map[string][]*Run{}
	for _, run := range runs {
		name := shardNumber.ReplaceAllString(filepath.Base(run.Path), "#$1")
		if series[name] == nil {
			names = append(names, name)
		}
		series[name] = append(series[name], run)
	}
	for _, name := range names {
		if shards := series[name]; areShards(shards) {
			joined = append(joined, mergeShards(folder, shards))
		} else {
			joined = append(joined, shards...)
		}
	}
	return joined
}

// areShards reports whether runs were made alike, each in its own file and on its own questions.
func areShards(runs []*Run) bool {
	first := runs[0]
	byText := !slices.ContainsFunc(runs, func(r *Run) bool { return !r.Has(hasText) })
	seen := map[string]*Run{}
	for i, run := range runs {
		alike := run.Format == first.Format && run.Lane == first.Lane && run.Setup == first.Setup &&
			slices.Equal(run.Measures, first.Measures) && len(run.Questions[0].Values) == len(first.Questions[0].Values)
		if !alike || i > 0 && run.Path == runs[i-1].Path || run.positional && !byText {
			return false
		}
		repeats := 0
		for _, q := range run.Questions {
			name := q.ID
			if byText {
				name = q.Text
			}
			if other := seen[name]; other != nil && other != run && name != "" {
				repeats++
			}
			seen[name] = run
		}
		// Two conversations may ask the odd question in the same words.
		if 10*repeats > len(run.Questions) || repeats > 0 && !byText {
			return false
		}
	}
	return len(runs) > 1
}

// mergeShards joins the runs. Their own headlines, each for a part, are left behind. The digest is
// that of the listing that sha256sum prints for the files.
func mergeShards(folder string, shards []*Run) *Run {
	run := *shards[0]
	run.Path, run.Questions, run.Account, run.Findings, run.Reported = folder, nil, Account{}, nil, nil
	restart, listing := idsRestart(shards), sha256.New()
	var files []string
	for _, shard := range shards {
		files = append(files, filepath.Base(shard.Path))
		fmt.Fprintf(listing, "%s  %s\n", shard.SHA256, filepath.Base(shard.Path))
		for _, q := range shard.Questions {
			if q.at += int32(run.Account.Read); restart {
				q.ID = joinLabels(stemOf(shard.Path), q.ID)
			}
			if restart && q.Cluster == "" {
				q.Cluster = stemOf(shard.Path)
			}
		}
		run.absorb(shard)
	}
	if run.SHA256 != "" {
		run.SHA256 = fmt.Sprintf("%x", listing.Sum(nil))
	}
	if run.sort(); run.Benchmark == nil || restart {
		run.recogniseBenchmark(run.Mapping)
	}
	run.find(Note, "files-joined", "%s hold different questions, and are read as one run", listSome(files))
	return &run
}

func (r *Run) absorb(shard *Run) {
	r.Questions = append(r.Questions, shard.Questions...)
	r.hasLists, r.positional = r.hasLists || shard.hasLists, r.positional || shard.positional
	r.Account.Read += shard.Account.Read
	r.Account.Merged += shard.Account.Merged
	r.Account.SetAside += shard.Account.SetAside
	for _, finding := range shard.Findings {
		if !slices.Contains(r.Findings, finding) {
			r.Findings = append(r.Findings, finding)
		}
	}
}

// idsRestart reports whether two of the runs use the same id.
func idsRestart(runs []*Run) bool {
	seen := map[string]bool{}
	for _, run := range runs {
		for _, q := range run.Questions {
			if seen[q.ID] {
				return true
			}
			seen[q.ID] = true
		}
	}
	return false
}
