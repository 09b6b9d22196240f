package words_test

import (
	"testing"

	"github.com/assay/assay/internal/words"
)

func TestNearest(t *testing.T) {
	known := []string{"id", "accuracy", "Scores", "ScoresBy", "graph:tokens_in", "graph:tokens", "größe"}
	for typed, want := range map[string]string{
		"accuacry": "accuracy", "Scroes": "Scores", "scoresby": "ScoresBy", "ID": "id", "tokens": "graph:tokens",
		"gröse": "größe", "x": "", "": "", "latency": "",
	} {
		if got, found := words.Nearest(typed, known); got != want || found != (want != "") {
			t.Errorf("%q: got %q, %v, want %q", typed, got, found, want)
		}
	}
}
