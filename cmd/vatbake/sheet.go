package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/sync/errgroup"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/internal/atomicfile"
	"github.com/ebitenvat/vat/internal/filekind"
	"github.com/ebitenvat/vat/internal/paths"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/internal/sheet"
)

// sheetFlags are the flags of vatbake sheet. Those in settings say how a model is baked first.
type sheetFlags struct {
	sheet.Options
	output       string
	clips, props []string
	profile      bake.Profile
	settings     *settings
}

// sheetBakeKeys are the keys of a recipe that change how a model looks in a sheet.
var sheetBakeKeys = []string{"animations", "parts", "joint_map", "textures", "shading", "as_is"}

func sheetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sheet FILE.vat|MODEL|RECIPE.toml",
		Short: "Render sprite sheets, with Aseprite's JSON",
		Long:  "Render a model's clips to sprite sheets, with Aseprite's JSON beside them. It needs no display.",
		Example: "  vatbake sheet knight.vat -o knight.png --directions 8 --pixels 64\n" +
			"  vatbake sheet knight.glb -o walk.gif --clip Walk --prop sword.glb=hand.r",
		Args: oneFile,
	}
	flags := cmd.Flags()
	// The settings have a set of their own, or they would take --clip for theirs.
	f := &sheetFlags{settings: newSettings(pflag.NewFlagSet("bake", pflag.ContinueOnError))}
	flags.SortFlags = false
	flags.StringVarP(&f.output, "output", "o", "", "The `FILE` to write: a .png, or a .gif for an animated preview. (default NAME_sheet.png)")
	flags.StringArrayVar(&f.clips, "clip", nil, "Only this clip, by `NAME` or index. (repeatable)")
	flags.IntVar(&f.Directions, "directions", 8, "Show the model from `N` directions.")
	flags.IntVar(&f.Pixels, "pixels", 64, "The model's height is `N` pixels.")
	flags.Float64Var(&f.PixelsPerMeter, "pixels-per-meter", 0, "A meter is `N` pixels, which keeps several models in proportion.")
	flags.Float64Var(&f.Rate, "rate", 10, "`N` frames a second.")
	flags.Float64Var(&f.Pitch, "pitch-degrees", 30, "The camera looks down by `N` degrees: 0 is from the side, and 90 from above.")
	flags.Float64Var(&f.Facing, "facing-degrees", 0, "The first direction is turned `N` degrees from the viewer toward the right.")
	flags.BoolVar(&f.PixelArt, "pixel-art", false, "Draw hard edges, with no antialiasing.")
	flags.StringVar(&f.Skin, "skin", "", "Wear the skin of this `NAME`.")
	flags.StringArrayVar(&f.Hide, "hide-part", nil, "Hide the part of this `NAME`. (repeatable)")
	flags.StringArrayVar(&f.Show, "show-part", nil, "Show the hidden part of this `NAME`. (repeatable)")
	flags.StringArrayVar(&f.props, "prop", nil, "Put a .vat, a model or a recipe on a socket or a joint, as `FILE=SOCKET`. (repeatable)")
	flags.StringArrayVar(&f.Sockets, "socket", nil, "List this `JOINT` in the JSON, beside the baked sockets. (repeatable)")
	flags.BoolVar(&f.NormalMap, "normal-map", false, "Also write a normal map of each page.")
	flags.TextVar(&f.profile, "profile", f.profile, "Take the page size of the profile of this `NAME`, in place of the model's own.")
	flags.IntVar(&f.PageSize, "max-size", 0, "A page's longest side is `N` pixels, whatever the profile.")
	flags.IntVar(&f.MaxPages, "max-pages", 8, "Write at most `N` pages.")
	flags.Lookup("profile").DefValue = ""
	f.settings.defineKeys(sheetBakeKeys...)
	f.settings.defineLimits()
	flags.AddFlagSet(f.settings.flags)
	cmd.MarkFlagsMutuallyExclusive("pixels", "pixels-per-meter")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		f.output = cmp.Or(f.output, paths.Stem(args[0])+"_sheet.png")
		if err := f.check(flags); err != nil {
			return err
		}
		s, err := f.plan(cmd, args[0])
		if err != nil {
			return err
		}
		return writeSheet(cmd, s, s.Files(f.output))
	}
	return cmd
}

func (f *sheetFlags) check(flags *pflag.FlagSet) error {
	extension := strings.ToLower(filepath.Ext(f.output))
	if f.Preview = extension == ".gif"; !f.Preview && extension != ".png" {
		return fmt.Errorf("%s: a sheet is a .png, and a preview a .gif; name one with -o", f.output)
	}
	if f.Preview && f.NormalMap {
		return errors.New("a preview has no normal map; leave out --normal-map, or name a .png with -o")
	}
	for _, limit := range []struct {
		flag               string
		value, least, most float64
	}{
		{"directions", float64(f.Directions), 1, 360}, {"pixels", float64(f.Pixels), 1, math.MaxInt32}, {"rate", f.Rate, 0.01, 1000},
		{"pixels-per-meter", f.PixelsPerMeter, 0.001, math.MaxInt32}, {"pitch-degrees", f.Pitch, -90, 90}, {"facing-degrees", f.Facing, -360, 360},
		{"max-size", float64(f.PageSize), 1, sheet.MaxPageSize}, {"max-pages", float64(f.MaxPages), 1, 1000},
	} {
		if flags.Changed(limit.flag) && !(limit.value >= limit.least && limit.value <= limit.most) {
			return fmt.Errorf("--%s is %.10g; give a number from %.10g to %.10g", limit.flag, limit.value, limit.least, limit.most)
		}
	}
	if f.Preview {
		f.Rate = min(f.Rate, sheet.MaxPreviewRate)
	}
	if flags.Changed("profile") {
		f.PageSize = cmp.Or(f.PageSize, f.profile.PageSize())
	}
	return checkSheetOutput(f.output)
}

func (f *sheetFlags) plan(cmd *cobra.Command, path string) (*sheet.Sheet, error) {
	sockets, limits := slices.Clone(f.Sockets), *f.settings
	limits.defined = slices.DeleteFunc(slices.Clone(limits.defined), func(key setting.Field) bool { return !isLimit(key) })
	for _, text := range f.props {
		at := strings.LastIndex(text, "=")
		if at <= 0 || at == len(text)-1 {
			return nil, fmt.Errorf("--prop %q: expected FILE=SOCKET, such as sword.glb=hand.r", text)
		}
		prop, err := f.bakedAsset(cmd, text[:at], &limits, nil)
		if err != nil {
			return nil, err
		}
		f.Props, sockets = append(f.Props, sheet.Prop{Asset: prop, Socket: text[at+1:]}), append(sockets, text[at+1:])
	}
	a, err := f.bakedAsset(cmd, path, f.settings, sockets)
	if err != nil {
		return nil, err
	}
	clips := a.Info().Clips
	for _, name := range f.clips {
		clip, err := findClip(clips, name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		f.Clips = append(f.Clips, clip)
	}
	s, err := sheet.Plan(a, f.Options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// bakedAsset loads a .vat, or bakes a model or a recipe in memory, with sockets on some nodes.
func (f *sheetFlags) bakedAsset(cmd *cobra.Command, path string, s *settings, nodes []string) (*asset.Asset, error) {
	if filekind.Of(path) == filekind.VAT {
		if i := slices.IndexFunc(s.defined, func(key setting.Field) bool { return !isLimit(key) && s.flags.Changed(key.Flag) }); i >= 0 {
			return nil, fmt.Errorf("%s: this is already baked, so --%s cannot change it; name the model or the recipe", path, s.defined[i].Flag)
		}
		return loadAsset(path, s.given.MaxBytes)
	}
	jobs, err := openJobs(path, s)
	if err != nil {
		return nil, err
	}
	if len(jobs) > 1 {
		warn(cmd, []string{fmt.Sprintf("%s has %d models, of which the first is drawn; for another, bake the recipe and name its .vat", path, len(jobs))})
	}
	o := &jobs[0].Options
	o.LODs, o.NoLODs = nil, true
	for _, node := range nodes {
		if !slices.ContainsFunc(o.Sockets, func(s bake.Socket) bool { return cmp.Or(s.Name, s.Node) == node }) {
			o.Sockets = append(o.Sockets, bake.Socket{Node: node})
		}
	}
	a, report, err := jobs[0].Bake(cmd.Context())
	if report != nil {
		anySize := f.PixelsPerMeter == 0 && f.props == nil
		warnings := slices.DeleteFunc(report.Warnings, func(w bake.Warning) bool { return w.Kind == bake.WarningSize && anySize })
		warn(cmd, convert(warnings, func(w bake.Warning) string { return path + ": " + w.Message }))
	}
	return a, err
}

// checkSheetOutput refuses to replace a file that vatbake sheet did not write, such as the model's texture.
func checkSheetOutput(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && (info.Size() == 0 || sheet.IsOutput(filekind.Start(path))) {
		return nil
	}
	return cmp.Or(err, fmt.Errorf("%s already exists, and vatbake sheet did not write it; remove it, or name another file with -o", path))
}

// writeSheet writes no file until all are encoded.
func writeSheet(cmd *cobra.Command, s *sheet.Sheet, files []sheet.File) error {
	for i, file := range files {
		if err := checkSheetOutput(file.Path); err != nil {
			return err
		}
		// The first page's image and JSON were asked for. The name of a later page may be that of another sheet.
		if i < 2 || filepath.Ext(file.Path) != ".json" {
			continue
		}
		if first := sheet.FirstPage(file.Path); first != "" && paths.Stem(first) != paths.Stem(files[0].Path) {
			return fmt.Errorf("%s belongs to another sheet, and a page of this one would replace it; name another file with -o", file.Path)
		}
	}
	if err := os.MkdirAll(filepath.Dir(files[0].Path), 0o777); err != nil {
		return err
	}
	// From here an interrupt must not kill the process, which may be writing.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	update, finish := newProgress(cmd.ErrOrStderr())
	defer finish()
	if err := s.Render(ctx, func(done float64) { update("rendering", 0.8*done) }); err != nil {
		return err
	}
	update("compressing", 0.8)
	var group errgroup.Group
	contents := make([][]byte, len(files))
	for i, file := range files {
		group.Go(func() (err error) {
			contents[i], err = file.Encode()
			return err
		})
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return err
	}
	for i, file := range files {
		if err := atomicfile.WriteBytes(file.Path, contents[i]); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), "wrote", printable(file.Path))
	}
	return nil
}
