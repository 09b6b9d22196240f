// Package lists holds what the standard package slices lacks.
package lists

import (
	"math"
	"slices"
)

// Map returns f of each item, in order. The result is never nil.
func Map[T, U any](items []T, f func(T) U) []U {
	values := make([]U, len(items))
	for i, item := range items {
		values[i] = f(item)
	}
	return values
}

// Filter returns the items that keep accepts, in order, or nil if there are none.
func Filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Unique returns the distinct values, in order of first appearance.
func Unique[T comparable](values []T) []T {
	seen := map[T]bool{}
	return Filter(values, func(v T) bool {
		first := !seen[v]
		seen[v] = true
		return first
	})
}

// Without returns a copy of the values, less those given.
func Without[T comparable](values []T, these ...T) []T {
	return slices.DeleteFunc(slices.Clone(values), func(v T) bool { return slices.Contains(these, v) })
}

// Sum adds up the values, in order.
func Sum[T int | float64](values []T) (total T) {
	for _, v := range values {
		total += v
	}
	return total
}

// Finite reports whether no value is NaN or infinite.
func Finite(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
}
