package claims

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/home"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/scoreboard"
	"github.com/assay/assay/internal/words"
)

func (o Options) describesTable() bool { return o.Benchmark != "" || len(o.Sizes)+len(o.Attach) > 0 }

// IsTable reports whether a file is to be read as a published table, by its name or by the options.
func (o Options) IsTable(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".md", ".markdown", ".mdx", ".tex", ".html", ".htm":
		return true
	case ".yaml", ".yml":
		return false
	}
	_, err := builtIn.ReadFile("reports/" + name + ".yaml")
	return o.describesTable() && err != nil
}

// readTable makes a claims file of what a published table says: each row's categories and Overall,
// and the lead of its highest row.
func (o Options) readTable(path string) (File, error) {
	path = home.Expand(path)
	s, err := sizingOf(o.Benchmark, o.Sizes)
	if err != nil {
		return File{}, err
	}
	if s.totals == nil {
		return File{}, needsSizes(path)
	}
	f := File{Version: 1, Benchmark: s.name, Sizes: o.Sizes, Runs: map[string]Run{}, name: path}
	if f.table, err = scoreboard.Read(path, s.headings()); err != nil {
		return File{}, err
	}
	if path == "-" {
		f.name = "the input"
	}
	if f.Title = filepath.Base(f.name); s.name != "" {
		f.Title += " on " + s.name
	}
	for _, t := range f.table.Tables {
		f.addTable(t)
	}
	return f, f.attach(o.Attach)
}

func (s sizing) headings() scoreboard.Benchmark {
	named := s.given && len(s.categories) > 0
	return scoreboard.Benchmark{Name: s.name, Categories: s.categories, Numbered: s.numbered, Required: named}
}

// needsSizes asks which benchmark a table is of, and suggests the one whose categories it has.
func needsSizes(path string) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such file; check the path", path)
	} else if err != nil {
		return err
	}
	for _, s := range knownSizings() {
		if sheet, err := scoreboard.Read(path, s.headings()); err == nil && len(sheet.Tables[0].Rows[0].Scores) > 0 {
			return fmt.Errorf("%s: a table needs its numbers of questions; "+
				"its headings are those of %s, for which add %s",
				path, s.name, option.Benchmark.Set(strings.ToLower(s.name)))
		}
	}
	return fmt.Errorf("%s: a table needs its numbers of questions; add %s (Assay has %s), or give each column's, as "+
		"in %s", path, option.Benchmark, words.All(Benchmarks()), option.SomeSizes)
}

func (f *File) addTable(t scoreboard.Table) {
	label := ""
	if len(f.table.Tables) > 1 {
		label = "line " + strconv.Itoa(t.Line)
		if t.Metric != "" {
			label += " (" + t.Metric + ")"
		}
	}
	var rivals []rival
	for _, row := range t.Rows {
		name, id := f.nameFor(t, row), strconv.Itoa(len(f.Runs)+1)
		run := Run{Table: label, order: len(f.Runs), line: row.Line}
		run.Score, run.Right, run.N = Number(row.Overall.Text), row.Overall.Right, row.Overall.N
		run.Metric = strings.ToLower(textMetric().FindString(t.Metric))
		run.Graded = row.Overall.Spread || row.IsMeasure && textMetric().MatchString(row.System)
		run.Graded = run.Graded || textMetric().MatchString(row.Group)
		if name != row.System {
			run.System = row.System
		}
		if row.Scores != nil {
			run.Categories = map[string]Total{}
			f.Claims = append(f.Claims, Claim{ID: id + "a", Kind: "categories", Run: Side{Run: name}})
		}
		for _, s := range row.Scores {
			run.Categories[s.Category], run.Graded = Total{Number(s.Text), s.Right, s.N}, run.Graded || s.Spread
		}
		if f.Runs[name] = run; !row.Overall.Given() {
			continue
		}
		f.Claims = append(f.Claims, Claim{ID: id + "b", Kind: "overall", Run: Side{Run: name}})
		if !row.IsMeasure && !row.IsYardstick {
			overall, _ := run.overall().printed()
			rivals = append(rivals, rival{name, row.Group, overall.Value, run.N})
		}
	}
	f.addLeads(rivals)
}

// nameFor names a row's run, with its metric or its line where another has the name.
func (f File) nameFor(t scoreboard.Table, row scoreboard.Row) string {
	name := row.System
	if t.Metric != "" && len(f.table.Tables) > 1 {
		name += " (" + t.Metric + ")"
	}
	if _, taken := f.Runs[name]; taken {
		name += " (line " + strconv.Itoa(row.Line) + ")"
	}
	for f.Runs[name].line > 0 {
		name += "′"
	}
	return name
}

// A rival is a row that could lead its table.
type rival struct {
	name, group string
	overall     float64
	n           int
}

// addLeads claims that the highest Overall leads the next on the same questions. A table that repeats
// its systems under several backbones or metrics compares them within each.
func (f *File) addLeads(rivals []rival) {
	slices.SortStableFunc(rivals, func(a, b rival) int { return cmp.Compare(b.overall, a.overall) })
	for len(rivals) > 0 {
		top := rivals[0]
		inGroup := func(r rival) bool { return r.group == top.group }
		next := lists.Filter(rivals[1:], func(r rival) bool { return inGroup(r) && r.n == top.n })
		if len(next) > 0 && next[0].overall < top.overall {
			f.Claims = append(f.Claims, Claim{ID: strconv.Itoa(f.Runs[top.name].order+1) + "c", Kind: "lead",
				Run: Side{Run: top.name}, Against: Side{Run: next[0].name}})
		}
		rivals = slices.DeleteFunc(rivals, inGroup)
	}
}

// attach gives rows their result files. A row is found by its name, or by a part that no other has.
func (f *File) attach(files map[string]string) error {
	names := f.runNames()
	for _, wanted := range slices.Sorted(maps.Keys(files)) {
		found := lists.Filter(names, func(name string) bool { return strings.EqualFold(name, wanted) })
		if len(found) == 0 {
			found = lists.Filter(names, func(name string) bool {
				return strings.Contains(words.Bare(name), words.Bare(wanted))
			})
		}
		if len(found) != 1 {
			return fmt.Errorf("%s: no one row is named %q; the rows are %s", f.name, wanted, words.All(names))
		}
		file := filepath.Clean(home.Expand(files[wanted]))
		if _, err := os.Stat(file); err != nil {
			return err
		}
		run := f.Runs[found[0]]
		run.File, f.attached = file, append(f.attached, file)
		f.Runs[found[0]] = run
	}
	return nil
}
