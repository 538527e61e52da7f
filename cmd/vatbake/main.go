// Vatbake bakes a rigged glTF or FBX model into a .vat, and inspects both. It
// needs no display.
//
// Usage:
//
//	vatbake bake MODEL|RECIPE.toml [-o OUT.vat] [flags]
//	vatbake inspect MODEL|FILE.vat [--json] [--mermaid]
//	vatbake pose FILE.vat --clip NAME|INDEX --time SECONDS [--lod N] [--json]
//	vatbake init MODEL [-o RECIPE.toml]
//	vatbake sheet FILE.vat|MODEL|RECIPE.toml [-o OUT.png|OUT.gif] [flags]
//
// It exits with 0 on success, and with 1 after giving the reason on standard error.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/internal/names"
)

func main() {
	os.Exit(run(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "vatbake",
		Short:         "Bake a rigged glTF or FBX model into a .vat for ebitenvat",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		root.Version = build.Main.Version
	}
	root.AddCommand(bakeCommand(), inspectCommand(), poseCommand(), initCommand(), sheetCommand())
	root.SetFlagErrorFunc(explainFlag)
	// The buffer also keeps the first error of any write for Flush.
	out := bufio.NewWriter(stdout)
	root.SetOut(out)
	root.SetErr(stderr)
	root.SetArgs(append([]string{}, args...))

	err := root.ExecuteContext(ctx)
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	if err = errors.Join(err, out.Flush()); err != nil {
		fmt.Fprintln(stderr, limitFlags.Replace(err.Error()))
		return 1
	}
	return 0
}

// limitFlags turns the library's remedies into the command line's.
var limitFlags = strings.NewReplacer(
	"LoadOptions.MaxBytes", "--max-bytes", "Limits.Bytes", "--max-bytes", "Limits.Nodes", "--max-nodes",
	"Limits.Triangles", "--max-triangles", "Limits.Depth", "--max-depth", "Limits.Seconds", "--max-seconds",
	"Limits.TexturePixels", "--max-texture-pixels",
)

func explainFlag(cmd *cobra.Command, err error) error {
	hint := ""
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var valid []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { valid = append(valid, "--"+f.Name) })
		name := unknown.GetSpecifiedShortnames()
		if name == "" {
			name = unknown.GetSpecifiedName()
		}
		hint = names.Hint("--"+name, valid)
	}
	return fmt.Errorf("%w%s\nsee %s --help", err, hint, cmd.CommandPath())
}

// oneFile is the rule for every command's arguments.
func oneFile(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0 || args[0] == "":
		return fmt.Errorf("name a file: %s", cmd.UseLine())
	case len(args) > 1:
		return fmt.Errorf("%s takes one file, but got %q\nrepeat a flag for each of its values, and write a flag's name with two dashes",
			cmd.CommandPath(), args)
	}
	return nil
}

func messages(warnings []bake.Warning) []string { return convert(warnings, bake.Warning.String) }

func warn(cmd *cobra.Command, warnings []string) {
	for _, w := range warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", printable(limitFlags.Replace(strings.TrimSpace(w))))
	}
}
