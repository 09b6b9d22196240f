package figures

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/assay/assay/figures/internal/scene"
	"github.com/assay/assay/internal/lists"
)

// mostInAlt is how many facts an alternative text lists.
const mostInAlt = 12

// described gives f its subject, and an alternative text of its kind, its subject and the first of its facts.
func (f Figure) described(kind, subject string, facts []string) Figure {
	f.Subject = subject
	f.Alt = kind + ": " + subject + ". " + strings.Join(facts[:min(len(facts), mostInAlt)], "; ")
	if len(facts) > mostInAlt {
		f.Alt += fmt.Sprintf("; and %s more", count(len(facts)-mostInAlt))
	}
	f.Alt = scene.Visible(strings.TrimRight(f.Alt, ". ") + ".")
	return f
}

// name is what a sentence calls the axis.
func (a Axis) name() string { return cmp.Or(a.Label, "Value") }

// amount writes a scaled value with its unit.
func (a Axis) amount(v float64) string {
	if a.Percent && lists.Finite(v) {
		return number(v, 1) + "%"
	}
	return number(v, a.places(v))
}

// quotedMark follows the name of a run whose figures are quoted from elsewhere.
const quotedMark = "†"

const quotedCaption = " Hollow marks (" + quotedMark + ") are quoted from elsewhere."

func marked(name string, quoted bool) string {
	if quoted {
		return name + quotedMark
	}
	return name
}

// facts states each of the scaled rows.
func facts(rows []Estimate, value func(Estimate) string) []string {
	return lists.Map(rows, func(e Estimate) string {
		fact := strings.TrimPrefix(e.Group+", "+e.Label, ", ") + ": " + value(e)
		if e.Quoted {
			fact += " (quoted)"
		}
		return fact
	})
}
