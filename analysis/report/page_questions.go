package report

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"net/url"

	"github.com/goccy/go-json/jsontext"
	"github.com/goccy/go-json/v2"
	"github.com/klauspost/compress/gzip"

	"github.com/assay/assay/analysis"
)

// questionsFrame is what the scripts fill.
const questionsFrame = `<noscript><p>Browsing the questions needs JavaScript.</p></noscript>
<div id="browser" hidden>
<div id="menus"></div>
<label class="search"><span>Search ids, questions, keys, and the answers and judges’ replies of the runs shown</span>
<input id="search" type="search" autocomplete="off" placeholder="words, or &quot;a phrase&quot;"></label>
<p class="tally"><output id="count"></output> <span id="caps"></span> <button id="clear">Clear filters</button></p>
<div id="legend" class="note"></div>
<div id="list"></div>
<div id="pager"><button id="previous">Previous</button>
<label><input id="page" type="number" min="1" autocomplete="off" aria-label="Page"> <span id="pages"></span></label>
<button id="next">Next</button></div>
</div>`

// questionsPart returns the browser of questions, or none if the report has no runs.
func (r Report) questionsPart(benchmarks []benchmark) ([]part, error) {
	if len(benchmarks) == 0 {
		return nil, nil
	}
	data, err := newQuestionData(benchmarks, r.subject.by)
	if err != nil {
		return nil, err
	}
	mediaType, text, err := data.encode()
	return []part{{id: "questions", title: "Questions", write: func(m *markup) {
		m.raw(questionsFrame)
		m.raw(`<script id="question-data" type="`, mediaType, `">`, text, "</script>")
	}}}, err
}

// largestUncompressed is in bytes. Up to it the data stay readable in the file; past it, size matters more.
const largestUncompressed = 4_000_000

// encode returns the data as text that cannot end the element which holds it.
func (d questionData) encode() (mediaType, text string, err error) {
	plain, err := json.Marshal(d, nullForUndefined, json.Deterministic(true),
		jsontext.EscapeForHTML(true), jsontext.AllowInvalidUTF8(true))
	if err != nil || len(plain) <= largestUncompressed {
		return "application/json", string(plain), err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(plain)
	err = cmp.Or(err, packer.Close())
	return "application/gzip", base64.StdEncoding.EncodeToString(packed.Bytes()), err
}

// addressOf returns the view of the questions on which a remark's two runs differ, or of all
// if it names none; see page/address.js.
func addressOf(b benchmark, remark analysis.Remark) string {
	query := url.Values{}
	if remark.A != "" {
		query = url.Values{"a": {remark.A}, "b": {remark.B}, "outcome": {"differ"}}
	}
	if remark.Metric != "" {
		query.Set("metric", remark.Metric)
	}
	if b.name != "" {
		query.Set("benchmark", b.name)
	}
	for field, label := range remark.Labels {
		query.Set("by."+field, label)
	}
	return "#questions?" + query.Encode()
}
