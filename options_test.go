package assay_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/analysis"
	"github.com/assay/assay/analysis/claims"
	"github.com/assay/assay/analysis/report"
	"github.com/assay/assay/internal/testenv"
)

// visitStrings calls visit with each string in the packages' code that a Go user may be shown.
func visitStrings(t *testing.T, visit func(place token.Position, text string)) {
	files := token.NewFileSet()
	var inspect func(ast.Node) bool
	inspect = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field:
			return false // its tag describes a file's key
		case *ast.CallExpr:
			if name := types.ExprString(node.Fun); name == "option.Either" || name == "Either" {
				ast.Inspect(node.Args[1], inspect)
				return false
			}
		case *ast.CompositeLit:
			if node.Type != nil && types.ExprString(node.Type) == "Name" {
				ast.Inspect(node.Elts[1], inspect)
				return false
			}
		case *ast.BasicLit:
			visit(files.Position(node.Pos()), node.Value)
		}
		return true
	}
	programs := []string{"notebooks", "internal/testenv"}
	if err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if slices.Contains(programs, filepath.ToSlash(path)) {
			return fs.SkipDir
		}
		if filepath.Ext(path) == ".go" && !strings.HasSuffix(path, "_test.go") {
			if file := testenv.Must(parser.ParseFile(files, path, nil, 0)); file.Name.Name != "main" {
				ast.Inspect(file, inspect)
			}
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
}

func TestThePackagesNameNoFlags(t *testing.T) {
	ofTheCommand := regexp.MustCompile("(^[\"`]|[ (`])--[a-z]|`audit |audit (show|sample|export|inspect|fetch)")
	isStyle := regexp.MustCompile(`--[a-z-]+:`)
	seen := 0
	visitStrings(t, func(place token.Position, text string) {
		if seen++; ofTheCommand.MatchString(text) && !isStyle.MatchString(text) {
			t.Errorf("%s: %s speaks of the command; take the name from internal/option", place, text)
		}
	})
	if seen < 1000 {
		t.Errorf("only %d strings were checked", seen)
	}
}

func TestTheNamesInMessagesExist(t *testing.T) {
	owners := map[string]any{
		"Options": analysis.Options{}, "Study": analysis.Study{}, "Choice": analysis.Choice{},
		"Design": analysis.Design{}, "Limits": analysis.Limits{}, "Style": analysis.Style{},
		"Subsample": analysis.Subsample{}, "claims.Options": claims.Options{}, "Audit": claims.Audit{},
		"report.Options": report.Options{}, "Report": report.Report{},
	}
	member, seen := regexp.MustCompile(`((?:\w+\.)?[A-Z]\w+)\.([A-Z]\w*)`), 0
	visitStrings(t, func(place token.Position, text string) {
		for _, named := range member.FindAllStringSubmatch(text, -1) {
			if owner := reflect.TypeOf(owners[named[1]]); owner != nil {
				_, isField := owner.FieldByName(named[2])
				_, isMethod := owner.MethodByName(named[2])
				if seen++; !isField && !isMethod {
					t.Errorf("%s: there is no %s", place, named[0])
				}
			}
		}
	})
	if seen < 50 {
		t.Errorf("only %d names were checked", seen)
	}
}

func TestAUsersTextIsNotTakenForAFlag(t *testing.T) {
	path := testenv.File(t, "--gold.csv", "id,correct\n1,1\n1,0\n2,1\n")
	_, err := analysis.Open(path)
	if err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), "Options.Duplicates") {
		t.Errorf("got %v", err)
	}
}
