package join

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
)

// A constant that Go and Kage share is declared once, in Go. A piece names it
// as baked.MaterialTexels or gpu.hiddenAt, exported or not, and joining puts its
// value there. These are the packages that a piece can name.
var directories = map[string]string{
	"baked":    "internal/baked",
	"pose":     "internal/pose",
	"skeleton": "internal/pose",
	"geom":     "ebitenvat/internal/geom",
	"gpu":      "ebitenvat/internal/gpu",
	"frame":    "ebitenvat/internal/frame",
	"compose":  "ebitenvat/internal/compose",
}

// A comment matches too, so that the names in it are passed over.
var commentOrName = regexp.MustCompile(`//.*|\b(\w+)\.(\w+)`)

// constants looks up Go's constants in a module's source.
type constants struct {
	module fs.FS
	scopes map[string]*types.Scope // by package name
}

// inline returns a piece with values in place of the names of Go's constants.
func (c *constants) inline(piece string) (string, error) {
	var b strings.Builder
	done := 0
	for _, at := range commentOrName.FindAllStringSubmatchIndex(piece, -1) {
		if at[2] < 0 || directories[piece[at[2]:at[3]]] == "" {
			continue
		}
		value, err := c.literal(piece[at[2]:at[3]], piece[at[4]:at[5]])
		if err != nil {
			return "", fmt.Errorf("line %d: %w", 1+strings.Count(piece[:at[0]], "\n"), err)
		}
		b.WriteString(piece[done:at[0]] + value)
		done = at[1]
	}
	return b.String() + piece[done:], nil
}

// literal returns a constant as Kage source.
func (c *constants) literal(pkg, name string) (string, error) {
	scope, err := c.scope(pkg)
	if err != nil {
		return "", err
	}
	object, ok := scope.Lookup(name).(*types.Const)
	if !ok {
		return "", fmt.Errorf("package %s has no constant %s", pkg, name)
	}
	var text string
	switch value := object.Val(); value.Kind() {
	case constant.Bool, constant.Int:
		text = value.ExactString()
	case constant.Float:
		x, _ := constant.Float64Val(value)
		if text = strconv.FormatFloat(x, 'g', -1, 64); !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
	default:
		return "", fmt.Errorf("%s.%s must be a number or a bool that depends on no other package", pkg, name)
	}
	if strings.HasPrefix(text, "-") {
		text = "(" + text + ")"
	}
	return text, nil
}

func (c *constants) scope(pkg string) (*types.Scope, error) {
	if scope, ok := c.scopes[pkg]; ok {
		return scope, nil
	}
	names, err := fs.Glob(c.module, directories[pkg]+"/*.go")
	if err != nil {
		return nil, err
	}
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		text, err := fs.ReadFile(c.module, name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(positions, name, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	// Imports are not loaded, which is quick and leaves errors that constants do not mind.
	config := types.Config{IgnoreFuncBodies: true, Error: func(error) {}}
	checked, _ := config.Check(pkg, positions, files, nil)
	c.scopes[pkg] = checked.Scope()
	return checked.Scope(), nil
}
