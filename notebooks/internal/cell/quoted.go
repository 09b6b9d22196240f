package cell

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/internal/home"
	"github.com/assay/assay/notebooks/internal/cell/syntax"
	"github.com/assay/assay/notebooks/internal/cell/typecheck"
	"github.com/assay/assay/notebooks/internal/manual"
)

// completeText completes the text in the quotes that follow code: an import path, a file's path, or a name
// in one of the dataframes and studies that the statement mentions.
func (s *Session) completeText(code, text string, pages manual.Index) (word string, candidates []string) {
	statement := syntax.OpenStatement(code)
	if len(statement) > 0 && statement[0].Kind == token.IMPORT {
		return text, typecheck.Importable()
	}
	if parameter := s.parameterAt(code, pages); !strings.HasPrefix(parameter, "path") {
		names := s.namesFor(statement, parameter)
		if word, ok := lastName(text, names); ok {
			return word, names
		}
	}
	folder, word := filepath.Split(text)
	return word, filesIn(folder, strings.HasPrefix(word, "."))
}

// lastName returns the longest end of text that starts one of the names. A name may follow a sign or be part of
// a list or formula, as in "-score", "category,hit@10" and "accuracy == 0 && tokens > 9".
func lastName(text string, names []string) (word string, ok bool) {
	const separators = " ,-+*(=<>!&|`"
	for word = text; !slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, word) }); {
		next := strings.IndexAny(word, separators)
		if next < 0 {
			return "", false
		}
		word = word[next+1:]
	}
	return word, true
}

// parameterAt returns the manual's name for the argument that code ends in, or "".
func (s *Session) parameterAt(code string, pages manual.Index) string {
	callee, position := syntax.OpenCall(code)
	signature, _, _ := strings.Cut(s.explain(callee, pages), "\n\n")
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p;"+signature, parser.SkipObjectResolution)
	if err != nil || !strings.HasPrefix(signature, "func") {
		return ""
	}
	var parameters []*ast.Ident
	for _, group := range file.Decls[0].(*ast.FuncDecl).Type.Params.List {
		parameters = append(parameters, group.Names...)
	}
	if parameters == nil {
		return ""
	}
	return parameters[min(position, len(parameters)-1)].Name
}

func filesIn(folder string, withHidden bool) (names []string) {
	folder = filepath.Clean(home.Expand(folder))
	entries, _ := os.ReadDir(folder) // what cannot be read has no completions
	for _, entry := range entries {
		name := entry.Name()
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil && info.IsDir() {
			name += "/"
		}
		if withHidden || !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	return names
}

// namesFor returns the columns, metrics and runs of the variables in a statement.
func (s *Session) namesFor(statement []syntax.Token, parameter string) (names []string) {
	asFrame := slices.ContainsFunc(statement, func(t syntax.Token) bool { return t.Text == "Frame" })
	for i, t := range statement {
		_, isVariable := s.scope.Lookup(t.Text).(*types.Var)
		isMember := i > 0 && statement[i-1].Kind == token.PERIOD
		isTarget := i+1 < len(statement) && statement[i+1].Kind == token.DEFINE
		if isVariable && !isMember && !isTarget {
			_ = Catch(func() { // a value that panics has no names
				names = append(names, namesIn(s.evaluate(ast.NewIdent(t.Text))[0].Data, parameter, asFrame)...)
			})
		}
	}
	return names
}

func namesIn(value any, parameter string, asFrame bool) (names []string) {
	switch value := value.(type) {
	case dataframe.DataFrame:
		return value.Names()
	case analysis.Study:
		if strings.HasPrefix(parameter, "metric") {
			return value.Metrics()
		}
		names = slices.Concat(value.Metrics(), value.Names())
		for _, run := range value.Runs {
			names = append(names, run.Frame().Names()...)
		}
		if asFrame {
			names = append(names, value.Frame().Names()...)
		}
	case interface{ Frame() dataframe.DataFrame }:
		return value.Frame().Names()
	}
	return names
}
