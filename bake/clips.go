package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

// stillName is the clip of a model that has none.
const stillName = "rest"

// clipSet is the clips to bake.
type clipSet struct {
	timeline *frames.Timeline
	edits    []*edit           // how each was made
	graph    *graph.Definition // may be nil
}

// chooseClips makes the clips that the options ask for, and checks the graph against them.
func chooseClips(ctx context.Context, m *Model, f *figure, o *Options, log *notes) (*clipSet, error) {
	sources := m.scene.Clips
	if len(sources) == 0 {
		if len(o.Clips) > 0 && o.Clips[0].Source != stillName {
			return nil, fmt.Errorf("clip %q: the model has no clips; add some with --animations", o.Clips[0].Source)
		}
		sources = []scene.Clip{motion.Still(f.scene, stillName)}
	}
	requests, err := listRequests(sources, o)
	if err != nil {
		return nil, err
	}
	set := &clipSet{}
	taken, total := map[string]bool{}, int64(0)
	for _, request := range requests {
		e, err := makeClip(ctx, request, sources, f, o, log)
		if err != nil {
			return nil, fmt.Errorf("clip %q: %w", cmp.Or(request.Name, request.Source), err)
		}
		if taken[e.clip.Name] {
			return nil, fmt.Errorf("two clips are named %q; give one another name", e.clip.Name)
		}
		taken[e.clip.Name], set.edits = true, append(set.edits, e)
		if total += int64(e.clip.Frames()); total >= baked.MaxFrames {
			return nil, fmt.Errorf("has over %d frames; choose fewer clips or a lower --rate", baked.MaxFrames)
		}
	}
	set.timeline = frames.NewTimeline(mapped(set.edits, func(e *edit) frames.Clip { return e.clip }))
	set.graph, err = checkGraph(o.Graph, set.clips(), log)
	return set, err
}

func (s *clipSet) clips() []graph.Clip {
	return mapped(s.timeline.Clips, func(c frames.Clip) graph.Clip { return c.Clip })
}

// sampleTravel fills in the clips' root motion.
func (s *clipSet) sampleTravel(clips []graph.Clip) {
	for i, e := range s.edits {
		for frame := 0; e.travel != nil && frame < e.clip.Frames(); frame++ {
			clips[i].RootMotion = append(clips[i].RootMotion, surface.Single(e.travel(e.clip.Time(frame))))
		}
	}
}

// listRequests returns the clips to bake, each with its source's true name.
func listRequests(sources []scene.Clip, o *Options) ([]Clip, error) {
	var requests []Clip
	for _, c := range o.Clips {
		source, err := findClip(sources, c.Source)
		if err != nil {
			return nil, fmt.Errorf("clip %q: %w", c.Source, err)
		}
		c.Source = source.Name
		requests = append(requests, c)
	}
	if len(o.Clips) == 0 || o.AllClips {
		requests = withAll(requests, clipNames(sources))
	}
	requests = slices.DeleteFunc(requests, func(c Clip) bool { return c.Skip })
	if len(requests) == 0 {
		return nil, errors.New("every clip's export is switched off; switch one on")
	}
	if len(requests) > baked.MaxClips {
		return nil, fmt.Errorf("has %d clips, but the limit is %d; choose some with --clip", len(requests), baked.MaxClips)
	}
	return requests, nil
}

// withAll adds a request for each source clip that has none, not counting actions and overlays.
func withAll(requests []Clip, sources []string) (all []Clip) {
	derived := func(c Clip) bool { return c.Frames != nil || c.Overlay != nil }
	for _, source := range sources {
		before := len(all)
		for _, c := range requests {
			if c.Source == source && !derived(c) {
				all = append(all, c)
			}
		}
		if len(all) == before {
			all = append(all, Clip{Source: source})
		}
	}
	return append(all, slices.DeleteFunc(requests, func(c Clip) bool { return !derived(c) })...)
}

func findClip(clips []scene.Clip, name string) (scene.Clip, error) {
	if i := indexOf(clipNames(clips), name); i >= 0 {
		return clips[i], nil
	}
	if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(clips) {
		return clips[i], nil
	}
	_, err := find("clip", name, clipNames(clips))
	return scene.Clip{}, err
}

// placedClip returns one of the model's clips, in the baked model's space.
func (e *edit) placedClip(name string) (scene.Clip, error) {
	c, err := findClip(e.sources, name)
	if err != nil || e.matrix == mgl64.Ident4() {
		return c, err
	}
	return motion.Placed(c, e.matrix), nil
}

func makeClip(ctx context.Context, request Clip, sources []scene.Clip, f *figure, o *Options, log *notes) (*edit, error) {
	err := cmp.Or(checkRate(request.Rate), loops.check(request.Loop), rootMotions.check(request.RootMotion))
	if err != nil {
		return nil, err
	}
	request.RootMotion = cmp.Or(request.RootMotion, RootMotionKeep)
	e := &edit{figure: f, options: o, log: log, sources: sources, request: request}
	if e.source, err = e.placedClip(request.Source); err != nil {
		return nil, err
	}
	e.clip = frames.Clip{Motion: e.source.Motion, Clip: graph.Clip{
		Name: cmp.Or(request.Name, e.source.Name), Duration: e.source.Duration, Rate: cmp.Or(request.Rate, o.Rate, DefaultRate), Loop: request.Loop != LoopNever,
	}}
	for _, step := range []func(context.Context) error{e.advise, e.cutRange, e.overlay, e.addEvents, e.trim, e.removeTravel, e.closeSeam} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// checkGraph returns a copy of the definition, since the asset must not change with the caller's.
func checkGraph(definition *graph.Definition, clips []graph.Clip, log *notes) (*graph.Definition, error) {
	if definition == nil {
		return nil, nil //nolint:nilnil // no graph is no error
	}
	g, err := graph.New(definition, clips, new(graph.Skeleton))
	if err != nil {
		return nil, err
	}
	for _, problem := range g.Warnings() {
		log.warnings = append(log.warnings, Warning{Kind: WarningGraph, Message: "graph: " + problem.Message, Graph: &problem})
	}
	return definition.Clone(), nil
}
