package option

import (
	"fmt"

	"github.com/assay/assay/internal/words"
)

// The fields of settings.Options.
var (
	Average        = Name{"--average", "Options.Average", text}
	Baseline       = Name{"--baseline", "Options.Baseline", text}
	Confidence     = Name{"--confidence", "Options.Confidence", number}
	Duplicates     = Name{"--duplicates", "Options.Duplicates", text}
	Gold           = Name{"--gold", "Options.Gold", text}
	HigherIsBetter = Name{"--higher-is-better", "Options.HigherIsBetter", list}
	Interval       = Name{"--interval", "Options.Interval", text}
	LowerIsBetter  = Name{"--lower-is-better", "Options.LowerIsBetter", list}
	Mapping        = Name{"--mapping", "Options.Mapping", text}
	MappingFile    = Name{"a --mapping file", "a file for Options.Mapping", text}
	Margin         = Name{"--margin", "Options.Margin", number}
	Metrics        = Name{"--metric", "Options.Metrics", list}
	Names          = Name{"--names", "Options.Names", list}
	NoTexts        = Name{"--no-texts", "Options.NoTexts", text}
	On             = Name{"--on", "Options.On", text}
	Relevance      = Name{"--relevance", "Options.Relevance", number}
	Ties           = Name{"--ties", "Options.Ties", text}
	Verdict        = Name{"--verdict", "Options.Verdict", text}
)

// The methods of a study, and their arguments.
var (
	By      = Name{"--by", "Study.ScoresBy", method}
	Export  = Name{"audit export", "Study.Frame", method}
	Floor   = Name{"--floor", "the floor", number}
	IDs     = Name{"--ids", "Study.WithIDsFrom", method}
	Inspect = Name{"`audit inspect`", "report.WriteInspection", method}
	Sample  = Name{"audit sample", "Study.Sheet", method}
	Show    = Name{"audit show", "Study.Show", method}
	Table   = Name{"--table", "Study.Wide", method}
	Where   = Name{"--where", "Study.Where", method}

	Lost = Name{"--lost", "Choice.Lost", text}
	Only = Name{"--only", "Choice.Only", text}
	To   = Name{"--to", "Choice.To", text}

	ClusterSize = Name{"--cluster-size", "Design.ClusterSize", number}
	Discordance = Name{"--discordance", "Design.Discordance", number}
	Gap         = Name{"--gap", "Design.Gap", number}
	ICC         = Name{"--icc", "Design.ICC", number}
	N           = Name{"--n", "Design.N", number}
	Power       = Name{"--power", "Design.Power", number}
	Rates       = Name{"--rates", "Design.Rates", number}

	Candidates = Name{"--candidates", "Limits.Candidates", number}
	Errata     = Name{"--errata", "Limits.Errata", text}
	K          = Name{"--k", "Limits.K", number}

	Digits = Name{"--digits", "Style.Digits", number}
	Order  = Name{"--order", "Style.Order", list}
)

// The settings of packages claims and report.
var (
	Attach    = Name{"--attach", "claims.Options.Attach", text}
	Benchmark = Name{"--benchmark", "claims.Options.Benchmark", text}
	Evidence  = Name{"--evidence", "claims.Options.Mirror", text}
	Sizes     = Name{"--sizes", "claims.Options.Sizes", text}
	SomeSizes = Name{"--sizes NAME=200,OTHER=150", `claims.Options.Sizes = map[string]int{"NAME": 200}`, text}
	Unfolded  = Name{"--all", "Audit.Unfolded", text}

	Font     = Name{"--font", "Report.Font", text}
	Sections = Name{"--show", "report.Options.Show", list}
	Size     = Name{"--size", "Report.Size", text}
)

// Fetch writes the call that downloads the evidence of a claims file.
func Fetch(name string) string {
	return Either("`audit fetch "+words.Shell(name)+"`", fmt.Sprintf("claims.Fetch(%q, claims.Options{})", name))
}
