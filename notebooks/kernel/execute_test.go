package main_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/assay/assay/notebooks/internal/client"
)

func TestFailuresFailTheCell(t *testing.T) {
	k := start(t)
	for _, c := range []struct{ code, want string }{
		{`errors.New("boom")`, "boom"},
		{`strconv.Atoi("x")`, "invalid syntax"},
		{"n, err := strconv.Atoi(\"x\")\nreached = true", "invalid syntax"},
		{`var err error; _, err = strconv.Atoi("y")`, `"y"`},
		{`var m, problem = strconv.Atoi("z")`, `"z"`},
		{"os.Remove(\"absent.txt\")\nreached = true", "absent.txt"},
		{`bad := study.Frame().Select("nope")`, "bad: "},
		{`study.Frame().Col("nope")`, "column"},
		{`result := study.Compare("nope")`, "nope"},
		{`study.Scores("hit@1").Figure().WithOrder("nope")`, "cannot order"},
		{`study.Scores("hit@1").Figure().WithFont("absent.ttf")`, "absent.ttf"},
		{`byName := map[string]analysis.Scores{}; byName["a"] = study.Scores("nope")`, `byName["a"]`},
		{`for _, text := range []string{"1", "w"} { n, err := strconv.Atoi(text); _ = n }`, `"w"`},
		{`for i := 0; i < 1; i++ { Display(study.Scores("nope")) }`, "nope"},
		{`panic("boom")`, "boom"},
		{`var none *dataframe.DataFrame; none`, "nil pointer"},
		{`series.Series{}.Len()`, "nil pointer"},
		{"type broken struct{}\nfunc (broken) HTML() string { panic(\"in drawing\") }\nbroken{}", "in drawing"},
		{"type mine struct{}\nfunc (mine) Error() string { return \"my own\" }\nfunc fail() error { return mine{} }\nerr := fail()", "my own"},
		{`s := analysis.Open("absent.json")`, "returns 2 values"},
		{"1 +", "expected operand"},
		{"undeclared", "undefined"},
		{`import "example.invalid/absent"`, "not built into this kernel"},
	} {
		k.run("reached := false")
		response := k.Queue(c.code)
		reply := k.wait(response)
		if reply["status"] != "error" || !strings.Contains(fmt.Sprint(reply["traceback"]), c.want) {
			t.Errorf("%s\ngot %v, want an error with %q", c.code, reply, c.want)
		} else if len(response.Outputs) != 1 || response.Outputs[0].Type != "error" {
			t.Errorf("%s\nput out %v, want one error", c.code, response.Outputs)
		}
		k.shows("reached", "false") // also, what failed before does not fail this cell
	}
}

func TestHandledErrorsPass(t *testing.T) {
	k := start(t)
	k.shows(`count := 0
if _, err := strconv.Atoi("x"); err != nil { count++ }
for _, text := range []string{"x", "5"} {
	n, err := strconv.Atoi(text)
	if err != nil { continue }
	count += n
}
size := figures.Size{}
Width, Zoom := size.Zoom, size.Width
ignored, _ := strconv.Atoi("x")
func lenient() int { n, err := strconv.Atoi("x"); _ = err; return n }
count + lenient()`, "6")
}

func TestTracebackNamesTheLine(t *testing.T) {
	k := start(t)
	reply := k.wait(k.Queue("a := 1\n\n  n, err := strconv.Atoi(\"x\")"))
	if got := fmt.Sprint(reply["traceback"]); !strings.Contains(got, `at line 3: n, err := strconv.Atoi("x")`) {
		t.Error(got)
	}
}

func TestFailedDeclarationKeepsTheOldValue(t *testing.T) {
	k := start(t)
	k.run(`text := "kept"; number := 7; empty := []float64{}`)
	k.wait(k.Queue(`text := empty[1:][:1]`))
	k.wait(k.Queue(`number := empty[1]`))
	k.shows(`fmt.Sprint(text, number)`, "kept7")
}

func TestPanicInAGoroutineSparesTheKernel(t *testing.T) {
	k := start(t)
	response := k.run("go func(empty series.Series) { empty.Len() }(series.Series{})")
	if err := k.Until(func() bool { return len(response.Outputs) > 0 }); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(response.Outputs); !strings.Contains(got, "a goroutine ended in a panic") {
		t.Error(got)
	}
	k.shows("results := make(chan int)\ngo func() { results <- 4 }()\n<-results", "4")
}

func TestDeclarationsInAnyOrder(t *testing.T) {
	start(t).shows("func twice() unit { return 2 * once() }\nfunc once() unit { return one }\ntype unit int\nconst one = 1\ntwice()", "2")
}

func TestFailureAbortsQueuedCells(t *testing.T) {
	k := start(t)
	k.run("ran := 0")
	k.Queue("time.Sleep(200 * time.Millisecond)\nerrors.New(\"boom\")")
	var queued []*client.Response
	for range 30 {
		queued = append(queued, k.Queue("ran++"))
	}
	for _, response := range queued {
		if status := k.wait(response)["status"]; status != "aborted" {
			t.Fatalf("a queued cell is %v", status)
		}
	}
	k.shows("ran", "0")

	k.Send(client.Shell, "execute_request", client.Object{"code": "undeclared", "stop_on_error": false})
	k.shows("ran + 1", "1")
}

// signalDelivery is ample for a signal to arrive. Nothing answers one, and a late one would stop the next cell.
const signalDelivery = 500 * time.Millisecond

func TestInterrupt(t *testing.T) {
	k := start(t)
	k.run("kept := 42\nvalues := make([]float64, 200000)\nfor i := range values { values[i] = float64(i) }")
	ways := map[string]func(){"message": func() { k.wait(k.Send(client.Control, "interrupt_request", client.Object{})) }}
	if runtime.GOOS != "windows" {
		ways["signal"] = func() { _ = k.Process.Signal(os.Interrupt) }
	}
	for way, interrupt := range ways {
		for _, endless := range []string{
			"for {}",
			"func spin() { for i := 0; ; i++ {} }\nspin()",
			"time.Sleep(time.Hour)",
			"draws, err := stats.Bootstrap(values, stats.Resampling{Resamples: stats.MaxResamples})",
		} {
			response := k.Queue("go func() { time.Sleep(50 * time.Millisecond); fmt.Println(\"running\") }()\n" + endless + "\nkept = 0")
			if err := k.Until(func() bool { return len(response.Outputs) > 0 }); err != nil {
				t.Fatal(err)
			}
			interrupt()
			if reply := k.wait(response); reply["ename"] != "Interrupt" {
				t.Errorf("%s by %s: %v", endless, way, reply)
			}
			k.shows("kept", "42")
		}
		interrupt() // with nothing running
		time.Sleep(signalDelivery)
		k.wait(k.Send(client.Shell, "kernel_info_request", client.Object{}))
	}
	k.shows(`len(study.Compare("mrr@10").Rows)`, "3")
}

func TestControlChannel(t *testing.T) {
	k := start(t)
	k.run("ran := false")
	k.Send(client.Control, "execute_request", client.Object{"code": "ran = true"})
	if info := k.wait(k.Send(client.Control, "kernel_info_request", client.Object{})); info["implementation"] != "gophernotes" {
		t.Error(info)
	}
	k.shows("ran", "false")

	k.Queue("for {}")
	k.Send(client.Control, "shutdown_request", client.Object{"restart": false})
	if err := k.Until(func() bool { return false }); !strings.Contains(err.Error(), "exit status 0") {
		t.Error(err)
	}
}

func TestRequestsWithoutContent(t *testing.T) {
	k := start(t)
	for _, kind := range []string{"execute", "complete", "inspect", "is_complete", "history", "comm_info"} {
		if reply := k.wait(k.Send(client.Shell, kind+"_request", nil)); reply["status"] == "error" {
			t.Errorf("%s: %v", kind, reply)
		}
	}
}
