package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/parallel"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/names"
)

// stillName is the clip of a model that has none.
const stillName = "rest"

// source is one of a model's clips.
type source struct {
	scene.Clip
	origin
}

// origin says where a clip is from.
type origin struct {
	file  string
	given string // its name there
	// alias is its name unless it is named after its file. Recipes may know it by that.
	alias string
}

// sources returns the model's own clips, and then those of other files.
func (m *Model) sources() []source {
	sources := lists.Map(m.scene.Clips, func(c scene.Clip) source { return source{c, origin{m.name, c.Name, c.Name}} })
	for i, o := range m.origins {
		sources[len(m.ownClips)+i].origin = o
	}
	return sources
}

// clipSet is the clips to bake.
type clipSet struct {
	timeline *frames.Timeline // at the rates that chooseRates starts from
	edits    []*edit          // how each was made
}

// chooseClips makes the clips that the options ask for.
func chooseClips(ctx context.Context, m *Model, f *figure, o *Options, log *notes) (*clipSet, error) {
	sources := m.sources()
	if len(sources) == 0 {
		if len(o.Clips) > 0 && o.Clips[0].Source != stillName {
			return nil, fmt.Errorf("clip %q: the model has no clips; add some with --animations", o.Clips[0].Source)
		}
		sources = []source{{motion.Still(f.scene, stillName), origin{m.name, stillName, stillName}}}
	}
	requests, err := listRequests(sources, o)
	if err != nil {
		return nil, err
	}
	edits, subject := make([]*edit, len(requests)), sharedWords(sources)
	err = parallel.For(ctx, len(edits), func(i int) (err error) {
		if edits[i], err = makeClip(ctx, requests[i], sources, subject, f, o); err != nil {
			return fmt.Errorf("clip %q: %w", cmp.Or(requests[i].Name, requests[i].Source), err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	taken, total := map[string]bool{}, int64(0)
	for _, e := range edits {
		if taken[e.clip.Name] {
			return nil, fmt.Errorf("two clips are named %q; give one another name", e.clip.Name)
		}
		if taken[e.clip.Name], total = true, total+int64(e.clip.Frames()); total >= baked.MaxFrames {
			return nil, fmt.Errorf("has over %d frames; choose fewer clips or a lower --rate", baked.MaxFrames)
		}
		log.warnings, log.corrections = append(log.warnings, e.warnings...), append(log.corrections, e.corrections...)
	}
	first, err := chooseDefault(edits, o, log)
	if err != nil {
		return nil, err
	}
	edits[first].clip.Default = true
	return &clipSet{frames.NewTimeline(lists.Map(edits, func(e *edit) frames.Clip { return e.clip })), edits}, nil
}

// chooseDefault returns the clip that plays first when there is no graph.
func chooseDefault(edits []*edit, o *Options, log *notes) (int, error) {
	clips := lists.Map(edits, func(e *edit) ClipReport { return e.describe(&e.clip.Clip) })
	if o.DefaultClip != "" {
		i, err := findClipName(o.DefaultClip, lists.Map(clips, func(c ClipReport) string { return c.Name }))
		if err != nil {
			return 0, fmt.Errorf("default clip %q: %w", o.DefaultClip, err)
		}
		return i, nil
	}
	if len(o.Clips) > 0 && !o.AllClips {
		return 0, nil
	}
	// Exporters leave empty takes, such as the "Take 001" of a Mixamo file.
	moving := max(slices.IndexFunc(clips, func(c ClipReport) bool { return !c.Still }), 0)
	if o.AsIs {
		return moving, nil
	}
	looping := slices.IndexFunc(clips, func(c ClipReport) bool { return c.Loop && !c.Still })
	choices := []int{plainest(clips, RoleIdle), plainest(clips, RoleWalk), looping, moving}
	first := choices[slices.IndexFunc(choices, func(i int) bool { return i >= 0 })]
	if first != 0 && (o.Graph == nil || len(o.Graph.States) == 0) {
		log.corrections = append(log.corrections, edits[first].correction(CorrectionDefaultClip, "it plays by default, rather than %q", clips[0].Name))
	}
	return first, nil
}

// listRequests returns the clips to bake, each with its source's true name.
func listRequests(sources []source, o *Options) ([]Clip, error) {
	var requests []Clip
	for _, c := range o.Clips {
		source, err := findClip(sources, c.Source)
		if err != nil {
			return nil, fmt.Errorf("clip %q: %w", c.Source, err)
		}
		if c.Source == source.alias && source.alias != source.Name {
			c.Name = cmp.Or(c.Name, source.alias)
		}
		c.Source = source.Name
		requests = append(requests, c)
	}
	if len(o.Clips) == 0 || o.AllClips {
		requests = withAll(requests, sources, o.Graph)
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
func withAll(requests []Clip, sources []source, g *graph.Definition) (all []Clip) {
	derived := func(c Clip) bool { return c.Frames != nil || c.Overlay != nil }
	for _, source := range sources {
		switch own := lists.Filter(requests, func(c Clip) bool { return c.Source == source.Name && !derived(c) }); {
		case len(own) > 0:
			all = append(all, own...)
		case source.alias != source.Name && g != nil && plays(g, source.alias):
			all = append(all, Clip{Source: source.Name, Name: source.alias})
		default:
			all = append(all, Clip{Source: source.Name})
		}
	}
	return append(all, lists.Filter(requests, derived)...)
}

// plays reports whether one of a graph's states plays a clip.
func plays(g *graph.Definition, clip string) bool {
	var inMotion func(m graph.Motion) bool
	inMotion = func(m graph.Motion) bool { return m.Clip == clip || slices.ContainsFunc(m.Motions, inMotion) }
	inState := func(s graph.StateDefinition) bool { return s.Clip == clip || slices.ContainsFunc(s.Motions, inMotion) }
	return slices.ContainsFunc(g.States, inState) ||
		slices.ContainsFunc(g.Layers, func(l graph.LayerDefinition) bool { return slices.ContainsFunc(l.States, inState) })
}

// findClip finds a clip by its name, its alias or its index.
func findClip(sources []source, name string) (source, error) {
	valid := lists.Map(sources, func(c source) string { return c.Name })
	i := indexOf(valid, name)
	if i < 0 {
		i = slices.IndexFunc(sources, func(c source) bool { return c.alias == name })
	}
	if number, err := strconv.Atoi(name); i < 0 && err == nil && number < len(sources) {
		i = number
	}
	if i >= 0 {
		return sources[i], nil
	}
	i, err := findClipName(name, valid)
	return sources[i], err
}

// findClipName is find, but "Walk" also finds "Armature|Walk" if that is the only match.
func findClipName(name string, valid []string) (int, error) {
	if i, ok := names.Find(name, valid); ok {
		return i, nil
	}
	return find("clip", name, valid)
}

// listClips returns the clips as the asset lists them.
func listClips(d *baked.Data, f *figure, set *clipSet, t *frames.Timeline, j *joints) []graph.Clip {
	clips := t.Descriptions()
	for i := 0; i < len(clips) && d.Skeleton != nil; i++ {
		clips[i].UnkeyedMorphs = j.unkeyedMorphs(f.scene, &set.edits[i].source.Clip, j.survey.Morphed[i])
	}
	return clips
}

// checkGraph returns a copy of the definition, since the asset must not change with the caller's.
func checkGraph(definition *graph.Definition, d *baked.Data, log *notes) (*graph.Definition, error) {
	if definition == nil {
		return nil, nil //nolint:nilnil // no graph is no error
	}
	g, err := graph.New(definition, d.Clips, d.GraphSkeleton())
	if err != nil {
		return nil, err
	}
	for _, problem := range g.Warnings() {
		log.warnings = append(log.warnings, Warning{Kind: WarningGraph, Message: "graph: " + problem.Message, Graph: &problem})
	}
	return definition.Clone(), nil
}
