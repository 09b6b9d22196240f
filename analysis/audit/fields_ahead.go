package main

import (
	"os"
	"slices"
	"strings"

	"github.com/assay/assay/analysis/internal/metric"
	"github.com/assay/assay/internal/lists"
	"github.com/assay/assay/loaders/runs"
)

// fieldsAhead returns the fields and texts that the report is likely to ask for. Each would otherwise cost
// a further pass over every file. It is only a guess: a name that is no field changes nothing.
func (a *app) fieldsAhead() []string {
	var names []string
	for _, condition := range a.where {
		name := strings.TrimLeft(condition, " !")
		if end := strings.IndexAny(name, "!=~<>"); end >= 0 {
			name = name[:end]
		}
		names = append(names, strings.TrimSpace(name[strings.LastIndexByte(name, ':')+1:]))
	}
	if _, noSuchFile := os.Stat(a.audit.Labels); noSuchFile != nil {
		names = append(names, a.audit.Labels)
	}
	if writesPage := a.out != "" || a.format == "html"; writesPage && !a.study.NoTexts {
		names = append(names, runs.Roles()...)
	}
	return lists.Filter(names, mayBeField)
}

// mayBeField is false of what every run holds already, and of a path whose syntax the analysis must judge.
func mayBeField(name string) bool {
	family, _ := metric.Parse(name)
	isHeld := family.Name != "" || slices.Contains([]string{"", "id", "error", "accuracy", "score"}, name)
	return !isHeld && !strings.ContainsAny(name, `"[]{}*|^$/\ `)
}
