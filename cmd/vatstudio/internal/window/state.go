package window

import (
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
)

func (e editor) stateForm(f form) {
	i, _ := e.state()
	s := &(*e.layer.States)[i]
	e.nameRow(f, "What the game calls the state. Transitions follow a new name.", s.Name, func(l graphedit.Layer, name string) error { return l.RenameState(i, name) })
	e.motionForm(f, s)

	f.title("Playback")
	f.row("Speed", "A factor on time. A negative one plays backwards from the end.").optionalNumber("1", &s.Speed, -1e6, 1e6)
	f.row("Multiplier", "A float parameter that scales the speed.").optional("none", &s.SpeedParameter, e.floats())
	c, loop := f.row("Loop", "What happens at the end of the clip."), "as the clip"
	if s.Loop != nil {
		loop = map[bool]string{true: "repeat", false: "hold the end"}[*s.Loop]
	}
	set := store(c, &s.Loop)
	c.pick(loop, slices.Concat(option("as the clip", nil, set), option("repeat", new(true), set), option("hold the end", new(false), set))...)
	f.row("Mirror", "Plays with the left and right sides exchanged.").check("Left for right", &s.Mirror)
	f.row("Tags", "Words that the game can ask about with HasTag."+severalHelp).list(&s.Tags)
	e.exits(f, s.Name)
	e.messages(f.id, f.column, ui.Top, ui.Amber, e.diagram.Nodes[diagram.FirstState+i].Warnings...)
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
		e.messages(f.id, f.column, ui.Top, ui.Red, fmt.Sprintf("No state is named %q. Give a state that name, or delete this node with its transitions.", n.Name))
	}
}

// exits lists the transitions from a state, in the order that they are tried.
func (e editor) exits(f form, from string) {
	exits := e.layer.Exits(from)
	if len(exits) > 0 {
		f.title("Transitions")
	}
	for n, i := range exits {
		t, c := &(*e.layer.Transitions)[i], f.within("exits", n).line()
		row, style := c.r.Inset(-2), plain
		if row.Min.X -= margin; e.Row(c.id, row, false) {
			e.at.selection = transitionSelected(i)
		}
		promote := func() { e.arrange(func(l graphedit.Layer) { l.Promote(i) }) }
		c.icon("up", ui.Button{Icon: ui.Up, Tip: "Try this one sooner. The first that holds is taken.", Disabled: n == 0, Do: promote})
		if len(e.diagram.Arrows[i].Problems) > 0 {
			style.Color = ui.Red
		}
		e.Name(ui.Left(&c.r, c.r.Dx()/2), "to "+t.To, style)
		e.Label(c.r, describeTransition(t), faintRight)
	}
}
