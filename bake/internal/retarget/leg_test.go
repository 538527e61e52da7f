package retarget

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// hopper is a creature that is all one leg, and so no humanoid.
type hopper struct {
	length float64
	splay  float64    // of the neutral pose
	axes   mgl64.Mat4 // of every joint
}

// pose has it lean, bend its knee, crouch and travel. The last two are shares of its length.
func (h hopper) pose(lean, bend, crouch, travel float64) pose {
	root := translation(forward.Mul(travel * h.length))
	hips := root.Mul4(translation(up.Mul((1 - crouch) * h.length))).Mul4(mgl64.HomogRotate3DZ(lean))
	knee := hips.Mul4(translation(up.Mul(-h.length / 2))).Mul4(mgl64.HomogRotate3DZ(bend))
	foot := knee.Mul4(translation(up.Mul(-h.length / 2)))
	return pose{root, hips.Mul4(h.axes), knee.Mul4(h.axes), foot.Mul4(h.axes)}
}

// hop starts from the neutral pose, or from the middle of a hop.
func (h hopper) hop(t, start float64) pose {
	t += start
	return h.pose(0.2*t, 0.5*t, 0.1*t, t)
}

func (h hopper) scene(start float64, skinned bool) *scene.Scene {
	s := &scene.Scene{
		Nodes: []scene.Node{{Name: "Armature", Parent: -1}, {Name: "Hips"}, {Name: "Knee", Parent: 1}, {Name: "Foot", Parent: 2}},
		Rest:  scene.Pose{World: h.hop(0, start)},
		Clips: []scene.Clip{{Duration: 1, Motion: motion.Func(func(t float64, p *scene.Pose) { copy(p.World, h.hop(t, start)) })}},
	}
	if !skinned {
		return s
	}
	s.Rest.World, s.Skins = h.pose(h.splay, 0, 0, 0), []scene.Skin{{Joints: []int{1, 2, 3}}}
	s.Parts = []scene.Part{{Mesh: &scene.Mesh{Positions: make([]mgl32.Vec3, 3)}, Offset: mgl64.Ident4()}}
	for j, node := range s.Skins[0].Joints {
		s.Parts[0].Mesh.AppendInfluences([]scene.Influence{{Joint: uint32(j), Weight: 1}}, 0)
		s.Skins[0].InverseBind = append(s.Skins[0].InverseBind, s.Rest.World[node].Inv())
	}
	return s
}

func TestAnyLegHopsAsItself(t *testing.T) {
	none := mgl64.Ident4()
	for _, c := range []struct {
		start   float64
		skinned bool
	}{{0, true}, {0, false}, {0.7, true}, {0.7, false}} {
		for name, h := range map[string]hopper{
			"the same": {1, 0, none}, "short": {0.6, 0, none}, "long": {1.1, 0, none}, "tiny": {0.01, 0, none},
			"splayed": {1, 0.5, none}, "splayed and short": {0.6, 0.5, none}, "in centimetres": {0.6, 0, scaling(0.01)},
			"turned": {1, 0, mgl64.HomogRotate3DZ(math.Pi / 2)}, "turned and splayed": {0.7, 0.5, mgl64.HomogRotate3DX(2)},
			"rolled": {1, 0, mgl64.HomogRotate3DY(math.Pi / 2)}, "rolled a little": {1, 0, mgl64.HomogRotate3DY(0.3)},
			"rolled and short": {0.6, 0, mgl64.HomogRotate3DY(1)}, "mirrored": {0.6, 0, mgl64.Scale3D(-1, 1, 1)},
		} {
			// A frame cannot tell a joint's roll from a twist of the clip.
			if c.start != 0 && !c.skinned && (strings.HasPrefix(name, "rolled") || name == "mirrored") {
				continue
			}
			t.Run(fmt.Sprint(name, c), func(t *testing.T) {
				_, at := play(t, h.scene(0, true), hopper{1, 0, none}.scene(c.start, c.skinned))
				for _, seconds := range []float64{0, 1} {
					for node, want := range h.hop(seconds, c.start) {
						if got := at(seconds)[node]; !got.ApproxFuncEqual(want, func(a, b float64) bool { return math.Abs(a-b) < exact }) {
							t.Fatalf("at %g s, node %d is %.3g m and %.3g degrees off", seconds, node, position(got).Sub(position(want)).Len(), turnBetween(got, want)/degree)
						}
					}
				}
			})
		}
	}
}
