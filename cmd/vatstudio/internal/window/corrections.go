package window

import (
	"cmp"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/lists"
)

// correctionsView has every correction that was made since the tab was opened,
// so that overriding one does not move the others.
type correctionsView struct {
	model *session.Model
	seen  []bake.Correction
}

// correctionsTable lists what the bake changes of its own accord, each with a control that overrides it.
func (w *Window) correctionsTable(bar, r ui.Rect, m *session.Model) {
	v, made := &w.corrections, m.Estimate.Corrections
	if v.model != m {
		*v = correctionsView{model: m}
	}
	find := func(list []bake.Correction, c bake.Correction) *bake.Correction {
		return lists.Find(list, func(other bake.Correction) bool { return other.Kind == c.Kind && other.Subject == c.Subject })
	}
	for _, c := range made {
		if old := find(v.seen, c); old != nil {
			*old = c
		} else {
			v.seen = append(v.seen, c)
		}
	}
	w.form("corrections", r, func(f form) {
		f, edited := f.editing(m, m.Settings)
		if len(v.seen) == 0 {
			f.hint("The bake corrects a model's size, facing, loops, rates and travel where it is sure of them. It has changed nothing here.")
		}
		for _, c := range lists.Filter(v.seen, func(c bake.Correction) bool { return w.found(c.Subject) }) {
			if line := f.within(c.Kind, cmp.Or(c.Subject, "model")).line(); w.InView(line.r) {
				settingsForm{f, m, edited}.override(line.cut(ui.Right, "override", 150), c)
				text, style := c.Message, plain
				if find(made, c) == nil {
					text, style = "No longer: "+text, faint
				}
				line.show(text, style)
			}
		}
	})
	f, edited := form{Window: w}.editing(m, m.Settings)
	w.cell("corrections/as is", ui.Right(&bar, 84)).on(f.save).tip(help("as_is")).check("As it is", &edited.AsIs)
}

// override lays out the control of the key that decides what a correction did.
func (f settingsForm) override(c cell, correction bake.Correction) {
	row, isClip := f.model.Row(correction.Subject)
	e, r := f.editRow(row), f.edited
	switch correction.Kind {
	case bake.CorrectionScale:
		kept := r.Scale == 1
		c.on(func() { r.Scale, r.Height, r.ScaleAs = map[bool]float64{true: 1}[kept], 0, "" }).check("Keep its size", &kept)
	case bake.CorrectionYaw:
		kept := r.YawDegrees != nil && *r.YawDegrees == 0
		c.on(func() { r.YawDegrees = map[bool]*float64{true: new(0.0)}[kept] }).check("Keep its facing", &kept)
	case bake.CorrectionDefaultClip:
		f.defaultClip(c)
	case bake.CorrectionTexture:
		f.texture(c, correction.Subject, session.BaseColor)
	}
	controls := map[bake.CorrectionKind]func(cell){
		bake.CorrectionLoop: e.loop, bake.CorrectionRate: e.rate, bake.CorrectionStart: e.start,
		bake.CorrectionRootMotion: e.rootMotion, bake.CorrectionName: e.name,
	}
	if control := controls[correction.Kind]; control != nil && isClip && row.Listed() {
		control(c)
	}
}
