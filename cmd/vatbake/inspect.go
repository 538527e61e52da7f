package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/spf13/cobra"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/filekind"
	"github.com/ebitenvat/vat/recipe"
)

func inspectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inspect MODEL|FILE.vat|RECIPE.toml",
		Short: "Describe a model, a .vat, or what a recipe would bake",
		Args:  oneFile,
	}
	s := newSettings(cmd.Flags())
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	mermaid := cmd.Flags().Bool("mermaid", false, "print the graph as a Mermaid diagram")
	cmd.MarkFlagsMutuallyExclusive("json", "mermaid")
	s.defineLimits()

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path, out := args[0], cmd.OutOrStdout()
		kind := filekind.Of(path)
		if kind == filekind.VAT {
			a, err := loadAsset(path, s.given.MaxBytes)
			switch {
			case err != nil:
				return err
			case *mermaid:
				return printGraph(out, path, a.Graph())
			}
			return printReports(out, []report{assetReport(path, a)}, *asJSON)
		}
		jobs, err := openJobs(path, s)
		switch {
		case err != nil:
			return err
		case *mermaid:
			return printRecipeGraphs(cmd, path, jobs)
		case kind == filekind.Recipe:
			reports, err := estimateJobs(cmd, jobs)
			return errors.Join(err, printReports(out, reports, *asJSON))
		}
		// Only a bake knows the natural speeds. A model that it refuses is still described.
		estimate, _ := jobs[0].Model.Estimate(cmd.Context(), &bake.Options{NoLODs: true, Materials: bake.MaterialOptions{Off: true}})
		r := newModelReport(path, jobs[0].Model.Info(), cmp.Or(estimate, &bake.Report{}).Clips)
		if warn(cmd, r.Warnings); *asJSON {
			return printJSON(out, r)
		}
		return r.print(out)
	}
	return cmd
}

func errNoGraph(path string) error {
	return fmt.Errorf("%s: there is no graph; write one in a recipe, which vatbake init starts", path)
}

func printGraph(w io.Writer, path string, g *graph.Graph) error {
	if len(g.States())+len(g.Layers()) == 0 {
		return errNoGraph(path)
	}
	_, err := io.WriteString(w, g.Mermaid())
	return err
}

func printRecipeGraphs(cmd *cobra.Command, path string, jobs []*recipe.Job) error {
	result := errNoGraph(path)
	for _, job := range jobs {
		if job.Options.Graph == nil {
			continue
		}
		estimate, err := job.Estimate(cmd.Context())
		if estimate == nil {
			return err
		}
		g, err := graph.New(job.Options.Graph, convert(estimate.Clips, func(c bake.ClipReport) graph.Clip {
			return graph.Clip{Name: c.Name, Duration: c.Duration, Rate: c.Rate, Loop: c.Loop}
		}), new(graph.Skeleton))
		if err != nil {
			return err
		}
		result = printGraph(cmd.OutOrStdout(), path, g)
	}
	return result
}

// modelReport describes a model that is not baked. Its lists are never null.
type modelReport struct {
	File      string       `json:"file"`
	Vertices  int          `json:"vertices"`
	Triangles int          `json:"triangles"`
	Min       mgl32.Vec3   `json:"min"`
	Max       mgl32.Vec3   `json:"max"`
	Clips     []sourceClip `json:"clips"`
	Parts     []sourcePart `json:"parts"`
	Materials []string     `json:"materials"`
	Joints    []string     `json:"joints"`
	Nodes     []string     `json:"nodes"`
	Warnings  []string     `json:"warnings"`
}

type sourceClip struct {
	Name     string  `json:"name"`
	Frames   int     `json:"frames"` // at the default rate
	Duration float64 `json:"duration"`
	Speed    float64 `json:"speed"`
}

type sourcePart struct {
	Name         string `json:"name"`
	Vertices     int    `json:"vertices"`
	Triangles    int    `json:"triangles"`
	Influences   int    `json:"influences"`
	MorphTargets int    `json:"morphTargets"`
}

func newModelReport(path string, info bake.Info, baked []bake.ClipReport) *modelReport {
	speeds := map[string]float64{}
	for _, c := range baked {
		speeds[c.Source] = c.Speed
	}
	r := &modelReport{
		File: path, Min: info.Min, Max: info.Max,
		Clips:     convert(info.Clips, func(c bake.ClipInfo) sourceClip { return sourceClip{c.Name, c.Frames(0), c.Duration, speeds[c.Name]} }),
		Parts:     convert(info.Parts, func(p bake.PartInfo) sourcePart { return sourcePart(p) }),
		Materials: notNil(info.Materials), Joints: notNil(info.Joints), Nodes: notNil(info.Nodes), Warnings: messages(info.Warnings),
	}
	for _, p := range info.Parts {
		r.Vertices += p.Vertices
		r.Triangles += p.Triangles
	}
	return r
}

func (r *modelReport) print(w io.Writer) error {
	fmt.Fprintln(w, printable(r.File))
	t, extent := newTable(w), r.Max.Sub(r.Min)
	fmt.Fprintf(t, "  mesh\t%d vertices, %d triangles\n", r.Vertices, r.Triangles)
	fmt.Fprintf(t, "  size\t%.3g wide, %.3g tall and %.3g deep, in meters\n", extent[0], extent[1], extent[2])
	printNames(t, "materials", r.Materials)
	printNames(t, "joints", r.Joints)
	isJoint := make(map[string]bool)
	for _, name := range r.Joints {
		isJoint[name] = true
	}
	printNames(t, "other nodes", slices.DeleteFunc(slices.Clone(r.Nodes), func(name string) bool { return isJoint[name] }))

	fmt.Fprint(t, "\n  part\ttriangles\tinfluences\tmorph targets\n")
	for _, p := range r.Parts {
		fmt.Fprintf(t, "  %s\t%d\t%d\t%d\n", printable(p.Name), p.Triangles, p.Influences, p.MorphTargets)
	}
	if len(r.Clips) == 0 {
		fmt.Fprint(t, "\n  no clips, so it bakes as a still\n")
		return t.Flush()
	}
	fmt.Fprint(t, "\n  \tclip\tframes at 30\tseconds\tm/s\n")
	for i, c := range r.Clips {
		fmt.Fprintf(t, "  %d\t%s\t%d\t%.3f\t%.2f\n", i, printable(c.Name), c.Frames, c.Duration, c.Speed)
	}
	return t.Flush()
}
