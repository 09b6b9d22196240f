// Package work runs long computations on all cores so that they can be stopped and never
// crash their host, which may be a notebook kernel holding hours of state.
package work

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

var ambient atomic.Pointer[context.Context]

// SetAmbient sets the context of calls that were given none. Notebook cells pass no context,
// so the kernel sets one for each cell and cancels it on an interrupt.
func SetAmbient(ctx context.Context) { ambient.Store(&ctx) }

// Context returns ctx or, if that is nil, the ambient context.
func Context(ctx context.Context) context.Context {
	if ctx != nil {
		return ctx
	}
	if set := ambient.Load(); set != nil {
		return *set
	}
	return context.Background()
}

// Guard calls task and turns a panic into an error.
func Guard(task func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return task()
}

// Start calls task in a goroutine of its own, guarded, and returns where its error will arrive.
func Start(task func() error) <-chan error {
	done := make(chan error, 1)
	go func() { done <- Guard(task) }()
	return done
}

// Each calls task for 0 to n-1 on all cores. It stops at a failure or when ctx ends, and returns
// the error of the lowest index, so that the outcome does not depend on scheduling.
func Each(ctx context.Context, n int, task func(i int) error) error {
	ctx = Context(ctx)
	var (
		next    atomic.Int64
		failed  atomic.Bool
		helpers sync.WaitGroup
	)
	errs := make([]error, n)
	drain := func() {
		for !failed.Load() && ctx.Err() == nil {
			i := int(next.Add(1)) - 1
			if i >= n {
				return
			}
			if errs[i] = Guard(func() error { return task(i) }); errs[i] != nil {
				failed.Store(true)
			}
		}
	}
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}
