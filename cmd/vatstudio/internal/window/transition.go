package window

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/recipe"
)

// transitionEditor changes one transition.
type transitionEditor func(change func(*graph.Transition))

// longestTime bounds what is typed for a fade or an exit time.
const longestTime = 3600

func (e editor) transitionForm(f form, i int) {
	t, arrow := &(*e.layer.Transitions)[i], &e.diagram.Arrows[i]
	edit := func(change func(*graph.Transition)) {
		e.try(func(_ *recipe.Model, l graphedit.Layer) error {
			change(&(*l.Transitions)[i])
			return nil
		})
	}
	states := e.layer.StateNames()
	sources := append([]string{nodeTitle(&e.diagram.Nodes[diagram.AnyNode])}, states...)
	f.choice("From", "The state to leave.", nodeTitle(&e.diagram.Nodes[arrow.From]), sources, func(n int) {
		e.arrange(func(l graphedit.Layer) { (*l.Transitions)[i].From = append([]string{graph.AnyState}, states...)[n] })
	})
	f.choice("To", "The state to go to.", t.To, states, func(n int) {
		e.arrange(func(l graphedit.Layer) { (*l.Transitions)[i].To = states[n] })
	})

	f.title("Conditions")
	for n := range t.When {
		e.condition(f, t, n, edit)
	}
	var commands []ui.Command
	for _, p := range e.graph.Parameters {
		commands = append(commands, ui.Command{Text: p.Name, Do: func() { edit(func(t *graph.Transition) { graphedit.AddCondition(t, p) }) }})
	}
	if len(commands) == 0 {
		f.hint("Add a parameter on the left, and this transition can wait for it.")
	} else {
		id, r := f.row("Add", "All conditions must hold. For alternatives, make two transitions.")
		e.Pick(id, r, "Choose a parameter", commands...)
	}
	timing(f, t, edit)
}

func timing(f form, t *graph.Transition, edit transitionEditor) {
	f.title("Timing")
	id, r := f.row("Exit time", "Waits for this share of the source's length: 1 is its end.")
	if f.Check(id+"/on", ui.Left(&r, 16), "", t.ExitTime != 0) {
		edit(func(t *graph.Transition) { graphedit.SetHasExitTime(t, t.ExitTime == 0) })
	}
	ui.Left(&r, ui.Gap)
	f.numberField(id, r, "none", t.ExitTime, 0, longestTime, func(x float64) { edit(func(t *graph.Transition) { t.ExitTime = x }) })
	f.number("Fade", "Seconds of cross-fade.", "0", t.Duration, 0, longestTime, func(x float64) { edit(func(t *graph.Transition) { t.Duration = x }) })
	f.number("Offset", "The share of the destination to skip, from 0 to 1.", "0", t.Offset, 0, 1, func(x float64) {
		edit(func(t *graph.Transition) { t.Offset = x })
	})
	if f.check("Interruptible", "By the destination", "Lets the destination's own transitions start during the fade.", t.Interruptible) {
		edit(func(t *graph.Transition) { t.Interruptible = !t.Interruptible })
	}
	if t.From == graph.AnyState && f.check("Reenter", "From itself too", "Restarts the destination if it is already playing.", t.Reenter) {
		edit(func(t *graph.Transition) { t.Reenter = !t.Reenter })
	}
}

var comparisons = []string{">", ">=", "<", "<=", "==", "!="}

func (e editor) condition(f form, t *graph.Transition, n int, edit transitionEditor) {
	id, r := fmt.Sprint("transition/when/", n), f.line()
	set := func(text string) { edit(func(t *graph.Transition) { t.When[n] = text }) }
	if e.iconButton(id+"/delete", &r, ui.Cross, "Delete this condition") {
		edit(func(t *graph.Transition) { t.When = slices.Delete(t.When, n, n+1) })
	}
	c, err := graph.ParseCondition(t.When[n])
	if err != nil {
		e.Field(r, ui.Field{ID: id, Text: t.When[n], Commit: set})
		return
	}
	parameters, kind := e.graph.Parameters, graph.ParameterType("")
	if i := slices.IndexFunc(parameters, func(p graph.Parameter) bool { return p.Name == c.Parameter }); i >= 0 {
		kind = parameters[i].Type
	}
	setTest := func(operator, value string) {
		set(graph.Condition{Parameter: c.Parameter, Operator: operator, Value: value}.String())
	}
	switch {
	case graphedit.IsNumber(kind):
		e.textField(id+"/value", ui.Right(&r, 60), c.Value, "", func(text string) error {
			x, err := session.ParseNumber(c.Parameter, text, -largestNumber, largestNumber)
			if err == nil {
				setTest(comparisons[max(0, slices.Index(comparisons, c.Operator))], strconv.FormatFloat(x, 'f', -1, 64))
			}
			return err
		})
		e.Choice(id+"/test", ui.Pad(ui.Right(&r, 60), 4, 0), c.Operator, fixed(comparisons), func(i int) { setTest(comparisons[i], cmp.Or(c.Value, "0")) })
	case kind == graph.Bool:
		wanted := c.Operator == "" || c.Operator != "!" && (c.Operator == "==") == (c.Value == "true")
		e.Choice(id+"/test", ui.Right(&r, 116), strconv.FormatBool(wanted), fixed([]string{"true", "false"}), func(i int) { setTest([]string{"", "!"}[i], "") })
		ui.Right(&r, 4)
	}
	e.Choice(id, r, c.Parameter, fixed(graphedit.ParameterNames(e.graph.Definition)), func(i int) {
		// A comparison outlasts a change between numbers, also from one that is missing.
		if p := parameters[i]; graphedit.IsNumber(p.Type) && c.Value != "" && kind != graph.Bool {
			set(graph.Condition{Parameter: p.Name, Operator: c.Operator, Value: c.Value}.String())
		} else if p.Name != c.Parameter || kind == graph.Trigger {
			set(graphedit.ConditionOn(p).String())
		}
	})
}
