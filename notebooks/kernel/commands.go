//go:build gophernotes

package main

import (
	"os"
	"strings"

	"github.com/assay/assay/internal/home"
)

// splitCommands returns the % and $ lines at the top of a cell, and the cell with those lines empty.
func splitCommands(cell string) (commands []string, code string) {
	lines := strings.Split(cell, "\n")
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "%") || strings.HasPrefix(line, "$") {
			commands, lines[i] = append(commands, line), ""
		} else if line != "" {
			break
		}
	}
	return commands, strings.Join(lines, "\n")
}

// runCommand fails by panicking, as gophernotes does.
func (s *server) runCommand(command string) {
	if folder, ok := strings.CutPrefix(command, "%cd "); ok {
		command = "%cd " + home.Expand(strings.TrimSpace(folder))
	}
	evalSpecialCommands(s.upstream.ir, OutErr{os.Stdout, os.Stderr}, command)
}
