package main

import "os"

// needsHashes reports whether the output shows the files' digests, or needs them to tell whether one
// is a copy of another. Files of different sizes cannot be.
func (a *app) needsHashes(paths []string) bool {
	if a.out != "" || a.format == "json" || a.format == "html" {
		return true
	}
	sizes := map[int64]bool{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			sizes[info.Size()] = true
		}
	}
	return len(paths) > 1 && len(sizes) < len(paths)
}
