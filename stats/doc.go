// Package stats holds the tests, intervals and metrics that Assay uses, as pure functions on
// numbers. It reads no files and chooses no method; package analysis does both.
//
// Like package math, a function returns NaN where its result is undefined or an argument is
// impossible. Functions that resample also return an error, because they can be interrupted.
package stats
