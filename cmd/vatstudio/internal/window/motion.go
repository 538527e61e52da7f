package window

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
)

var kindNames = []string{
	graphedit.Clip: "A clip", graphedit.Direct: "Direct blend tree", graphedit.Line: "1D blend tree", graphedit.Plane: "2D blend tree",
}

// motion returns what the selected state plays, or the tree within that which has been entered.
func (e editor) motion() (m graph.Motion, ok bool) {
	if i, isState := e.state(); isState {
		state := (*e.layer.States)[i]
		ok = graphedit.Visit(&state, e.at.motion, func(found *graph.Motion) { m = *found })
	}
	return m, ok
}

// tree is motion, and reports false for a clip.
func (e editor) tree() (graph.Motion, bool) {
	m, ok := e.motion()
	return m, ok && graphedit.KindOf(&m) != graphedit.Clip
}

// motionEditor changes one motion, which stays the same whatever is selected later.
type motionEditor func(change func(*graph.Definition, *graph.Motion))

func (e editor) motionEditor() motionEditor {
	state, ok := e.state()
	path := slices.Clone(e.at.motion)
	return func(change func(*graph.Definition, *graph.Motion)) {
		if ok {
			e.editState(state, func(g *graph.Definition, s *graph.StateDefinition) {
				graphedit.Visit(s, path, func(m *graph.Motion) { change(g, m) })
			})
		}
	}
}

func (e editor) setKind(kind graphedit.Kind) {
	e.motionEditor()(func(g *graph.Definition, m *graph.Motion) {
		if len(e.graph.Clips) > 0 && graphedit.KindOf(m) == graphedit.Clip {
			m.Clip = cmp.Or(m.Clip, e.graph.Clips[0].Name)
		}
		graphedit.SetKind(g, m, kind)
	})
}

func motionTrail(path []int) (trail string) {
	for _, i := range path {
		trail += fmt.Sprint(" › motion ", i+1)
	}
	return trail
}

func (e editor) motionForm(f form) {
	m, _ := e.motion()
	v, kind, edit := e.at, graphedit.KindOf(&m), e.motionEditor()
	if len(v.motion) > 0 {
		id, r := f.row("Within", "This tree is a motion of another.")
		if e.Button(r, ui.Button{ID: id, Text: "‹ Leave" + motionTrail(v.motion)[len(" ›"):]}) {
			v.motion = v.motion[:len(v.motion)-1]
			return
		}
	}
	f.choice("Plays", "A blend tree mixes clips by one parameter, by two, or by a weight for each.", kindNames[kind], kindNames, func(i int) {
		e.setKind(graphedit.Kind(i))
	})
	if kind == graphedit.Clip {
		choose := func(clip string) { edit(func(_ *graph.Definition, m *graph.Motion) { m.Clip = clip }) }
		commands := e.clipCommands(choose)
		if e.index > 0 {
			commands = slices.Insert(commands, 0, ui.Command{Text: noClip, Do: func() { choose("") }})
		}
		id, r := f.row("Clip", "The clip to play. A layer's state may play nothing, and then what is underneath shows.")
		e.Pick(id, r, cmp.Or(m.Clip, noClip), commands...)
	}
	floats := e.floats()
	for axis, name := range m.Blend[:min(len(m.Blend), 2)] {
		label := [][]string{{"Parameter"}, {"Across", "Up"}}[kind-graphedit.Line][axis]
		f.choice(label, "The float parameter that steers the blend.", name, floats, func(i int) {
			edit(func(_ *graph.Definition, m *graph.Motion) { m.Blend[axis] = floats[i] })
		})
	}
	if kind != graphedit.Clip {
		e.motions(f, &m)
	}
}

func (e editor) motions(f form, tree *graph.Motion) {
	if height := map[graphedit.Kind]int{graphedit.Line: 96, graphedit.Plane: 180}[graphedit.KindOf(tree)]; height > 0 && !e.at.inTree {
		r := ui.Pad(ui.Top(f.column, height+ui.Gap), 0, 4)
		e.Round(r, 4, ui.Sunken)
		e.Clipped(r, func() { e.blendSpace("state/blend", r) })
	}
	edit := e.motionEditor()
	add := func(clip string) {
		edit(func(g *graph.Definition, m *graph.Motion) { graphedit.AddMotion(g, m, graph.Motion{Clip: clip}) })
	}
	id, r := f.row("Add", "Add a motion to the tree. A clip can also be dragged onto the picture.")
	e.Pick(id, r, "Choose a clip", e.clipCommands(add)...)
	for i := range tree.Motions {
		e.motionRow(f, tree, i)
	}
}

func (e editor) motionRow(f form, tree *graph.Motion, i int) {
	m, id, r, edit := &tree.Motions[i], fmt.Sprint("state/motions/", i), f.line(), e.motionEditor()
	if len(tree.Motions) > 1 && e.iconButton(id+"/delete", &r, ui.Cross, "Delete this motion") {
		edit(func(_ *graph.Definition, t *graph.Motion) { t.Motions = slices.Delete(t.Motions, i, i+1) })
	}
	for axis := min(len(tree.Blend), 2) - 1; axis >= 0; axis-- {
		at := coordinates(m, len(tree.Blend))
		e.numberField(id+"/"+"xy"[axis:axis+1], ui.Right(&r, 50), "", at[axis], -largestNumber, largestNumber, func(x float64) {
			at[axis] = x
			edit(func(_ *graph.Definition, t *graph.Motion) { t.Motions[i].At = at })
		})
		ui.Right(&r, 4)
	}
	if len(tree.Blend) == 0 {
		const rest = "the rest"
		weights := append([]string{""}, e.floats()...)
		e.Choice(id+"/weight", ui.Right(&r, r.Dx()*2/5), cmp.Or(m.Weight, rest), fixed(append([]string{rest}, weights[1:]...)), func(n int) {
			edit(func(_ *graph.Definition, t *graph.Motion) { t.Motions[i].Weight = weights[n] })
		})
		ui.Right(&r, 4)
	}
	enter := func() { e.at.motion = append(slices.Clone(e.at.motion), i) }
	if graphedit.KindOf(m) != graphedit.Clip {
		if e.Button(r, ui.Button{ID: id, Text: describeMotion(m) + " ›", Tip: "Edit this tree"}) {
			enter()
		}
		return
	}
	commands := e.clipCommands(func(clip string) { edit(func(_ *graph.Definition, t *graph.Motion) { t.Motions[i].Clip = clip }) })
	e.Pick(id, r, m.Clip, append(commands, ui.Command{Text: "Make it a blend tree", Do: func() {
		edit(func(g *graph.Definition, t *graph.Motion) { graphedit.SetKind(g, &t.Motions[i], graphedit.Line) })
		enter()
	}})...)
}

// coordinates returns a copy of a motion's position with as many numbers as its tree has axes.
func coordinates(m *graph.Motion, axes int) []float64 {
	at := make([]float64, axes)
	copy(at, m.At)
	return at
}
