package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/loaders/runs"
)

// A roster is the systems on one benchmark, whether they have rows or are quoted.
type roster struct {
	Group
	members  []member
	baseline string // its label, if it is here
	narrowed bool   // to the questions that all its runs have
}

// A member is a run with what the study says of it, or an entry that stands alone.
type member struct {
	Entry
	run       *runs.Run // nil if it is quoted
	described bool      // the study has an entry for it
	label     string    // its name in a table, unique in its roster
}

// rosters returns the study's groups, and then the benchmarks that have only quoted totals.
func (s Study) rosters() ([]roster, error) {
	quoted := lists.Filter(s.Entries, Entry.standsAlone)
	var groups []Group
	if len(s.Runs) > 0 || quoted == nil || s.Err != nil {
		if err := s.ready(); err != nil {
			return nil, err
		}
		groups = s.Groups()
	}
	for _, e := range quoted {
		if slices.ContainsFunc(groups, func(g Group) bool { return slices.ContainsFunc(g.Entries, e.is) }) {
			continue
		}
		named := func(other Entry) bool { return other.Benchmark != "" }
		if e.Benchmark == "" && (len(groups) > 0 || slices.ContainsFunc(quoted, named)) {
			return nil, fmt.Errorf("%s is quoted on no benchmark; name one as its `questions`", e.Name)
		}
		alone := s
		alone.Runs = nil
		alone.Entries = lists.Filter(quoted, func(other Entry) bool { return sameName(other.Benchmark, e.Benchmark) })
		groups = append(groups, Group{Name: e.Benchmark, Study: alone})
	}
	rosters := lists.Map(groups, newRoster)
	for i := range rosters {
		rosters[i].label(rosters...)
	}
	return rosters, s.findBaseline(rosters)
}

// Benchmarks is like [Study.Groups], for a paper. It also has the benchmarks with only quoted
// totals, and in each the runs are named by their systems, as in a wide table.
func (s Study) Benchmarks() []Group {
	rosters, err := s.rosters()
	if err != nil {
		return []Group{{Study: Study{Err: err}}}
	}
	return lists.Map(rosters, func(r roster) Group {
		g := r.Group
		g.Runs, g.Entries, g.Options.Margin = nil, nil, s.Options.Margin
		for _, m := range r.members {
			m.Name, m.Benchmark = m.label, r.Name
			if g.Entries = append(g.Entries, m.Entry); m.run != nil {
				g.Runs = append(g.Runs, m.run.Renamed(m.label))
			}
			if m.label == r.baseline {
				g.Options.Baseline = m.label
			}
		}
		g.asRead = g.Study
		return g
	})
}

// OnBenchmark returns the one of [Study.Benchmarks] that has this name. A failure travels in the
// study's Err field.
func (s Study) OnBenchmark(name string) Study {
	groups := s.Benchmarks()
	for _, g := range groups {
		if g.Err != nil || sameName(g.Name, name) {
			return g.Study
		}
	}
	names := lists.Map(groups, func(g Group) string { return cmp.Or(g.Name, "one without a name") })
	return Study{Err: fmt.Errorf("the study has no benchmark %q; it is on %s", name, words.All(names))}
}

func (e Entry) standsAlone() bool { return len(e.Quotes) > 0 }

func (e Entry) is(other Entry) bool { return e.Name == other.Name }

// described returns a group with its own entries, and with the baseline under the name of its run.
// One that is quoted, or on another benchmark, is no run's baseline.
func (s Study) described(g Group) Group {
	if len(s.Entries) == 0 {
		return g
	}
	g.Entries = s.entriesOn(g)
	if name := s.Options.Baseline; name != "" {
		r := newRoster(g)
		if i := slices.Index(r.labels(), name); i >= 0 {
			name = r.members[i].Name
		}
		isQuoted := func(e Entry) bool { return e.standsAlone() && e.Name == name }
		g.Options.Baseline = name
		if _, err := g.Run(name); err != nil || slices.ContainsFunc(s.Entries, isQuoted) {
			g.Options.Baseline = ""
		}
	}
	g.asRead.Entries, g.asRead.Options.Baseline = g.Entries, g.Options.Baseline
	return g
}

// entriesOn returns the entries of a group's runs, and those that are quoted on its benchmark.
func (s Study) entriesOn(g Group) []Entry {
	describes := func(e Entry) bool { return !e.standsAlone() && slices.Contains(g.Names(), e.Name) }
	names := append(lists.Map(lists.Filter(s.Entries, describes), func(e Entry) string { return e.Benchmark }), g.Name)
	return lists.Filter(s.Entries, func(e Entry) bool {
		if !e.standsAlone() {
			return describes(e)
		}
		if e.Benchmark == "" {
			return len(g.Runs) == len(s.Runs)
		}
		return slices.ContainsFunc(names, func(name string) bool { return sameName(name, e.Benchmark) })
	})
}

// newRoster keeps the order of the entries, and then that of the runs. Its study compares every pair.
func newRoster(g Group) roster {
	if g.Study = g.WithBaseline("").WithMargin(0); !g.HasLabels("category") {
		g.Options.Average = ""
	}
	r := roster{Group: g}
	for _, e := range g.Entries {
		if i := slices.Index(g.Names(), e.Name); i >= 0 && !e.standsAlone() {
			r.members = append(r.members, member{Entry: e, run: g.Runs[i], described: true})
		} else if e.standsAlone() {
			r.members = append(r.members, member{Entry: e})
		}
	}
	for _, run := range g.Runs {
		if !slices.ContainsFunc(r.members, func(m member) bool { return m.run == run }) {
			r.members = append(r.members, member{Entry: Entry{Name: run.Name}, run: run})
		}
	}
	r.members = lists.Filter(r.members, func(m member) bool { return m.run == nil || hasResults(m.run) })
	for i := range r.members {
		r.members[i].fillFromRun()
	}
	r.label(r)
	return r
}

// onShared keeps each run to the questions that count in all of them, if there are any.
func (r roster) onShared() roster {
	scored := lists.Filter(r.Runs, hasResults)
	inAll := func(run, question int) bool {
		id := r.Runs[run].Row(question).ID()
		return !slices.ContainsFunc(scored, func(other *runs.Run) bool {
			i := other.Index(id)
			return i < 0 || other.Row(i).SetAside() != ""
		})
	}
	views, err := r.views("that every run has", inAll)
	if err != nil {
		return r
	}
	r.members = slices.Clone(r.members)
	for i, m := range r.members {
		if m.run != nil {
			view := views[slices.Index(r.Runs, m.run)]
			counting := m.run.Count(func(q runs.Row) bool { return q.SetAside() == "" })
			r.members[i].run, r.narrowed = view, r.narrowed || view.Len() < counting
		}
	}
	r.Runs = views
	return r
}

// namedByFile reports whether nothing but its file's name says what a run's system is.
func (m member) namedByFile() bool {
	return m.run != nil && !m.described && !strings.HasPrefix(m.Name, m.run.System+" (")
}

// cutoff is the setting that a result file may state itself.
const cutoff = "k"

func (m *member) fillFromRun() {
	if m.run != nil {
		// A system that was only read off the file's name is left to a table of benchmarks.
		if !m.namedByFile() {
			m.System = cmp.Or(m.System, m.run.System)
		}
		digits := strings.TrimLeftFunc(m.run.Setup.K, func(c rune) bool { return !unicode.IsDigit(c) })
		if k, err := strconv.Atoi(digits); err == nil && len(m.Settings) == 0 {
			m.Settings = map[string]float64{cutoff: float64(k)}
		}
	}
	m.System = cmp.Or(m.System, m.Name)
}

// label names each member by its system. Runs of one system are told apart by the settings in
// which they differ on any benchmark or, failing that, by their own names.
func (r *roster) label(all ...roster) {
	for i, m := range r.members {
		varied := slices.Concat(lists.Map(all, func(other roster) []string { return other.varied(m) })...)
		r.members[i].label = m.qualified(slices.Compact(slices.Sorted(slices.Values(varied))))
	}
	labels := r.labels()
	for i, m := range r.members {
		if len(lists.Filter(labels, func(label string) bool { return label == m.label })) == 1 {
			continue
		}
		if r.members[i].label = m.Name; !strings.Contains(strings.ToLower(m.Name), strings.ToLower(m.System)) {
			r.members[i].label = m.System + " (" + m.Name + ")"
		}
	}
	// Names are unique, so they serve where a label has met another by chance.
	if len(lists.Unique(r.labels())) < len(r.members) {
		for i, m := range r.members {
			r.members[i].label = m.Name
		}
	}
}

// settingValues returns the distinct values that the members give a setting.
func settingValues(members []member, setting string) (values []float64) {
	for _, m := range members {
		if value, set := m.Settings[setting]; set {
			values = append(values, value)
		}
	}
	return lists.Unique(values)
}

func (r roster) labels() []string {
	return lists.Map(r.members, func(m member) string { return m.label })
}

func (r roster) labelled(label string) member { return r.members[slices.Index(r.labels(), label)] }

// member returns the one with a run's name.
func (r roster) member(name string) member {
	return r.members[slices.IndexFunc(r.members, func(m member) bool { return m.Name == name })]
}

// findBaseline gives each roster the label of the study's baseline, which may be named as a system or a run.
func (s Study) findBaseline(rosters []roster) error {
	name := s.Options.Baseline
	if name == "" {
		return nil
	}
	// A part of a name, such as top50, may pick one run on each benchmark.
	if len(s.Entries) == 0 {
		for i, r := range rosters {
			if own, err := r.Run(name); err == nil && s.baselineAmong(r.Runs) != "" && hasResults(own) {
				rosters[i].baseline = r.member(own.Name).label
			}
		}
		return s.checkBaseline()
	}
	run, _ := s.Run(name) // it may be quoted, or a system on several benchmarks
	var all []member
	for _, r := range rosters {
		all = append(all, r.members...)
	}
	for _, matches := range []func(member) bool{
		func(m member) bool { return m.label == name || m.Name == name },
		func(m member) bool {
			bothMeasured := run != nil && m.run != nil
			return bothMeasured && m.run.Path == run.Path && m.run.Lane == run.Lane
		},
		func(m member) bool { return strings.Contains(m.label, name) },
	} {
		found := lists.Filter(all, matches)
		if labels := lists.Unique(lists.Map(found, func(m member) string { return m.label })); len(labels) == 1 {
			for i := range rosters {
				rosters[i].baseline = labels[0]
			}
			return nil
		}
	}
	labels := lists.Unique(lists.Map(all, func(m member) string { return m.label }))
	return fmt.Errorf("no one system is named %q; the systems are %s", name, words.All(lists.Map(labels, strconv.Quote)))
}

// metrics returns those of the runs, headline first, and then any that are only quoted.
func (r roster) metrics() []string {
	var names []string
	for _, m := range r.members {
		if m.run != nil && m.Metric != "" && len(r.Options.Metrics) == 0 {
			names = append(names, m.Metric)
		}
	}
	if len(r.Runs) > 0 {
		names = lists.Unique(slices.Concat(names, []string{r.Headline()}, r.Metrics()))
		names = lists.Filter(names, func(name string) bool { return name != "" && len(r.runsWith(name)) > 0 })
	}
	for _, m := range r.members {
		for _, q := range m.Quotes {
			if q.Metric != "" && !slices.ContainsFunc(names, func(name string) bool { return r.quotes(q, name) }) {
				names = append(names, q.Metric)
			}
		}
	}
	if names == nil && len(r.Runs) == 0 {
		return []string{"score"}
	}
	return names
}

func (r roster) has(metric string) bool {
	return len(r.runsWith(metric)) > 0 || slices.ContainsFunc(r.members, func(m member) bool {
		return slices.ContainsFunc(m.Quotes, func(q Quote) bool { return r.quotes(q, metric) })
	})
}

// shown returns those of the chosen metrics that the roster has or, if none were chosen, its headline.
func (r roster) shown(chosen []string) []string {
	if len(chosen) == 0 {
		chosen = lists.Filter(r.Options.Metrics, r.has)
		chosen = chosen[:min(len(chosen), 1)]
	}
	if len(chosen) == 0 {
		chosen = r.metrics()
		chosen = chosen[:min(len(chosen), 1)]
	}
	return lists.Filter(chosen, r.has)
}

// sameName ignores case, spaces and punctuation, in which sources differ.
func sameName(a, b string) bool {
	key := func(c rune) rune {
		if unicode.IsSpace(c) || strings.ContainsRune("-_–", c) {
			return -1
		}
		return unicode.ToLower(c)
	}
	return strings.Map(key, a) == strings.Map(key, b)
}

// plainName writes a key such as ingest_calls as words.
func plainName(key string) string { return strings.ReplaceAll(key, "_", " ") }
