package graphedit

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/recipe"
)

// Kind is what a state or a motion plays.
type Kind int

// The kinds. A tree's counts its axes from Direct.
const (
	Clip Kind = iota
	Direct
	Line
	Plane
)

// KindOf returns what a motion plays.
func KindOf(m *graph.Motion) Kind {
	if len(m.Motions)+len(m.Blend) == 0 {
		return Clip
	}
	return min(Direct+Kind(len(m.Blend)), Plane)
}

// Visit calls visit with the motion at a path of indices in a state's tree, or with
// the state's own for no path, and keeps what it changes. It reports whether there is one.
func Visit(s *graph.StateDefinition, path []int, visit func(*graph.Motion)) bool {
	root := graph.Motion{Clip: s.Clip, Blend: s.Blend, Motions: s.Motions}
	m := &root
	for _, i := range path {
		if i >= len(m.Motions) {
			return false
		}
		m = &m.Motions[i]
	}
	visit(m)
	s.Clip, s.Blend, s.Motions = root.Clip, root.Blend, root.Motions
	return true
}

func eachState(m *recipe.Model, visit func(*graph.StateDefinition)) {
	for _, l := range Layers(m) {
		for i := range *l.States {
			visit(&(*l.States)[i])
		}
	}
}

func eachMotion(m *recipe.Model, visit func(*graph.Motion)) {
	var walk func(*graph.Motion)
	walk = func(motion *graph.Motion) {
		visit(motion)
		for i := range motion.Motions {
			walk(&motion.Motions[i])
		}
	}
	eachState(m, func(s *graph.StateDefinition) { Visit(s, nil, walk) })
}

// RenameClip has all that refers to a clip do so by its new name.
func RenameClip(m *recipe.Model, old, name string) {
	if replace(&m.DefaultClip, old, name); m.Graph != nil {
		eachMotion(m, func(motion *graph.Motion) { replace(&motion.Clip, old, name) })
		for i := range m.Graph.Layers {
			replace(&m.Graph.Layers[i].ReferenceClip, old, name)
		}
	}
}

// SetKind turns a motion into a clip or a tree, and keeps as much of it as can stay.
// It adds the float parameters that a tree lacks.
func SetKind(g *graph.Definition, m *graph.Motion, kind Kind) {
	switch KindOf(m) {
	case kind:
		return
	case Clip:
		m.Clip, m.Motions = "", []graph.Motion{{Clip: m.Clip}}
	}
	if kind == Clip {
		m.Clip, m.Blend, m.Motions = firstClip(m), nil, nil
		return
	}
	axes := int(kind - Direct)
	for m.Blend = m.Blend[:min(len(m.Blend), axes)]; len(m.Blend) < axes; {
		m.Blend = append(m.Blend, spareFloat(g, m.Blend))
	}
	children := m.Motions
	m.Motions = nil
	for _, child := range children {
		AddMotion(g, m, child)
	}
}

func firstClip(m *graph.Motion) string {
	if len(m.Motions) == 0 {
		return m.Clip
	}
	return firstClip(&m.Motions[0])
}

// spareFloat returns a float parameter that is not in use, which it adds if need be.
func spareFloat(g *graph.Definition, used []string) string {
	for _, name := range ParameterNames(g, graph.Float) {
		if !slices.Contains(used, name) {
			return name
		}
	}
	return AddParameter(g, "blend", graph.Float)
}

// AddMotion adds a child to a tree. It keeps its place if that is free, and otherwise gets one.
func AddMotion(g *graph.Definition, tree *graph.Motion, child graph.Motion) {
	axes := len(tree.Blend)
	if axes == 0 {
		used := lists.Map(tree.Motions, func(m graph.Motion) string { return m.Weight })
		if child.At = nil; len(tree.Motions) > 0 {
			child.Weight = cmp.Or(child.Weight, spareFloat(g, used))
		}
	} else {
		child.At, child.Weight = append(slices.Clone(child.At), make([]float64, axes)...)[:axes], ""
		for n := 0; Occupied(tree, child.At); n++ {
			copy(child.At, freePlace(tree, n))
		}
	}
	tree.Motions = append(tree.Motions, child)
}

// NaturalPlaces returns where each motion of a 1D tree lies by its clip's natural speed, so that
// feet do not slide. It returns nil if a speed is unknown, or if two would share a place.
func NaturalPlaces(tree *graph.Motion, clips []bake.ClipReport) (places []float64) {
	for _, m := range tree.Motions {
		clip := lists.Find(clips, func(c bake.ClipReport) bool { return c.Name == m.Clip })
		if clip == nil || slices.Contains(places, mgl64.Round(clip.Speed, 2)) {
			return nil
		}
		places = append(places, mgl64.Round(clip.Speed, 2))
	}
	return places
}

// Occupied reports whether a motion of a tree is at a place.
func Occupied(tree *graph.Motion, at []float64) bool {
	return slices.ContainsFunc(tree.Motions, func(m graph.Motion) bool { return slices.Equal(m.At, at) })
}

// freePlace returns the nth place to try: along a line, or round ever larger crosses on a plane.
func freePlace(tree *graph.Motion, n int) []float64 {
	if len(tree.Blend) == 1 {
		return []float64{float64(n + 1)}
	}
	reach := float64(n/4 + 1)
	return [4][]float64{{0, reach}, {reach, 0}, {0, -reach}, {-reach, 0}}[n%4]
}

// Weights returns how much each motion of a 1D or 2D tree shows, given a value for
// each of its axes. They are all 0 if the tree has a problem.
func Weights(tree *graph.Motion, values []float64) []float64 {
	// A graph of this one tree, with a clip for each motion, lets the real player answer.
	state, clips := graph.StateDefinition{Name: "tree", Blend: tree.Blend}, make([]graph.Clip, len(tree.Motions))
	for i, m := range tree.Motions {
		clips[i] = graph.Clip{Name: strconv.Itoa(i), Duration: 1, Rate: 1}
		state.Motions = append(state.Motions, graph.Motion{Clip: clips[i].Name, At: m.At, Weight: m.Weight})
	}
	def := graph.Definition{Default: state.Name, States: []graph.StateDefinition{state}}
	for i, name := range slices.Compact(slices.Clone(tree.Blend)) {
		def.Parameters = append(def.Parameters, graph.Parameter{Name: name, Type: graph.Float, Default: values[i]})
	}

	weights := make([]float64, len(tree.Motions))
	if g, err := graph.New(&def, clips, new(graph.Skeleton)); err == nil {
		var pose graph.Pose
		player := graph.NewPlayer(g)
		player.Pose(&pose)
		for i := range pose.Len() {
			clip, _, weight := pose.At(i)
			weights[clip] += float64(weight)
		}
	}
	return weights
}
