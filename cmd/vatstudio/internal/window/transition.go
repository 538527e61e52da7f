package window

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
)

// longestTime bounds what is typed for a fade or an exit time.
const longestTime = 3600

func (e editor) transitionForm(f form) {
	i, states := e.at.transition, e.layer.StateNames()
	t, anyState := &(*e.layer.Transitions)[i], nodeTitle(&e.diagram.Nodes[diagram.AnyNode])
	setFrom := func(name string) { e.arrange(func(l graphedit.Layer) { (*l.Transitions)[i].From = name }) }
	setTo := func(name string) { e.arrange(func(l graphedit.Layer) { (*l.Transitions)[i].To = name }) }
	f.row("From", "The state to leave.").
		pick(nodeTitle(&e.diagram.Nodes[e.diagram.Arrows[i].From]), append(option(anyState, graph.AnyState, setFrom), ui.Options(states, setFrom)...)...)
	f.row("To", "The state to go to.").pick(t.To, ui.Options(states, setTo)...)

	f.title("Conditions")
	for n := range t.When {
		c := f.within("when", n).line()
		c.cross("condition", func() {
			e.edit(func(l graphedit.Layer) { (*l.Transitions)[i].When = slices.Concat(t.When[:n], t.When[n+1:]) })
		})
		e.condition(c, &t.When[n])
	}
	if len(e.graph.Parameters) == 0 {
		f.hint("Add a parameter on the left, and this transition can wait for it.")
	} else {
		f.row("Add", "All conditions must hold. For alternatives, make two transitions.").pick("Choose a parameter", e.parameterCommands(func(p graph.Parameter) {
			graphedit.AddCondition(t, p)
			f.save()
		})...)
	}
	timing(f, t)
}

func (e editor) parameterCommands(choose func(graph.Parameter)) []ui.Command {
	return lists.Map(e.graph.Parameters, func(p graph.Parameter) ui.Command { return option(p.Name, p, choose)[0] })
}

func timing(f form, t *graph.Transition) {
	f.title("Timing")
	c, waits := f.row("Exit time", "Waits for this share of the source's length: 1 is its end."), t.ExitTime != 0
	c.cut(ui.Left, "on", 20).on(func() { graphedit.SetHasExitTime(t, waits) }).check("", &waits)
	number(c, "none", &t.ExitTime, 0, longestTime)
	number(f.row("Fade", "Seconds of cross-fade."), "0", &t.Duration, 0, longestTime)
	number(f.row("Offset", "The share of the destination to skip, from 0 to 1."), "0", &t.Offset, 0, 1)
	f.row("Interruptible", "Lets the destination's own transitions start during the fade.").check("By the destination", &t.Interruptible)
	if t.From == graph.AnyState {
		f.row("Reenter", "Restarts the destination if it is already playing.").check("From itself too", &t.Reenter)
	}
}

var comparisons = []string{">", ">=", "<", "<=", "==", "!="}

func (e editor) condition(c cell, text *string) {
	test, err := graph.ParseCondition(*text)
	if err != nil {
		field(c, *text, "", text, func(typed string) (string, error) { return typed, nil })
		return
	}
	kind := cmp.Or(lists.Find(e.graph.Parameters, func(p graph.Parameter) bool { return p.Name == test.Parameter }), &graph.Parameter{}).Type
	set := func(parameter, operator, value string) {
		store(c, text)(graph.Condition{Parameter: parameter, Operator: operator, Value: value}.String())
	}
	switch {
	case graphedit.IsNumber(kind):
		x, _ := strconv.ParseFloat(test.Value, 64)
		operator := comparisons[max(0, slices.Index(comparisons, test.Operator))]
		compare := func() { set(test.Parameter, operator, strconv.FormatFloat(x, 'f', -1, 64)) }
		number(c.cut(ui.Right, "value", 60).on(compare), "", &x, -largestNumber, largestNumber)
		choose(c.cut(ui.Right, "test", 52).on(compare), &operator, comparisons...)
	case kind == graph.Bool:
		wanted := test.Operator == "" || test.Operator != "!" && (test.Operator == "==") == (test.Value == "true")
		choose(c.cut(ui.Right, "test", 116).on(func() { set(test.Parameter, map[bool]string{false: "!"}[wanted], "") }), &wanted, true, false)
	}
	c.pick(test.Parameter, e.parameterCommands(func(p graph.Parameter) {
		// A comparison outlasts a change between numbers, also from one that is missing.
		if graphedit.IsNumber(p.Type) && test.Value != "" && kind != graph.Bool {
			set(p.Name, test.Operator, test.Value)
		} else if p.Name != test.Parameter || kind == graph.Trigger {
			store(c, text)(graphedit.ConditionOn(p).String())
		}
	})...)
}
