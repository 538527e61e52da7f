package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/spf13/cobra"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/names"
)

func poseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "pose FILE.vat",
		Short:   "Decode one pose on the CPU, and print it as OBJ or JSON",
		Example: "  vatbake pose knight.vat --clip Walk --time 0.5 > walk.obj",
		Args:    oneFile,
	}
	s := newSettings(cmd.Flags())
	name := cmd.Flags().String("clip", "", "a clip's `NAME` or index (default the first)")
	seconds := cmd.Flags().Float64("time", 0, "`SECONDS` from the clip's start, clamped to the clip")
	lod := cmd.Flags().Int("lod", 0, "level of detail `N`")
	asJSON := cmd.Flags().Bool("json", false, "print positions and sockets as JSON")
	s.defineKeys("max_bytes")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if math.IsNaN(*seconds) {
			return errors.New("--time is not a number; give seconds, such as 0.5")
		}
		a, err := loadAsset(args[0], s.given.MaxBytes)
		if err != nil {
			return err
		}
		if err := printPose(cmd.OutOrStdout(), a, *name, *seconds, *lod, *asJSON); err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		return nil
	}
	return cmd
}

func printPose(w io.Writer, a *asset.Asset, name string, seconds float64, lod int, asJSON bool) error {
	info := a.Info()
	clip, err := findClip(info.Clips, name)
	if err != nil {
		return err
	}
	pose := graph.ClipPose(clip, min(max(seconds, 0), info.Clips[clip].Duration))
	mesh, err := a.NewMesh(lod)
	if err != nil {
		return err
	}
	if err := mesh.Deform(&pose); err != nil {
		return err
	}
	if !asJSON {
		printOBJ(w, mesh, info.Parts)
		return nil
	}
	set, sockets := a.Sockets(), make(map[string]mgl32.Mat4)
	for _, name := range set.Names() {
		// The only error is that the clip was baked without the socket.
		if m, err := set.Model(name, &pose); err == nil {
			// This is for comparing with other software, whose matrices have the file's unit scale.
			unit := baked.MountsOf(a).Find(name).Unit()
			sockets[name] = m.Mul4(mgl32.Scale3D(unit, unit, unit))
		}
	}
	return json.NewEncoder(w).Encode(struct {
		Positions []mgl32.Vec3          `json:"positions"`
		Sockets   map[string]mgl32.Mat4 `json:"sockets"`
	}{mesh.Positions, sockets})
}

// findClip takes a name, or failing that an index.
func findClip(clips []graph.Clip, name string) (int, error) {
	valid := convert(clips, func(c graph.Clip) string { return c.Name })
	if i, ok := names.Find(name, valid); ok || name == "" {
		return max(i, 0), nil
	}
	i, err := strconv.Atoi(name)
	if err != nil {
		return 0, fmt.Errorf("clip %q: no such clip%s", name, names.Hint(name, valid))
	}
	if i < 0 || i >= len(clips) {
		return 0, fmt.Errorf("clip %d: the clips are 0 to %d", i, len(clips)-1)
	}
	return i, nil
}

func printOBJ(w io.Writer, mesh *asset.Mesh, parts []asset.PartInfo) {
	for _, p := range mesh.Positions {
		fmt.Fprintf(w, "v %g %g %g\n", p[0], p[1], p[2])
	}
	// OBJ's V runs upward.
	for _, uv := range mesh.UVs {
		fmt.Fprintf(w, "vt %g %g\n", uv[0], 1-uv[1])
	}
	for _, n := range mesh.Normals {
		fmt.Fprintf(w, "vn %.4g %.4g %.4g\n", n[0], n[1], n[2])
	}
	corner := " %d/%[1]d/%[1]d"
	if mesh.Normals == nil {
		corner = " %d/%[1]d"
	}
	for i, triangles := range mesh.Parts {
		fmt.Fprintln(w, "o", objName(parts[i].Name))
		for _, t := range triangles {
			fmt.Fprint(w, "f")
			for _, v := range t {
				fmt.Fprintf(w, corner, v+1)
			}
			fmt.Fprintln(w)
		}
	}
}

// objName replaces what would end a name, begin a comment or join two lines.
func objName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || !unicode.IsGraphic(r) || r == '#' || r == '\\' {
			return '_'
		}
		return r
	}, name)
}
