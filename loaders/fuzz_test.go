package loaders

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"
)

func FuzzLoad(f *testing.F) {
	for _, seed := range []string{
		`{"id": 1, "correct": true, "ranked": ["a"], "gold": {"a": 2}}` + "\n" + `{"id": 2, "score": NaN, "epoch": 1}`,
		`{"ranked": {"A": {"q": ["a"]}}}`, "title\nid;score\na;0,5\nb;1\n", "1 Q0 a 1 2.0 t\n", "1 0 a 1\n",
		`PM_VERDICT {"question_id": "a", "shared_context_id": "c", "end_index": 1, "correct": true}`,
		`[{"id": "a", "options": "['(a) x', '(b) y']", "answer": "b"}]`, "PK\x03\x04", "\x1f\x8b",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		l, _ := newLoader(Options{}) // the defaults are valid
		s, err := sourceOf(l.Context, "fuzz", blob{ReaderAt: bytes.NewReader(data), size: int64(len(data))}, "")
		var runs []*Run
		if err == nil {
			runs, err = l.loadSource(s)
		}
		if err != nil && strings.Contains(err.Error(), "internal error") {
			t.Fatal(err)
		}
		for _, run := range runs {
			run.finish(l.Options)
			if a := run.Account; a.Read != a.Scored+a.Failed+a.Merged+a.SetAside {
				t.Errorf("the account does not balance: %+v", a)
			}
		}
	})
}

func FuzzPath(f *testing.F) {
	for _, seed := range []string{"a.b[].c", `$."x.y"[n=1&!m].{run} | ^^.z`, ".", "*"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if compiled, err := compileField(at(text)); err == nil {
			(&scope{record: `{"a": {"b": [{"c": 1}]}}`, root: `[{"n": 1}]`}).values(compiled)
		}
		// Any key at all can be written as a path that leads back to it.
		if p, err := parsePath(pathTo("", text)); err != nil || len(p.steps) != 1 || p.steps[0].key != text || p.up != 0 {
			t.Errorf("the key %q became %+v, %v", text, p, err)
		}
	})
}

func FuzzNullForNaNLeavesJSONAlone(f *testing.F) {
	f.Add([]byte(`{"NaN": ["\\", "\" NaN", -1]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var out bytes.Buffer
		w := bufio.NewWriter(&out)
		if err := cmp.Or(nullForNaN(w, bytes.NewReader(data)), w.Flush()); err != nil || json.Valid(data) && !bytes.Equal(out.Bytes(), data) {
			t.Errorf("%q became %q, %v", data, &out, err)
		}
	})
}

func TestRanksAgreeWithAPlainSearch(t *testing.T) {
	item := rapid.StringOfN(rapid.RuneFrom([]rune(`ab1,"\é[`)), 1, 4, -1)
	plainItem := rapid.StringOfN(rapid.RuneFrom([]rune(`ab1`)), 1, 4, -1)
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOf(rapid.SampledFrom([]*rapid.Generator[string]{item, plainItem}).Draw(t, "kind"))
		ranked, gold := items.Draw(t, "ranked"), slices.Compact(slices.Sorted(slices.Values(items.Draw(t, "gold"))))
		var want []int32
		for _, g := range gold {
			if i := slices.Index(ranked, g); i >= 0 {
				want = append(want, int32(i+1))
			}
		}
		slices.Sort(want)
		text, _ := json.MarshalIndent(append([]string{}, ranked...), "", rapid.SampledFrom([]string{"", " "}).Draw(t, "indent"))
		l, err := readList(&field{}, []value{gjson.ParseBytes(text)})
		q := &Question{Detail: &noDetail}
		if l.score(q, goldSet{items: gold}, nil); err != nil || l.depth != len(ranked) || !slices.Equal(q.Ranks, want) {
			t.Fatalf("got %v of %d, %v; want %v", q.Ranks, l.depth, err, want)
		}
	})
}

func TestIDsHaveATotalOrder(t *testing.T) {
	id := rapid.StringOfN(rapid.RuneFrom([]rune("q019_-")), 0, 5, -1)
	rapid.Check(t, func(t *rapid.T) {
		ids := rapid.SliceOfN(id, 3, 12).Draw(t, "ids")
		slices.SortFunc(ids, CompareIDs)
		for i, a := range ids {
			for _, b := range ids[i:] {
				if order := CompareIDs(a, b); order > 0 || order != -CompareIDs(b, a) || (order == 0) != (a == b) {
					t.Fatalf("%q and %q are out of order", a, b)
				}
			}
		}
	})
}
