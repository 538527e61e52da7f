package gpu

import (
	"image"
	"image/color"
	"maps"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/dev/shared"
	"github.com/ebitenvat/vat/internal/pose"
)

// spyOnShaders returns the set of those that are drawn with. A trivial one stands in for all.
func spyOnShaders(t *testing.T) map[string]bool {
	used, compiled := map[string]bool{}, maps.Clone(shaders)
	t.Cleanup(func() { maps.Copy(shaders, compiled) })
	for name := range compiled {
		shaders[name] = func() *ebiten.Shader {
			used[name] = true
			return compiled["fill"]()
		}
	}
	return used
}

// renderEveryWay renders a model as any camera, lighting and planner may ask.
func renderEveryWay(r *rig, m *Model) {
	m.Upload()
	const coarse, perspective, silhouette, morphed, outlined, ways = 1, 2, 4, 8, 16, 32
	for way := range ways {
		job := frontJob(m, image.Rect(0, 0, 4, 4), mgl32.Vec3{}, 1)
		job.LOD = way % len(m.lods)
		job.Perspective, job.Silhouette, job.Outline.Known = way&perspective != 0, way&silhouette != 0, way&outlined != 0
		job.Coarse = way&coarse != 0 && job.LOD > 0 && !job.Perspective && m.Data.Normals != baked.NoNormals
		if s := m.Data.Skeleton; s != nil && way&morphed != 0 {
			job.Pose.Changes, job.Pose.Joints = make([]float32, len(s.Morphs)), make([]pose.Transform, s.Posed())
		}
		for _, r.shading.lightCount = range []int{1, MaxLights} {
			r.render(1, m, job)
			r.render(3, m, job)
			r.render(4, m, job)
		}
	}
}

func TestWarmDrawsWithEveryShaderThatAModelCanNeed(t *testing.T) {
	gray := &figure.Map{Image: figure.Paint(2, 2, func(int, int) color.NRGBA { return color.NRGBA{128, 128, 255, 255} })}
	ball := func(material figure.Material, options bake.Options) func(*testing.T) *Model {
		return func(t *testing.T) *Model {
			return bakedAs(t, sourceOf(t, figure.Part{Name: "ball", Surface: figure.Sphere, Columns: 32, Rows: 16, Material: material}), options)
		}
	}
	for name, model := range map[string]func(*testing.T) *Model{
		"bare":     ball(figure.Material{}, bake.Options{Mode: bake.ModeBone}),
		"unlit":    ball(figure.Material{Unlit: true, ColorMap: gray}, bake.Options{}),
		"bumpy":    ball(figure.Material{NormalMap: gray}, bake.Options{}),
		"cut out":  ball(figure.Material{Cutoff: 0.5, ColorMap: gray}, bake.Options{}),
		"flat":     ball(figure.Material{}, bake.Options{Normals: bake.NormalsNone}),
		"in pages": ball(figure.Material{}, bake.Options{Mode: bake.ModeVertex, MaxSize: 128, MaxPages: 100}),
		"morphs": func(t *testing.T) *Model {
			source, err := bake.Open(shared.Path(t, "models/gltf/AnimatedMorphCube.glb"), nil)
			if err != nil {
				t.Fatal(err)
			}
			return bakedAs(t, source, bake.Options{Mode: bake.ModeBone})
		},
	} {
		t.Run(name, func(t *testing.T) {
			m, c, used := model(t), NewCanvas(), spyOnShaders(t)
			defer c.Deallocate()
			c.Set(Settings{Shading: -1})
			c.frame = &Frame{Models: []*Model{m}}
			c.Warm(&frame.Frame{Queue: &frame.Queue{}})
			warmed := maps.Clone(used)

			r := newRig(t, 16, Settings{Shading: -1})
			renderEveryWay(r, m)
			for _, change := range []func(*baked.Material){
				func(m *baked.Material) { m.Shading = baked.Phong },
				func(m *baked.Material) { m.Blended, m.BaseColor[3] = true, 0.5 },
				func(m *baked.Material) { m.Emission[0] = 1 },
				func(m *baked.Material) { m.Blended, m.AlphaCutoff = false, 0 },
			} {
				material := m.Materials[0]
				change(&material)
				m.SetMaterial(0, material)
				renderEveryWay(r, m)
			}
			for name := range used {
				if !warmed[name] {
					t.Errorf("%s was not warm", name)
				}
			}
			if name == "morphs" && !used["deform-morphed"] || name == "in pages" && !used["gather"] || name == "bare" && !used["resolve-coarse"] {
				t.Errorf("the model needs only %v", used)
			}
		})
	}
}
