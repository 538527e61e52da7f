package bake

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/pose"
)

func morphing(most float64) func(float64) stance {
	return func(seconds float64) stance { return stance{morph: most * seconds} }
}

// withInfluences ties every vertex to copies of the hips, and last by a weight to a joint 1 above them.
func (t tube) withInfluences(count int, weight float32) tube {
	t.Skins[0] = scene.Skin{Joints: make([]int, count), InverseBind: slices.Repeat([]mgl64.Mat4{mgl64.Ident4()}, count)}
	t.Skins[0].InverseBind[count-1] = mgl64.Translate3D(0, 1, 0)
	m := t.Parts[0].Mesh
	m.InfluenceStart, m.Influences = nil, nil
	for range m.Positions {
		influences := lists.Map(lists.Count[uint32](count), func(joint uint32) scene.Influence {
			return scene.Influence{Joint: joint, Weight: (1 - weight) / float32(count-1)}
		})
		influences[count-1].Weight = weight
		m.AppendInfluences(influences, 0)
	}
	return t
}

// tooDeep hangs the sword from a chain that no skeleton can hold, and adds a clip that moves the morph target so far.
func (t tube) tooDeep(morph float64) tube {
	t = t.withSword()
	for i := range pose.MaxDepth {
		t.Nodes, t.Rest.World = append(t.Nodes, scene.Node{Name: fmt.Sprint("link", i), Parent: hand + i}), append(t.Rest.World, mgl64.Ident4())
	}
	t.Parts[1].Node = len(t.Nodes) - 1
	return t.clip("a", 1, morphing(morph))
}

func dualTube() tube {
	t := smallTube()
	t.Parts[0].Mesh.DualQuaternion = lists.Map(t.Parts[0].Mesh.Positions, func(mgl32.Vec3) float32 { return 1 })
	return t
}

func TestAutoTakesASkeletonOrSaysWhyNot(t *testing.T) {
	tiny, prop := smallTube().withSword(), smallTube().withSword()
	tiny.Parts, prop.Parts = tiny.Parts[1:], prop.Parts[1:]
	for _, c := range []struct {
		name     string
		tube     tube
		want     Mode
		skeleton bool
		words    []string
	}{
		{"skin", smallTube().clip("a", 1, bending), ModeBone, true, nil},
		{"skin without clips", smallTube(), ModeBone, true, nil},
		{"idle morph target", smallTube().withMorph().clip("a", 1, bending), ModeBone, true, nil},
		{"moving morph target", smallTube().withMorph().clip("a", 1, morphing(1)), ModeBone, true, nil},
		{"eight influences", smallTube().withInfluences(8, 0.1).clip("a", 1, bending), ModeBone, true, nil},
		{"one triangle", tiny.clip("a", 1, bending), ModeBone, true, nil},
		{"prop", prop, ModeVertex, false, nil},
		{"a faint ninth influence", smallTube().withInfluences(9, 0.001).clip("a", 1, bending), ModeBone, true, []string{"8 of up to 9"}},
		{"nine influences", smallTube().withInfluences(9, 0.1).clip("a", 1, bending), ModeVertex, false, []string{"vertex mode was chosen", "8 of up to 9", "0.1 m", "KiB"}},
		{"dual quaternions", dualTube().clip("a", 1, bending), ModeVertex, false, []string{"vertex mode was chosen", "dual quaternions", "KiB", "no layers"}},
		{"a long chain", smallTube().tooDeep(0), ModeBone, false, []string{"no skeleton", "a chain of 259"}},
		{"a long chain and a morph target", smallTube().withMorph().tooDeep(1), ModeVertex, false, []string{"a chain of 259", "morph targets"}},
	} {
		d, r := mustBake(t, c.tube.model(), &Options{Normals: NormalsNone})
		if r.Mode != c.want || (d.Skeleton != nil) != c.skeleton || (len(r.Warnings) > 0) != (c.words != nil) {
			t.Errorf("%s: %s mode with warnings %q, want %s", c.name, r.Mode, r.Warnings, c.want)
		} else if c.words != nil {
			wantWarning(t, r, c.words...)
		}
		if e := r.Clips[0].FrameError; e > 2e-3 {
			t.Errorf("%s: the error is %g", c.name, e)
		}
	}
}

func TestLayersGetASkeletonOrARefusal(t *testing.T) {
	layered := &graph.Definition{Layers: []graph.LayerDefinition{{Name: "top", Joints: []string{"elbow"}}}}
	d, r := mustBake(t, dualTube().clip("a", 1, bending).model(), &Options{Graph: layered})
	if wantWarning(t, r, "dual quaternions", "an error of up to"); d.Skeleton == nil {
		t.Error("there is no skeleton")
	}
	wantRefusal(t, smallTube().tooDeep(0).model(), Options{Graph: layered}, "layers", "a chain of 259")
	m := smallTube().clip("a", 1, bending).model()
	wantRefusal(t, m, Options{Graph: layered, Mode: ModeVertex}, "skeleton", "bone")
	layered.Layers[0].Joints[0] = "elbo"
	wantRefusal(t, m, Options{Graph: layered}, `"elbo"`, `"elbow"`)
}

func TestAConstantMorphShowsInBoneMode(t *testing.T) {
	d, r := mustBake(t, smallTube().withMorph().clip("a", 1, func(float64) stance { return stance{morph: 0.5} }).model(), nil)
	if r.Mode != ModeBone {
		t.Errorf("got %s mode", r.Mode)
	}
	wantPoint(t, pointsAt(d, 0, 0), mgl64.Vec3{0, 0, 0.35}, 1e-3)
}

func TestForcedBoneModeWarnsWithItsError(t *testing.T) {
	options := &Options{Mode: ModeBone, Precision: PrecisionFloat}
	_, r := mustBake(t, smallTube().withMorph().tooDeep(1).model(), options)
	wantWarning(t, r, "morph targets", "0.5 m")
	_, r = mustBake(t, smallTube().withInfluences(9, 0.1).clip("a", 1, bending).model(), options)
	wantWarning(t, r, "8 of up to 9 influences", "0.1 m")
	wantNear(t, "the clip's error", r.Clips[0].Error, 0.1, 1e-3)
}

func TestAutoGivesUpALittleRatherThanRefuse(t *testing.T) {
	options := Options{MaxSize: 32, MaxPages: 1, Rate: 30}
	_, r := mustBake(t, smallTube().withMorph().tooDeep(0.004).model(), &options)
	wantWarning(t, r, "bone mode", "does not fit")
	wantRefusal(t, smallTube().withMorph().tooDeep(1).model(), options, "--mode bone would need 1")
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
	model.Skins[0].InverseBind = lists.Map(model.Skins[0].InverseBind, mgl64.Scale3D(1, 1, -1).Mul4)
	for _, mode := range []Mode{ModeVertex, ModeBone} {
		d, _ := mustBake(t, model.model(), &Options{Mode: mode})
		points, bases := pointsAt(d, 0, 0), basesAt(d, 0)
		for _, corners := range d.LODs[0].Triangles {
			p := lists.Map(corners[:], func(v uint32) mgl64.Vec3 { return points[d.Vertices[v].Point] })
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

func TestASkeletonHoldsShearExactly(t *testing.T) {
	for name, shear := range map[string]func(p *scene.Pose, seconds float64){
		"an axis that leans": func(p *scene.Pose, seconds float64) { p.World[elbow][4] += 0.3 * seconds },
		"a stretch that is not passed on": func(p *scene.Pose, seconds float64) {
			p.World[hips] = mgl64.Scale3D(1+2*seconds, 1, 1-0.5*seconds)
		},
		"a mirrored stretch at an angle": func(p *scene.Pose, seconds float64) {
			motion.Place(p, mgl64.HomogRotate3D(1, mgl64.Vec3{0.6, 0, 0.8}))
			motion.Place(p, mgl64.Scale3D(-1.2-seconds, 1, 0.7))
		},
	} {
		model := smallTube().withSword().clip("a", 1, bending)
		model.Clips = append(model.Clips, scene.Clip{Name: "lean", Duration: 1, Motion: motion.Func(func(seconds float64, p *scene.Pose) {
			copy(p.World, bending(seconds).worlds())
			shear(p, seconds)
		})})
		d, r := mustBake(t, model.model(), &Options{Springs: []Spring{{Joint: "hand"}}})
		if d.Skeleton == nil || d.Skeleton.Joints[hand].Parent != elbow || len(d.Skeleton.Springs) != 1 {
			t.Fatalf("%s: got the skeleton %+v", name, d.Skeleton)
		}
		wantStance(t, d, 0, 1, bending(1))
		wantNear(t, name+": the error on frames", r.Clips[1].FrameError, 0, 5e-4)
		// The axes of a stretch that turns by over 45° change places, which spoils one interval.
		if name != "a mirrored stretch at an angle" {
			wantNear(t, name+": the share of error", r.Clips[1].Error/r.Size, 0, 0.005)
		}
	}
}

func TestAnAvatarKeepsItsExpressionsWhenNotAllTargetsFit(t *testing.T) {
	avatar := smallTube().withMorph()
	mesh := avatar.Parts[0].Mesh
	mesh.Targets, avatar.Rest.Weights = slices.Repeat(mesh.Targets, pose.MaxMorphs+1), make([]float64, pose.MaxMorphs+1)
	mesh.Targets[7].Name, mesh.Targets[7].Expression = "happy", true
	d, r := mustBake(t, avatar.model(), nil)
	if wantWarning(t, r, "2048 morph targets"); len(d.Skeleton.Morphs) != 1 || d.Skeleton.Morphs[0].Name != "happy" {
		t.Errorf("got %+v", d.Skeleton.Morphs)
	}
}
