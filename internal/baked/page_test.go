package baked

import (
	"image"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/graph"
)

func TestFramesAreCutIntoPages(t *testing.T) {
	d := Data{
		PageSize: 64, Normals: PackedNormals, Points: make([]Point, 100), Vertices: make([]Vertex, 50),
		Clips: []graph.Clip{{Duration: 1, Rate: 30}, {Rate: 30}, {Duration: 0.05, Rate: 30}},
	}
	if got, want := d.FirstFrames(), []int{0, 31, 32, 35}; !slices.Equal(got, want) {
		t.Errorf("first frames %v, want %v", got, want)
	}
	// 35 frames of 250 texels are two pages of 4096, and 558 over.
	if got, want := d.Pages(), []image.Point{{64, 64}, {64, 64}, {32, 18}}; !slices.Equal(got, want) {
		t.Errorf("vertex pages %v, want %v", got, want)
	}
	// 35 frames of 2 bones of 4 columns of 3 texels are 840.
	d.Mode, d.Bones, d.Precision = BoneMode, 2, Float
	if got, want := d.Pages(), []image.Point{{32, 27}}; !slices.Equal(got, want) {
		t.Errorf("bone pages %v, want %v", got, want)
	}
}

func TestImageHoldsItsTexelsWithNoSpareRow(t *testing.T) {
	for texels := 1; texels <= 128*128; texels++ {
		s := ImageSize(texels)
		if s.X&(s.X-1) != 0 || s.X > 128 || s.Y > s.X || s.X*s.Y < texels || s.X*(s.Y-1) >= texels {
			t.Fatalf("%d texels get %v", texels, s)
		}
	}
}

func TestImageBytesCountTheEnginesRounding(t *testing.T) {
	for size, want := range map[image.Point]int64{{1, 1}: 1024, {32, 17}: 4096, {2048, 1025}: 16 << 20, {32768, 32768}: 4 << 30} {
		if got := ImageBytes(size); got != want {
			t.Errorf("%v takes %d, want %d", size, got, want)
		}
	}
}
