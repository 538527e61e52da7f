package ebitenvat_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
	"github.com/ebitenvat/vat/graph"
)

// fading returns a character halfway from one clip to another.
func fading(m *ebitenvat.Model, from, to string) *actor {
	a := posed(m, from, 0.11, 0.7)
	a.Play(to, &ebitenvat.PlayOptions{Fade: 0.4, Offset: 0.2})
	a.Advance(0.21)
	return a
}

func samplesOf(a *actor) int { return a.character().Pose.Len() }

func TestRealModelsMatchAZBuffer(t *testing.T) {
	other := func(file string, options bake.Options) func(testing.TB) *ebitenvat.Model {
		options.Clips, options.NoLODs, options.Rate = clips("0"), true, 8
		return func(t testing.TB) *ebitenvat.Model { return bakeModel(t, sharedSource(t, file), &options) }
	}
	for name, model := range map[string]func(testing.TB) *ebitenvat.Model{
		"Squire": squireModel, "Fox": foxModel, "Knight": knightModel,
		"CesiumMan":       other("gltf/CesiumMan.glb", bake.Options{}),
		"FoxInOwnUnits":   other("gltf/Fox_quantized.glb", bake.Options{}),
		"MorphTargets":    other("gltf/AnimatedMorphCube.glb", bake.Options{}),
		"RigidAndSkinned": other("gltf/RobotExpressive.glb", bake.Options{}),
		"FBX":             other("fbx/maya_kenney_character_7700_binary.fbx", bake.Options{}),
	} {
		t.Run(name, func(t *testing.T) {
			m := model(t)
			for i, size := range []int{48, 200} {
				a := posed(m, "", 0.11+0.3*float64(i), 2.2-1.6*float64(i))
				framing(a, size).check(t, a)
			}
		})
	}
}

func TestEveryStorageDrawsAFade(t *testing.T) {
	source := ownSource(t, "squire")
	for _, mode := range []bake.Mode{bake.ModeVertex, bake.ModeBone} {
		for _, precision := range []bake.Precision{bake.PrecisionHalf, bake.PrecisionFloat} {
			for _, normals := range []bake.Normals{bake.NormalsNone, bake.NormalsPacked, bake.NormalsSeparate} {
				t.Run(fmt.Sprint(mode, "-", precision, "-", normals), func(t *testing.T) {
					a := fading(bakeModel(t, source, &bake.Options{
						Mode: mode, Precision: precision, Normals: normals, Rate: 5, Clips: clips("run", "attack"), NoLODs: true,
					}), "run", "attack")
					framing(a, 100).check(t, a)
				})
			}
		}
	}
}

func TestFramesWrapAcrossRowsAndPages(t *testing.T) {
	for mode, size := range map[bake.Mode]int{bake.ModeVertex: 64, bake.ModeBone: 16} {
		t.Run(mode.String(), func(t *testing.T) {
			m := bakeModel(t, ownSource(t, "squire"), &bake.Options{
				Mode: mode, Rate: 10, Clips: clips("run", "walk", "attack"), NoLODs: true, MaxSize: size, MaxPages: 200,
			})
			d := dataOf(m)
			if frame := d.FrameTexels(); frame <= size || size*size%frame == 0 || d.FirstFrames()[1]*frame < size*size {
				t.Fatalf("frames of %d texels do not wrap in pages of %d, with clips on different ones", frame, size)
			}
			actors := []*actor{fading(m, "run", "attack"), fading(m, "attack", "walk")}
			for i := range 6 {
				actors = append(actors, posed(m, "run", 0.1*float64(i)+0.03, 1))
			}
			for i, a := range actors {
				a.Position[0] = 1.6 * float32(i)
			}
			flatStage(520, 80, 0.3, 40, 35, 72).check(t, actors...)
		})
	}
}

func TestClipLoopsWithoutAJump(t *testing.T) {
	m, s := squireModel(t), flatStage(100, 100, 0.3, 50, 50, 92)
	for _, seconds := range []float64{0.79, 0.8, 0.81} {
		s.check(t, posed(m, "walk", seconds, 1.2))
	}
	before, after := posed(m, "walk", 0.7999, 1.2), posed(m, "walk", 0.8001, 1.2)
	wantWithin(t, s.check(t, before), s.check(t, after), oracle.Visible, 0.01)
}

func TestBlendTreeFadesToAnotherState(t *testing.T) {
	a, s := posed(squireModel(t), "", 0, 1), flatStage(120, 120, 0.3, 55, 60, 108)
	a.SetFloat("speed", 2)
	a.Advance(0.3)
	blended := s.check(t, a)
	wantUnlike(t, blended, s.expect(posed(a.Model(), "walk", 0.8*a.Progress(), 1)))
	a.SetTrigger("attack")
	a.Advance(0.01)
	a.Advance(0.1)
	if n := samplesOf(a); n != 3 {
		t.Fatalf("the pose has %d clips, want walk, run and attack", n)
	}
	wantUnlike(t, blended, s.check(t, a))
}

func TestFullestPoseIsBlended(t *testing.T) {
	state := graph.StateDefinition{Name: "All"}
	def := &graph.Definition{Default: "All"}
	options := bake.Options{NoLODs: true, Rate: 10, Graph: def}
	for i := range graph.PoseCapacity {
		name := fmt.Sprint("c", i)
		source := []string{"walk", "attack"}[i%2]
		options.Clips = append(options.Clips, bake.Clip{Source: source, Name: name, Frames: &bake.Range{First: i / 3, Last: i/3 + 1}})
		def.Parameters = append(def.Parameters, graph.Parameter{Name: name, Type: graph.Float, Default: 1.0 / graph.PoseCapacity})
		state.Motions = append(state.Motions, graph.Motion{Clip: name, Weight: name})
	}
	def.States = append(def.States, state)
	for _, options.Mode = range []bake.Mode{bake.ModeVertex, bake.ModeBone} {
		a := posed(bakeModel(t, ownSource(t, "squire"), &options), "", 0.04, 1)
		if n := samplesOf(a); n < graph.PoseCapacity/2 {
			t.Fatalf("the pose has only %d clips", n)
		}
		framing(a, 100).check(t, a)
	}
}

func TestActionsOverlaysAndPacksShowTheirSources(t *testing.T) {
	source, s := ownSource(t, "squire"), flatStage(120, 120, 0.2, 55, 60, 108)
	pack := func(clips ...bake.Clip) *asset.Asset {
		return bakeAsset(t, source, &bake.Options{Clips: clips, NoLODs: true, Mode: bake.ModeBone})
	}
	m := must(ebitenvat.NewModel(must(asset.Combine(
		pack(bake.Clip{Source: "attack", Name: "blow", Frames: &bake.Range{First: 9, Last: 15}}),
		pack(bake.Clip{Source: "run"}, bake.Clip{Source: "run", Name: "charge", Overlay: &bake.Overlay{Source: "attack", Joint: "chest"}}),
	))(t)))(t)
	whole := squireModel(t)
	wantAlike(t, s.check(t, posed(m, "blow", 0.05, 1)), s.expect(posed(whole, "attack", 0.35, 1)))
	wantAlike(t, s.check(t, posed(m, "run", 0.25, 1)), s.expect(posed(whole, "run", 0.25, 1)))
	s.check(t, fading(m, "run", "blow"))

	charge, run := s.check(t, posed(m, "charge", 0.25, 1)), s.expect(posed(whole, "run", 0.25, 1))
	wantUnlike(t, charge, run)
	for p := range oracle.Pixels(s.Bounds) {
		if p.Y < 96 { // only the feet are left
			charge.SetRGBA(p.X, p.Y, empty)
			run.SetRGBA(p.X, p.Y, empty)
		}
	}
	wantWithin(t, charge, run, oracle.Visible, 0.02)
}

func TestEachLODIsDrawnOnRequest(t *testing.T) {
	a := posed(squireModel(t), "run", 0.2, 0.6)
	s := framing(a, 120)
	last := s.check(t, a)
	for a.LOD = 1; a.LOD < 3; a.LOD++ {
		picture := s.check(t, a)
		wantUnlike(t, picture, last)
		last = picture
	}
	a.LOD = 1000
	wantRedrawn(t, s.draw(crisp(t, ebitenvat.QualityExact), a), last)
}

func TestLODFollowsSizeUnlessFixed(t *testing.T) {
	actors, lods := ranks(squireModel(t), "run", 16, 1, 2, 0), squireModel(t).Asset().Info().LODs
	r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, LODBySize: true, DisableAntialiasing: true})
	setLOD := func(lod int, fixed bool) {
		for _, a := range actors {
			a.LOD, a.FixedLOD = lod, fixed
		}
	}
	scale := 0.5 / lods[2].Error // at which the coarsest strays by half a pixel
	s := flatStage(int(32*scale), int(2.4*scale), 0.3, scale, scale+0.3, 2*scale)
	finest := s.expect(actors...)
	setLOD(2, true)
	coarsest := s.expect(actors...)
	wantAlike(t, s.draw(r, actors...), coarsest)
	setLOD(0, true)
	wantAlike(t, s.draw(r, actors...), finest)

	// A LOD that the renderer chose has its points rounded as well, which must
	// cost little beside what the LOD itself does.
	setLOD(0, false)
	rounding, simplifying := oracle.Compare(s.draw(r, actors...), coarsest, oracle.Visible), oracle.Compare(coarsest, finest, oracle.Visible)
	if t.Logf("from the coarsest LOD, %v; from that to the finest, %v", rounding, simplifying); rounding.Share() > simplifying.Share()/10 {
		t.Error("want a tenth as many at most")
	}

	closeUp := flatStage(200, 200, 0.3, 1/lods[1].Error, 100, 180)
	wantAlike(t, closeUp.draw(r, actors[0]), closeUp.expect(actors[0]))
}

func TestArtistsLODMovesWithTheSkeleton(t *testing.T) {
	hinged := figure.Square.With(func(p *figure.Vertex, _, _ float64) { p.Weight = 1 })
	part := func(columns int, c mgl64.Vec4) figure.Part {
		return figure.Part{Name: "sheet", Surface: hinged.With(func(p *figure.Vertex, _, _ float64) { p.Color = c }), Columns: columns}
	}
	for _, mode := range []bake.Mode{bake.ModeVertex, bake.ModeBone} {
		a := posed(bakeModel(t, figureSource(t, part(8, mgl64.Vec4{1, 0, 0, 1})), &bake.Options{
			Mode: mode, Materials: bake.MaterialOptions{Shading: asset.ShadingUnlit},
			LODs: []bake.LOD{{Model: figureSource(t, part(1, mgl64.Vec4{0, 1, 0, 1}))}},
		}), "roll", math.Pi/4, 0)
		s := flatStage(100, 100, 0, 30, 50, 50)
		wantPixel(t, s.check(t, a), 50, 12, red)
		a.LOD = 1
		wantPixel(t, s.check(t, a), 50, 12, green) // a corner, which the roll has put at the top
	}
}

func TestPartsAreHiddenForEachCharacter(t *testing.T) {
	for _, mode := range []bake.Mode{bake.ModeVertex, bake.ModeBone} {
		m := bakeModel(t, ownSource(t, "squire"), &bake.Options{
			Mode: mode, Clips: clips("walk"), Rate: 5, NoLODs: true, HideParts: []string{"Shield"},
		})
		usual, bare := posed(m, "", 0, 0), posed(m, "", 0, 0)
		usual.hidden, bare.hidden, bare.Position[0] = []string{"Shield"}, []string{"Helmet", "Sword"}, 2
		bare.SetPartVisible("Shield", true)
		bare.SetPartVisible("Helmet", false)
		bare.SetPartVisible("Sword", false)
		if usual.PartVisible("Shield") || !usual.PartVisible("Sword") || !bare.PartVisible("Shield") || bare.PartVisible("Sword") {
			t.Error("PartVisible does not report what was set")
		}
		s := flatStage(200, 100, 0.3, 50, 50, 92)
		inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
			wantAlike(t, s.settle(t, r, usual, bare), s.expect(usual, bare))
		})
	}
}

func TestAnyOfManyPartsCanBeHidden(t *testing.T) {
	var parts []figure.Part
	for i := range 150 {
		corner := mgl64.Vec3{float64(i % 15), float64(i / 15), 0}
		parts = append(parts, figure.Part{Name: fmt.Sprint("p", i), Surface: figure.Sheet(corner, mgl64.Vec3{0.8, 0, 0}, mgl64.Vec3{0, 0.8, 0})})
	}
	a, s := still(figureModel(t, parts...)), flatStage(80, 60, 0, 5, 2, 55)
	for i := 0; i < len(parts); i += 7 {
		a.hidden = append(a.hidden, parts[i].Name)
		a.SetPartVisible(parts[i].Name, false)
	}
	s.check(t, a)

	for _, part := range parts {
		a.SetPartVisible(part.Name, false)
	}
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		if slices.Max(s.draw(r, a).Pix) != 0 {
			t.Error("a character with every part hidden was drawn")
		}
	})
}
