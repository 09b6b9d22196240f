package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/assay/assay/internal/atomicfile"
	"github.com/assay/assay/notebooks/internal/kernelbuild"
)

const installLine = "python3 -m pip install jupyterlab"

// findJupyter returns the jupyter on PATH or, failing that, one in the user's cache, which it
// offers to set up.
func findJupyter(answers io.Reader, log io.Writer, agreed bool) (string, error) {
	if jupyter, err := exec.LookPath("jupyter"); err == nil {
		return jupyter, nil
	}
	prefix, err := kernelbuild.CacheDir("jupyter")
	if err != nil {
		return "", err
	}
	jupyter := filepath.Join(prefix, "bin", "jupyter")
	if runtime.GOOS == "windows" {
		jupyter = filepath.Join(prefix, "Scripts", "jupyter.exe")
	}
	// A set-up that was cut short may have a jupyter, but not this file.
	finished := filepath.Join(prefix, "set-up-by-assay")
	if _, err := os.Stat(finished); err == nil {
		return jupyter, nil
	}
	steps := setUpSteps(prefix)
	if steps == nil {
		return "", errors.New("there is no jupyter on PATH. Install it with:\n  " + installLine)
	}
	if !agreed && !confirm(answers, log, fmt.Sprintf("There is no jupyter on PATH. Download JupyterLab with %s into %s?", steps[0][0], prefix)) {
		return "", errors.New("JupyterLab was not set up. Run again with --yes, or install it with:\n  " + installLine)
	}
	if err := os.RemoveAll(prefix); err != nil {
		return "", err
	}
	for _, step := range steps {
		cmd := exec.Command(step[0], step[1:]...)
		cmd.Stdout, cmd.Stderr = log, log
		if err := cmd.Run(); err != nil {
			return "", fmt.Errorf("%s failed (%w). Install JupyterLab with:\n  %s", step[0], err, installLine)
		}
	}
	return jupyter, atomicfile.Write(finished, nil)
}

// setUpSteps returns the commands that put JupyterLab in prefix, with the first tool on PATH.
func setUpSteps(prefix string) [][]string {
	fromCondaForge := []string{"create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge", "jupyterlab"}
	for _, steps := range [][][]string{
		{append([]string{"micromamba"}, fromCondaForge...)},
		{append([]string{"conda"}, fromCondaForge...)},
		{{"uv", "venv", prefix}, {"uv", "pip", "install", "--python", prefix, "jupyterlab"}},
	} {
		if _, err := exec.LookPath(steps[0][0]); err == nil {
			return steps
		}
	}
	return nil
}

func confirm(answers io.Reader, log io.Writer, question string) bool {
	fmt.Fprint(log, question+" [y/N] ")
	answer, err := bufio.NewReader(answers).ReadString('\n')
	if err != nil {
		fmt.Fprintln(log)
	}
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
}

// serve runs JupyterLab on folder until it ends. It leaves Jupyter's token on.
func serve(jupyter, kernelDir, folder string, o options) error {
	cmd := exec.Command(jupyter, "lab", "--ip=127.0.0.1", "--ServerApp.root_dir="+folder,
		"--MultiKernelManager.default_kernel_name="+kernelName)
	if o.noBrowser {
		cmd.Args = append(cmd.Args, "--no-browser")
	}
	if o.port != 0 {
		cmd.Args = append(cmd.Args, fmt.Sprint("--port=", o.port))
	}
	if os.Geteuid() == 0 { // as in a container, where Jupyter would refuse to start
		cmd.Args = append(cmd.Args, "--allow-root")
	}
	cmd.Env = withExportSettings(kernelDir)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer close(signals)
	defer signal.Stop(signals)
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot start Jupyter: %w", err)
	}
	go func() {
		for received := range signals {
			// The terminal sends Ctrl-C to Jupyter too, which asks before it stops.
			if received == syscall.SIGTERM {
				_ = cmd.Process.Signal(received)
			}
		}
	}()
	if err := cmd.Wait(); err != nil {
		return fmt.Errorf("%s lab failed (%w). If JupyterLab is missing, install it with:\n  %s", jupyter, err, installLine)
	}
	return nil
}
