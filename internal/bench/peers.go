package main

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/assay/assay/figures"
	"github.com/assay/assay/internal/table"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/stats"
)

//go:embed peers.py
var peerScript []byte

// A race fills a table with Assay's times beside a peer's.
type race struct {
	bench
	table.Table
}

func (r *race) add(work, peer string, ours, theirs timing) {
	ratio := fmt.Sprintf("%.1f×", theirs.seconds/ours.seconds)
	r.Add(work, duration(ours.seconds), ours.memory(), peer, duration(theirs.seconds), theirs.memory(), ratio)
}

func peer(job string, args ...string) []string {
	return append([]string{*python, "peers.py", job}, args...)
}

func (b bench) racePeers() error {
	r := &race{b, table.New("", "Work", ">Assay", ">Peak", "Peer", ">Time", ">Peak", ">Ratio")}
	if err := cmp.Or(
		os.WriteFile(filepath.Join(b.folder, "peers.py"), peerScript, 0o644),
		b.writeLines("a.jsonl", 2000, retrievalRow(0)), b.writeLines("b.jsonl", 2000, retrievalRow(1)),
		b.writeLines("large.jsonl", *rows, retrievalRow(0)),
		b.write("large.json", `{"meta": {"k": 50}, "results": [`+"\n", ",\n", "]}", *rows, retrievalRow(0)),
	); err != nil {
		return err
	}
	large := fmt.Sprintf("Score %s rows", words.Int(*rows))
	for _, step := range []func() error{
		func() error { return r.compare("polars + NumPy", "compare_numpy") },
		func() error { return r.compare("pandas + SciPy", "compare_scipy") },
		func() error { return r.score(large+" of JSONL", "large.jsonl", "DuckDB", "score_duckdb") },
		func() error { return r.score(large+" in one document", "large.json", "polars", "score_polars") },
		r.answers, r.resample, r.draw, r.export, r.leaderboards,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	fmt.Print(r.Markdown())
	return nil
}

// An answer is the part of audit's JSON that the peers also compute.
type answer struct {
	Runs []struct {
		Metrics []struct{ N, Mean float64 }
	}
	Comparisons []struct {
		Wins, Losses, Low, High float64
		P                       float64 `json:"p_sign"`
		Unadjusted              float64 `json:"p"`
		Adjusted                float64 `json:"p_adjusted"`
	}
}

// against times audit as text and as JSON, which also hashes the files, in turn with a peer.
func (r *race) against(job string, files ...string) (timings []timing, a answer, err error) {
	audit := slices.Concat([]string{r.audit, "--metric", "hit@10"}, files)
	asJSON := append(slices.Clip(audit), "--format", "json")
	if timings, err = r.inTurn(*runs, audit, asJSON, peer(job, files...)); err != nil {
		return nil, a, err
	}
	return timings, a, json.Unmarshal([]byte(timings[1].output), &a)
}

// agree checks the numbers that a peer printed against Assay's, each within its slack.
func agree(printed string, ours, slack []float64) error {
	fields := strings.Fields(printed)
	for i, want := range ours {
		if i >= len(fields) {
			return fmt.Errorf("the peer printed %q, where Assay has %v", printed, ours)
		}
		if got, err := strconv.ParseFloat(fields[i], 64); err != nil || !(math.Abs(got-want) <= slack[i]) {
			return fmt.Errorf("the answers differ: the peer printed %q, and Assay has %v", printed, ours)
		}
	}
	return nil
}

func (r *race) compare(name, job string) error {
	timings, a, err := r.against(job, "a.jsonl", "b.jsonl")
	if err != nil {
		return err
	}
	r.add("Compare two 2,000-question files", name, timings[0], timings[2])
	c := a.Comparisons[0]
	ours, slack := []float64{c.Wins, c.Losses, c.P, c.Low, c.High}, []float64{0, 0, 1e-8 * c.P, 0.003, 0.003}
	return agree(timings[2].output, ours, slack)
}

func (r *race) score(work, file, name, job string) error {
	timings, a, err := r.against(job, file)
	if err != nil {
		return err
	}
	r.add(work, name, timings[0], timings[2])
	r.add("The same with its SHA-256 (JSON output)", name, timings[1], timings[2])
	m := a.Runs[0].Metrics[0]
	return agree(timings[2].output, []float64{m.Mean * m.N, m.N}, []float64{1e-3, 0})
}

// resample times the calls alone, since starting Python would swamp them.
func (r *race) resample() error {
	graded, binary := make([]float64, 2000), make([]float64, 2000)
	for i := range graded {
		random := randomFor(9, i)
		graded[i], binary[i] = random.NormFloat64(), math.Floor(random.Float64()+0.7)
	}
	bca := func(values []float64) ([]float64, error) {
		d, err := stats.Bootstrap(values, stats.Resampling{})
		interval := d.BCa(0.95)
		return []float64{interval.Low, interval.High}, err
	}
	flip := func(values []float64) ([]float64, error) {
		p, err := stats.SignFlip(values, stats.Resampling{})
		return []float64{p}, err
	}
	for _, job := range []struct {
		work, method string
		values       []float64
		call         func([]float64) ([]float64, error)
		slack        float64
	}{
		{"BCa bootstrap, n = 2,000, graded", "bca", graded, bca, 0.004},
		{"BCa bootstrap, n = 2,000, 0/1", "bca", binary, bca, 0.002},
		{"Sign-flip p, n = 2,000", "flip", graded, flip, 0.04},
	} {
		line := func(i int) string { return fmt.Sprint(job.values[i]) }
		if err := r.writeLines("values.txt", len(job.values), line); err != nil {
			return err
		}
		var ours, theirs []float64
		for range *runs {
			printed, err := r.inTurn(1, peer("resample", job.method, "values.txt"))
			if err != nil {
				return err
			}
			start := time.Now()
			result, err := job.call(job.values)
			ours = append(ours, time.Since(start).Seconds())
			took, answer, _ := strings.Cut(printed[0].output, " ")
			seconds, unread := strconv.ParseFloat(took, 64)
			if err := cmp.Or(err, unread, agree(answer, result, []float64{job.slack, job.slack})); err != nil {
				return err
			}
			theirs = append(theirs, seconds)
		}
		r.add(job.work, "SciPy", timing{seconds: median(ours)}, timing{seconds: median(theirs)})
	}
	return nil
}

func (r *race) draw() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	for _, format := range []string{"pdf", "png"} {
		timings, err := r.inTurn(*runs, []string{self, "draw", "ours." + format}, peer("draw", "theirs."+format))
		if err != nil {
			return err
		}
		r.add("Start and write a figure as "+strings.ToUpper(format), "matplotlib", timings[0], timings[1])
	}
	return nil
}

func drawFigure(path string) error {
	var estimates []figures.Estimate
	for i := range 4 {
		value := 0.7 + 0.05*float64(i)
		estimates = append(estimates, figures.Estimate{
			Label: fmt.Sprint("system ", i), Value: value, Low: value - 0.04, High: value + 0.04,
		})
	}
	return figures.Scores(figures.Axis{Label: "accuracy", Percent: true}, estimates).Save(path)
}
