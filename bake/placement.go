package bake

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/retarget"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/finite"
)

// placement takes the model from its file's space to the baked model's.
type placement struct {
	scale, yaw float64
	matrix     mgl64.Mat4
	size       float64    // the diagonal of the bounds at rest, once scaled
	extent     mgl64.Vec3 // the sides of those bounds, to the nearest quarter turn
}

// Scale returns what a bake with these options multiplies the model's size by. A prop
// from the same pack stays in proportion if that is its [Options.Scale].
func (m *Model) Scale(options *Options) (float64, error) {
	o := cmp.Or(options, &Options{})
	if err := checkPlacement(o); err != nil {
		return 0, m.named(err)
	}
	f, err := assemble(m, o, &notes{})
	if err != nil {
		return 0, m.named(err)
	}
	return f.scale, nil
}

// place scales and turns a model, which it measures by some of its parts. h is nil unless it is a humanoid.
func place(m *Model, h *retarget.Humanoid, parts []scene.Part, o *Options, log *notes) (placement, error) {
	bounds, _ := restBounds(m.scene, parts)
	sides := bounds.Max.Sub(bounds.Min)
	scale, yaw := cmp.Or(o.Scale, 1), o.Yaw
	switch {
	case o.Height != 0 && !(sides.Y() > 1e-6*sides.Len()):
		return placement{}, errors.New("is flat at rest, so it cannot be given a height; give it a scale")
	case o.Height != 0:
		scale = o.Height / sides.Y()
	case o.Scale == 0 && !o.AsIs:
		scale = correctSize(h, sides, log)
	}
	if yaw == 0 && !o.KeepFacing && !o.AsIs {
		yaw = correctFacing(m, h, log)
	}
	p := placement{
		scale: scale, yaw: yaw, matrix: mgl64.HomogRotate3DY(yaw).Mul4(mgl64.Scale3D(scale, scale, scale)),
		size: scale * sides.Len(), extent: sides.Mul(scale),
	}
	if math.Abs(math.Sin(yaw)) > math.Sqrt2/2 {
		p.extent[0], p.extent[2] = p.extent[2], p.extent[0]
	}
	if !finite.All(p.size) {
		return placement{}, errors.New("a vertex is at no finite place at rest; look for a scale out of range")
	}
	return p, nil
}

// correctSize returns the power of ten that brings a humanoid into meters. The size of anything else can only be doubted.
func correctSize(h *retarget.Humanoid, sides mgl64.Vec3, log *notes) float64 {
	if h == nil {
		const smallest, largest = 0.025, 25 // meters
		if longest := slices.Max(sides[:]); longest > 0 && (longest < smallest || longest > largest) {
			log.warn(WarningSize, "", "it is %.4g m tall and %.4g m across, so its unit may not be the meter; --height 1.8 makes it as tall as a person, and --scale multiplies it",
				sides.Y(), max(sides.X(), sides.Z()))
		}
		return 1
	}
	// A humanoid from a fairy to a giant keeps its size. Any other is brought to between a halfling and an ogre.
	const fairy, halfling, ogre, giant = 0.2, 0.5, 10, 12
	// The bounds may hold scenery, or a body that lies down, so the joints limit them. A large head triples a height.
	height := mgl64.Clamp(sides.Y(), 0.8*h.Height, 3*h.Height)
	if height >= fairy && height <= giant {
		return 1
	}
	// Centimeters are tried first, so that the large and the small of a pack are scaled alike.
	for _, power := range []int{-2, 2, -3, 3, -1, 1, -4, 4, -5, 5, -6, 6} {
		if scale := math.Pow10(power); height*scale >= halfling && height*scale <= ogre {
			log.correct(CorrectionScale, "", "it is a humanoid %.4g m tall, so it is scaled by %g", sides.Y(), scale)
			return scale
		}
	}
	return 1
}

// correctFacing returns the turn that makes a humanoid or an avatar face +Z.
func correctFacing(m *Model, h *retarget.Humanoid, log *notes) (yaw float64) {
	if h != nil {
		yaw = math.Remainder(h.Yaw, 2*math.Pi)
	} else if m.scene.Backward {
		yaw = math.Pi
	}
	if yaw != 0 {
		log.correct(CorrectionYaw, "", "it is turned by %.0f degrees, to face +Z", mgl64.RadToDeg(yaw))
	}
	return yaw
}

// length words a distance beside the model's size.
func (p *placement) length(meters float64) string {
	if p.size == 0 {
		return fmt.Sprintf("%.3g m", meters)
	}
	return fmt.Sprintf("%.3g m (%.3g%% of the model's size)", meters, 100*meters/p.size)
}
