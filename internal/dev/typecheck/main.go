// Typecheck type-checks the module for each GOOS/GOARCH given, without that
// platform's C compiler. Dependencies that need cgo load only in part, so their
// errors are not reported.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"golang.org/x/tools/go/packages"
)

func main() {
	log.SetFlags(0)
	for _, target := range os.Args[1:] {
		if err := check(target); err != nil {
			log.Fatalf("%s:\n%v", target, err)
		}
	}
}

func check(target string) error {
	goos, goarch, _ := strings.Cut(target, "/")
	var flags []string
	if goos == "ios" {
		// This selects the same files. GOOS=ios would refuse to load a main package without cgo.
		goos, flags = "darwin", []string{"-tags=ios"}
	}
	pkgs, err := packages.Load(&packages.Config{
		BuildFlags: flags,
		Mode:       packages.LoadAllSyntax,
		Env:        append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0"),
	}, "./...")
	if err != nil {
		return err
	}
	if len(pkgs) == 0 {
		return errors.New("no packages were found")
	}
	var errs []error
	for _, pkg := range pkgs {
		for _, e := range pkg.Errors {
			errs = append(errs, e)
		}
	}
	if len(errs) == 0 {
		fmt.Printf("%d packages type-check for %s\n", len(pkgs), target)
	}
	return errors.Join(errs...)
}
