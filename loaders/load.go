// Package loaders turns result files into runs. It only conducts: a source presents each file as
// JSON, a mapping (the user's, a built-in one or an inferred one) says where the fields are,
// extraction makes drafts of runs, and the drafts are joined to each other and to the gold.
package loaders

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/assay/assay/internal/home"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/internal/work"
	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/extract"
	"github.com/assay/assay/loaders/internal/infer"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/mapping"
	"github.com/assay/assay/loaders/runs"
	"github.com/assay/assay/settings"
)

// Options says how to read files. The zero value recognises each by its content.
type Options = settings.Options

// Load reads files or folders, and returns their runs in order, with the same question under the
// same id in all of them.
func Load(paths []string, options Options) ([]*runs.Run, error) {
	if len(paths) == 0 {
		return nil, errors.New("no files given")
	}
	l, err := newLoader(options)
	if err != nil {
		return nil, err
	}
	return l.loadAll(lists.Map(paths, home.Expand))
}

func (l *loader) loadAll(paths []string) ([]*runs.Run, error) {
	jobs := paths
	if l.Gold != "" {
		jobs = append(slices.Clip(paths), l.Gold)
	}
	loaded := make([][]*draft.Run, len(jobs))
	if err := work.Each(l.ctx, len(jobs), func(i int) (err error) {
		if i == len(paths) {
			loaded[i], err = l.loadGold()
		} else {
			loaded[i], err = l.load(jobs[i])
		}
		return err
	}); err != nil {
		return nil, err
	}
	drafts := slices.Concat(loaded[:len(paths)]...)
	// Where all queries score the same documents, only the gold shows that those are not systems.
	if l.Gold != "" && !l.ranksGold {
		switch run := namedAsDocument(drafts, loaded[len(paths)][0]); {
		case run == nil:
		case slices.Contains(paths, "-"):
			return nil, fmt.Errorf("%s: its keys are the gold's documents, so the input must be read again; "+
				"pass it as a file", run.Path)
		default:
			l.ranksGold = true
			return l.loadAll(paths)
		}
	}
	if l.Verdict != "" && !slices.ContainsFunc(drafts, func(r *draft.Run) bool { return l.verdict.Leads(r.Mapping) }) {
		return nil, fmt.Errorf("%s: %s names %s, which no record has; they have %s",
			drafts[0].Path, option.Verdict, l.verdict.Field, words.All(drafts[0].Keys))
	}
	if err := nameRuns(drafts, l.Names); err != nil {
		return nil, err
	}
	if l.Gold == "" {
		if err := draft.Align(drafts); err != nil {
			return nil, err
		}
	} else if err := draft.JoinGold(drafts, loaded[len(paths)][0], l.On); err != nil {
		return nil, err
	}
	if err := tellNamesakesApart(drafts); err != nil {
		return nil, err
	}
	draft.ShareLabels(drafts)
	if err := l.recluster(drafts); err != nil {
		return nil, err
	}
	made := make([]*runs.Run, len(drafts))
	err := work.Each(l.ctx, len(drafts), func(i int) (err error) {
		if err = drafts[i].Finish(l.Metrics, l.Relevance); err == nil {
			made[i], err = drafts[i].Freeze()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return made, nil
}

// namedAsDocument returns a run that was inferred from numbers by id and key, and whose key is one of
// the gold's documents, or nil.
func namedAsDocument(drafts []*draft.Run, gold *draft.Run) *draft.Run {
	for _, r := range drafts {
		wants := func(q *draft.Row) bool { return draft.HasGold(q) && slices.Contains(q.Golds[0].Items, r.Lane) }
		if r.Mapping.Inferred && r.Mapping.Records == "{id}" && gold.Has(wants) {
			return r
		}
	}
	return nil
}

type loader struct {
	Options
	asGold    bool
	ranksGold bool            // the keys in a file proved to be the gold's documents
	asPart    bool            // the file is one of a run's, and need hold no results
	mapping   mapping.Mapping // the user's, if Options.Mapping is set
	verdict   infer.Verdict
	frame     []byte // what FramePath holds, as JSON lines

	// ctx is Options.Context or else the ambient one, which a further pass must look up anew.
	ctx context.Context
}

func newLoader(options Options) (*loader, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	options.Gold = home.Expand(options.Gold)
	l := &loader{Options: options, ctx: work.Context(options.Context)}
	var err error
	if l.verdict, err = infer.ParseVerdict(l.Verdict); err != nil || l.Mapping == "" {
		return l, err
	}
	if l.mapping, err = mapping.Read(l.Mapping); err != nil {
		return nil, err
	}
	if err := extract.Check(l.mapping); err != nil {
		return nil, fmt.Errorf("%s: %w", l.Mapping, err)
	}
	return l, nil
}

func (l *loader) open(path string) (*source.File, error) {
	options := source.Options{Stdin: l.Stdin, Prefix: l.mapping.Prefix}
	if l.frame != nil && !l.asGold {
		return source.OfBytes(l.ctx, path, l.frame, options)
	}
	return source.Open(l.ctx, path, options)
}

// loadGold recognises the gold file by content, and falls back on the user's mapping, which is
// most often written for the results.
func (l loader) loadGold() ([]*draft.Run, error) {
	l.asGold, l.Duplicates, l.Metrics, l.verdict = true, "first", nil, infer.Verdict{}
	withMapping := l
	l.Mapping, l.mapping = "", mapping.Mapping{}
	drafts, err := l.load(l.Gold)
	needsOnlyIDs := withMapping.mapping.Unlisted != nil
	if serves := err == nil && (needsOnlyIDs || drafts[0].Has(draft.HasGold)); !serves && withMapping.Mapping != "" {
		if mapped, failed := withMapping.load(l.Gold); failed == nil {
			return mapped, nil
		}
	}
	return drafts, err
}

func (l *loader) load(path string) (drafts []*draft.Run, err error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() && (l.frame == nil || l.asGold) {
		return l.loadFolder(path)
	}
	s, err := l.open(path)
	if err == nil {
		defer s.Close()
		drafts, err = l.loadSource(s)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return drafts, nil
}

// loadSource reads the source while another core hashes it.
func (l *loader) loadSource(s *source.File) ([]*draft.Run, error) {
	var digest string
	hashed := work.Start(func() (err error) {
		if !l.SkipHash {
			digest, err = s.Digest()
		}
		return err
	})
	drafts, err := l.read(s)
	if s.RetryAsPython(err) {
		drafts, err = l.read(s)
	}
	if err != nil {
		return nil, s.Describe(err)
	}
	if err := <-hashed; err != nil {
		return nil, err
	}
	for _, run := range drafts {
		run.SHA256 = digest
	}
	return drafts, nil
}

// read reads the source by one candidate mapping after another, until one holds for every row.
func (l *loader) read(s *source.File) ([]*draft.Run, error) {
	c, err := infer.Request{
		Metrics: l.Metrics, Verdict: l.verdict, AsGold: l.asGold, HasGold: l.Gold != "" && !l.asGold,
		RanksGold: l.ranksGold, Given: l.mapping, MappingFile: l.Mapping,
	}.Propose(s)
	for err == nil {
		drafts, header, failure := extract.Read(s, c.Mapping, extract.Purpose{
			AsGold: l.asGold, AsPart: l.asPart, KeepLists: c.HasGold, Duplicates: l.Duplicates, Keep: l.wanted(),
			Watch: c.Watcher, Context: l.Context, Progress: l.Progress,
		})
		if tried := c; c.InDoubt(header, failure) {
			if c, err = c.Revise(s); err != nil || !c.ReadsAs(tried) {
				continue
			}
		}
		if failure != nil {
			return nil, failure
		}
		return drafts, describe(drafts, c, header)
	}
	return nil, err
}

// describe gives the runs the evidence for their reading, and what their file says of them.
func describe(drafts []*draft.Run, c infer.Candidate, header string) error {
	for _, run := range drafts {
		check, err := c.Check(run, header, len(drafts) == 1)
		if err != nil {
			return err
		}
		run.Mapping, run.Reasons, run.Keys = c.Mapping, c.Reasons, c.Keys
		run.Reported, run.Findings = append(run.Reported, check.Reported...), append(run.Findings, check.Findings...)
		if len(check.Reported) > 0 && len(drafts) == 1 {
			run.Mapping.Reported = map[string]string{}
			for _, figure := range check.Reported {
				run.Mapping.Reported[figure.Metric] = figure.Path
			}
		}
	}
	return nil
}

// LoadQuestions reads a file that lists questions, and needs no results in it.
func LoadQuestions(ctx context.Context, path string) (*runs.Run, error) {
	l, err := newLoader(Options{Gold: path, Context: ctx})
	if err != nil {
		return nil, err
	}
	drafts, err := l.loadGold()
	if err != nil {
		return nil, err
	}
	drafts[0].Name = path
	return drafts[0].Freeze()
}
