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

// editMotion changes the one that motion returns.
func (e editor) editMotion(change func(*graph.Definition, *graph.Motion)) {
	if state, ok := e.state(); ok {
		e.edit(func(l graphedit.Layer) {
			graphedit.Visit(&(*l.States)[state], e.at.motion, func(m *graph.Motion) { change(l.Model.Graph, m) })
		})
	}
}

func (e editor) setKind(kind graphedit.Kind) {
	e.editMotion(func(g *graph.Definition, m *graph.Motion) {
		if graphedit.KindOf(m) == graphedit.Clip {
			m.Clip = cmp.Or(m.Clip, cmp.Or(e.graph.ClipNames()...))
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

func (e editor) motionForm(f form, state *graph.StateDefinition) {
	m, _ := e.motion()
	v, kind := e.at, graphedit.KindOf(&m)
	if n := len(v.motion); n > 0 {
		leave := ui.Button{Text: "‹ Leave" + motionTrail(v.motion)[len(" ›"):], Do: func() { v.motion = v.motion[:n-1] }}
		f.row("Within", "This tree is a motion of another.").button(leave)
	}
	f.row("Plays", "A blend tree mixes clips by one parameter, by two, or by a weight for each.").
		pick(kindNames[kind], ui.Options(kindNames, func(name string) { e.setKind(graphedit.Kind(slices.Index(kindNames, name))) })...)
	if kind == graphedit.Clip {
		c := f.row("Clip", "The clip to play. A layer's state may play nothing, and then what is underneath shows.")
		commands := e.clipCommands(store(c, &state.Clip))
		if e.index > 0 {
			commands = append(option(noClip, "", store(c, &state.Clip)), commands...)
		}
		c.pick(cmp.Or(m.Clip, noClip), commands...)
		return
	}
	for axis := range min(len(m.Blend), 2) {
		label := [][]string{{"Parameter"}, {"Across", "Up"}}[kind-graphedit.Line][axis]
		choose(f.row(label, "The float parameter that steers the blend."), &m.Blend[axis], e.floats()...)
	}
	e.motions(f, &m)
}

func (e editor) motions(f form, tree *graph.Motion) {
	if height := map[graphedit.Kind]int{graphedit.Line: 96, graphedit.Plane: 180}[graphedit.KindOf(tree)]; height > 0 && !e.at.inTree {
		r := ui.Pad(ui.Top(f.column, height+ui.Gap), 0, 4)
		e.Round(r, 4, ui.Sunken)
		e.Clipped(r, func() { e.blendSpace("state/blend", r) })
	}
	f.row("Add", "Add a motion to the tree. A clip can also be dragged onto the picture.").pick("Choose a clip", e.clipCommands(func(clip string) {
		e.editMotion(func(g *graph.Definition, m *graph.Motion) { graphedit.AddMotion(g, m, graph.Motion{Clip: clip}) })
	})...)
	for i := range tree.Motions {
		e.motionRow(f.within("motions", i).line(), tree, i)
	}
	if graphedit.KindOf(tree) == graphedit.Line {
		places := graphedit.NaturalPlaces(tree, e.model.Estimate.Clips)
		f.buttons(ui.Button{
			Text: "Place by natural speed", Tip: "Moves each motion to the meters a second that its clip covers, so that feet do not slide.", Disabled: places == nil,
			Do: func() {
				for i, place := range places {
					tree.Motions[i].At = []float64{place}
				}
				f.save()
			},
		})
	}
}

func (e editor) motionRow(c cell, tree *graph.Motion, i int) {
	m := &tree.Motions[i]
	if len(tree.Motions) > 1 {
		c.cross("motion", func() {
			e.editMotion(func(_ *graph.Definition, t *graph.Motion) { t.Motions = slices.Delete(t.Motions, i, i+1) })
		})
	}
	at := coordinates(m, len(tree.Blend))
	for axis := min(len(tree.Blend), 2) - 1; axis >= 0; axis-- {
		number(c.cut(ui.Right, "xy"[axis:axis+1], 50).on(func() { m.At = at }), "", &at[axis], -largestNumber, largestNumber)
	}
	if len(tree.Blend) == 0 {
		c.cut(ui.Right, "weight", c.r.Dx()*2/5).optional("the rest", &m.Weight, e.floats())
	}
	enter := func() { e.at.motion = append(slices.Clone(e.at.motion), i) }
	if graphedit.KindOf(m) != graphedit.Clip {
		c.button(ui.Button{Text: describeMotion(m) + " ›", Tip: "Edit this tree", Do: enter})
		return
	}
	c.pick(m.Clip, append(e.clipCommands(store(c, &m.Clip)), ui.Command{Text: "Make it a blend tree", Do: func() {
		e.editMotion(func(g *graph.Definition, t *graph.Motion) { graphedit.SetKind(g, &t.Motions[i], graphedit.Line) })
		enter()
	}})...)
}

// coordinates returns a copy of a motion's position with as many numbers as its tree has axes.
func coordinates(m *graph.Motion, axes int) []float64 {
	at := make([]float64, axes)
	copy(at, m.At)
	return at
}
