package graph

import "github.com/ebitenvat/vat/internal/pose"

// SetMorph sets the weight of a morph target, to blink or talk, in place of what
// the clips give it. It lasts until [Player.ClearMorph]. A weight is usually from
// 0 to 1, and may be from -8 to 8.
//
// It changes nothing and sets [Player.Err] if the model has no skeleton, or the
// name or the weight is wrong.
func (p *Player) SetMorph(name string, weight float64) {
	if target, ok := p.findMorph(name); ok {
		if cause := p.controls.setMorph(p.rig(), pose.MorphWeight{Target: target, Weight: float32(weight)}); cause != 0 {
			p.misuse(cause, name)
		}
		p.noteControls()
	}
}

// ClearMorph gives a morph target back to the clips.
func (p *Player) ClearMorph(name string) {
	if target, ok := p.findMorph(name); ok {
		p.controls.clearMorph(target)
		p.noteControls()
	}
}

// Morph returns the weight that [Player.SetMorph] set, and whether it has set one.
func (p *Player) Morph(name string) (weight float64, set bool) {
	if target, ok := p.findMorph(name); ok {
		if i, found := p.controls.findMorph(target); found {
			return float64(p.controls.morphs[i].Weight), true
		}
	}
	return 0, false
}

func (p *Player) findMorph(name string) (int32, bool) {
	target, ok := p.lookUp(name, func(r *pose.Rig) map[string]int { return r.MorphByName }, badMorph)
	return int32(target), ok
}
