package battle

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

func newGame(t *testing.T, size image.Point, scale float64) *Game {
	t.Helper()
	g, err := New(Options{Count: 1000})
	if err != nil {
		t.Fatal(err)
	}
	g.resize(size, scale)
	return g
}

func (g *Game) groundAt(pixel mgl64.Vec2) mgl32.Vec3 {
	p, _ := g.view.camera().GroundAt(pixel[0], pixel[1], image.Rectangle{Max: g.view.size})
	return p
}

func TestTheGroundStaysUnderTheFingers(t *testing.T) {
	for name, fingers := range map[string][2][]mgl64.Vec2{
		"drag":  {{{300, 400}}, {{380, 350}}},
		"pinch": {{{300, 400}, {400, 500}}, {{220, 380}, {420, 580}}},
	} {
		g := newGame(t, image.Pt(800, 1200), 2)
		from, to := fingers[0], fingers[1]
		var grabbed []mgl32.Vec3
		for _, finger := range from {
			grabbed = append(grabbed, g.groundAt(finger))
		}
		g.touch(from)
		g.touch(to)
		for i, finger := range to {
			if got := g.groundAt(finger); got.Sub(grabbed[i]).Len() > 1e-3 {
				t.Errorf("%s: finger %d took hold of %v, and is now over %v", name, i, grabbed[i], got)
			}
		}
	}
}

func TestAHeldFingerSelectsInsteadOfPanning(t *testing.T) {
	g := newGame(t, image.Pt(800, 600), 1)
	g.touch([]mgl64.Vec2{{300, 300}})
	g.pointer.seconds = 1
	g.touch([]mgl64.Vec2{{301, 300}})
	g.touch([]mgl64.Vec2{{400, 200}})
	if p := &g.pointer; p.gesture != selecting || !image.Rect(300, 200, 400, 300).In(p.box()) || g.view.center != (mgl64.Vec2{}) {
		t.Errorf("gesture %d with the box %v, and the view at %v", p.gesture, p.box(), g.view.center)
	}
}

func TestButtonsFitAndWorkOnANarrowPhone(t *testing.T) {
	screen := image.Rect(0, 0, 960, 2000)
	g := newGame(t, screen.Max, 3)
	for _, b := range g.panel.buttons {
		if !b.bounds.In(screen) {
			t.Errorf("%s is at %v", b.label, b.bounds)
		}
		if b.label == "More" {
			g.touch([]mgl64.Vec2{vec(b.bounds.Min.X+5, b.bounds.Min.Y+5)})
			g.touch(nil)
		}
	}
	if n := len(g.troops.animators); n != 2000 {
		t.Errorf("tapping More gave %d soldiers, want 2000", n)
	}
}

func TestResizingKeepsTheMiddleOfTheView(t *testing.T) {
	g := newGame(t, image.Pt(800, 600), 1)
	g.view.drag(mgl64.Vec2{70, -40})
	want := g.groundAt(mgl64.Vec2{400 + 10, 300})
	g.resize(image.Pt(1000, 2000), 2)
	if got := g.groundAt(mgl64.Vec2{500 + 20, 1000}); got.Sub(want).Len() > 1e-3 {
		t.Errorf("the view moved from %v to %v", want, got)
	}
}
