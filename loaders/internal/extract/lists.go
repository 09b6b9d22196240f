package extract

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/jsonpath"
	"github.com/assay/assay/loaders/internal/naming"
)

// bindLists binds the ranked list, and after it the gold, which is looked up in it.
func (p *plan) bindLists() {
	p.rankedScores, p.grade = p.field("ranked_scores", p.RankedScores), p.field("grade", p.Grade)
	p.bind("ranked", p.Ranked, (*extractor).fillList)
	p.bind("gold", p.Gold, (*extractor).fillGold)
	if p.purpose.AsGold {
		for _, spelling := range p.GoldSpellings {
			p.bind("gold_spellings", spelling, (*extractor).fillGold)
		}
	}
}

func (e *extractor) fillList(q *draft.Row, f *jsonpath.Field) (err error) {
	values := e.Values(f)
	if len(values) == 0 && !e.hasEmptyList(f) {
		return nil
	}
	if e.list, err = readList(f, values); err != nil {
		return err
	}
	noteSplitting(&e.rankedCells, e.list.Whole, e.list.Depth)
	if f := e.plan.rankedScores; f != nil {
		if err := e.readScores(f); err != nil {
			return err
		}
	}
	q.Depth = int32(e.list.Depth)
	if e.plan.purpose.KeepLists {
		kept := e.list
		kept.Text, kept.Whole = strings.Clone(kept.Text), strings.Clone(kept.Whole)
		q.Edit().List = &kept
	}
	return nil
}

// hasEmptyList tells hits[].id of an empty list, which retrieved nothing, from no list at all.
func (e *extractor) hasEmptyList(f *jsonpath.Field) bool {
	steps := f.Parts[0][0].Steps
	i := slices.IndexFunc(steps, func(s jsonpath.Step) bool { return s.Every })
	isEmpty := func(v datum.Value) bool { return len(v.Array()) == 0 }
	return i > 0 && slices.ContainsFunc(e.Follow(&jsonpath.Path{Steps: steps[:i]}, nil), isEmpty)
}

// readScores gives the list the scores of its items, if the record has them.
func (e *extractor) readScores(f *jsonpath.Field) error {
	var scores []float64
	for _, v := range e.Values(f) {
		if !v.IsArray() {
			scores = append(scores, v.Float())
			continue
		}
		for _, score := range v.ForEach {
			scores = append(scores, score.Float())
		}
	}
	if scores != nil && len(scores) != e.list.Depth {
		return fmt.Errorf("it has %d items and %s has %d scores; give each item one", e.list.Depth, f.Text, len(scores))
	}
	e.list.Scores = scores
	return nil
}

// noteSplitting notes a cell of n ids. whole is its text, if they had to be split from one.
func noteSplitting(cells *draft.Splitting, whole string, n int) {
	separator := ""
	if whole != "" {
		var parts []string
		// Parts such as d1 and d2, which are alike but for their numbers, are plainly a list.
		if parts, separator = datum.Split(datum.Value{Type: gjson.String, Str: whole}); areAlike(parts) {
			separator = ""
		}
	}
	if n > 0 {
		cells.See(separator, n)
	}
}

func areAlike(ids []string) bool {
	if len(ids) == 0 {
		return true
	}
	stem := naming.WithoutDigits(ids[0])
	return stem != "" && !slices.ContainsFunc(ids, func(id string) bool { return naming.WithoutDigits(id) != stem })
}

func (e *extractor) fillGold(q *draft.Row, f *jsonpath.Field) error {
	gold, err := ReadGold(f, e.Values(f), e.items)
	if e.items = gold.Items; err == nil && e.plan.grade != nil {
		gold, err = e.graded(gold)
	}
	if err != nil {
		return err
	}
	noteSplitting(&e.goldCells, gold.Whole, len(gold.Items))
	if !e.plan.purpose.AsGold {
		if len(gold.Items) > 0 {
			e.list.Score(q, gold, carve(&e.ranks, len(gold.Items)))
		}
		return nil
	}
	kept := draft.GoldSet{Grades: gold.Grades, Whole: strings.Clone(gold.Whole)}
	for _, item := range gold.Items {
		kept.Items = append(kept.Items, strings.Clone(item))
	}
	detail := q.Edit()
	detail.Golds, q.Gold = append(detail.Golds, kept), max(q.Gold, int32(len(gold.Items)))
	return nil
}

// graded gives the record's grade to the one item that it judges.
func (e *extractor) graded(gold draft.GoldSet) (draft.GoldSet, error) {
	grade, err := datum.Verdict(datum.Value{Type: gjson.String, Str: e.Text(e.plan.grade)}, nil)
	if err != nil || math.IsNaN(grade.Value) {
		return gold, fmt.Errorf("its grade in %s is not a number; correct it", e.plan.grade.Text)
	}
	if grade.Value <= 0 {
		return draft.GoldSet{}, nil
	}
	if gold.Whole != "" {
		gold = draft.GoldSet{Items: []string{gold.Whole}}
	}
	gold.Grades = slices.Repeat([]float64{grade.Value}, len(gold.Items))
	return gold, nil
}

// A cellOfIDs is a field's only value, with any list or object that is written inside it read.
type cellOfIDs struct {
	datum.Value
	ordered bool
	whole   string // its text, if it may hold several ids
}

func readCell(f *jsonpath.Field, v datum.Value) (c cellOfIDs, err error) {
	if v.Type != gjson.String || f.Find != nil {
		return cellOfIDs{Value: v, ordered: true}, nil
	}
	if datum.IsBrokenList(v) && strings.ContainsAny(v.Str, ",'") {
		return c, errBrokenList(v, "id")
	}
	if c.Value, c.ordered = v, true; f.IsSingle() {
		c.Value, c.ordered = datum.Collection(v)
	}
	c.whole = datum.Text(v)
	return c, nil
}

// ReadGold reads a list of items, or an object from item to grade in which 0 means not relevant.
// The result reuses the memory of items.
func ReadGold(f *jsonpath.Field, values []datum.Value, items []string) (draft.GoldSet, error) {
	gold := draft.GoldSet{Items: items[:0]}
	if len(values) == 1 && values[0].Raw[0] != '[' {
		c, err := readCell(f, values[0])
		if err != nil {
			return gold, err
		}
		if c.IsObject() {
			return readGrades(c.Value, gold)
		}
		gold.Whole = c.whole
	}
	for i := range values {
		gold.Items = appendIDs(gold.Items, f, &values[i])
	}
	if len(gold.Items) == 0 || gold.Items[0] == gold.Whole {
		gold.Whole = ""
	}
	if f.Find != nil {
		var rewritten []string
		for _, item := range gold.Items {
			rewritten = f.Rewrite(item, rewritten)
		}
		gold.Items = rewritten
	}
	slices.Sort(gold.Items)
	if gold.Items = slices.Compact(gold.Items); len(gold.Items) > 0 && gold.Items[0] == "" {
		gold.Items = gold.Items[1:]
	}
	return gold, nil
}

func appendIDs(items []string, f *jsonpath.Field, v *datum.Value) []string {
	if v.Raw[0] == '[' {
		if l := draft.ListOf(v.Raw); l.Plain {
			return l.Items(l.Depth, items)
		}
	}
	return f.IDs(*v, items)
}

func readGrades(grades datum.Value, gold draft.GoldSet) (draft.GoldSet, error) {
	for item, v := range grades.ForEach {
		grade, err := datum.Verdict(v, nil)
		if err != nil {
			return gold, err
		}
		if grade.Value > 0 && item.Str != "" {
			gold.Items, gold.Grades = append(gold.Items, item.Str), append(gold.Grades, grade.Value)
		}
	}
	return gold, nil
}

// readList reads items that are best first, or an object from item to score.
func readList(f *jsonpath.Field, values []datum.Value) (draft.List, error) {
	if len(values) != 1 {
		return listOf(f, idsIn(f, values))
	}
	if f.Find == nil && values[0].Raw[0] == '[' {
		if l := draft.ListOf(values[0].Raw); l.Plain {
			return l, nil
		}
	}
	c, err := readCell(f, values[0])
	switch {
	case err != nil:
		return draft.List{}, err
	case !c.ordered:
		return draft.List{}, fmt.Errorf("%s is a set, which has no order; save a list", datum.Excerpt(c.whole))
	case c.IsObject():
		return listByScore(f, c.Value)
	}
	l, err := listOf(f, idsIn(f, []datum.Value{c.Value}))
	if c.Type == gjson.String && l.Depth > 1 {
		l.Whole = c.whole
	}
	return l, err
}

func errNotIDs() error {
	return fmt.Errorf("the ranked items are not ids; name the id in %s, as in `ranked: \"hits[].id\"`",
		option.MappingFile)
}

// idsIn yields the ids in some values. A list may have millions, so they are not gathered.
func idsIn(f *jsonpath.Field, values []datum.Value) iter.Seq[string] {
	return func(yield func(string) bool) {
		var few []string
		for _, v := range values {
			if v.IsArray() {
				for item := range datum.EachItem(v) {
					if !yield(item) {
						return
					}
				}
				continue
			}
			few = f.IDs(v, few[:0])
			for _, item := range few {
				if !yield(item) {
					return
				}
			}
		}
	}
}

func listOf(f *jsonpath.Field, items iter.Seq[string]) (draft.List, error) {
	text, depth := []byte{'['}, 0
	for item := range items {
		if strings.HasPrefix(item, "{") || strings.HasPrefix(item, "[") && gjson.Valid(item) {
			return draft.List{}, errNotIDs()
		}
		if f.Find != nil {
			if rewritten := f.Rewrite(item, nil); rewritten != nil {
				item = rewritten[0]
			}
		}
		text, depth = datum.AppendString(datum.AppendKey(text, nil), item), depth+1
	}
	l := draft.ListOf(string(append(text, ']')))
	l.Depth = depth
	return l, nil
}

func listByScore(f *jsonpath.Field, scores datum.Value) (draft.List, error) {
	scored := make([]datum.ScoredItem, 0, strings.Count(scores.Raw, `":`))
	for item, score := range scores.ForEach {
		number, err := datum.Number(score)
		if err != nil && score.Type != gjson.Null {
			return draft.List{}, errNotIDs()
		}
		scored = append(scored, datum.ScoredItem{Item: item.Str, Score: number})
	}
	tied := datum.SortByScore(scored)
	l, err := listOf(f, func(yield func(string) bool) {
		for _, s := range scored {
			if !yield(s.Item) {
				return
			}
		}
	})
	if tied {
		l.Scores = lists.Map(scored, func(s datum.ScoredItem) float64 { return s.Score })
	}
	return l, err
}
