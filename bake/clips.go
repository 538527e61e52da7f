package bake

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

// Scale returns what a bake with these options multiplies the model's size by. A prop
// from the same pack stays in proportion if that is its [Options.Scale].
func (m *Model) Scale(options *Options) (float64, error) {
	p := m.newPlan(options)
	err := p.run(context.Background(), p.checkOptions, p.assemble)
	return p.placement.At(1, 1), err
}

// stillName is the clip of a model that has none.
const stillName = "rest"

// chooseClips makes the timeline, and checks the graph against it.
func (p *plan) chooseClips(ctx context.Context) error {
	if len(p.scene.Clips) == 0 {
		if len(p.Clips) > 0 && p.Clips[0].Source != stillName {
			return fmt.Errorf("clip %q: the model has no clips; add some with --animations", p.Clips[0].Source)
		}
		p.scene.Clips = []scene.Clip{motion.Still(p.scene, stillName)}
	}
	requests, err := p.requests()
	if err != nil {
		return err
	}
	var clips []frames.Clip
	taken, total := map[string]bool{}, int64(0)
	for _, request := range requests {
		c, err := p.makeClip(ctx, request)
		if err != nil {
			return fmt.Errorf("clip %q: %w", cmp.Or(request.Name, request.Source), err)
		}
		if taken[c.Name] {
			return fmt.Errorf("two clips are named %q; give one another name", c.Name)
		}
		taken[c.Name] = true
		clips, p.data.Clips = append(clips, c), append(p.data.Clips, c.Clip)
		if total += int64(c.Frames()); total >= baked.MaxFrames {
			return fmt.Errorf("has over %d frames; choose fewer clips or a lower --rate", baked.MaxFrames)
		}
	}
	p.timeline = frames.NewTimeline(clips)
	return p.checkGraph()
}

// requests returns the clips to bake, each with its source's true name.
func (p *plan) requests() ([]Clip, error) {
	valid := clipNames(p.scene)
	var requests []Clip
	for _, c := range p.Clips {
		source, err := p.findClip(c.Source)
		if err != nil {
			return nil, fmt.Errorf("clip %q: %w", c.Source, err)
		}
		c.Source = source.Name
		requests = append(requests, c)
	}
	if len(p.Clips) == 0 || p.AllClips {
		requests = withAll(requests, valid)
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

func (p *plan) findClip(name string) (scene.Clip, error) {
	clips := p.scene.Clips
	if i := indexOf(clipNames(p.scene), name); i >= 0 {
		return clips[i], nil
	}
	if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(clips) {
		return clips[i], nil
	}
	_, err := find("clip", name, clipNames(p.scene))
	return scene.Clip{}, err
}

// placedClip returns one of the model's clips, in the baked model's space.
func (p *plan) placedClip(name string) (scene.Clip, error) {
	c, err := p.findClip(name)
	if err != nil || p.placement == mgl64.Ident4() {
		return c, err
	}
	return motion.Placed(c, p.placement), nil
}

func (p *plan) makeClip(ctx context.Context, request Clip) (frames.Clip, error) {
	err := cmp.Or(checkRate(request.Rate), loops.check(request.Loop), rootMotions.check(request.RootMotion))
	if err != nil {
		return frames.Clip{}, err
	}
	request.RootMotion = cmp.Or(request.RootMotion, RootMotionKeep)
	source, err := p.placedClip(request.Source)
	if err != nil {
		return frames.Clip{}, err
	}
	e := edit{plan: p, request: request, source: source, clip: frames.Clip{Motion: source.Motion, Clip: graph.Clip{
		Name: cmp.Or(request.Name, source.Name), Duration: source.Duration, Rate: cmp.Or(request.Rate, p.Rate), Loop: request.Loop != LoopNever,
	}}}
	for _, step := range []func(context.Context) error{e.advise, e.cutRange, e.overlay, e.addEvents, e.trim, e.removeTravel, e.closeSeam} {
		if err := step(ctx); err != nil {
			return frames.Clip{}, err
		}
	}
	p.travels, p.trimmed = append(p.travels, e.travel), append(p.trimmed, e.trimmed)
	return e.clip, nil
}

func (p *plan) checkGraph() error {
	if p.Graph == nil {
		return nil
	}
	g, err := graph.New(p.Graph, p.data.Clips)
	if err != nil {
		return err
	}
	for _, problem := range g.Warnings() {
		p.warnings = append(p.warnings, Warning{Kind: WarningGraph, Message: "graph: " + problem.Message, Graph: &problem})
	}
	// The asset must not change with the caller's definition, so it gets a copy.
	text, err := json.Marshal(p.Graph)
	if err != nil {
		return fmt.Errorf("graph: %w", err)
	}
	return json.Unmarshal(text, &p.data.Graph)
}
