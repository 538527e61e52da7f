package recipe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/setting"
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
	// ImportImage stands in for [bake.OpenImage] in the same way.
	ImportImage func(path string, options *bake.OpenOptions) (*bake.Image, error)
	// Others are the recipe's models as they are now, among which [Model.ScaleAs] is
	// looked for. If it is nil, they are the models as the recipe was read.
	Others []Model
}

// taggedOptions are what the bake tags of a [Model] set.
type taggedOptions struct {
	bake.Options
	bake.OpenOptions
}

// Open imports the model, and the other files that it names.
func (m *Model) Open(options *OpenOptions) (*Job, error) {
	if len(m.LODs) > 1 && slices.Contains(m.LODs, LOD{}) {
		return nil, errNoneAmongLODs
	}
	const maxFiles = 5000
	if n := len(m.Animations) + len(m.Parts) + len(m.LODs); n > maxFiles {
		return nil, fmt.Errorf("%s: %d animation files, parts and LODs, but the limit is %d; bake them in packs", m.Path, n, maxFiles)
	}
	options = cmp.Or(options, &OpenOptions{})
	open := bake.Open
	if options.Import != nil {
		open = options.Import
	}
	openImage := bake.OpenImage
	if options.ImportImage != nil {
		openImage = options.ImportImage
	}
	var tagged taggedOptions
	if setting.Apply(&tagged, m); m.Root != "" {
		tagged.Root = m.resolve(m.Root)
	}
	load := func(path string) (*bake.Model, error) { return open(m.resolve(path), &tagged.OpenOptions) }

	j := &Job{Options: tagged.Options, settings: *m}
	m.convert(&j.Options)
	var err error
	if j.Model, err = m.openModel(load); err != nil {
		return nil, err
	}
	if m.ScaleAs != "" {
		if j.Options.Scale, err = m.borrowedScale(options); err != nil {
			return nil, err
		}
	}
	if err := m.openLODs(&j.Options, load); err != nil {
		return nil, err
	}
	loadImage := func(path string) (*bake.Image, error) { return openImage(path, &tagged.OpenOptions) }
	if err := m.openImages(&j.Options.Materials, loadImage); err != nil {
		return nil, err
	}
	return j, nil
}

func (m *Model) openLODs(o *bake.Options, load loader) error {
	for _, lod := range m.LODs {
		switch {
		case lod.Path != "":
			file, err := load(lod.Path)
			if err != nil {
				return err
			}
			o.LODs = append(o.LODs, bake.LOD{Model: file})
		case lod.Ratio != 0:
			o.LODs = append(o.LODs, bake.LOD{Ratio: lod.Ratio})
		default:
			o.NoLODs = true
		}
	}
	return nil
}

const degree = math.Pi / 180

func vector(v [3]float64, unit float64) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0] * unit), float32(v[1] * unit), float32(v[2] * unit)}
}

// convert sets the options that a recipe holds in another form, and that so have no bake tag.
func (m *Model) convert(o *bake.Options) {
	if m.YawDegrees != nil {
		o.Yaw, o.KeepFacing = *m.YawDegrees*degree, true
	}
	o.Capsules = lists.Map(m.Capsules, Capsule.option)
	o.Springs = lists.Map(m.Springs, Spring.option)
	o.Clips = append(lists.Map(m.Clips, Clip.option), lists.Map(m.Actions, Action.option)...)
	o.Sockets = lists.Map(m.Sockets, Socket.option)
}

func (s Socket) option() bake.Socket {
	return bake.Socket{Node: s.Node, Name: s.Name, Offset: vector(s.Offset, 1), Rotation: vector(s.RotationDegrees, degree), Aligned: s.Aligned}
}

func (a Action) option() bake.Clip {
	o := a.Clip.option()
	o.Frames = &bake.Range{First: a.Start, Last: a.End}
	return o
}

func (c Clip) option() bake.Clip {
	o := bake.Clip{
		Source: c.Source, Name: c.Name, Skip: c.Skip, Loop: c.Loop, Rate: c.Rate, KeepStart: c.KeepStart,
		RootMotion: c.RootMotion, RootNode: c.RootNode, Overlay: (*bake.Overlay)(c.Overlay),
	}
	for _, e := range c.Events {
		if e.Frame != nil {
			o.FrameEvents = append(o.FrameEvents, bake.FrameEvent{Name: e.Name, Frame: *e.Frame, Frames: e.Frames})
		} else {
			o.Events = append(o.Events, graph.Event{Name: e.Name, Time: e.Time, Duration: e.Duration})
		}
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
		return newError(path, lists.Map(check.Problems, func(p graph.Problem) Problem { return locate(source, p) })...)
	}
	if report == nil {
		return err
	}
	for i, w := range report.Warnings {
		if w.Graph != nil {
			report.Warnings[i].Message = locate(source, *w.Graph).at(path)
		}
	}
	return err
}
