package loaders

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay/assay/internal/work"
)

// Options says how to read files. The zero value recognises each by its content.
type Options struct {
	Gold       string   // a file from which to take gold, categories, clusters and options
	Mapping    string   // a mapping file to use in place of recognition
	Duplicates string   // first, last or mean: what to do with copies that disagree
	Cluster    string   // the field to cluster by, or none
	Fields     []string // further fields to keep, in Question.Fields
	Names      []string // for the runs, in order, in place of their files' names
	Metrics    []string // fields to take as scores in a file of unknown shape, whatever their names

	// On says what to do with a gold file's questions that a run lacks: shared leaves them out,
	// and all scores them 0. By default they score 0 unless the run plainly skipped them.
	On string

	// SkipHash leaves Run.SHA256 empty. Hashing takes a quarter of the time of reading a large file.
	SkipHash bool

	Context  context.Context                      // stops the work; may be nil
	Progress func(task string, done, total int64) // may be nil; called from several goroutines
	Stdin    io.Reader                            // what the path "-" reads; nil means os.Stdin

	asGold bool
}

// Load reads files or folders, and returns their runs in order, with the same question under the
// same id in all of them.
func Load(paths []string, options Options) ([]*Run, error) {
	l, err := newLoader(options)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, errors.New("no files given")
	}
	jobs := paths
	if options.Gold != "" {
		jobs = append(slices.Clip(paths), options.Gold)
	}
	loaded := make([][]*Run, len(jobs))
	if err := work.Each(l.Context, len(jobs), func(i int) (err error) {
		if i == len(paths) {
			loaded[i], err = l.loadGold()
		} else {
			loaded[i], err = l.load(jobs[i])
		}
		return err
	}); err != nil {
		return nil, err
	}
	runs := slices.Concat(loaded[:len(paths)]...)
	nameRuns(runs)
	if err := rename(runs, options.Names); err != nil {
		return nil, err
	}
	if options.Gold == "" {
		align(runs)
	} else if err := joinGold(runs, loaded[len(paths)][0], options.On); err != nil {
		return nil, err
	}
	shareLabels(runs)
	shareScales(runs)
	if err := l.checkFields(runs); err != nil {
		return nil, err
	}
	for _, run := range runs {
		run.finish(l.Options)
	}
	return runs, nil
}

type loader struct {
	Options
	mapping Mapping // the user's, if Options.Mapping is set
}

func newLoader(options Options) (*loader, error) {
	l := &loader{Options: options}
	l.Context = work.Context(options.Context)
	if !slices.Contains([]string{"", "first", "last", "mean"}, l.Duplicates) {
		return nil, fmt.Errorf("--duplicates is %q; use first, last or mean", l.Duplicates)
	}
	if !slices.Contains([]string{"", "shared", "all"}, l.On) {
		return nil, fmt.Errorf("--on is %q; use shared or all", l.On)
	}
	l.Fields = slices.DeleteFunc(append(slices.Clone(l.Fields), l.Cluster), func(name string) bool {
		return slices.Contains([]string{"", "none", "category", "cluster"}, name)
	})
	l.Metrics = costNames.strike(l.Metrics)
	var err error
	if l.Mapping != "" {
		l.mapping, err = readMapping(l.Mapping)
	}
	return l, err
}

// loadGold recognises the gold file by content, and falls back on the user's mapping, which is
// most often written for the results.
func (l loader) loadGold() ([]*Run, error) {
	l.asGold, l.Duplicates, l.Metrics = true, "first", nil
	withMapping := l
	l.Mapping, l.mapping = "", Mapping{}
	runs, err := l.load(l.Gold)
	if withMapping.Mapping != "" && (err != nil || !runs[0].Has(hasGold)) {
		if mapped, failed := withMapping.load(l.Gold); failed == nil {
			return mapped, nil
		}
	}
	return runs, err
}

func (l *loader) load(path string) (runs []*Run, err error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return l.loadFolder(path)
	}
	b, err := openBlob(path, l.Stdin)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer b.close()
	s, err := sourceOf(l.Context, path, b, l.mapping.Prefix)
	if err == nil {
		runs, err = l.loadSource(s)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return runs, nil
}

// loadSource reads the source while another core hashes it.
func (l *loader) loadSource(s *source) ([]*Run, error) {
	var digest string
	hashed := make(chan error, 1)
	go func() {
		hashed <- work.Guard(func() (err error) {
			if !l.SkipHash {
				digest, err = s.digest()
			}
			return err
		})
	}()
	runs, err := l.read(s)
	if s.retryAsPython(err) {
		runs, err = l.read(s)
	}
	if err != nil {
		return nil, s.describe(err)
	}
	if err := <-hashed; err != nil {
		return nil, err
	}
	for _, run := range runs {
		run.SHA256 = digest
	}
	return runs, nil
}

// retryAsPython turns on the rewriting of NaN after a first syntax error, so that files without
// any pay nothing for it.
func (s *source) retryAsPython(err error) bool {
	if _, isSyntax := errors.AsType[*jsontext.SyntacticError](err); !isSyntax || s.python || errors.Is(err, io.ErrUnexpectedEOF) {
		return false
	}
	s.python = true
	return true
}

func (l *loader) read(s *source) ([]*Run, error) {
	c, err := l.choose(s)
	if err != nil {
		return nil, err
	}
	runs, h, err := l.readAs(s, c)
	if err != nil || !c.inferred {
		return runs, err
	}
	// What lies past the sample may hold more records, or better ones.
	if c.sample.partial && holdsRecords(h.header) {
		if c, err = l.infer(s, 0); err != nil {
			return nil, err
		}
		if runs, h, err = l.readAs(s, c); err != nil {
			return nil, err
		}
	}
	if revised, changed := c.followHeadline(runs, h.header); changed {
		if runs, h, err = l.readAs(s, revised); err != nil {
			return nil, err
		}
		c = revised
	}
	return runs, c.settle(runs, h.header)
}

func (l *loader) readAs(s *source, c choice) ([]*Run, harvest, error) {
	m := c.Mapping
	if s.table {
		m.Where = append(slices.Clip(m.Where), "!"+footerKey)
	}
	p, err := compile(m, l.Options)
	if err != nil {
		return nil, harvest{}, err
	}
	text, err := s.open(func(done int64) {
		if l.Progress != nil {
			l.Progress("reading "+s.path, done, s.size)
		}
	})
	if err != nil {
		return nil, harvest{}, err
	}
	defer text.close()
	var h harvest
	if s.lines && len(p.records) == 1 && p.records[0].elements {
		h, err = walkLines(l.Context, text, p)
	} else {
		h, err = walk(text, p, s.lines)
	}
	if err != nil {
		return nil, h, err
	}
	runs, err := assemble(s, p, h)
	for _, run := range runs {
		run.Mapping, run.Reasons, run.Keys = c.Mapping, c.reasons, c.keys
	}
	return runs, h, err
}

// checkFields refuses a field, asked for by name, that no run has.
func (l *loader) checkFields(runs []*Run) error {
	for i, name := range l.Fields {
		if !slices.ContainsFunc(runs, func(r *Run) bool {
			return r.Has(func(q *Question) bool { return q.Fields != nil && q.Fields[i] != "" })
		}) {
			return fmt.Errorf("%s: no record has a field %q; use category, cluster or one of %s", runs[0].Path, name, listAll(runs[0].Keys))
		}
	}
	return nil
}

// LoadQuestions reads a file that lists questions, and needs no results in it.
func LoadQuestions(ctx context.Context, path string) (*Run, error) {
	l, err := newLoader(Options{Gold: path, Context: ctx})
	if err != nil {
		return nil, err
	}
	runs, err := l.loadGold()
	if err != nil {
		return nil, err
	}
	return runs[0], nil
}
