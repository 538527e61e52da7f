package battle

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/horde/internal/field"
	"github.com/ebitenvat/vat/examples/internal/wardrobe"
	"github.com/ebitenvat/vat/graph"
)

// figure is a kind of soldier, with the parameters of its graph.
type figure struct {
	wardrobe.Character
	speed, attack, dead, cheer graph.Handle
	sprite                     *ebiten.Image // for DrawFloor
}

func newFigure(c wardrobe.Character, g *graph.Graph) (f *figure, err error) {
	f = &figure{Character: c}
	for name, h := range map[string]*graph.Handle{"speed": &f.speed, "attack": &f.attack, "dead": &f.dead, "cheer": &f.cheer} {
		if *h, err = g.Handle(name); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// cue tells the graph what a soldier is doing. The graph does the rest.
func (f *figure) cue(a *ebitenvat.Animator, s *field.Soldier) {
	a.SetFloatByHandle(f.speed, float64(s.Speed))
	a.SetBoolByHandle(f.dead, s.Duty == field.Fallen)
	a.SetBoolByHandle(f.cheer, s.Cheering)
	if s.Swung && s.Duty != field.Fallen {
		a.SetTriggerByHandle(f.attack)
	}
	s.Changed, s.Swung = false, false
}
