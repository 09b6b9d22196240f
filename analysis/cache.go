package analysis

import (
	"fmt"
	"sync"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
)

// cached returns the value under key, computing it once however many goroutines ask.
func cached[T any](s Study, key any, compute func() T) T {
	if s.cache == nil {
		return compute()
	}
	once, known := s.cache.Load(key)
	if !known {
		once, _ = s.cache.LoadOrStore(key, sync.OnceValue(compute))
	}
	return once.(func() T)()
}

// kept is like cached for work that can fail or be interrupted, which is then tried again.
func kept[T any](s Study, key any, compute func() (T, error)) (T, error) {
	if value, known := s.cache.Load(key); known {
		return value.(T), nil
	}
	value, err := compute()
	if err == nil {
		s.cache.Store(key, value)
	}
	return value, err
}

// identity tells a study from any other that shares its cache: it names the runs themselves, and
// every option that can change a number.
func (s Study) identity() string {
	o := s.Options
	o.Context, o.Progress, o.Stdin = nil, nil, nil
	return fmt.Sprintf("%s %#v", s.runsIdentity(), o)
}

// runsIdentity names the runs by their addresses, which no others can take while the cache holds them.
func (s Study) runsIdentity() string {
	type held struct{ run *runs.Run }
	return fmt.Sprintf("%q", lists.Map(s.Runs, func(run *runs.Run) string {
		return cached(s, held{run}, func() string { return fmt.Sprintf("%p ", run) }) + run.Name
	}))
}
