package gpu

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
	"github.com/ebitenvat/vat/internal/baked"
)

// withMaps returns a model whose first material has so many maps of noise. No level is like another.
func withMaps(t *testing.T, surface figure.Surface, maps, side int) *Model {
	dot := &figure.Map{Image: image.NewNRGBA(image.Rect(0, 0, 1, 1))}
	plain := figureOf(t, figure.Part{Name: "ball", Surface: surface, Columns: 64, Rows: 32, Material: figure.Material{ColorMap: dot}})
	d, random := *plain.Data, rand.NewChaCha8([32]byte{})
	d.Materials, d.Textures = slices.Clone(d.Materials), nil
	for kind := range maps {
		pix := make([]byte, 4*baked.TextureTexels(side, side))
		_, _ = random.Read(pix) // it never fails
		d.Textures, d.Materials[0].Maps[kind].Texture = append(d.Textures, baked.Texture{Width: side, Height: side, Pix: pix}), kind
	}
	m := NewModel(&d)
	if err := m.Fit(8192); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Deallocate)
	return m
}

func TestTexturesHaveOnlyTheLevelsThatAreDrawn(t *testing.T) {
	m, r := withMaps(t, figure.Sphere, baked.CoreMaps, 2048), newRig(t, 128, Settings{Shading: -1})
	pictureAt := func(pixels float32) *image.RGBA {
		job := frontJob(m, image.Rect(0, 0, 128, 128), mgl32.Vec3{}, 1)
		job.Pixels = pixels / 2
		r.render(1, m, job)
		return r.plane(colorPlane)
	}
	small := pictureAt(128)
	if n := Bytes([]*Model{m}); n > 3<<20 {
		t.Errorf("at 128 px it takes %d KiB", n>>10)
	}
	sizes, pictures := []float32{128, 200, 400, 800, 3000}, []*image.RGBA{small}
	for _, pixels := range sizes[1:] {
		pictures = append(pictures, pictureAt(pixels))
	}
	for _, key := range m.skins.list[0].keys {
		if key.width != 2048 {
			t.Errorf("a close-up has a texture of %d", key.width)
		}
	}
	// Now that every level is there, each size must look as it did.
	for i, pixels := range sizes {
		if d := oracle.Compare(pictures[i], pictureAt(pixels), oracle.Visible); d.Share() > 0.02 || d.Covered < 10_000 {
			t.Errorf("at %v px: %v", pixels, d)
		}
	}
	if m.Deallocate(); Bytes([]*Model{m}) > 3<<20 {
		t.Error("Deallocate keeps the fine levels")
	}
}

func TestAPaletteKeepsItsFinestLevel(t *testing.T) {
	swatch := figure.Surface(figure.Sphere).With(func(p *figure.Vertex, _, _ float64) { p.UV[0] = p.UV[0].Mul(0.001) })
	m, r := withMaps(t, swatch, 1, 1024), newRig(t, 16, Settings{Shading: -1})
	r.render(1, m, frontJob(m, image.Rect(0, 0, 16, 16), mgl32.Vec3{}, 1))
	if got := m.skins.list[0].keys[0].width; got != 1024 {
		t.Errorf("its few texels in use come from a level of %d", got)
	}
}
