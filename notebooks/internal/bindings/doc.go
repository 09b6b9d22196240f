// Package bindings registers compiled packages with the interpreter, so that a cell imports them
// at once and offline. All its other files are generated.
package bindings

//go:generate go run ../bindgen
