package extract

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-json/jsontext"

	"github.com/assay/assay/internal/squad"
	"github.com/assay/assay/loaders/internal/datum"
	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/jsonpath"
)

// bindTexts binds what scoring keeps of a question's texts: its options, and their lengths and checksums.
func (p *plan) bindTexts() {
	p.bind("options", p.Options, (*extractor).fillOptions)
	p.bind("answer", p.Answer, (*extractor).fillAnswer)
	p.bind("question", p.Question, (*extractor).fillQuestion)
	p.bind("response", p.Response, (*extractor).fillResponse)
	p.bind("judge_reply", p.JudgeReply, (*extractor).fillJudgeReply)
	p.noteTexts()
}

func (e *extractor) fillOptions(q *draft.Row, f *jsonpath.Field) error {
	values := e.Values(f)
	if options := datum.Options(values); options != nil {
		q.Edit().Options, q.Edit().Answer = options, -1
	} else if len(values) == 1 && datum.IsBrokenList(values[0]) {
		return errBrokenList(values[0], "option")
	}
	return nil
}

func errBrokenList(v datum.Value, item string) error {
	return fmt.Errorf("%s is not a list; put each %s in straight quotes, with commas between",
		datum.Excerpt(datum.Text(v)), item)
}

func (e *extractor) fillAnswer(q *draft.Row, f *jsonpath.Field) (err error) {
	if q.Options == nil {
		return nil
	}
	values := e.Values(f)
	if len(values) == 0 {
		return nil
	}
	// "None" may well be an option.
	if text := datum.Text(values[0]); !datum.SaysMissing(text) || slices.Contains(q.Options, text) {
		q.Answer, err = datum.Answer(values[0], q.Options, e.plan.AnswerFrom)
	}
	return err
}

func (e *extractor) fillQuestion(q *draft.Row, f *jsonpath.Field) error {
	text, quick := e.unquote(f)
	if !quick {
		text = e.Text(f)
	}
	if q.Options != nil {
		text, _ = datum.SplitOptions(text)
		q.Stem = strings.Clone(text)
	}
	q.QuestionSum = squad.Sum(text)
	return nil
}

func (e *extractor) fillResponse(q *draft.Row, f *jsonpath.Field) error {
	text, quick := e.unquote(f)
	if !quick {
		values := e.Values(f)
		if len(values) == 0 {
			return nil
		}
		text = datum.Text(values[0])
	}
	q.ResponseLength, q.ResponseSum = int32(codePoints(text)), squad.Sum(text)
	return nil
}

// codePoints counts those of valid UTF-8, as the bytes that continue none, eight at a time.
func codePoints(text string) int {
	const highs = 0x8080808080808080
	rest, n := bytesOf(text), len(text)
	for ; len(rest) >= 8; rest = rest[8:] {
		word := binary.LittleEndian.Uint64(rest)
		n -= bits.OnesCount64(word &^ (word << 1) & highs)
	}
	for _, c := range rest {
		if !utf8.RuneStart(c) {
			n--
		}
	}
	return n
}

// unquote returns a string at the top of the record without allocating. It is good until the next call.
func (e *extractor) unquote(f *jsonpath.Field) (text string, ok bool) {
	raw := e.Member(f)
	if raw == "" || raw[0] != '"' || f.Find != nil {
		return "", false
	}
	if strings.IndexByte(raw, '\\') < 0 {
		return strings.TrimSpace(raw[1 : len(raw)-1]), true
	}
	var err error
	e.unquoted, err = jsontext.AppendUnquote(e.unquoted[:0], bytesOf(raw))
	return strings.TrimSpace(view(e.unquoted)), err == nil
}

func (e *extractor) fillJudgeReply(q *draft.Row, f *jsonpath.Field) error {
	if values := e.Values(f); len(values) > 0 && datum.Text(values[0]) == "" {
		q.Edit().EmptyJudgeReply = true
	}
	return nil
}
