package report

import (
	"fmt"
	"slices"

	"github.com/goccy/go-json/jsontext"
	"github.com/goccy/go-json/v2"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/loaders/runs"
)

// auditGroups audits each benchmark or question set as if its files stood alone.
func auditGroups(study analysis.Study, options Options) ([]*audit, error) {
	groups := study.Groups()
	if len(groups) > 1 {
		if err := checkAcross(study, options); err != nil {
			return nil, err
		}
	}
	audits := make([]*audit, len(groups))
	for i, g := range groups {
		a := &audit{Options: options, whole: study, group: g, study: g.Study}
		if len(groups) > 1 {
			a.keepWhatApplies()
			a.keepDiagnosisThatApplies(groups)
		}
		if a.addSections(); a.err != nil && len(groups) > 1 {
			return nil, fmt.Errorf("%s: %w", g.Name, a.err)
		} else if a.err != nil {
			return nil, a.err
		}
		audits[i] = a
	}
	return audits, nil
}

// checkAcross refuses a metric, field or run that no group has, since each passes over what it lacks.
func checkAcross(study analysis.Study, options Options) error {
	if options.By != "" && !study.HasLabels(options.By) {
		return study.ScoresBy(options.By).Err
	}
	for _, name := range options.Repeats {
		if !slices.ContainsFunc(study.Groups(), func(g analysis.Group) bool { return hasRun(study, g, name) }) {
			_, err := study.Run(name)
			return err
		}
	}
	return nil
}

// hasRun reports whether a name means one of a group's runs. A part of a name must be unique in the whole study.
func hasRun(whole analysis.Study, g analysis.Group, name string) bool {
	meant, err := whole.Run(name)
	return slices.ContainsFunc(g.Runs, func(run *runs.Run) bool {
		return run.System == name || err == nil && run.Name == meant.Name
	})
}

// keepWhatApplies drops the options that are about other groups.
func (a *audit) keepWhatApplies() {
	if !a.group.HasMetrics() {
		a.group = a.group.WithOwnMetrics()
	}
	a.study = a.group.Study
	if !a.study.HasLabels("category") {
		a.study.Options.Average = ""
	}
	if a.By != "" && !a.study.HasLabels(a.By) {
		a.By = ""
	}
	elsewhere := func(name string) bool { return !hasRun(a.whole, a.group, name) }
	named := len(a.Repeats) > 0
	// With none of the repeats left, the noise floor would take all the group's runs for them.
	if a.Repeats = slices.DeleteFunc(slices.Clone(a.Repeats), elsewhere); named && len(a.Repeats) == 0 {
		a.Show = slices.DeleteFunc(slices.Clone(a.Show), func(section string) bool { return section == "noise" })
	}
}

// gather adds each group's sections in turn. With several groups, titles name theirs, and JSON has
// one list under each key, whose entries name theirs.
func (r *Report) gather(audits []*audit) {
	r.extras = func() extras { return gatherExtras(audits) }
	if len(audits) == 1 {
		r.Sections, r.Warnings = append(r.Sections, audits[0].Sections...), audits[0].Warnings
		return
	}
	var keys []string
	data := map[string]grouped{}
	for _, a := range audits {
		r.Warnings += a.Warnings
		for _, s := range a.Sections {
			if s.Data != nil {
				if data[s.Name] == nil {
					keys = append(keys, s.Name)
				}
				data[s.Name] = append(data[s.Name], groupData{a.group.Name, s.Data})
			}
			s.Group, s.Data = a.group.Name, nil
			s.Table.Title, s.Brief.Title = titled(s.Group, s.Table.Title), titled(s.Group, s.Brief.Title)
			r.Sections = append(r.Sections, s)
		}
	}
	for _, key := range keys {
		r.Sections = append(r.Sections, Section{Name: key, Data: data[key].joined()})
	}
}

func titled(group, title string) string {
	if title == "" {
		return ""
	}
	return group + ": " + title
}

func gatherExtras(audits []*audit) extras {
	if len(audits) == 1 {
		return audits[0].makeExtras()
	}
	var all extras
	for _, a := range audits {
		own := a.makeExtras()
		for _, f := range own.figures {
			f.Group, f.Figure = a.group.Name, f.WithCaption(a.group.Name+". "+f.Caption)
			all.figures = append(all.figures, f)
		}
	}
	return all
}

// grouped is what several groups have under one JSON key.
type grouped []groupData

type groupData struct {
	group string
	data  any
}

// joined returns what to write under the key.
func (g grouped) joined() any {
	var all comparisonsJSON
	for _, part := range g {
		comparisons, are := part.data.(comparisonsJSON)
		if !are {
			return g
		}
		all = append(all, comparisons[0])
		all[len(all)-1].group = part.group
	}
	return all
}

// MarshalJSONTo writes one list: the entries of each group's list, or else its object, with the group's name.
func (g grouped) MarshalJSONTo(e *jsontext.Encoder) error {
	type entry struct {
		Group string         `json:"group"`
		Rest  jsontext.Value `json:",embed"`
	}
	entries := []any{}
	for _, part := range g {
		text, err := json.Marshal(part.data, e.Options())
		if err != nil {
			return err
		}
		values := []jsontext.Value{text}
		if values[0].Kind() == '[' {
			values = nil
			if err := json.Unmarshal(text, &values, jsontext.AllowInvalidUTF8(true)); err != nil {
				return err
			}
		}
		for _, value := range values {
			if value.Kind() == '{' {
				entries = append(entries, entry{part.group, value})
			} else {
				entries = append(entries, map[string]any{"group": part.group, "value": value})
			}
		}
	}
	return json.MarshalEncode(e, entries)
}
