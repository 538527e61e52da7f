package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"testing"
)

func TestDescribesEveryPromiseAndNothingHidden(t *testing.T) {
	const source = `package p
const Max, least = 4, 1
type hidden struct{ Promoted bool }
type T struct {
	hidden
	Name string
	size int
}
func (T) Len() int { return 0 }
func (*T) Grow(n int) {}
func (T) secret() {}
func New() *T { return nil }`
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"p.Max: const untyped int = 4",
		"p.New: func() *p.T",
		"p.T: type struct",
		"p.T.Promoted: field bool",
		"p.T.Name: field string",
		"p.T.Grow: pointer method func(n int)",
		"p.T.Len: method func() int",
	}
	if got := describe(pkg); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
