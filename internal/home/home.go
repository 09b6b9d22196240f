// Package home gives ~/ in a path the meaning that it has in a shell.
package home

import (
	"os"
	"path/filepath"
	"strings"
)

// Expand replaces a leading ~, alone or before a separator, with the user's home folder. Any other
// path is returned as it is, so ./~ still names a folder called ~.
func Expand(path string) string {
	rest, hasTilde := strings.CutPrefix(path, "~")
	if !hasTilde || rest != "" && !os.IsPathSeparator(rest[0]) {
		return path
	}
	folder, err := os.UserHomeDir()
	if err != nil {
		return path // whoever opens it reports that there is no such file
	}
	return filepath.Join(folder, rest)
}
