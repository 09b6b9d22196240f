package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/assay/assay/internal/lists"
)

// The headings of the flags in a command's help, in order. The first takes a flag that has no other.
const (
	ownFlags    = "Flags"
	ofQuestions = "What to score"
	ofReading   = "Reading the files"
	ofComparing = "Comparing"
	ofSections  = "Further questions"
	ofGates     = "Gates, which exit 1"
	ofTables    = "A paper's tables"
	ofOutput    = "Output"
)

// headingOfAFlag is the key of the annotation that holds it.
const headingOfAFlag = "heading"

var headings = []string{ownFlags, ofQuestions, ofReading, ofComparing, ofSections, ofGates, ofTables, ofOutput}

// under puts the flags that define adds to a command under a heading of its help.
func under(c *cobra.Command, heading string, define func(flags *pflag.FlagSet)) {
	before := flagsOf(c)
	define(c.Flags())
	for _, f := range flagsOf(c)[len(before):] {
		cobra.CheckErr(c.Flags().SetAnnotation(f.Name, headingOfAFlag, []string{heading}))
	}
}

// flagsOf returns a command's flags in the order of their definition.
func flagsOf(c *cobra.Command) (flags []*pflag.Flag) {
	c.Flags().SortFlags = false
	c.Flags().VisitAll(func(f *pflag.Flag) { flags = append(flags, f) })
	return flags
}

func headingOf(f *pflag.Flag) string {
	if heading := f.Annotations[headingOfAFlag]; heading != nil {
		return heading[0]
	}
	return ownFlags
}

// writeUsage writes what follows a command's description in its help.
func writeUsage(c *cobra.Command) error {
	var out strings.Builder
	fmt.Fprintf(&out, "Usage:\n  %s\n", c.UseLine())
	if c.Version != "" {
		fmt.Fprintf(&out, "  %s --version\n", c.Name())
	}
	if c.HasExample() {
		fmt.Fprintf(&out, "\nExamples:\n%s\n", c.Example)
	}
	if commands := lists.Filter(c.Commands(), (*cobra.Command).IsAvailableCommand); commands != nil {
		out.WriteString("\nCommands, each with its own --help:\n")
		for _, command := range commands {
			fmt.Fprintf(&out, "  %-11s %s\n", command.Name(), command.Short)
		}
	}
	flags := slices.DeleteFunc(flagsOf(c), func(f *pflag.Flag) bool {
		return f.Hidden || f.Annotations[cobra.FlagSetByCobraAnnotation] != nil
	})
	for _, heading := range headings {
		writeFlags(&out, heading, lists.Filter(flags, func(f *pflag.Flag) bool { return headingOf(f) == heading }))
	}
	_, err := io.WriteString(c.OutOrStderr(), out.String())
	return err
}

// writeFlags writes a line for each flag, and one more for each line break in its usage.
func writeFlags(out *strings.Builder, heading string, flags []*pflag.Flag) {
	const nameWidth = len("--higher-is-better METRICS")
	if flags == nil {
		return
	}
	fmt.Fprintf(out, "\n%s:\n", heading)
	for _, f := range flags {
		argument, usage := pflag.UnquoteUsage(f)
		name := "--" + f.Name + " " + argument
		for line := range strings.SplitSeq(usage, "\n") {
			fmt.Fprintf(out, "  %-*s  %s\n", nameWidth, name, line)
			name = ""
		}
	}
}
