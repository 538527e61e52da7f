package ebitenvat_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// dialModel tells its pose by the picture: a red dot circles with the clip "roll"
// and a green one with the yaw, and a blue one marks the origin.
var dialModel = once(func(t testing.TB) *ebitenvat.Model {
	dot := func(name string, c color.RGBA, at mgl64.Vec3, weight float64) figure.Part {
		return figure.Part{Name: name, Columns: 12, Rows: 6, Material: plain(c), Surface: figure.Surface(figure.Sphere).With(
			func(p *figure.Vertex, _, _ float64) { p.Position, p.Weight = p.Position.Mul(0.08).Add(at), weight })}
	}
	return bakeModel(t, figureSource(t, dot("time", red, mgl64.Vec3{0, 1, 0}, 1), dot("yaw", green, mgl64.Vec3{0, 0, 1}, 0), dot("origin", blue, mgl64.Vec3{}, 0)),
		&bake.Options{NoLODs: true, Clips: clips("roll"), Sockets: []bake.Socket{{Node: "hinge", Offset: mgl32.Vec3{0, 1, 0}}}})
})

// centroid returns the middle of the light in one channel.
func centroid(picture *image.RGBA, channel int) mgl64.Vec2 {
	var sum mgl64.Vec3
	for p := range oracle.Pixels(picture.Rect) {
		sum = sum.Add(mgl64.Vec3{float64(p.X) + 0.5, float64(p.Y) + 0.5, 1}.Mul(float64(picture.Pix[picture.PixOffset(p.X, p.Y)+channel])))
	}
	return sum.Vec2().Mul(1 / sum[2])
}

func TestRoundingStaysWithinHalfAStep(t *testing.T) {
	for name, c := range map[string]struct {
		options          ebitenvat.RendererOptions
		directions, rate float64
	}{
		"default":  {ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared}, 32, 30},
		"stylized": {ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 8, FrameRate: 12}, 8, 12},
	} {
		t.Run(name, func(t *testing.T) {
			r, a := renderer(t, c.options), still(dialModel(t))
			front, top := flatStage(130, 130, 0, 100, 110.3, 115.4), flatStage(240, 240, math.Pi/2, 100, 120.3, 120.4)
			var late, turned, moved float64
			for i := range 40 {
				seconds := 0.2 + 0.0171*float64(i)
				picture := front.draw(r, posed(a.Model(), "", seconds, 0))
				hand := centroid(picture, 0).Sub(centroid(picture, 1))
				shown := math.Atan2(-hand[0], -hand[1])
				late, moved = max(late, math.Abs(shown-seconds)), max(moved, centroid(picture, 1).Sub(mgl64.Vec2{110.3, 115.4}).Len())
				if off := math.Remainder(shown, 1/c.rate); math.Abs(off) > 0.004 {
					t.Errorf("at %.3f s it shows %.3f s, which is no multiple of the frame rate", seconds, shown)
				}
			}
			r = renderer(t, c.options)
			for i := range 60 {
				a.Yaw = -1 + 0.0317*float64(i*i)/4
				picture := top.draw(r, a)
				hand := centroid(picture, 1).Sub(centroid(picture, 0))
				turned = max(turned, math.Abs(math.Remainder(math.Atan2(hand[0], hand[1])-a.Yaw, 2*math.Pi)))
			}
			t.Logf("the largest errors are %.1f ms, %.2f° and %.2f pixels of position", 1000*late, mgl64.RadToDeg(turned), moved)
			// A direction is kept for a tenth of a step longer, so that it cannot flicker.
			if !(late <= 0.5/c.rate+0.003 && turned <= 0.6*2*math.Pi/c.directions+0.004 && moved <= 0.75) {
				t.Error("want half a frame, 0.6 of a direction and half a pixel each way")
			}
		})
	}
}

func TestPerspectiveRoundsTheViewFinely(t *testing.T) {
	r, a := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared}), still(dialModel(t))
	const distance, scale = 40, 80
	middle := mgl64.Vec3{0, 0.5, 0}
	var tilted, turned, moved float64
	for i := range 60 {
		elevation := 0.7 + 0.007*float64(i)
		eye := mgl64.Vec3{0, math.Sin(elevation), math.Cos(elevation)}.Mul(distance)
		s := spaceStage(image.Rect(0, 0, 200, 200), eye.Add(middle), middle, mgl64.Perspective(2*math.Atan(100.0/scale/distance), 1, 1, 100))
		a.Yaw = -2 + 0.0011*float64(i*i)
		picture := s.draw(r, a)
		origin := centroid(picture, 2)
		up, ahead := centroid(picture, 0).Sub(origin), centroid(picture, 1).Sub(origin)
		shown := math.Acos(-up[1] / scale)
		x, y := s.pixel(mgl64.Vec3{})
		tilted, moved = max(tilted, math.Abs(shown-elevation)), max(moved, origin.Sub(mgl64.Vec2{x, y}).Len())
		turned = max(turned, math.Abs(math.Atan2(ahead[0], ahead[1]/math.Sin(shown))-a.Yaw))
	}
	tilted, turned = mgl64.RadToDeg(tilted), mgl64.RadToDeg(turned)
	t.Logf("the largest errors are %.2f° of yaw, %.2f° of pitch and, at %d pixels tall, %.2f pixels at the feet", turned, tilted, scale, moved)
	if !(turned <= 7.5 && tilted <= 5.5 && moved <= 0.05*scale) {
		t.Error("want 7.5°, 5.5° and a twentieth of the height at most")
	}
}
