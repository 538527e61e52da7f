// Api prints the module's exported API, one sorted line for each name, field
// and method. With -update it writes the record that CI compares against.
package main

import (
	"errors"
	"flag"
	"fmt"
	"go/types"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

const record = ".ci/api.txt"

func main() {
	log.SetFlags(0)
	update := flag.Bool("update", false, "write "+record)
	flag.Parse()
	text, err := describeModule()
	if err != nil {
		log.Fatal(err)
	}
	if !*update {
		fmt.Print(text)
	} else if err := os.WriteFile(record, []byte(text), 0o644); err != nil {
		log.Fatal(err)
	}
}

func describeModule() (string, error) {
	pkgs, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "./...")
	if err != nil {
		return "", err
	}
	if packages.PrintErrors(pkgs) > 0 {
		return "", errors.New("the module does not compile")
	}
	var lines []string
	for _, pkg := range pkgs {
		folders := strings.Split(pkg.PkgPath, "/")
		if pkg.Name != "main" && !slices.Contains(folders, "internal") && !slices.Contains(folders, "examples") {
			lines = append(lines, describe(pkg.Types)...)
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n") + "\n", nil
}

func describe(pkg *types.Package) []string {
	var lines []string
	add := func(name, kind string, t types.Type, suffix string) {
		text := types.TypeString(t, (*types.Package).Name)
		if _, ok := t.(*types.Struct); ok {
			text = "struct" // its exported fields get their own lines
		}
		lines = append(lines, fmt.Sprintf("%s.%s: %s%s%s", pkg.Name(), name, kind, text, suffix))
	}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		t := types.Unalias(object.Type())
		switch object := object.(type) {
		case *types.Const:
			add(name, "const ", t, " = "+object.Val().ExactString())
		case *types.Var:
			add(name, "var ", t, "")
		case *types.Func:
			add(name, "", t, "")
		case *types.TypeName:
			// An alias promises the fields and methods of its target too.
			if object.IsAlias() {
				add(name, "alias of ", t, "")
			}
			add(name, "type ", t.Underlying(), "")
			for _, field := range fields(t) {
				add(name+"."+field.Name(), "field ", field.Type(), "")
			}
			for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
				if m := method.Obj(); m.Exported() {
					kind := "method "
					if types.NewMethodSet(t).Lookup(m.Pkg(), m.Name()) == nil {
						kind = "pointer method "
					}
					add(name+"."+m.Name(), kind, m.Type(), "")
				}
			}
		}
	}
	return lines
}

// fields returns a struct's exported fields, with those that a hidden embedded struct gives it.
func fields(t types.Type) []*types.Var {
	s, ok := t.Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	var exported []*types.Var
	for field := range s.Fields() {
		if field.Exported() {
			exported = append(exported, field)
		} else if field.Embedded() {
			exported = append(exported, fields(field.Type())...)
		}
	}
	return exported
}
