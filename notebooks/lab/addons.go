package main

import (
	"embed"
	"os"
	"path/filepath"

	"github.com/assay/assay/internal/atomicfile"
)

// configPath lists folders of settings that Jupyter reads beside the user's own.
const configPath = "JUPYTER_CONFIG_PATH"

//go:embed addons
var addons embed.FS

// installAddons writes the extension that gives figures their alternative text where JupyterLab
// finds it, and the settings for HTML export beside the kernel.
func installAddons(dataDir, kernelDir string) error {
	extension := filepath.Join(dataDir, "labextensions", "assay-alt-text")
	for name, dir := range map[string]string{
		"jupyter_config.py":        kernelDir,
		"alt-text/package.json":    extension,
		"alt-text/static/entry.js": filepath.Join(extension, "static"),
	} {
		content, err := addons.ReadFile("addons/" + name)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		if err := atomicfile.Write(filepath.Join(dir, filepath.Base(name)), content); err != nil {
			return err
		}
	}
	return nil
}

// withExportSettings returns the environment in which Jupyter reads the settings beside the kernel.
func withExportSettings(kernelDir string) []string {
	folders := kernelDir
	if own := os.Getenv(configPath); own != "" {
		folders = own + string(os.PathListSeparator) + kernelDir
	}
	return append(os.Environ(), configPath+"="+folders)
}
