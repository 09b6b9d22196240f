// Package manual gathers signatures and doc comments when the kernel is built, so that it can
// show them where there is no Go source.
package manual

import (
	"go/ast"
	"go/doc"
	"go/format"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
)

// An Index holds a page of text for each package, such as "fmt", each member of one, such as
// "fmt.Println", and each field or method, such as "time.Time.Unix".
type Index map[string]string

// Add indexes the package with the given import path, whose files are in dir.
func (index Index) Add(path, dir string, names []string) error {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(positions, filepath.Join(dir, name), nil, parser.ParseComments)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	pkg, err := doc.NewFromFiles(positions, files, path)
	if err != nil {
		return err
	}
	w := writer{index, pkg, positions}
	w.page(path, "package "+pkg.Name, pkg.Doc)
	w.functions(path, pkg.Funcs)
	w.values(pkg.Consts, pkg.Vars)
	for _, t := range pkg.Types {
		key := path + "." + t.Name
		w.page(key, w.source(t.Decl), t.Doc)
		w.functions(path, t.Funcs)
		w.functions(key, t.Methods)
		w.values(t.Consts, t.Vars)
		w.fields(key, t.Decl)
	}
	return nil
}

type writer struct {
	index     Index
	pkg       *doc.Package
	positions *token.FileSet
}

func (w writer) page(key, declaration, comment string) {
	w.index[key] = strings.TrimSpace(declaration + "\n\n" + string(w.pkg.Text(comment)))
}

func (w writer) source(node ast.Node) string {
	var text strings.Builder
	_ = format.Node(&text, w.positions, node) // what was parsed can be printed
	return text.String()
}

func (w writer) functions(owner string, functions []*doc.Func) {
	for _, f := range functions {
		w.page(owner+"."+f.Name, w.source(f.Decl), f.Doc)
	}
}

func (w writer) values(constants, variables []*doc.Value) {
	for _, group := range append(constants, variables...) {
		for _, name := range group.Names {
			w.page(w.pkg.ImportPath+"."+name, w.source(group.Decl), group.Doc)
		}
	}
}

// fields indexes the fields of a struct or the methods of an interface.
func (w writer) fields(owner string, declaration *ast.GenDecl) {
	ast.Inspect(declaration, func(node ast.Node) bool {
		field, ok := node.(*ast.Field)
		if ok {
			for _, name := range field.Names {
				w.page(owner+"."+name.Name, name.Name+" "+w.source(field.Type), field.Doc.Text()+field.Comment.Text())
			}
		}
		return !ok
	})
}
