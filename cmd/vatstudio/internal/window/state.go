package window

import (
	"fmt"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/recipe"
)

func (e editor) editState(i int, change func(*graph.Definition, *graph.StateDefinition)) {
	e.try(func(r *recipe.Model, l graphedit.Layer) error {
		change(r.Graph, &(*l.States)[i])
		return nil
	})
}

func (e editor) stateForm(f form, i int) {
	s, n := &(*e.layer.States)[i], &e.diagram.Nodes[diagram.FirstState+i]
	edit := func(change func(*graph.StateDefinition)) {
		e.editState(i, func(_ *graph.Definition, s *graph.StateDefinition) { change(s) })
	}
	f.text("Name", "What the game calls the state. Transitions follow a new name.", s.Name, "", func(name string) error {
		e.try(func(_ *recipe.Model, l graphedit.Layer) error { return l.RenameState(i, name) })
		return nil
	})
	e.motionForm(f)

	f.title("Playback")
	speed := ""
	if s.Speed != nil {
		speed = formatNumber(*s.Speed)
	}
	f.text("Speed", "A factor on time. A negative one plays backwards from the end.", speed, "1", func(text string) error {
		x, err := session.ParseNumber("speed", text, -1e6, 1e6)
		if err == nil {
			edit(func(s *graph.StateDefinition) {
				if s.Speed = &x; text == "" {
					s.Speed = nil
				}
			})
		}
		return err
	})
	f.optional("Multiplier", "A float parameter that scales the speed. Give it a default, or the state stands still.", "none", s.SpeedParameter, e.floats(),
		func(name string) { edit(func(s *graph.StateDefinition) { s.SpeedParameter = name }) })
	loops, loop := []string{"as the clip", "repeat", "hold the end"}, 0
	if s.Loop != nil {
		loop = map[bool]int{true: 1, false: 2}[*s.Loop]
	}
	f.choice("Loop", "What happens at the end of the clip.", loops[loop], loops, func(n int) {
		edit(func(s *graph.StateDefinition) { s.Loop = []*bool{nil, new(true), new(false)}[n] })
	})
	e.exits(f, s.Name)
	f.messages(ui.Amber, n.Warnings...)
}

// nodesForm is for any selection of nodes but one state.
func (e editor) nodesForm(f form) {
	if n := len(e.at.nodes); n > 1 {
		f.hint(fmt.Sprint(n, " nodes are selected. Drag one to move them all."))
		return
	}
	n := &e.diagram.Nodes[e.at.nodes[0]]
	switch n.Kind {
	case diagram.Entry:
		e.defaultChoice(f)
		f.hint("Entry points at the state that the layer starts in.")
	case diagram.Any:
		f.hint("A transition from Any State applies in every state, and is tried before the state's own.")
		e.exits(f, n.Name)
	default:
		f.messages(ui.Red, fmt.Sprintf("No state is named %q. Give a state that name, or delete this node with its transitions.", n.Name))
	}
}

// exits lists the transitions from a state, in the order that they are tried.
func (e editor) exits(f form, from string) {
	exits := e.layer.Exits(from)
	if len(exits) > 0 {
		f.title("Transitions")
	}
	for n, i := range exits {
		t, id, r := &(*e.layer.Transitions)[i], fmt.Sprint(f.id, "/exits/", n), ui.Top(f.column, ui.RowHeight)
		row, style := r, plain
		if row.Min.X -= margin; e.Row(id, row, false) {
			e.at.selection = nodesSelected()
			e.at.transition = i
		}
		if n == 0 {
			ui.Right(&r, 24)
		} else if e.iconButton(id+"/up", &r, ui.Up, "Try this one sooner. The first that holds is taken.") {
			e.arrange(func(l graphedit.Layer) { l.Promote(i) })
		}
		if len(e.diagram.Arrows[i].Problems) > 0 {
			style.Color = ui.Red
		}
		e.Label(ui.Left(&r, r.Dx()/2), "to "+t.To, style)
		e.Label(r, describeTransition(t), faintRight)
	}
}
