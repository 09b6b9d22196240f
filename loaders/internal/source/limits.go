package source

import "errors"

// The limits on input. Each is far above what a benchmark produces.
const (
	MaxRecordBytes = 64 << 20 // one line, record or other value
	MaxRuns        = 1000     // in one file
	MaxFiles       = 200_000  // in a folder or an archive
	maxTRECLines   = 100_000_000

	// A compressed file may expand to expansionFloor, or to expansionRatio times its size.
	expansionFloor = 128 << 20
	expansionRatio = 250
)

// MaxRows is the most rows in one file. Only tests change it.
var MaxRows = 10_000_000

// The refusals of input past a limit.
var (
	ErrRecordSize = faultf("a record is over the limit of %d MiB; leave its large fields out of the file",
		MaxRecordBytes>>20)
	ErrRowCount  = faultf("over the limit of %d million rows; split the file", MaxRows/1_000_000)
	errLineCount = faultf("over the limit of %d million lines; split the file", maxTRECLines/1_000_000)
	errFileCount = faultf("over the limit of %d files; name the result files themselves", MaxFiles)
	errExpansion = faultf("it expands to over %d MiB and over %d times its size, which is the limit; "+
		"if it is sound, decompress it first",
		expansionFloor>>20, expansionRatio)
)

// IsPastLimit reports whether a file was refused for its size, which no other reading of it would mend.
func IsPastLimit(err error) bool { return errors.Is(err, ErrRowCount) || errors.Is(err, errExpansion) }
