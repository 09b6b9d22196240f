package cell

import (
	"errors"
	"runtime"
	"sync/atomic"
)

const (
	mostFrames    = 400_000 // an interpreted call takes several
	callsPerProbe = 4096    // since a probe walks the stack
)

var errTooDeep = errors.New("the calls are nested too deeply: does a function call itself without end?")

// A depthGauge fails endless recursion while it can. A stack overflow would end the kernel.
type depthGauge struct{ calls atomic.Int64 }

func (g *depthGauge) check() {
	if g.calls.Add(1)%callsPerProbe == 0 && runtime.Callers(mostFrames, make([]uintptr, 1)) > 0 {
		panic(errTooDeep)
	}
}
