package bake

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/finite"
)

// placement takes the model from its file's space to the baked model's.
type placement struct {
	scale, yaw float64
	matrix     mgl64.Mat4
	size       float64    // the diagonal of the bounds at rest, once scaled
	extent     mgl64.Vec3 // the sides of those bounds, before they are turned
}

// Scale returns what a bake with these options multiplies the model's size by. A prop
// from the same pack stays in proportion if that is its [Options.Scale].
func (m *Model) Scale(options *Options) (float64, error) {
	o := given(options)
	if err := checkPlacement(o); err != nil {
		return 0, m.named(err)
	}
	f, err := assemble(m, o, &notes{})
	if err != nil {
		return 0, m.named(err)
	}
	return f.scale, nil
}

// place scales and turns a model, which it measures by some of its parts.
func place(m *Model, parts []scene.Part, o *Options, log *notes) (placement, error) {
	bounds, _ := restBounds(m.scene, parts)
	scale := cmp.Or(o.Scale, 1)
	if height := bounds.Max[1] - bounds.Min[1]; o.Height != 0 {
		if !(height > 1e-6*bounds.Diagonal()) {
			return placement{}, errors.New("is flat at rest, so it cannot be given a height; give it a scale")
		}
		scale = o.Height / height
	}
	p := placement{
		scale: scale, yaw: o.Yaw, matrix: mgl64.HomogRotate3DY(o.Yaw).Mul4(mgl64.Scale3D(scale, scale, scale)),
		size: scale * bounds.Diagonal(), extent: bounds.Max.Sub(bounds.Min).Mul(scale),
	}
	if !finite.All(p.size) {
		return placement{}, errors.New("a vertex is at no finite place at rest; look for a scale out of range")
	}
	advise(m, p.extent, o, log)
	return p, nil
}

// length words a distance beside the model's size.
func (p *placement) length(meters float64) string {
	if p.size == 0 {
		return fmt.Sprintf("%.3g m", meters)
	}
	return fmt.Sprintf("%.3g m (%.3g%% of the model's size)", meters, 100*meters/p.size)
}
