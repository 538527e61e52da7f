package raster_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/raster"
)

// fan returns a mesh of the triangles between the first point and each two that follow each other.
func fan(material baked.Material, points ...mgl64.Vec3) *raster.Mesh {
	m := &raster.Mesh{Character: &raster.Character{Data: new(baked.Data), Materials: []baked.Material{material}}, Positions: points}
	for i := range uint32(len(points)) {
		if m.Data.Vertices = append(m.Data.Vertices, baked.Vertex{Point: i, Color: [4]uint8{255, 255, 255, 255}}); i >= 2 {
			m.Triangles = append(m.Triangles, [3]uint32{0, i - 1, i})
		}
	}
	return m
}

// flat looks along -Z, with a meter for a pixel and y down the picture.
var flat = raster.View{Matrix: mgl64.Scale3D(1, 1, -1e-3), Eye: mgl64.Vec4{0, 0, 1, 0}}

func coverage(view raster.View, bounds image.Rectangle, meshes ...*raster.Mesh) (sum float64) {
	var s raster.Scene
	var p raster.Pixel
	s.Set(view, meshes...)
	s.Draw(bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			s.Shade(x, y, new(raster.Lighting), &p)
			sum += p.Coverage
		}
	}
	return sum
}

func TestTrianglesCoverTheirAreaWithoutCracks(t *testing.T) {
	random, bounds := rand.New(rand.NewPCG(1, 2)), image.Rect(-10, -10, 10, 10)
	for i := range 300 {
		view := flat
		view.Style, view.Samples = raster.Style(i%3), 3
		// Eighths put many edges right on samples.
		middle := mgl64.Vec3{float64(random.IntN(64)) / 8, float64(random.IntN(64)) / 8}
		square := fan(baked.DefaultMaterial(), middle, mgl64.Vec3{-8, -8}, mgl64.Vec3{8, -8}, mgl64.Vec3{8, 8}, mgl64.Vec3{-8, 8}, mgl64.Vec3{-8, -8})
		if got := coverage(view, bounds, square); math.Abs(got-256) > 1e-9 {
			t.Fatalf("style %d, about %v: %v pixels are covered, want 256", view.Style, middle, got)
		}
	}
}

func TestOnlyADoubleSidedBackShows(t *testing.T) {
	material, mirrored := baked.DefaultMaterial(), flat
	mirrored.Matrix = mgl64.Scale3D(-1, 1, 1).Mul4(flat.Matrix)
	for _, material.DoubleSided = range []bool{false, true} {
		for _, view := range []raster.View{flat, mirrored} {
			back := fan(material, mgl64.Vec3{-1, -1}, mgl64.Vec3{-1, 1}, mgl64.Vec3{1, 1}, mgl64.Vec3{1, -1})
			if got := coverage(view, image.Rect(-2, -2, 2, 2), back); (got == 4) != material.DoubleSided || (got == 0) == material.DoubleSided {
				t.Errorf("double-sided %v: %v pixels are covered", material.DoubleSided, got)
			}
		}
	}
}

func TestABlendedSurfaceCoversItsAlpha(t *testing.T) {
	glass := baked.DefaultMaterial()
	glass.Blended, glass.BaseColor[3] = true, 0.25
	for _, style := range []raster.Style{raster.Antialiased, raster.PixelArt} {
		view := flat
		view.Style = style
		if got := coverage(view, image.Rect(0, 0, 4, 4), fan(glass, mgl64.Vec3{-9, -9}, mgl64.Vec3{90, -9}, mgl64.Vec3{-9, 90})); got != 4 {
			t.Errorf("style %d: %v of 16 pixels are covered", style, got)
		}
	}
}

func TestAFloorThatPassesBehindTheEyeIsInPerspective(t *testing.T) {
	// The eye is a meter above the floor, and a pixel's ray is (x, -y, -focus).
	const focus, near = 16, 0.75
	toPixels := mgl64.Scale3D(focus, -focus, 1).Mul4(mgl64.Perspective(math.Pi/2, 1, near, 100)).Mul4(mgl64.Translate3D(0, -1, 0))
	var s raster.Scene
	s.Set(raster.View{Matrix: toPixels, Eye: mgl64.Vec4{0, 1, 0, 1}}, fan(baked.DefaultMaterial(), mgl64.Vec3{-900, 0, 9}, mgl64.Vec3{900, 0, 9}, mgl64.Vec3{0, 0, -90}))
	s.Draw(image.Rect(-8, -8, 8, 32))
	for y := -8; y < 32; y++ {
		distance := focus / (float64(y) + 0.5)
		_, got := s.At(3, y)
		if want := (mgl64.Vec3{3.5 / focus * distance, 0, -distance}); (got != nil) != (distance > near) || got != nil && got.Position.Sub(want).Len() > 1e-3 {
			t.Errorf("row %d shows %+v, want %v", y, got, want)
		}
	}
}
