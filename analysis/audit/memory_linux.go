package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall"
)

// stderrVariable marks a supervised process, and holds the descriptor of the user's standard error.
const stderrVariable = "ASSAY_SUPERVISED_STDERR"

// liveWithinCap prepares for a cap on memory, as ulimit -v or -d and batch systems set. Go knows nothing
// of it: it lets the heap double between collections, and cannot recover from an allocation that fails.
// So the collector is told, and the work is done by a second process whose end this one can explain.
func liveWithinCap() {
	limit, room := memoryCap()
	if limit == 0 {
		return
	}
	if descriptor, err := strconv.Atoi(os.Getenv(stderrVariable)); err == nil {
		os.Stderr = os.NewFile(uintptr(descriptor), "/dev/stderr")
	} else if status, err := supervise(limit); err == nil {
		os.Exit(status)
	}
	// The rest is for threads' stacks, and for gaps in the heap.
	const heapShare = 0.8
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), int64(heapShare*float64(room))))
}

// memoryCap returns the tighter cap in bytes, or 0 if there is none, and how much of it is unused.
func memoryCap() (limit, room int64) {
	room = math.MaxInt64
	// Each resource has the field of /proc/self/statm that counts its pages.
	for resource, field := range map[int]int{syscall.RLIMIT_AS: 0, syscall.RLIMIT_DATA: 5} {
		var own syscall.Rlimit
		if syscall.Getrlimit(resource, &own) != nil || own.Cur >= math.MaxInt64 {
			continue
		}
		statm, err := os.ReadFile("/proc/self/statm")
		if err != nil {
			continue
		}
		pages, _ := strconv.Atoi(string(bytes.Fields(statm)[field]))
		if left := int64(own.Cur) - int64(pages*os.Getpagesize()); left < room {
			limit, room = int64(own.Cur), left
		}
	}
	return limit, room
}

// supervise runs the command again and returns its exit status. Only the Go runtime writes to that
// process's descriptor 2.
func supervise(limit int64) (status int, err error) {
	stderr, err := syscall.Dup(syscall.Stderr)
	if err != nil {
		return 0, err
	}
	var crash bytes.Buffer
	child := &exec.Cmd{Path: "/proc/self/exe", Args: os.Args, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: &crash}
	// glibc would otherwise reserve 64 MiB of the cap for each thread.
	child.Env = append(os.Environ(), fmt.Sprint(stderrVariable, "=", stderr), "MALLOC_ARENA_MAX=1")
	child.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	runtime.LockOSThread() // that signal comes when the thread that started it ends
	defer runtime.UnlockOSThread()
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, stopSignals...)
	if err := child.Start(); err != nil {
		return 0, err
	}
	go func() { _ = child.Process.Signal(<-signals) }() // it fails only if the child has ended
	_ = child.Wait()                                    // the state says the same

	outOfMemory := regexp.MustCompile(`(?m)^(fatal error|runtime\S*): .*(out of memory|cannot allocate|pthread_create)`)
	if outOfMemory.Match(crash.Bytes()) {
		fmt.Fprintf(os.Stderr, "audit: out of memory under this process's cap of %d MiB; "+
			"raise it (see ulimit -v and -d), or audit fewer rows or runs at a time\n", limit>>20)
		return exitBadInput, nil
	}
	os.Stderr.Write(crash.Bytes())
	if end := child.ProcessState.Sys().(syscall.WaitStatus); end.Signaled() {
		return exitSignalled + int(end.Signal()), nil
	}
	return child.ProcessState.ExitCode(), nil
}
