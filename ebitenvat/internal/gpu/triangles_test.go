package gpu

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// roundOutline is that of a disc.
func roundOutline(x, y, radius float32) frame.Outline {
	o := frame.Outline{Known: true}
	for i, slope := range [...]float32{0.41421, -0.41421, 1, -1, 2.41421, -2.41421} {
		reach := radius * mgl32.Vec2{1, slope}.Len()
		o.Least[i], o.Most[i] = x+slope*y-reach, x+slope*y+reach
	}
	return o
}

func TestOutlineTrianglesCoverEachPixelOfTheirSpansOnce(t *testing.T) {
	size, outline := image.Pt(256, 131), roundOutline(128, 100, 110)
	dst := newImage(image.Pt(512, 256))
	defer dst.Deallocate()
	for left, rightward := range map[int]bool{0: true, 256: false} {
		var spans triangles
		spans.addOutline(&outline, size, rightward)
		var indices []uint32
		for i, v := range spans.vertices {
			spans.vertices[i] = ebiten.Vertex{DstX: v.SrcX + float32(left), DstY: v.SrcY + 4, ColorA: 0.2}
			indices = append(indices, uint32(i))
		}
		dst.Clear()
		new(quads).drawTriangles(dst, spans.vertices, indices, "fill", ebiten.BlendLighter)
		got := texelsOf(dst)
		for p := range oracle.Pixels(got.Rect) {
			var want color.RGBA
			at := p.Sub(image.Pt(left, 4))
			if from, to := outline.Span(at.Y&^1, at.Y&^1+2, size.X); at.In(image.Rect(from, 0, to, size.Y)) {
				want.A = 51
			}
			if got.RGBAAt(p.X, p.Y) != want {
				t.Fatalf("with the cell at %d, its pixel %v is %v, want %v", left, at, got.RGBAAt(p.X, p.Y), want)
			}
		}
	}
}

func TestAnOutlineChangesNoPlane(t *testing.T) {
	m := ballOf(t, figure.Material{})
	whole, outlined := newRig(t, 256, Settings{Antialias: true, Shading: -1}), newRig(t, 256, Settings{Antialias: true, Shading: -1})
	for _, cell := range []image.Rectangle{ballCell, ballCell.Add(image.Pt(160, 100))} {
		job := frontJob(m, cell, mgl32.Vec3{}, ballReach)
		job.DepthScale, job.DepthOffset = 50, 60 // so that a level is one byte
		whole.render(4, m, job)
		job.Outline = roundOutline(40, 40, 32)
		outlined.render(4, m, job)
	}
	for plane := range whole.atlas {
		// A sample on an edge may fall either way.
		if d := oracle.Compare(outlined.plane(plane), whole.plane(plane), 2); d.Differ > 4 {
			t.Errorf("plane %d: %v", plane, d)
		}
	}
}

func TestACellWithNoRoomForItsOutlineShowsNothingOfAnEarlierJob(t *testing.T) {
	m, settings := ballOf(t, figure.Material{}), Settings{Antialias: true, Shading: -1}
	fresh, used := newRig(t, 96, settings), newRig(t, 96, settings)
	used.render(3, m, frontJob(m, ballCell, mgl32.Vec3{}, 0.5)) // it fills the cell
	job := frontJob(m, ballCell, mgl32.Vec3{}, ballReach)
	fresh.render(3, m, job)
	job.Outline = roundOutline(40, 40, 33)
	used.render(3, m, job)
	for plane := range basePlane + 1 {
		if d := oracle.Compare(used.plane(plane), fresh.plane(plane), 2); d.Differ > 4 {
			t.Errorf("plane %d: %v", plane, d)
		}
	}
}
