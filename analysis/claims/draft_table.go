package claims

import (
	"fmt"

	"github.com/goccy/go-yaml"
)

// DraftTable writes the claims file that [CheckWith] makes of a published table, to be saved in the
// working folder and added to.
func DraftTable(path string, options Options) (string, error) {
	f, err := options.readTable(path)
	if err != nil {
		return "", err
	}
	mirror, err := options.mirror()
	if err != nil {
		return "", err
	}
	d := drafting{mirror: mirror}
	d.comment("To check a row against its results, give its run a `file`.")
	for _, fault := range f.table.Faults {
		d.comment(fmt.Sprintf("One table is left out, for a fault on %v.", fault))
	}
	d.write("", File{Version: 1, Title: f.Title, Reading: Reading{On: options.On}, Benchmark: f.Benchmark,
		Sizes: f.Sizes})
	d.body.WriteString("runs:\n")
	for _, name := range f.runNames() {
		run := f.Runs[name]
		run.File = d.local(run.File)
		d.write("  ", yaml.MapSlice{{Key: name, Value: oneLine{run}}})
	}
	d.body.WriteString("claims:\n")
	for _, c := range f.Claims {
		d.write("  - ", c, yaml.Flow(true))
	}
	return d.String(), d.err
}

// oneLine is a value that is written in braces.
type oneLine struct{ value any }

func (o oneLine) MarshalYAML() ([]byte, error) {
	return yaml.MarshalWithOptions(o.value, yaml.Flow(true))
}
