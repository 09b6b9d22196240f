package main

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/words"
)

// oneOf defines a flag that takes one of a few words. The list of them completes its usage.
func oneOf(c *cobra.Command, target *string, name, usage string, choices ...string) {
	c.Flags().Var(choiceFlag{target, choices}, name, usage+" "+words.Either(choices))
	offer(c, name, choices...)
}

// offer has a shell complete a flag's value.
func offer(c *cobra.Command, name string, choices ...string) {
	complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(c.RegisterFlagCompletionFunc(name, complete))
}

// A choiceFlag holds one of a few words, or nothing for the default.
type choiceFlag struct {
	chosen  *string
	choices []string
}

func (f choiceFlag) String() string { return *f.chosen }
func (f choiceFlag) Type() string   { return "CHOICE" }

func (f choiceFlag) Set(value string) error {
	if value != "" && !slices.Contains(f.choices, value) {
		return errors.New("use " + words.Either(f.choices))
	}
	*f.chosen = value
	return nil
}

// A listFlag joins the values of a repeated flag with commas.
type listFlag struct{ list *string }

func (f listFlag) String() string { return *f.list }
func (f listFlag) Type() string   { return "strings" }

func (f listFlag) Set(value string) error {
	*f.list = strings.TrimPrefix(*f.list+","+value, ",")
	return nil
}

// A levelFlag is a level of confidence, as a fraction or a percentage.
type levelFlag struct{ level *float64 }

func (f levelFlag) Type() string { return "level" }

func (f levelFlag) String() string { return "" }

func (f levelFlag) Set(text string) error {
	number, isPercent := strings.CutSuffix(strings.TrimSpace(text), "%")
	level, err := strconv.ParseFloat(number, 64)
	if err != nil || level == 0 {
		return errors.New("give a level such as 0.99 or 99%")
	}
	// No level lies between 1 and 50, so a larger number can only be a percentage.
	if isPercent || level > 50 {
		level = math.Round(level*1e8) / 1e10
	}
	*f.level = level
	return nil
}
