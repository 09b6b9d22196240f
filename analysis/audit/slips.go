package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/internal/words"
)

// needs refuses too few or too many arguments, with the usage line as the remedy.
func needs(least, most int) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: %s; see %s --help", c.UseLine(), c.CommandPath())
		}
		return nil
	}
}

// filesAlone refuses a first argument that looks like a command, and is neither one nor a file.
func filesAlone(root *cobra.Command, args []string) error {
	if len(args) == 0 || strings.ContainsFunc(args[0], func(c rune) bool { return !unicode.IsLetter(c) }) {
		return nil
	}
	if _, err := os.Stat(args[0]); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	remedy := "to score or compare results, give their files alone, or see audit --help"
	if command, found := words.Nearest(args[0], lists.Map(root.Commands(), (*cobra.Command).Name)); found {
		remedy = "did you mean audit " + command + "?"
	}
	return fmt.Errorf("%s: no such file or command; %s", args[0], remedy)
}

// explainFlagError says what to type in place of a flag or a choice that does not exist.
func explainFlagError(c *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if _, isChoice := invalid.GetFlag().Value.(choiceFlag); isChoice {
			return fmt.Errorf("--%s is %q; %w", invalid.GetFlag().Name, invalid.GetValue(), invalid.Unwrap())
		}
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		names := lists.Map(flagsOf(c), func(f *pflag.Flag) string { return f.Name })
		if name, found := words.Nearest(unknown.GetSpecifiedName(), names); found {
			return fmt.Errorf("%w; did you mean --%s?", err, name)
		}
	}
	return fmt.Errorf("%w; see %s --help", err, c.CommandPath())
}
