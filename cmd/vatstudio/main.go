//go:build !js

// Vatstudio is the baker with a window. It edits a recipe, previews its models
// through the real renderer, and bakes them as vatbake would.
//
// Usage:
//
//	vatstudio [flags] [MODEL|RECIPE.toml|FILE.vat]...
//
// Its log is repeated on standard error.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/window"
	_ "github.com/ebitenvat/vat/ebitenvat/precompiled" // so that Windows need not compile the shaders
)

const usage = `Edit a recipe, preview its models and bake them, in a window.

Usage:
  vatstudio [flags] [MODEL|RECIPE.toml|FILE.vat]...

A glTF or FBX model joins the recipe, and a .vat is previewed. Files can also be
dropped on the window. vatbake repeats a bake from the saved recipe.

Flags:
`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "vatstudio:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	flags := pflag.NewFlagSet("vatstudio", pflag.ContinueOnError)
	controls := flags.String("controls", "", "keep a JSON list of the window's controls in `FILE`, for scripts that click on them")
	flags.Usage = func() {}
	switch err := flags.Parse(args); {
	case errors.Is(err, pflag.ErrHelp):
		fmt.Print(usage, flags.FlagUsages())
		return nil
	case err != nil:
		return fmt.Errorf("%w\nsee vatstudio --help", err)
	}
	observe := func(*ui.UI) error { return nil }
	if *controls != "" {
		if _, err := os.Lstat(*controls); err == nil {
			return fmt.Errorf("--controls %s: the file exists; name a new one", *controls)
		}
		observe = (&controlsFile{path: *controls}).update
	}

	home, err := os.UserConfigDir()
	if err != nil {
		home = os.TempDir()
	}
	s := session.New(os.Stderr, filepath.Join(home, "vatstudio"))
	defer s.Close()
	if s.Open(flags.Args()...); flags.NArg() == 0 {
		s.OfferDraft("")
	}
	if err := window.Run(s, systemClipboard{s}, observe); err != nil {
		return fmt.Errorf("%w\nwithout a display, use vatbake", err)
	}
	return nil
}
