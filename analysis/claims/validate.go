package claims

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/internal/yamlfile"
)

// line returns the line of the value that keys and indices lead to, or of the last that exists.
func (f File) line(way ...any) int {
	node, line := f.tree, 1
	for _, step := range way {
		var next ast.Node
		switch parent := node.(type) {
		case *ast.MappingNode:
			for _, pair := range parent.Values {
				if pair.Key.GetToken().Value == step {
					next, line = pair.Value, pair.Key.GetToken().Position.Line
				}
			}
		case *ast.SequenceNode:
			if i, isIndex := step.(int); isIndex && i < len(parent.Values) {
				next, line = parent.Values[i], parent.Values[i].GetToken().Position.Line
			}
		}
		node = next
	}
	return line
}

// lineOf returns the line of a claim, or of the row of a table that it was made from.
func (f File) lineOf(claim int) int {
	return cmp.Or(f.Runs[f.Claims[claim].Run.Run].line, f.line("claims", claim))
}

const mostQuestions = 1_000_000_000

// A mistake is a fault at one key of a run or a claim.
type mistake struct{ key, message string }

func wrong(key, format string, args ...any) *mistake {
	return &mistake{key, fmt.Sprintf(format, args...)}
}

func (f File) at(m *mistake, way ...any) error {
	if m == nil {
		return nil
	}
	return fmt.Errorf("%s: line %d: %s", f.name, f.line(append(way, m.key)...), m.message)
}

func (f *File) validate() error {
	f.tree, _ = yamlfile.Parse(f.text) // decoding has parsed it once
	switch {
	case f.Version > 1:
		return f.at(wrong("version", "version %d is newer than this Assay reads (1); upgrade Assay", f.Version))
	case f.Version != 1:
		return f.at(wrong("version", "start the file with `version: 1`; %s drafts one",
			option.Either("`audit claims init FILE`", "claims.Draft")))
	case !slices.Contains([]string{"", "shared", "all"}, f.On):
		return f.at(wrong("on", "on is %q; use shared or all", f.On))
	case analysis.Options{Duplicates: f.Duplicates}.Check() != nil:
		return f.at(wrong("duplicates", "duplicates is %q; use first, last, mean or trials", f.Duplicates))
	}
	if _, err := sizingOf(f.Benchmark, f.Sizes); err != nil {
		return f.at(wrong("benchmark", "%v", err))
	}
	for name, run := range f.Runs {
		run.order = f.line("runs", name)
		f.Runs[name] = run
	}
	f.fillSizes()
	for _, name := range f.runNames() {
		run := f.Runs[name]
		own := cmp.Or(run.Evidence.check(), run.Figure.check(), run.Description.check(),
			checkLocal("mapping", run.Mapping))
		if err := cmp.Or(f.at(own, "runs", name), f.at(run.Gold.check(), "runs", name, "gold")); err != nil {
			return err
		}
	}
	seen := map[string]bool{}
	for i := range f.Claims {
		c := &f.Claims[i]
		c.ID, c.Kind = cmp.Or(c.ID, strconv.Itoa(i+1)), strings.ToLower(c.Kind)
		c.Needs = strings.TrimSuffix(c.Needs, ".")
		if seen[c.ID] {
			return f.at(wrong("id", "the id %s is used twice; give each claim its own", c.ID), "claims", i)
		}
		seen[c.ID] = true
		if m := f.checkClaim(*c); m != nil {
			return f.at(m, "claims", i)
		}
		if of := kinds[c.Kind].of; of != nil {
			c.Of = cmp.Or(c.Of, of[0])
		}
	}
	return nil
}

func (g Figure) check() *mistake {
	switch {
	case g.N < 0 || g.N > mostQuestions:
		return wrong("n", "n is %d; give the number of questions", g.N)
	case g.K < 0:
		return wrong("k", "k is %d; give the retrieval depth", g.K)
	case !slices.Contains([]string{"", higher, lower}, g.Better):
		return wrong("better", "better is %q; use higher or lower", g.Better)
	case g.Right != nil && (*g.Right < 0 || *g.Right > cmp.Or(g.N, mostQuestions)):
		return wrong("right", "right is %d; give a count from 0 to n", *g.Right)
	}
	return cmp.Or(checkRate("score", g.Score), checkAmount("cost", g.Cost))
}

func checkRate(key string, n Number) *mistake {
	if _, err := analysis.ParsePrinted(string(n)); n != "" && err != nil {
		return wrong(key, "%v", err)
	}
	return nil
}

func checkAmount(key string, n Number) *mistake {
	if n != "" && !(n.amount().Value >= 0) {
		return wrong(key, "%q is not a quantity; write a number such as 7000 or 3.6", n)
	}
	return nil
}

// A gap such as 0.6 could be in points or a fraction.
var ambiguousGap = pattern(`^[-+−]?(1(\.0{1,2})?|0?\.([1-9]\d?))$`)

func (f File) checkClaim(c Claim) *mistake {
	k, known := kinds[c.Kind]
	if !known {
		return wrong("kind", "kind is %q; use one of %s", c.Kind, strings.Join(slices.Sorted(maps.Keys(kinds)), ", "))
	}
	sides := map[string][]Side{"run": {c.Run}, "against": {c.Against}, "among": c.Among}
	for _, key := range slices.Sorted(maps.Keys(sides)) {
		for _, side := range sides[key] {
			if _, defined := f.Runs[side.Run]; side.Run != "" && !defined {
				return wrong(key, "there is no run %q; define it under `runs`, which has %s",
					side.Run, cmp.Or(words.All(f.runNames()), "none"))
			}
			if m := f.figure(c, side).check(); m != nil {
				return &mistake{key, m.message}
			}
		}
	}
	given := map[string]bool{
		"run": c.Run != Side{}, "against": c.Against != Side{}, "among": len(c.Among) > 0,
		"value": c.Value != "", "low": c.Low != "", "high": c.High != "",
		"wins": c.Wins != nil, "losses": c.Losses != nil, "ties": c.Ties != nil,
		"p": c.P != "", "family": c.Family != nil, "margin": c.Margin != 0,
		"rule": c.Rule != "", "tie_rule": c.TieRule != "", "except": c.Except != nil,
		"of": c.Of != "", "ids": c.IDs != nil, "needs": c.Needs != "",
	}
	required, allowed := strings.Fields(k.requires), strings.Fields(k.requires+" "+k.allows)
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if given[key] && !slices.Contains(allowed, key) {
			return wrong(key, "a %s claim has no use for `%s`; it takes %s", c.Kind, key, words.All(allowed))
		} else if !given[key] && slices.Contains(required, key) {
			return wrong(key, "a %s claim needs `%s`; add it", c.Kind, key)
		}
	}
	check := checkRate
	if k.amounts {
		check = checkAmount
	}
	return cmp.Or(check("value", c.Value), check("low", c.Low), check("high", c.High), checkAmount("p", c.P),
		c.checkTest(), f.checkFigure(c, k), c.checkChoices(k))
}

// checkTest checks what a claim says of a test.
func (c Claim) checkTest() *mistake {
	isNoP := func(p float64) bool { return !(p >= 0 && p <= 1) }
	isNoCount := func(n *int) bool { return n != nil && (*n < 0 || *n > mostQuestions) }
	switch {
	case (c.Wins == nil) != (c.Losses == nil), c.Wins == nil && c.Ties != nil:
		return wrong("wins", "give both wins and losses")
	case slices.ContainsFunc([]*int{c.Wins, c.Losses, c.Ties}, isNoCount):
		return wrong("wins", "wins, losses and ties are counts of questions")
	case c.P != "" && isNoP(c.P.amount().Value), slices.ContainsFunc(c.Family, isNoP):
		return wrong("p", "a p-value is from 0 to 1")
	case !(c.Margin >= 0) || math.IsInf(c.Margin, 0):
		return wrong("margin", "margin is %v; give a positive gap, such as 0.02 for two points", c.Margin)
	case c.Kind == "best" && !slices.ContainsFunc(c.Among, func(s Side) bool { return s != c.Run }):
		return wrong("among", "among has no run but the one that is claimed to be best; add its rivals")
	}
	return nil
}

// checkFigure checks that a claim has the figure which it is about.
func (f File) checkFigure(c Claim, k kind) *mistake {
	statesScore := f.figure(c, c.Run).stated() != ""
	hasFigure := c.Value != "" || c.Low != ""
	switch {
	case (c.Low == "") != (c.High == ""), c.Low != "" && c.Value != "":
		return wrong("low", "give either value, or both low and high")
	case c.Kind == "score" && statesScore:
	case k.needsFigure && !hasFigure:
		return wrong("value", "a %s claim needs the figure that is claimed, as `value`", c.Kind)
	case k.part != "" && slices.ContainsFunc(c.sides(), func(s Side) bool { return s != Side{Run: s.Run} }):
		return wrong("run", "a claim of kind %s takes runs by name alone; give their figures under `runs`", c.Kind)
	case c.Kind == "categories" && len(f.Runs[c.Run.Run].Categories) == 0:
		return wrong("run", "%s has no `categories`; add its score in each", c.Run.Run)
	case c.Kind == "overall" && !statesScore:
		return wrong("run", "%s has no `score`; add its Overall", c.Run.Run)
	case (c.Kind == "gap" || c.Kind == "beats") && ambiguousGap().MatchString(string(c.Value)):
		return wrong("value", "a gap of %s could be points or a fraction; write `%[1]s points` or `%s points`",
			c.Value, words.Fixed(100*c.Value.rate().Value, 0))
	}
	return nil
}

// checkChoices checks the keys that take one of a few words.
func (c Claim) checkChoices(k kind) *mistake {
	switch {
	case k.of != nil && !slices.Contains(k.of, cmp.Or(c.Of, k.of[0])):
		return wrong("of", "of is %q; use one of %s", c.Of, strings.Join(k.of, ", "))
	case c.Rule != "" && !ruleSyntax().MatchString(c.Rule):
		return wrong("rule", "rule is %q; use shortest, longest, overlap, or position-a and so on", c.Rule)
	case !slices.Contains([]string{"", "share", "first"}, c.TieRule):
		return wrong("tie_rule", "tie_rule is %q; use share or first", c.TieRule)
	}
	return nil
}

var ruleSyntax = pattern(`^(shortest|longest|overlap|position-[a-j])$`)
