// Package figures turns labelled numbers into figures fit for a journal. It
// knows nothing of result files and computes no statistics. Package frames draws dataframes with it.
//
// Each constructor returns a [Figure], which the With methods adjust and
// [Figure.Save] writes as PDF, SVG or PNG. Bad input does not panic: it sets
// [Figure.Err], which Save returns.
//
// Figures are gonum plots, but they are written by this package's own
// encoders. The output needs no fonts on the reader's machine, is the same
// bytes on every run, and holds no text under 7 pt. Content that cannot fit
// the size asked for is an error, as is a character that no font has, unless
// [Figure.WithStandIns] allows it. Text is set left to right, one glyph for each
// character, so scripts that need shaping, such as Arabic, are not supported.
package figures
