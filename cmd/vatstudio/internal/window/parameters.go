package window

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
)

var parameterTypes = []graph.ParameterType{graph.Float, graph.Int, graph.Bool, graph.Trigger}

const (
	// largestNumber bounds what is typed for a float.
	largestNumber = 1e9
	sliderHeight  = 18
)

// steer lays out the control for a parameter of the running graph. A float's slider takes another row.
func (e editor) steer(f form, c cell, p graph.Parameter) {
	a := &e.viewer.Animator
	switch p.Type {
	case graph.Bool:
		on := a.Bool(p.Name)
		c.on(func() { a.SetBool(p.Name, on) }).check("", &on)
	case graph.Trigger:
		// A trigger stays set until a transition uses it.
		toggle := map[bool]func(string){false: a.SetTrigger, true: a.ResetTrigger}[a.Trigger(p.Name)]
		c.button(ui.Button{Text: "Fire", Primary: a.Trigger(p.Name), Do: func() { toggle(p.Name) }})
	case graph.Int:
		n := a.Int(p.Name)
		number(c.on(func() { a.SetInt(p.Name, n) }), "", &n, math.MinInt32, math.MaxInt32)
	case graph.Float:
		x, _ := strconv.ParseFloat(strconv.FormatFloat(a.Float(p.Name), 'g', 3, 32), 64)
		number(c.on(func() { a.SetFloat(p.Name, x) }), "", &x, -largestNumber, largestNumber)
		low, high := graphedit.Range(e.graph.Definition, p)
		if share, held := e.Slider(c.id+"/slider", ui.Top(f.column, sliderHeight), (a.Float(p.Name)-low)/(high-low)); held {
			a.SetFloat(p.Name, low+share*(high-low))
		}
	}
}

// steers reports whether the preview runs a graph that has a parameter.
func (e editor) steers(name string, kind graph.ParameterType) bool {
	return e.runs(e.model) && slices.ContainsFunc(e.viewer.Animator.Graph().Parameters(), func(p graph.Parameter) bool {
		return p.Name == name && p.Type == kind
	})
}

func (e editor) floats() []string { return graphedit.ParameterNames(e.graph.Definition, graph.Float) }

// parameters cuts the list of parameters off the top of a panel.
func (e editor) parameters(panel *ui.Rect) {
	list, bar := e.graph.Parameters, e.heading(panel, "Parameters")
	if !e.model.Baked() {
		e.plus("parameters", &bar, ui.Button{Tip: "Add a parameter, for the game to set", Menu: ui.Options(parameterTypes, e.addParameter)})
	}
	height := max(len(list), 2)*ui.RowHeight + len(e.floats())*sliderHeight + ui.Gap + 4
	r := ui.Top(panel, min(height, panel.Dy()*3/5))
	if len(list) == 0 {
		e.note(r, "The game steers the graph by setting these.")
	}
	e.form("parameters", r, func(f form) {
		for i, p := range list {
			e.parameterRow(f, i, p)
		}
	})
}

func (e editor) addParameter(kind graph.ParameterType) {
	e.edit(func(l graphedit.Layer) { graphedit.AddParameter(l.Model.Graph, string(kind), kind) })
	e.at.selection = parameterSelected(len(e.graph.Parameters))
	e.Focus("parameter/Name")
}

func (e editor) parameterRow(f form, i int, p graph.Parameter) {
	r, style := f.line().r, plain
	name := r.Inset(-2)
	name.Min.X, name.Max.X = r.Min.X-margin, r.Max.X-60
	if e.Row("parameters/"+p.Name, name, i == e.at.parameter) {
		e.at.selection = parameterSelected(i)
	}
	if e.steers(p.Name, p.Type) {
		e.steer(f, e.cell("graph/"+p.Name, ui.Right(&r, 56)), p)
	} else if e.Label(ui.Right(&r, 56), string(p.Type), faintRight); p.Type == graph.Float {
		ui.Top(f.column, sliderHeight) // so that the rows below stay where they are
	}
	if len(e.problems(0, "parameters", i)) > 0 {
		style.Color = ui.Red
	}
	e.Label(r, p.Name, style)
}

func (e editor) parameterForm(f form) {
	i := e.at.parameter
	p := &e.layer.Model.Graph.Parameters[i]
	e.nameRow(f, "What the game sets. Conditions and blend trees follow a new name.", p.Name,
		func(l graphedit.Layer, name string) error { return graphedit.RenameParameter(l.Model, i, name) })
	f.row("Type", "A trigger is a bool that a transition clears by using it.").pick(string(p.Type), ui.Options(parameterTypes, func(kind graph.ParameterType) {
		e.edit(func(l graphedit.Layer) { graphedit.SetParameterType(l.Model, i, kind) })
	})...)
	c := f.row("Default", "The value at the start. Without one, a number is 0, or 1 for a float that only scales speeds.")
	if set := p.Default != 0; graphedit.IsNumber(p.Type) {
		given := map[bool]*float64{true: new(p.Default)}[set || p.ZeroDefault]
		c.on(func() {
			p.Default = *cmp.Or(given, new(0.0))
			p.ZeroDefault = given != nil && *given == 0 && p.Type == graph.Float
		}).optionalNumber("auto", &given, -largestNumber, largestNumber)
	} else {
		c.on(func() { p.Default = map[bool]float64{true: 1}[set] }).check("Set", &set)
	}
	if p.Type == graph.Trigger {
		number(f.row("Expires", "Seconds after which the trigger clears itself, if no transition has used it."), "never", &p.Expires, 0, longestTime)
	}
}
