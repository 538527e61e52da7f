package recipe

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
)

var errNoneAmongLODs = errors.New(`LOD "none" cannot be given with other LODs`)

// Job is a model of a recipe, with its files imported.
type Job struct {
	// Model has the clips of the animation files too.
	Model   *bake.Model
	Options bake.Options

	settings Model
}

// OpenOptions say how to import a model's files.
type OpenOptions struct {
	// Import stands in for [bake.Open], so that an editor can keep what it has imported.
	Import func(path string, options *bake.OpenOptions) (*bake.Model, error)
}

// Open imports the model, and its animation and LOD files.
func (m *Model) Open(options *OpenOptions) (*Job, error) {
	if len(m.LODs) > 1 && slices.Contains(m.LODs, LOD{}) {
		return nil, errNoneAmongLODs
	}
	const maxFiles = 5000
	if n := len(m.Animations) + len(m.LODs); n > maxFiles {
		return nil, fmt.Errorf("%s: %d animation files and LODs, but the limit is %d; bake them in packs", m.Path, n, maxFiles)
	}
	open := bake.Open
	if options != nil && options.Import != nil {
		open = options.Import
	}
	limits := &bake.OpenOptions{Limits: bake.Limits{
		Bytes: m.MaxBytes, Nodes: m.MaxNodes, Triangles: m.MaxTriangles,
		Depth: m.MaxDepth, Seconds: m.MaxSeconds, TexturePixels: m.MaxTexturePixels,
	}}
	var files []*bake.Model
	for _, path := range m.inputs() {
		f, err := open(path, limits)
		if err != nil {
			return nil, err
		}
		files = append(files, f)
	}

	j := &Job{Model: files[0], Options: m.options(files[1+len(m.Animations):]), settings: *m}
	if len(m.Animations) > 0 {
		var err error
		if j.Model, err = j.Model.WithAnimations(files[1:][:len(m.Animations)]...); err != nil {
			return nil, err
		}
	}
	return j, nil
}

// inputs returns the paths of the model, its animations and its LODs, in that order.
func (m *Model) inputs() []string {
	paths := []string{m.resolve(m.Path)}
	for _, path := range m.Animations {
		paths = append(paths, m.resolve(path))
	}
	for _, lod := range m.LODs {
		if lod.Path != "" {
			paths = append(paths, m.resolve(lod.Path))
		}
	}
	return paths
}

const degree = math.Pi / 180

func (m *Model) options(lodFiles []*bake.Model) bake.Options {
	o := bake.Options{
		Rate: m.Rate, Mode: m.Mode, Precision: m.Precision, Normals: m.Normals,
		Profile: m.Profile, MaxSize: m.MaxSize, MaxPages: m.MaxPages,
		AllClips: m.AllClips, Trim: m.Trim, Graph: m.Graph, HideParts: m.HideParts, DropParts: m.DropParts,
		Scale: m.Scale, Height: m.Height, Yaw: m.YawDegrees * degree,
		Materials: bake.MaterialOptions{Off: m.NoMaterials, MaxTextureSize: m.MaxTextureSize, Shading: m.Shading, Team: m.TeamMaterials},
	}
	for i := range m.Clips {
		o.Clips = append(o.Clips, m.Clips[i].option(nil))
	}
	for _, a := range m.Actions {
		o.Clips = append(o.Clips, a.option(&bake.Range{First: a.Start, Last: a.End}))
	}
	vector := func(v [3]float64, unit float64) mgl32.Vec3 {
		return mgl32.Vec3{float32(v[0] * unit), float32(v[1] * unit), float32(v[2] * unit)}
	}
	for _, s := range m.Sockets {
		o.Sockets = append(o.Sockets, bake.Socket{Node: s.Node, Name: s.Name, Offset: vector(s.Offset, 1), Rotation: vector(s.RotationDegrees, degree)})
	}
	for _, lod := range m.LODs {
		switch {
		case lod.Path != "":
			o.LODs, lodFiles = append(o.LODs, bake.LOD{Model: lodFiles[0]}), lodFiles[1:]
		case lod.Ratio != 0:
			o.LODs = append(o.LODs, bake.LOD{Ratio: lod.Ratio})
		default:
			o.NoLODs = true
		}
	}
	return o
}

func (c *Clip) option(frames *bake.Range) bake.Clip {
	o := bake.Clip{
		Source: c.Source, Name: c.Name, Frames: frames, Skip: c.Skip, Loop: c.Loop, Rate: c.Rate,
		RootMotion: c.RootMotion, RootNode: c.RootNode, Overlay: (*bake.Overlay)(c.Overlay),
	}
	for _, e := range c.Events {
		o.Events = append(o.Events, graph.Event(e))
	}
	return o
}

// Estimate is [bake.Model.Estimate], with the graph's problems at their lines in an [*Error].
func (j *Job) Estimate(ctx context.Context) (*bake.Report, error) {
	report, err := j.Model.Estimate(ctx, &j.Options)
	return report, j.explain(report, err)
}

// Bake is [bake.Model.Bake], with the graph's problems at their lines in an
// [*Error]. It writes nothing; see [Job.Save].
func (j *Job) Bake(ctx context.Context) (*asset.Asset, *bake.Report, error) {
	a, report, err := j.Model.Bake(ctx, &j.Options)
	return a, report, j.explain(report, err)
}

// explain gives the graph's problems and warnings their lines.
func (j *Job) explain(report *bake.Report, err error) error {
	source := j.settings.graphSource()
	if source == nil || j.Options.Graph != j.settings.Graph {
		return err
	}
	path := j.settings.file.path
	if check, ok := errors.AsType[*graph.CheckError](err); ok {
		var problems []Problem
		for _, p := range check.Problems {
			problems = append(problems, locate(source, p))
		}
		return newError(path, problems...)
	}
	if report == nil {
		return err
	}
	var clips []graph.Clip
	for _, c := range report.Clips {
		clips = append(clips, graph.Clip{Name: c.Name, Duration: c.Duration, Rate: c.Rate, Loop: c.Loop})
	}
	if g, err := graph.New(j.Options.Graph, clips); err == nil {
		for _, p := range g.Warnings() {
			if i := slices.IndexFunc(report.Warnings, func(w string) bool { return strings.HasSuffix(w, p.Message) }); i >= 0 {
				report.Warnings[i] = locate(source, p).at(path)
			}
		}
	}
	return err
}
