package figures

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
)

func barsByHand(p *plot.Plot, names []string, across bool) Figure {
	values := make(plotter.Values, len(names))
	for i := range values {
		values[i] = float64(1e6 * (1 + i%5))
	}
	bars := must(plotter.NewBarChart(values, 4))
	bars.Horizontal = across
	p.Add(bars)
	if across {
		p.NominalY(names...)
	} else {
		p.NominalX(names...)
	}
	p.X.Label.Text, p.Y.Label.Text = "Across", "Up"
	return FromPlot(p)
}

func TestNamesOnAHandMadePlotStayWholeAndApart(t *testing.T) {
	six := []string{"single-session-user", "single-session-assistant", "single-session-preference",
		"temporal-reasoning", "knowledge-update", "multi-session"}
	for _, names := range [][]string{
		six, {"a", "b"}, longNames(1, 150), longNames(3, 90), longNames(6, 60), longNames(12, 20), longNames(30, 45),
		{"Ελληνικά και Русский", "catégorie très longue", "b", "c", "d", "UnbrokenCamelCaseNameThatGoesOn"},
	} {
		for i, newPlot := range []func() *plot.Plot{plot.New, NewPlot, plot.New, NewPlot} {
			for _, size := range []Size{{}, OneColumn, TwoColumns, Slide} {
				f := barsByHand(newPlot(), names, i >= 2).WithSize(size)
				about := fmt.Sprintf("%d names from %.20q, plot %d at %v", len(names), names[0], i, size)
				s, err := f.scene()
				_, tooSmall := errors.AsType[noRoomError](err)
				if mayRefuse := size == Slide || size == OneColumn && len(names) > 12; tooSmall && mayRefuse {
					continue
				}
				if err != nil {
					t.Errorf("%s: %v", about, err)
					continue
				}
				if problem := flaw(s); problem != "" {
					t.Errorf("%s: %s", about, problem)
				}
				text := written(f)
				for _, name := range names {
					if !strings.Contains(text, strings.ReplaceAll(name, " ", "")) {
						t.Errorf("%s: %q is not shown", about, name)
					}
				}
			}
		}
	}
}

func TestTooManyNamesAreRefused(t *testing.T) {
	_, err := barsByHand(plot.New(), longNames(99, 8), false).scene()
	if _, tooSmall := errors.AsType[noRoomError](err); !tooSmall {
		t.Errorf("got %v", err)
	}
}

func TestANotebookLeavesMissingCharactersToTheBrowser(t *testing.T) {
	for label, wanted := range map[string]bool{"記憶": true, "mémoire": false} {
		forms := Amounts(Axis{}, []Amount{{Label: label, Value: 1}}).SimpleRender()
		if drawing, _ := forms["image/svg+xml"].(string); strings.Contains(drawing, "記") != wanted || forms["image/png"] == nil {
			t.Errorf("%s is shown in %d forms", label, len(forms))
		}
	}
}
