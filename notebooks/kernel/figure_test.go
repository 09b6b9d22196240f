package main_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestFiguresHaveCaptions(t *testing.T) {
	k := start(t)
	k.run(`figure := study.Scores("accuracy").Figure().WithCaption("Means of <b>.")`)
	for _, code := range []string{"figure", "&figure", "Display(figure)"} {
		response := k.run(code)
		if len(response.Outputs) != 2 {
			t.Fatalf("%s gives %d outputs, want an image and its caption", code, len(response.Outputs))
		}
		if metadata := fmt.Sprint(response.Outputs[0].Content["metadata"]); !strings.Contains(metadata, "alt:Means of <b>.") {
			t.Errorf("%s has the metadata %s", code, metadata)
		}
		if caption := response.Shown("text/html"); !strings.Contains(caption, "Means of &lt;b&gt;.") {
			t.Errorf("%s has the caption %q", code, caption)
		}
	}
	if outputs := k.run(`figure.WithCaption("")`).Outputs; len(outputs) != 1 {
		t.Errorf("a figure with no caption gives %d outputs", len(outputs))
	}
}
