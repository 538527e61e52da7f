package window

import (
	"math"
	"slices"
	"strconv"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/recipe"
)

var parameterTypes = []graph.ParameterType{graph.Float, graph.Int, graph.Bool, graph.Trigger}

const (
	// largestNumber bounds what is typed for a float.
	largestNumber = 1e9
	sliderHeight  = 18
)

// steer cuts the control for a parameter of the running graph off the right of a row. A float's slider takes another row.
func (w *Window) steer(f form, r *ui.Rect, p graph.Parameter) {
	a, id := &w.viewer.Animator, "graph/"+p.Name
	control := ui.Right(r, 56)
	switch p.Type {
	case graph.Bool:
		if w.Check(id, control, "", a.Bool(p.Name)) {
			a.SetBool(p.Name, !a.Bool(p.Name))
		}
	case graph.Trigger:
		// A trigger stays set until a transition uses it.
		waiting := a.Trigger(p.Name)
		if clicked := w.Button(control, ui.Button{ID: id, Text: "Fire", Primary: waiting}); clicked && waiting {
			a.ResetTrigger(p.Name)
		} else if clicked {
			a.SetTrigger(p.Name)
		}
	case graph.Int:
		w.textField(id, control, strconv.Itoa(a.Int(p.Name)), "", func(text string) error {
			n, err := session.ParseNumber(p.Name, text, math.MinInt32, math.MaxInt32)
			if err == nil {
				a.SetInt(p.Name, n)
			}
			return err
		})
	case graph.Float:
		shown, _ := strconv.ParseFloat(strconv.FormatFloat(a.Float(p.Name), 'g', 3, 32), 64)
		w.numberField(id, control, "", shown, -largestNumber, largestNumber, func(x float64) { a.SetFloat(p.Name, x) })
		low, high := w.viewer.Range(p)
		if share, held := w.Slider(id+"/slider", ui.Top(f.column, sliderHeight), (a.Float(p.Name)-low)/(high-low)); held {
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
	if ui.Right(&bar, 6); !e.model.Baked() && e.iconButton("parameters/add", &bar, ui.Plus, "Add a parameter, for the game to set") {
		var commands []ui.Command
		for _, kind := range parameterTypes {
			commands = append(commands, ui.Command{Text: string(kind), Do: func() { e.addParameter(kind) }})
		}
		e.Menu(ui.Rect{Min: bar.Max, Max: bar.Max}, commands...)
	}
	height := max(len(list), 2)*ui.RowHeight + len(e.floats())*sliderHeight + ui.Gap + 4
	r := ui.Top(panel, min(height, panel.Dy()*3/5))
	if len(list) == 0 {
		e.note(r, "The game steers the graph by setting these.")
	}
	e.form("parameters", r, func(f form) {
		ui.Top(f.column, 4)
		for i, p := range list {
			e.parameterRow(f, i, p)
		}
	})
}

func (e editor) addParameter(kind graph.ParameterType) {
	e.edit(func(r *recipe.Model) { graphedit.AddParameter(r.Graph, string(kind), kind) })
	e.at.selection = nodesSelected()
	e.at.parameter = len(e.graph.Parameters)
	e.Focus("parameter/Name")
}

func (e editor) parameterRow(f form, i int, p graph.Parameter) {
	r, style := f.line(), plain
	name := r.Inset(-2)
	name.Min.X, name.Max.X = r.Min.X-margin, r.Max.X-60
	if e.Row("parameters/"+p.Name, name, i == e.at.parameter) {
		e.at.selection = nodesSelected()
		e.at.parameter = i
	}
	if e.steers(p.Name, p.Type) {
		e.steer(f, &r, p)
	} else if e.Label(ui.Right(&r, 56), string(p.Type), faintRight); p.Type == graph.Float {
		ui.Top(f.column, sliderHeight) // so that the rows below stay where they are
	}
	if len(e.problems(0, "parameters", i)) > 0 {
		style.Color = ui.Red
	}
	e.Label(r, p.Name, style)
}

func (e editor) parameterForm(f form, i int) {
	p := e.graph.Parameters[i]
	f.text("Name", "What the game sets. Conditions and blend trees follow a new name.", p.Name, "", func(name string) error {
		e.try(func(r *recipe.Model, _ graphedit.Layer) error { return graphedit.RenameParameter(r, i, name) })
		return nil
	})
	var types []string
	for _, kind := range parameterTypes {
		types = append(types, string(kind))
	}
	f.choice("Type", "A trigger is a bool that a transition clears by using it.", string(p.Type), types, func(n int) {
		e.edit(func(r *recipe.Model) { graphedit.SetParameterType(r, i, parameterTypes[n]) })
	})
	const tip = "The value at the start."
	setDefault := func(x float64) { e.edit(func(r *recipe.Model) { r.Graph.Parameters[i].Default = x }) }
	if graphedit.IsNumber(p.Type) {
		f.number("Default", tip, "0", p.Default, -largestNumber, largestNumber, setDefault)
	} else if f.check("Default", "Set", tip, p.Default != 0) {
		setDefault(map[bool]float64{true: 1}[p.Default == 0])
	}
}
