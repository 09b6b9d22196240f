package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/assay/assay/internal/atomicfile"
	"github.com/assay/assay/notebooks/internal/kernelbuild"
)

const kernelName = "assay"

// register builds the kernel beside its description, where clearing a cache cannot break it, and
// returns their folder.
func register(progress io.Writer) (string, error) {
	data, err := jupyterDataDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(data, "kernels", kernelName)
	binary, err := kernelbuild.Ensure(dir, progress)
	if err != nil {
		return "", err
	}
	if err := installAddons(data, dir); err != nil {
		return "", err
	}
	interruptMode := "signal" // which also reaches a cell's child processes
	if runtime.GOOS == "windows" {
		interruptMode = "message"
	}
	spec, err := json.MarshalIndent(map[string]any{
		"argv":           []string{binary, "{connection_file}"},
		"display_name":   "Go (Assay)",
		"language":       "go",
		"interrupt_mode": interruptMode,
	}, "", "  ")
	if err != nil {
		return "", err
	}
	return dir, atomicfile.Write(filepath.Join(dir, "kernel.json"), spec)
}

// jupyterDataDir returns where Jupyter looks for the user's kernels.
func jupyterDataDir() (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("%w: set JUPYTER_DATA_DIR to say where the kernel goes", err)
	}
	switch runtime.GOOS {
	case "darwin":
		return filepath.Join(home, "Library", "Jupyter"), nil
	case "windows":
		return filepath.Join(cmp.Or(os.Getenv("APPDATA"), filepath.Join(home, "AppData", "Roaming")), "jupyter"), nil
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter"), nil
}
