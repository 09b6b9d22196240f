package claims

import (
	"fmt"
	"math"
	"slices"
)

// The verdicts.
const (
	Confirmed    = "confirmed"    // recomputed from rows, within the printed rounding
	Consistent   = "consistent"   // the totals, or a usual convention, allow it
	Unsupported  = "unsupported"  // the evidence does not carry the wording
	Contradicted = "contradicted" // rows or arithmetic give something else
	Incomparable = "incomparable" // the two sides measure different things
	Unchecked    = "unchecked"    // there is nothing to check it against
)

// verdicts runs from the one that stands best to the one that stands least.
var verdicts = []string{Confirmed, Consistent, Unchecked, Unsupported, Incomparable, Contradicted}

// The bases on which a verdict rests.
const (
	FromRows    = "rows"
	TotalsProve = "totals prove it"      // any rows that give the published totals would give this verdict
	TotalsAllow = "totals only allow it" // some would and some would not
	NoBasis     = "none"
)

// A Verdict is the outcome of one claim.
type Verdict struct {
	Report  string `json:"report"`
	ID      string `json:"id"`
	Kind    string `json:"kind"`
	System  string `json:"system"`
	Says    string `json:"says"`
	Verdict string `json:"verdict"`
	Basis   string `json:"basis"`
	Reason  string `json:"reason"`

	// Routine is true of a plain figure that stands, with nothing more to be said of it.
	Routine bool `json:"routine"`

	// Value, Low and High are the score or gap that the evidence gives, with its 95% interval, or NaN.
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`

	Evidence []Source `json:"evidence"`

	label    string // what Value is of
	subject  string // what a sentence calls the claim
	row      string // the table's row that it is about
	because  string // the cause of a failure, in a clause
	summed   string // how a row's categories give its Overall
	gist     string // what a list of routine verdicts says of it
	proved   bool   // it holds whatever the rows behind the totals are
	ownUnits bool   // Value is no share
	asks     bool   // it cannot be judged until the claims file says more

	significant bool // Value is a gap that passed its test, with any correction
}

// A Source is a file on which a verdict rests, or would if it were at hand.
type Source struct {
	Run    string `json:"run"`
	Role   string `json:"role"` // rows, gold, mapping or table
	File   string `json:"file"`
	URL    string `json:"url"`
	SHA256 string `json:"sha256"`
	Line   int    `json:"line,omitzero"` // in a table
	AtHand bool   `json:"at_hand"`
}

// Fails reports whether the claim does not stand as worded.
func (v Verdict) Fails() bool { return v.rank() > slices.Index(verdicts, Unchecked) }

func (v Verdict) rank() int { return slices.Index(verdicts, v.Verdict) }

func (v Verdict) stands() bool { return v.Verdict == Confirmed || v.Verdict == Consistent }

// Grounds words the basis to stand beside the verdict, or returns "" if there is none.
func (v Verdict) Grounds() string {
	switch {
	case v.Basis == FromRows:
		return "by the rows"
	case v.Basis == NoBasis:
		return ""
	case v.Fails():
		return "by the totals"
	}
	return v.Basis
}

// verdict starts a verdict with the first sentence of its reason, which is given without its full stop.
func verdict(outcome, format string, args ...any) Verdict {
	reason := fmt.Sprintf(format, args...) + "."
	return Verdict{Verdict: outcome, Reason: reason, Value: math.NaN(), Low: math.NaN(), High: math.NaN()}
}

// also adds a sentence to the reason. A verdict that needs one is not routine.
func (v Verdict) also(format string, args ...any) Verdict {
	v.Reason, v.Routine = v.Reason+" "+fmt.Sprintf(format, args...)+".", false
	return v
}

func (v Verdict) with(label string, value, low, high float64) Verdict {
	v.label, v.Value, v.Low, v.High = label, value, low, high
	return v
}

func (v Verdict) provedIf(holds bool) Verdict {
	v.proved = holds
	return v
}

func (v Verdict) routine(gist string) Verdict {
	v.Routine, v.gist = true, gist
	return v
}
