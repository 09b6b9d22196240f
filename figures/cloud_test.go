package figures

import (
	"bytes"
	"slices"
	"testing"
)

func TestDotsHoldEveryPointInAnyOrder(t *testing.T) {
	for _, places := range []int{7, 5000} {
		var group Dots
		for i := range 6000 {
			group.X, group.Y = append(group.X, float64(i%places)/3), append(group.Y, float64(i%places%11))
		}
		f := Cloud(Axis{}, Axis{}, []Dots{group})
		held := 0
		for _, d := range f.settings.chart.(cloud).dots {
			held += d.n
		}
		slices.Reverse(group.X)
		slices.Reverse(group.Y)
		same := bytes.Equal(must(f.Bytes("svg")), must(Cloud(Axis{}, Axis{}, []Dots{group}).Bytes("svg")))
		if held != len(group.X) || !same {
			t.Errorf("at %d places the dots hold %d points; the same in reverse: %v", places, held, same)
		}
	}
}

func TestADotTakesTheColourOfMostOfItsPoints(t *testing.T) {
	mostlyFirst := dot{n: 4, ofGroup: [MostGroups]int{3, 1}}
	if got := mostlyFirst.colour([]rgb{0x000000, 0x804000}); got != 0x201000 {
		t.Errorf("got %06x", got)
	}
}
