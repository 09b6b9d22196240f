// Bench times Assay beside its peers, as whole processes on invented inputs, and checks that their
// answers agree. docs/performance.md says how to install the peers, and holds the current figures.
//
//	go run ./internal/bench -python PATH    beside the peers
//	go run ./internal/bench -features       every other feature, at two sizes
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/assay/assay"
)

var (
	python   = flag.String("python", "python3", "a Python with numpy, scipy, pandas, polars, duckdb and matplotlib")
	rows     = flag.Int("rows", 200_000, "rows in the large files")
	runs     = flag.Int("runs", 7, "timed runs of each command; the median is reported")
	keep     = flag.String("keep", "", "a folder in which to leave the inputs")
	features = flag.Bool("features", false, "time every other feature, at its usual size and ten times that")
)

func main() {
	log.SetFlags(0)
	// As a child, it stands for a user's program that draws one figure.
	if len(os.Args) == 3 && os.Args[1] == "draw" {
		if err := drawFigure(os.Args[2]); err != nil {
			log.Fatal(err)
		}
		return
	}
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

// A bench is a scratch folder with a fresh build of audit in it.
type bench struct{ folder, audit string }

func run() error {
	folder, err := os.MkdirTemp("", "assay-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if *keep != "" {
		if folder, err = filepath.Abs(*keep); err != nil {
			return err
		}
	}
	b := bench{folder, filepath.Join(folder, "audit.exe")}
	build := exec.Command("go", "build", "-o", b.audit, assay.Module+"/analysis/audit")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building audit: %w\n%s", err, out)
	}
	if *features {
		return b.timeFeatures()
	}
	return b.racePeers()
}

// A timing is the median time of a command, its peak memory and what it printed.
type timing struct {
	seconds float64
	peak    int64 // in bytes; 0 where the system does not say
	output  string
}

func (t timing) memory() string {
	if t.peak == 0 {
		return "n/a"
	}
	return fmt.Sprintf("%d MiB", t.peak>>20)
}

func duration(seconds float64) string {
	switch {
	case seconds < 0.0001:
		return fmt.Sprintf("%.0f µs", 1e6*seconds)
	case seconds < 0.01:
		return fmt.Sprintf("%.1f ms", 1000*seconds)
	case seconds < 1:
		return fmt.Sprintf("%.0f ms", 1000*seconds)
	}
	return fmt.Sprintf("%.2f s", seconds)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// inTurn runs the commands one after another, once to warm the caches and then n times, so that a
// slow spell of the machine falls on all alike.
func (b bench) inTurn(n int, commands ...[]string) ([]timing, error) {
	timings, times := make([]timing, len(commands)), make([][]float64, len(commands))
	outputOf := func(i int) string { return filepath.Join(b.folder, fmt.Sprint("output-", i)) }
	forgetPeak()
	for round := range n + 1 {
		for i, args := range commands {
			once, err := b.runOnce(args, outputOf(i))
			if err != nil {
				return nil, err
			}
			if round > 0 {
				times[i] = append(times[i], once.seconds)
				timings[i] = timing{seconds: median(times[i]), peak: max(timings[i].peak, once.peak)}
			}
		}
	}
	for i := range timings {
		printed, err := os.ReadFile(outputOf(i))
		if err != nil {
			return nil, err
		}
		timings[i].output = string(printed)
	}
	return timings, nil
}

// runOnce times a command that prints to a new file, since holding its output would add to the peaks of later ones.
func (b bench) runOnce(args []string, output string) (timing, error) {
	os.Remove(output) // some file systems flush a file that is written over
	stdout, err := os.Create(output)
	if err != nil {
		return timing{}, err
	}
	defer stdout.Close()
	var stderr bytes.Buffer
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Stdout, command.Stderr = b.folder, stdout, &stderr
	start := time.Now()
	if err := command.Run(); err != nil {
		return timing{}, fmt.Errorf("%v: %w\n%s", args, err, &stderr)
	}
	return timing{seconds: time.Since(start).Seconds(), peak: peakMemory(command.ProcessState)}, nil
}
