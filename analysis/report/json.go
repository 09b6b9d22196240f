package report

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/goccy/go-json/jsontext"
	"github.com/goccy/go-json/v2"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/jsonescape"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/work"
)

// nullForUndefined writes NaN and the infinities as null.
var nullForUndefined = json.WithMarshalers(json.MarshalToFunc(func(e *jsontext.Encoder, x float64) error {
	if !lists.Finite(x) {
		return e.WriteToken(jsontext.Null)
	}
	return e.WriteToken(jsontext.Float(x + 0))
}))

// marshal writes a value as it stands under one of the report's keys.
func marshal(w io.Writer, value any) error {
	return json.MarshalWrite(w, value, nullForUndefined, json.Deterministic(true), jsontext.AllowInvalidUTF8(true),
		jsontext.WithIndentPrefix("  "), jsontext.WithIndent("  "))
}

// CheckListed returns the error that JSON or a folder would give for a study with too many comparisons.
// It tests nothing, so it is quick to ask before [Audit].
func CheckListed(study analysis.Study, options Options) error {
	return subject{study: study, by: options.By}.checkListed()
}

func (s subject) checkListed() error {
	if len(s.study.Runs) == 0 {
		return nil
	}
	if err := s.study.CheckListed(""); err != nil || s.by == "" {
		return err
	}
	return s.study.CheckListed(s.by)
}

// writeJSON writes one key at a time, since an encoder would hold a leaderboard's comparisons whole.
func (r Report) writeJSON(w io.Writer) error {
	if err := r.subject.checkListed(); err != nil {
		return err
	}
	provenance := Section{Name: "provenance"}
	provenance.Data = map[string]any{"version": Version(), "seed": r.Seed, "files": r.Sources}
	buffer := bufio.NewWriter(w) // it keeps its first error for Flush
	out, before := jsonescape.Writer{To: buffer}, "{\n  "
	for _, s := range append(slices.Clip(r.Sections), provenance) {
		if s.Data == nil {
			continue
		}
		name, _ := jsontext.AppendQuote(nil, s.Name) // it replaces what is not UTF-8
		_, _ = io.WriteString(out, before+string(name)+": ")
		var err error
		if parts, are := s.Data.(comparisonsJSON); are {
			err = parts.write(r.Context, out)
		} else {
			err = marshal(out, s.Data)
		}
		if before = ",\n  "; err != nil {
			return err
		}
	}
	_, _ = buffer.WriteString("\n}\n")
	return buffer.Flush()
}

type comparisonJSON struct {
	analysis.Comparison
	Sentence string `json:"sentence,omitzero"`
}

// comparisonsJSON is one list of the comparisons in some groups. They are worked out as they are written.
type comparisonsJSON []groupComparisons

type groupComparisons struct {
	analysis.Comparisons
	group string
	bare  bool // without their sentences
}

const listEnd = "\n  ]"

func (all comparisonsJSON) write(ctx context.Context, w io.Writer) error {
	const perTask = 256
	before, end := byte('['), "[]"
	var texts []bytes.Buffer
	for _, c := range all {
		if err := c.Each(func(rows []analysis.Comparison) error {
			tasks := slices.Collect(slices.Chunk(rows, perTask))
			texts = append(texts, make([]bytes.Buffer, max(len(tasks)-len(texts), 0))...)
			err := work.Each(ctx, len(tasks), func(i int) error {
				texts[i].Reset()
				return marshal(&texts[i], c.entries(tasks[i]))
			})
			// Each task made a list of its own, whose brackets give way to commas.
			for i := 0; i < len(tasks) && err == nil; i++ {
				text := bytes.TrimSuffix(texts[i].Bytes(), []byte(listEnd))
				text[0], before, end = before, ',', listEnd
				_, err = w.Write(text)
			}
			return err
		}); err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, end)
	return err
}

func (c groupComparisons) entries(rows []analysis.Comparison) []comparisonJSON {
	entries := make([]comparisonJSON, len(rows))
	for i, row := range rows {
		if entries[i].Comparison = row; !c.bare {
			entries[i].Sentence = row.Sentence()
		}
		entries[i].Group = c.group
	}
	return entries
}
