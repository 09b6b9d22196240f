package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/assay/assay/notebooks/internal/client"
)

const timeLimit = 10 * time.Minute // for one notebook

// A notebook is version 4.5 of the format. Its keys are sorted, as Jupyter writes them.
type notebook struct {
	Cells    []client.Object `json:"cells"`
	Metadata client.Object   `json:"metadata"`
	Major    int             `json:"nbformat"`
	Minor    int             `json:"nbformat_minor"`
}

// execute runs a notebook in an empty folder, and returns it with its new outputs and nothing
// that depends on where or when it ran.
func execute(binary string, saved []byte) ([]byte, error) {
	var book notebook
	if err := json.Unmarshal(saved, &book); err != nil {
		return nil, fmt.Errorf("not a notebook: %w", err)
	}
	dir, err := os.MkdirTemp("", "assay-notebook-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	kernel, err := client.Start(ctx, dir, binary)
	if err != nil {
		return nil, err
	}
	defer kernel.Close()
	for i, cell := range book.Cells {
		if err := executeCell(kernel, cell, dir); err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
		if cell["id"] == nil {
			cell["id"] = fmt.Sprintf("cell-%d-of-%d", i+1, len(book.Cells))
		}
	}
	book.Major, book.Minor = 4, 5
	book.Metadata = client.Object{
		"kernelspec":    client.Object{"display_name": "Go (Assay)", "language": "go", "name": "assay"},
		"language_info": client.Object{"file_extension": ".go", "mimetype": "text/x-go", "name": "go"},
	}
	var fresh bytes.Buffer
	encoder := json.NewEncoder(&fresh)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(book)
	return fresh.Bytes(), err
}

func executeCell(kernel *client.Kernel, cell client.Object, dir string) error {
	source := joined(cell["source"])
	cell["source"], cell["metadata"] = lines(source), client.Object{}
	if cell["cell_type"] != "code" {
		return nil
	}
	response, err := kernel.Execute(source)
	if err != nil {
		return fmt.Errorf("%w\n%s", err, source)
	}
	outputs := []client.Object{}
	for _, message := range response.Outputs {
		for _, path := range []string{dir, os.Getenv(evidenceVariable)} {
			if path != "" && strings.Contains(fmt.Sprint(message.Content), path) {
				return fmt.Errorf("its output holds %s, which is another path on each machine: print less", path)
			}
		}
		outputs = append(outputs, stored(message))
	}
	cell["outputs"], cell["execution_count"] = outputs, response.Reply["execution_count"]
	return nil
}

// stored returns an output as a notebook holds it, with its text in lines.
func stored(message client.Message) client.Object {
	output := message.Content
	output["output_type"] = message.Type
	delete(output, "transient")
	if text, ok := output["text"].(string); ok {
		output["text"] = lines(text)
	}
	forms, _ := output["data"].(client.Object)
	for mimeType, form := range forms {
		if text, ok := form.(string); ok && strings.HasPrefix(mimeType, "text/") {
			forms[mimeType] = lines(text)
		}
	}
	return output
}

func lines(text string) []string { return slices.AppendSeq([]string{}, strings.Lines(text)) }

// joined reads text that is either a string or a list of lines.
func joined(text any) string {
	if parts, ok := text.([]any); ok {
		return fmt.Sprint(parts...)
	}
	whole, _ := text.(string)
	return whole
}
