//go:build !linux

package main

// liveWithinCap does nothing, since only Linux holds a process to ulimit -v.
func liveWithinCap() {}
