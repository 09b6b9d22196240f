// Command lab builds the Assay kernel, registers it with Jupyter and opens JupyterLab on the
// notebooks. "lab install" only registers the kernel.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

func main() {
	if err := newCommand().Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "lab:", err)
		os.Exit(2)
	}
}

type options struct {
	dir       string
	yes       bool
	noBrowser bool
	port      int
}

func newCommand() *cobra.Command {
	var o options
	root := &cobra.Command{
		Use:   "lab",
		Short: "Open the Assay notebooks in JupyterLab",
		Example: `  lab                      open the notebooks
  lab --dir ~/paper/audit  copy them to a folder of your own, and open that
  lab install              only register the kernel, for VS Code or a running server`,
		Args:          cobra.NoArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(cmd *cobra.Command, _ []string) error { return open(cmd, o) },
	}
	flags := root.Flags()
	flags.StringVar(&o.dir, "dir", "", "the `folder` to open, which gets any notebooks that it lacks (default: the checkout's, or ./"+defaultFolder+")")
	flags.BoolVarP(&o.yes, "yes", "y", false, "if there is no jupyter on PATH, set one up without asking")
	flags.BoolVar(&o.noBrowser, "no-browser", false, "print the address instead of opening a browser")
	flags.IntVar(&o.port, "port", 0, "the loopback port to serve on (default: Jupyter's)")
	root.AddCommand(&cobra.Command{
		Use:   "install",
		Short: "Only register the kernel, under the name assay",
		Long:  "Build the kernel and register it for this user, or under JUPYTER_DATA_DIR if that is set.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := register(cmd.ErrOrStderr())
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "The kernel %q is registered in %s\n", kernelName, dir)
				fmt.Fprintf(cmd.OutOrStdout(), "For a readable HTML export, start Jupyter with that folder in %s.\n",
					configPath)
			}
			return err
		},
	})
	return root
}

func open(cmd *cobra.Command, o options) error {
	// Ask any question before the wait for the build.
	jupyter, err := findJupyter(cmd.InOrStdin(), cmd.ErrOrStderr(), o.yes)
	if err != nil {
		return err
	}
	kernelDir, err := register(cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	folder, err := notebookFolder(o.dir)
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Opening %s. Press Ctrl-C to stop.\n", folder)
	return serve(jupyter, kernelDir, folder, o)
}
