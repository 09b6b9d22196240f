// Package jsonlines writes a dataframe as JSON lines. It stands apart from package frames so that
// reading results does not pull in the figures.
package jsonlines

import (
	"io"
	"math"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"github.com/goccy/go-json/jsontext"

	"github.com/assay/assay/internal/jsonescape"
)

// Write writes an object for each row. A missing value is null.
func Write(w io.Writer, frame dataframe.DataFrame) error {
	if frame.Err != nil {
		return frame.Err
	}
	e := jsontext.NewEncoder(jsonescape.Writer{To: w}, jsontext.AllowInvalidUTF8(true))
	names := frame.Names()
	var tokens []jsontext.Token
	for row := range frame.Nrow() {
		tokens = append(tokens[:0], jsontext.BeginObject)
		for i, name := range names {
			tokens = append(tokens, jsontext.String(name), tokenOf(frame.Elem(row, i)))
		}
		for _, token := range append(tokens, jsontext.EndObject) {
			if err := e.WriteToken(token); err != nil {
				return err
			}
		}
	}
	return nil
}

func tokenOf(cell series.Element) jsontext.Token {
	switch {
	case cell.IsNA():
		return jsontext.Null
	case cell.Type() == series.String:
		return jsontext.String(cell.String())
	case cell.Type() == series.Bool:
		return jsontext.Bool(cell.Float() == 1)
	case cell.Type() == series.Int:
		n, _ := cell.Int() // it is an integer, and not missing
		return jsontext.Int(int64(n))
	case math.IsInf(cell.Float(), 0):
		return jsontext.Null
	}
	return jsontext.Float(cell.Float())
}
