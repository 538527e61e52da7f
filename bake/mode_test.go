package bake

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

func morphing(most float64) func(float64) stance {
	return func(seconds float64) stance { return stance{morph: most * seconds} }
}

// withFifthInfluence ties every vertex to four copies of the hips, and by a weight to a joint 1 above them.
func (t tube) withFifthInfluence(weight float32) tube {
	still, raised := mgl64.Ident4(), mgl64.Translate3D(0, 1, 0)
	t.Skins[0] = scene.Skin{Joints: make([]int, 5), InverseBind: []mgl64.Mat4{still, still, still, still, raised}}
	m, rest := t.Parts[0].Mesh, (1-weight)/4
	m.InfluenceStart, m.Influences = nil, nil
	for range m.Positions {
		m.AppendInfluences(mapped([]uint32{0, 1, 2, 3, 4}, func(joint uint32) scene.Influence {
			return scene.Influence{Joint: joint, Weight: []float32{rest, weight}[joint/4]}
		}), 0)
	}
	return t
}

func TestAutoTakesBonesOnlyWhereTheyLoseNothingAndAreSmaller(t *testing.T) {
	dual, tiny := smallTube(), smallTube().withSword()
	dual.Parts[0].Mesh.DualQuaternion = mapped(dual.Parts[0].Mesh.Positions, func(mgl32.Vec3) float32 { return 1 })
	tiny.Parts = tiny.Parts[1:]
	for _, c := range []struct {
		name string
		tube tube
		want Mode
	}{
		{"skin", smallTube().clip("a", 1, bending), ModeBone},
		{"idle morph target", smallTube().withMorph().clip("a", 1, bending), ModeBone},
		{"moving morph target", smallTube().withMorph().clip("a", 1, morphing(1)), ModeVertex},
		{"five influences", smallTube().withFifthInfluence(0.01).clip("a", 1, bending), ModeVertex},
		{"dual quaternions", dual.clip("a", 1, bending), ModeVertex},
		{"one triangle", tiny.clip("a", 1, bending), ModeVertex},
	} {
		if _, r := mustBake(t, c.tube.model(), &Options{Normals: NormalsNone}); r.Mode != c.want || len(r.Warnings) > 0 {
			t.Errorf("%s: %s mode with warnings %q, want %s", c.name, r.Mode, r.Warnings, c.want)
		}
	}
}

func TestAConstantMorphIsFoldedIntoBoneMode(t *testing.T) {
	d, r := mustBake(t, smallTube().withMorph().clip("a", 1, func(float64) stance { return stance{morph: 0.5} }).model(), nil)
	if r.Mode != ModeBone {
		t.Errorf("got %s mode", r.Mode)
	}
	wantPoint(t, pointsAt(d, 0, 0), mgl64.Vec3{0, 0, 0.35}, 1e-3)
}

func TestForcedBoneModeWarnsWithItsError(t *testing.T) {
	options := &Options{Mode: ModeBone, Precision: PrecisionFloat}
	_, r := mustBake(t, smallTube().withMorph().clip("a", 1, morphing(1)).model(), options)
	wantWarning(t, r, "morph targets", "0.5 m")
	_, r = mustBake(t, smallTube().withFifthInfluence(0.15).clip("a", 1, bending).model(), options)
	wantWarning(t, r, "4 of up to 5 influences", "0.15 m")
	wantNear(t, "the clip's error", r.Clips[0].Error, 0.15, 1e-3)
}

func TestAutoGivesUpALittleRatherThanRefuse(t *testing.T) {
	options := Options{MaxSize: 32, MaxPages: 1}
	_, r := mustBake(t, smallTube().withMorph().clip("a", 1, morphing(0.004)).model(), &options)
	wantWarning(t, r, "bone mode", "does not fit")
	wantRefusal(t, smallTube().withMorph().clip("a", 1, morphing(1)).model(), options, "--mode bone would need 1")
}

func TestPartsShareBonesAndUnusedJointsAreLeftOut(t *testing.T) {
	model := smallTube().withSword().clip("a", 1, bending)
	model.Skins[0].Joints, model.Skins[0].InverseBind = []int{hips, elbow, hand}, append(model.Skins[0].InverseBind, mgl64.Scale3D(2, 2, 2))
	sleeve := newTube(4, 5).Parts[0]
	sleeve.Name, sleeve.Skin = "sleeve", 1
	model.Parts, model.Skins = append(model.Parts, sleeve), append(model.Skins, model.Skins[0])
	d, r := mustBake(t, model.model(), nil)
	if wantStance(t, d, 0, 1, bending(1)); r.Bones != 3 {
		t.Errorf("%d bones, want the hips, the elbow and the sword", r.Bones)
	}
}

func basesAt(d *baked.Data, seconds float64) []baked.Basis {
	pose := graph.ClipPose(0, seconds)
	return baked.NewDecoder(d).AppendBases(nil, &pose)
}

func TestNormalsTurnWithTheSurface(t *testing.T) {
	m := newTube(40, 16).clip("bend", 1, bending).model()
	for _, mode := range []Mode{ModeVertex, ModeBone} {
		for _, normals := range []Normals{NormalsPacked, NormalsSeparate} {
			d, _ := mustBake(t, m, &Options{Mode: mode, Normals: normals, NoLODs: true})
			rest, bases := pointsAt(d, 0, 0), basesAt(d, 1)
			for i, v := range d.Vertices {
				if p := rest[v.Point]; p[1] > 1.25 {
					want := mgl64.Rotate3DZ(1).Mul3x1(mgl64.Vec3{p[0], 0, p[2]}.Normalize())
					wantNear(t, fmt.Sprint(mode, " ", normals, " normal's error"), surface.Double(bases[i].Normal).Sub(want).Len(), 0, 0.015)
				}
			}
		}
	}
}

func TestMirroredPartsFaceOutward(t *testing.T) {
	model := smallTube().withSword().clip("a", 1, bending)
	model.Parts[1].Offset = mgl64.Scale3D(-1, 1, 1)
	model.Skins[0].InverseBind = mapped(model.Skins[0].InverseBind, mgl64.Scale3D(1, 1, -1).Mul4)
	for _, mode := range []Mode{ModeVertex, ModeBone} {
		d, _ := mustBake(t, model.model(), &Options{Mode: mode})
		points, bases := pointsAt(d, 0, 0), basesAt(d, 0)
		for _, corners := range d.LODs[0].Triangles {
			p := mapped(corners[:], func(v uint32) mgl64.Vec3 { return points[d.Vertices[v].Point] })
			front, outward := p[1].Sub(p[0]).Cross(p[2].Sub(p[0])), mgl64.Vec3{p[0][0], 0, p[0][2]}
			if d.Points[d.Vertices[corners[0]].Point].Part == 1 {
				outward = mgl64.Vec3{0, 0, 1}
			}
			if b := bases[corners[0]]; front.Dot(outward) <= 0 || surface.Double(b.Normal).Dot(outward) <= 0 || !b.Mirrored {
				t.Fatalf("%s mode: a triangle faces %v with basis %v, but outward is %v", mode, front, b, outward)
			}
		}
	}
}

func TestAPartThatTurnsInsideOutIsDoubleSided(t *testing.T) {
	model := smallTube()
	model.Clips = []scene.Clip{{Name: "flip", Duration: 1, Motion: motion.Func(func(seconds float64, p *scene.Pose) {
		copy(p.World, model.Rest.World)
		motion.Place(p, mgl64.Scale3D(1-2*seconds, math.Abs(1-2*seconds), math.Abs(1-2*seconds)))
	})}}
	for _, mode := range []Mode{ModeVertex, ModeBone} {
		d, r := mustBake(t, model.model(), &Options{Mode: mode})
		if wantWarning(t, r, `"body"`, "double-sided"); !d.Materials[0].DoubleSided {
			t.Error("the material has one side")
		}
		wantNear(t, "the size at a scale of zero", surface.BoundsOf(pointsAt(d, 0, 0.5)).Diagonal(), 0, 1e-6)
	}
}
