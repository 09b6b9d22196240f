package analysis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
)

// quotes reports whether q is on the named metric, which may be two names joined by =.
func (r roster) quotes(q Quote, name string) bool {
	own := q.Metric
	if own == "" {
		own = r.usualMetric()
	}
	names := func(joined string) []string { return strings.Split(strings.ToLower(joined), "=") }
	return slices.ContainsFunc(names(own), func(one string) bool { return slices.Contains(names(name), one) })
}

// usualMetric is the one shown if none is chosen. A quote that names no metric is on this one, since
// choosing another cannot change what its source measured.
func (r roster) usualMetric() string {
	r.Options.Metrics = nil
	return append(r.metrics(), "")[0]
}

// withQuotedCategories adds the categories that only quoted rows have.
func (r roster) withQuotedCategories(labels []string, name string) []string {
	for _, m := range r.members {
		for _, q := range r.quotesOf(m, name) {
			known := slices.ContainsFunc(labels, func(label string) bool { return sameName(label, q.Category) })
			if q.Category != "" && !known {
				labels = append(labels, q.Category)
			}
		}
	}
	return labels
}

func (r roster) quotesOf(m member, name string) []Quote {
	return lists.Filter(m.Quotes, func(q Quote) bool { return r.quotes(q, name) })
}

// bare returns the figure as a number, if it was printed without a unit.
func (q Quote) bare() (value float64, is bool) {
	value, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(strings.TrimSpace(q.Score)), 64)
	return value, err == nil
}

func (q Quote) hasUnit() bool {
	_, bare := q.bare()
	return !bare && q.Score != ""
}

func (q Quote) aboveOne() bool {
	value, bare := q.bare()
	return bare && value > 1
}

// scaleOfQuotes returns the scale of the rows on a metric or, without any, the one that its quoted figures show.
func (r roster) scaleOfQuotes(name string) scale {
	if columns := r.columns(name); len(columns) > 0 {
		return columns[0].scale
	}
	all := slices.Concat(lists.Map(r.members, func(m member) []Quote { return r.quotesOf(m, name) })...)
	family, _ := metric.Parse(strings.ToLower(name))
	isShare := family.Range == metric.Share || family.Range == metric.Fraction
	counts := len(lists.Filter(all, func(q Quote) bool { return q.Score == "" }))
	isShare = isShare || counts > 0
	switch aboveOne := slices.ContainsFunc(all, Quote.aboveOne); {
	case slices.ContainsFunc(all, Quote.hasUnit), aboveOne && isShare, counts == len(all):
		return scale{bounded: true, percent: true}
	case aboveOne:
		return scale{}
	}
	return scale{bounded: true}
}

// read returns a member's figure on the scale of its metric.
func (r roster) read(m member, q Quote, name string) (Printed, scale, error) {
	s := r.scaleOfQuotes(name)
	if q.Score == "" {
		if q.N < 1 || q.Right < 0 || q.Right > q.N {
			return Printed{}, s, fmt.Errorf("%s: give its score, or how many are right and n", m.Name)
		}
		return Printed{Value: float64(q.Right) / float64(q.N)}, s, nil
	}
	p, err := ParsePrinted(q.Score)
	value, bare := q.bare()
	switch {
	case err != nil:
		return p, s, fmt.Errorf("%s: %w", m.Name, err)
	case !s.bounded && bare && value != p.Value: // 4.8 is a rating, not 4.8%
		p.Value, p.Slack = value, 100*p.Slack
	case !s.bounded && !bare: // the rows are percentages themselves
		p.Value, p.Slack = 100*p.Value, 100*p.Slack
	case s.bounded && value == p.Value && slices.ContainsFunc(r.quotesOf(m, name), Quote.aboveOne): // 0.8 beside 75.0
		p.Value, p.Slack = p.Value/100, p.Slack/100
	}
	if s.bounded && (p.Value < 0 || p.Value > 1) {
		return p, s, fmt.Errorf("%s: %s is no %s, which runs from 0 to 100%%", m.Name, q.Score, name)
	}
	return p, s, nil
}
