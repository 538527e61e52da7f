package gpu

import (
	"image"
	"image/color"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

func bakedAs(t *testing.T, source *bake.Model, options bake.Options) *Model {
	t.Helper()
	options.Rate = 4
	a, _, err := source.Bake(t.Context(), &options)
	if err != nil {
		t.Fatal(err)
	}
	m := NewModel(baked.Of(a))
	m.Upload()
	t.Cleanup(m.Deallocate)
	return m
}

func modelOf(t *testing.T, source *bake.Model, err error) *Model {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	return bakedAs(t, source, bake.Options{NoLODs: true})
}

func sourceOf(t *testing.T, parts ...figure.Part) *bake.Model {
	t.Helper()
	file, err := figure.GLB(parts...)
	if err != nil {
		t.Fatal(err)
	}
	source, err := bake.OpenFS(fstest.MapFS{"figure.glb": {Data: file}}, "figure.glb", nil)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func figureOf(t *testing.T, parts ...figure.Part) *Model {
	t.Helper()
	return bakedAs(t, sourceOf(t, parts...), bake.Options{NoLODs: true})
}

func ballOf(t *testing.T, material figure.Material) *Model {
	t.Helper()
	return figureOf(t, figure.Part{Name: "ball", Surface: figure.Sphere, Columns: 64, Rows: 32, Material: material})
}

// frontJob sees a model's first frame from +Z. The square cell reaches that many
// meters from a point, and so does the depth.
func frontJob(m *Model, cell image.Rectangle, middle mgl32.Vec3, reach float32) frame.Job {
	c, k, half := m.Data.Frames[0].Center.Sub(middle), 1/reach, float32(cell.Dx())/2
	pose := frame.JobPose{Frames: []pose.Frame{{Weight: 1}}, Origin: m.Data.Frames[0].Center}
	return frame.Job{
		Cell: cell, Pose: pose, Hidden: m.Hidden(0),
		Rows:   [3]mgl32.Vec4{{k, 0, 0, k * c[0]}, {0, -k, 0, -k * c[1]}, {0, 0, -k, -k * c[2]}},
		Origin: mgl32.Vec2{half, half}, Pixels: half, Near: -2,
		Orient: mgl32.Ident3(), Eye: mgl32.Mat3{8: 1},
	}
}

// rig is passes with four planes to write to.
type rig struct {
	passes
	atlas planes
}

// stale is what a rig's planes hold at first.
var stale = color.RGBA{1, 2, 3, 4}

func newRig(t *testing.T, side int, settings Settings) *rig {
	r := &rig{passes: passes{quads: &quads{}, shading: newShading()}}
	for i := range r.atlas {
		r.atlas[i] = newImage(image.Pt(side, side))
		r.atlas[i].Fill(stale)
		t.Cleanup(r.atlas[i].Deallocate)
	}
	t.Cleanup(func() { r.images((*scratch).deallocate) })
	r.shading.set(settings)
	r.shading.light(sunFrom(mgl32.Vec3{-0.5, 0.7, 0.6}))
	return r
}

func sunFrom(direction mgl32.Vec3) *Lights {
	return &Lights{
		Sky: mgl32.Vec3{0.4, 0.45, 0.5}, Ground: mgl32.Vec3{0.2, 0.15, 0.1}, Count: 1,
		Directions: [MaxLights]mgl32.Vec3{direction.Normalize()}, Colors: [MaxLights]mgl32.Vec3{{0.7, 0.65, 0.5}},
	}
}

// render writes the first few planes.
func (r *rig) render(planes int, m *Model, jobs ...frame.Job) {
	for i := range jobs {
		r.add(m, &jobs[i], jobs[i].Cell, &r.atlas, planes)
	}
	r.run()
}

// plane returns the texels of one.
func (r *rig) plane(i int) *image.RGBA { return texelsOf(r.atlas[i]) }

func texelsOf(img *ebiten.Image) *image.RGBA {
	texels := image.NewRGBA(img.Bounds())
	img.ReadPixels(texels.Pix)
	return texels
}
