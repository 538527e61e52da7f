package battle

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/horde/internal/field"
)

var selectionColor = color.RGBA{0xff, 0xf0, 0x50, 0xff}

// troops animates and draws the field's soldiers.
type troops struct {
	*armies
	field     *field.Field
	figures   []*figure
	animators []ebitenvat.Animator
	selected  []bool
	selection []int
	options   ebitenvat.DrawOptions // of the soldier in hand
}

// muster gives each soldier an animator, already some way into what he is doing.
func (t *troops) muster(f *field.Field) {
	n := len(f.Soldiers)
	t.field, t.animators, t.selected, t.selection = f, make([]ebitenvat.Animator, n), make([]bool, n), nil
	t.figures = make([]*figure, n)
	for i := range t.animators {
		a, s := &t.animators[i], &f.Soldiers[i]
		t.figures[i] = t.kindOf(s, f.Post(i))
		*a = t.figures[i].Animator
		a.SetProgress(math.Mod(float64(i)*math.Phi, 1))
		s.Swung = s.Duty == field.Swinging
		t.figures[i].cue(a, s)
		a.Advance(min(float64(s.Since), 4+a.Progress()))
	}
}

func (t *troops) advance(ticks int) {
	if ticks <= 0 {
		return
	}
	for range ticks {
		t.field.Step()
	}
	for i := range t.animators {
		a := &t.animators[i]
		if s := &t.field.Soldiers[i]; s.Changed {
			t.figures[i].cue(a, s)
		}
		a.Advance(float64(ticks) * field.Tick)
	}
}

// each visits every soldier with the options that he is drawn with. inView is how many the last frame showed.
func (t *troops) each(inView int, visit func(i int, op *ebitenvat.DrawOptions)) {
	op := &t.options
	for i := range t.animators {
		s := &t.field.Soldiers[i]
		*op = t.figures[i].Options
		op.ID, op.Position, op.Yaw = i, mgl32.Vec3{s.At[0], 0, s.At[1]}, float64(s.Yaw)
		op.Flash += float64(0.8 * s.Flash)
		if s.Alpha < 1 {
			op.ColorScale.ScaleAlpha(s.Alpha)
		}
		if s.Duty == field.Fallen {
			op.DepthBias = -1 // the living step over him
		} else if inView < 1500 || s.Duty != field.InRank && inView < 15000 {
			// A shadow costs a second quad, and in close ranks is barely seen.
			op.Shadow = 0.42
		}
		if t.selected[i] && s.Alpha == 1 {
			op.Outline = selectionColor
		}
		visit(i, op)
	}
}

func (t *troops) setSelection(ids []int) {
	clear(t.selected)
	t.selection = t.selection[:0]
	for _, id := range ids {
		if id < len(t.selected) { // IDs are from the last frame, which may have had more soldiers
			t.selected[id], t.selection = true, append(t.selection, id)
		}
	}
}
