package battle

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/horde/internal/roles"
	"github.com/ebitenvat/vat/examples/internal/wardrobe"
	"github.com/ebitenvat/vat/graph"
)

// The room that a soldier has in the ranks, in meters.
const roomHeight, roomWidth = 1.9, 1.4

// armiesOf makes two armies of any model, whatever its size and its clips.
func armiesOf(model *ebitenvat.Model) (*armies, error) {
	cast := roles.Guess(model.Info().Clips)
	g, err := model.NewGraph(cast.Graph())
	if err != nil {
		return nil, err
	}
	if hasParameters(model.Graph(), g.Parameters()) {
		g = model.Graph()
	}
	c, a := wardrobe.Character{Animator: ebitenvat.NewAnimator(model, &ebitenvat.AnimatorOptions{Graph: g})}, &armies{}
	if a.stature, err = fit(&c); err != nil {
		return nil, err
	}
	west, err := newFigure(c, g)
	if err != nil {
		return nil, err
	}
	east := *west
	dye(model, &west.Options, &east.Options)
	a.kinds = [2][]*figure{{west}, {&east}}
	return a, nil
}

func hasParameters(g *graph.Graph, want []graph.Parameter) bool {
	for _, p := range want {
		if !slices.ContainsFunc(g.Parameters(), func(has graph.Parameter) bool { return has.Name == p.Name && has.Type == p.Type }) {
			return false
		}
	}
	return true
}

// fit scales a character to its room and stands it on the ground, whatever its
// units and origin. It returns how tall it then looks.
func fit(c *wardrobe.Character) (stature float64, err error) {
	lo, hi, err := bounds(&c.Animator)
	if err != nil {
		return 0, err
	}
	size := hi.Sub(lo)
	width := max(size[0], size[2])
	if !(size.Len() > 0) {
		return 0, errors.New("the model has nothing to show")
	}
	scale := 1 / max(size[1]/roomHeight, width/roomWidth)
	c.Options.Scale = float64(scale)
	if feet := (mgl32.Vec3{lo[0] + size[0]/2, lo[1], lo[2] + size[2]/2}); feet.Len()*scale > 0.4 {
		center := mgl32.Translate3D(-feet[0], -feet[1], -feet[2])
		c.Options.Transform = &center
	}
	return float64(scale * max(size[1], 0.7*width)), nil
}

// bounds returns the box around the visible parts of a soldier at ease.
func bounds(a *ebitenvat.Animator) (lo, hi mgl32.Vec3, err error) {
	mesh, err := a.Model().Asset().NewMesh(0)
	if err != nil {
		return lo, hi, err
	}
	var pose graph.Pose
	a.Pose(&pose)
	if err := mesh.Deform(&pose); err != nil {
		return lo, hi, err
	}
	first, parts := true, a.Model().Info().Parts
	for i, triangles := range mesh.Parts {
		if parts[i].Hidden {
			continue
		}
		for _, t := range triangles {
			for _, vertex := range t {
				p := mesh.Positions[vertex]
				if first {
					lo, hi, first = p, p, false
				}
				for axis, v := range p {
					lo[axis], hi[axis] = min(lo[axis], v), max(hi[axis], v)
				}
			}
		}
	}
	return lo, hi, nil
}

// dye tells the armies apart: by the model's team materials, or else by a tint.
func dye(model *ebitenvat.Model, west, east *ebitenvat.DrawOptions) {
	hasTeam := slices.ContainsFunc(model.Info().Materials, func(name string) bool {
		m, err := model.Material(name)
		return err == nil && m.Team
	})
	if hasTeam {
		west.TeamColor, east.TeamColor = blue, red
		return
	}
	// One army keeps the model's colors. The other is paled first, so that any color takes the tint.
	west.Flash = 0.3
	west.ColorScale.Scale(0.62, 0.8, 1.2, 1)
}
