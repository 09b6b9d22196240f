package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/claims"
	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/internal/words"
)

// tableFlags are those that shape a paper's tables, and need more than copying.
type tableFlags struct {
	with    []string
	digits  int
	changed func(flag string) bool
}

var tableParts = []string{"intervals", "gaps", "wins", "p", "costs", "no-marks"}

func (a *app) tableFlags(c *cobra.Command) {
	tables := &a.audit.Tables
	a.tables.changed = c.Flags().Changed
	under(c, ofTables, func(flags *pflag.FlagSet) {
		flags.StringSliceVar(&tables.By, "table", nil,
			"print systems by `COLUMNS`: category, benchmark, metric or a field")
		offer(c, "table", analysis.ByCategory, analysis.ByBenchmark, analysis.ByMetric)
		flags.StringSliceVar(&a.tables.with, "with", nil, "give them `PARTS`: "+strings.Join(tableParts, ", "))
		offer(c, "with", tableParts...)
		flags.IntVar(&a.tables.digits, "digits", 0, "write their scores to `N` decimals")
		flags.StringSliceVar(&tables.Style.Order, "order", nil,
			"order them by score or name, or put these `NAMES` first")
		offer(c, "order", "score", "name")
		flags.BoolVar(&tables.Style.Transpose, "transpose", false, "give each system a column")
	})
}

// style completes the tables' style from the flags.
func (f tableFlags) style(style analysis.Style) (analysis.Style, error) {
	for _, part := range f.with {
		if !slices.Contains(tableParts, part) {
			return style, fmt.Errorf("--with has %q; use any of %s", part, strings.Join(tableParts, ", "))
		}
	}
	has := func(part string) bool { return slices.Contains(f.with, part) }
	style.Intervals, style.Gaps, style.Wins, style.P = has("intervals"), has("gaps"), has("wins"), has("p")
	style.Costs, style.NoMarks, style.Digits = has("costs"), has("no-marks"), f.digits
	if f.digits < 0 {
		return style, fmt.Errorf("--digits is %d; give the number of decimals", f.digits)
	}
	if f.digits == 0 && f.changed("digits") {
		style.Digits = analysis.NoDecimals
	}
	return style, nil
}

func isStudyFile(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return (extension == ".yaml" || extension == ".yml") && claims.IsStudy(path)
}

// openStudyFile opens the runs of a study on file, and reports whether the paths name one.
func (a *app) openStudyFile(options analysis.Options, paths []string) (study analysis.Study, onFile bool, err error) {
	i := slices.IndexFunc(paths, isStudyFile)
	if i < 0 {
		return study, false, nil
	}
	if len(paths) > 1 {
		return study, true, fmt.Errorf("%s is a study; give it alone, with the other files among its runs", paths[i])
	}
	options.SkipHash = false // a study may hold two copies of one file
	study, err = claims.OpenStudyWith(claims.Options{Mirror: a.mirror}, options, paths[i])
	return study, true, err
}

// reportOn makes the report that the flags ask for.
func (a *app) reportOn(study analysis.Study) (r report.Report, err error) {
	options := a.audit
	if options.Tables.Style, err = a.tables.style(options.Tables.Style); err != nil {
		return r, err
	}
	styled := slices.ContainsFunc([]string{"with", "digits", "order", "transpose"}, a.tables.changed)
	printsTables, writesThem := options.Tables.By != nil || len(study.Entries) > 0, a.format == "html" || a.out != ""
	if styled && !printsTables && !writesThem {
		return r, errors.New("--with, --digits, --order and --transpose shape a wide table; " +
			"ask for one, as in --table category")
	}
	if a.format == "json" || a.out != "" {
		if err := report.CheckListed(study, options); err != nil {
			return r, err
		}
	}
	r, err = report.Audit(study, options)
	tablesAlone := a.format == "latex" || a.format == "markdown"
	if err == nil && tablesAlone && r.HidesWarnings() {
		fmt.Fprintf(a.stderr, "The runs have %s; leave out --format to read them.\n",
			words.Count(r.Warnings, "warning"))
	}
	return r, err
}
