package battle

import (
	"errors"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/horde/internal/roles"
	"github.com/ebitenvat/vat/graph"
)

var armyColors = [2]color.RGBA{{0x2a, 0x6c, 0xff, 0xff}, {0xf0, 0x28, 0x20, 0xff}}

// The room that a soldier has in the ranks, in metres.
const roomHeight, roomWidth = 1.9, 1.4

// figure is a model made fit for the battle.
type figure struct {
	model                      *ebitenvat.Model
	graph                      *graph.Graph
	speed, attack, dead, cheer graph.Handle
	// uniforms hold what the soldiers of an army have in common.
	uniforms [2]ebitenvat.DrawOptions
	// stature is how tall it looks, in metres of the field.
	stature float64
}

func newFigure(model *ebitenvat.Model) (*figure, error) {
	f := &figure{model: model}
	info := model.Asset().Info()
	cast := roles.Guess(info.Clips)
	g, err := model.NewGraph(cast.Graph())
	if err != nil {
		return nil, err
	}
	if own := model.Asset().Graph(); hasParameters(own, g.Parameters()) {
		g = own
	}
	f.graph = g
	for name, h := range map[string]*graph.Handle{"speed": &f.speed, "attack": &f.attack, "dead": &f.dead, "cheer": &f.cheer} {
		if *h, err = g.Handle(name); err != nil {
			return nil, err
		}
	}
	if err := f.fit(info.Parts); err != nil {
		return nil, err
	}
	f.dye(info.Materials)
	return f, nil
}

func hasParameters(g *graph.Graph, want []graph.Parameter) bool {
	return !slices.ContainsFunc(want, func(p graph.Parameter) bool { return !slices.Contains(g.Parameters(), p) })
}

// fit scales the model to its room and stands it on the ground, whatever its units and origin.
func (f *figure) fit(parts []asset.PartInfo) error {
	lo, hi, err := f.bounds(parts)
	if err != nil {
		return err
	}
	size := hi.Sub(lo)
	width := max(size[0], size[2])
	if !(size.Len() > 0) {
		return errors.New("the model has nothing to show")
	}
	scale := 1 / max(size[1]/roomHeight, width/roomWidth)
	f.stature = float64(scale * max(size[1], 0.7*width))

	uniform := ebitenvat.DrawOptions{Scale: float64(scale)}
	if feet := (mgl32.Vec3{lo[0] + size[0]/2, lo[1], lo[2] + size[2]/2}); feet.Len()*scale > 0.4 {
		center := mgl32.Translate3D(-feet[0], -feet[1], -feet[2])
		uniform.Transform = &center
	}
	f.uniforms = [2]ebitenvat.DrawOptions{uniform, uniform}
	return nil
}

// bounds returns the box around the visible parts of a soldier at ease.
func (f *figure) bounds(parts []asset.PartInfo) (lo, hi mgl32.Vec3, err error) {
	mesh, err := f.model.Asset().NewMesh(0)
	if err != nil {
		return lo, hi, err
	}
	var pose graph.Pose
	player := graph.NewPlayer(f.graph)
	player.Pose(&pose)
	if err := mesh.Deform(&pose); err != nil {
		return lo, hi, err
	}
	first := true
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
func (f *figure) dye(materials []string) {
	hasTeam := slices.ContainsFunc(materials, func(name string) bool {
		m, err := f.model.Material(name)
		return err == nil && m.Team
	})
	if hasTeam {
		f.uniforms[0].TeamColor, f.uniforms[1].TeamColor = armyColors[0], armyColors[1]
		return
	}
	// One army keeps the model's colors. The other is paled first, so that any color takes the tint.
	f.uniforms[0].Flash = 0.3
	f.uniforms[0].ColorScale.Scale(0.62, 0.8, 1.2, 1)
}
