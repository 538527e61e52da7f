package battle

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

// gesture is what a press of the mouse or of a finger has turned out to be.
type gesture int

const (
	noGesture gesture = iota
	tapping
	selecting
	panning
)

const (
	slop        = 6   // how far a tap may stray, in device-independent pixels
	holdSeconds = 0.5 // after which a still finger selects instead of panning
)

// pointer follows the mouse, or the fingers while there are any.
type pointer struct {
	gesture   gesture
	start, at mgl64.Vec2
	seconds   float64 // since the press
	fingers   int
	spread    float64 // between the first two fingers

	touches []ebiten.TouchID
	ids     []int
}

func (g *Game) readPointer(seconds float64) {
	p := &g.pointer
	p.seconds += seconds
	if p.touches = ebiten.AppendTouchIDs(p.touches[:0]); len(p.touches) == 0 && p.fingers == 0 {
		g.readMouse()
		return
	}
	var fingers [2]mgl64.Vec2
	n := min(len(p.touches), len(fingers))
	for i, id := range p.touches[:n] {
		fingers[i] = vec(ebiten.TouchPosition(id))
	}
	g.touch(fingers[:n])
}

func (g *Game) readMouse() {
	p, at := &g.pointer, vec(ebiten.CursorPosition())
	if _, wheel := ebiten.Wheel(); wheel != 0 {
		// Browsers report a notch as a hundred or so, and desktops as 1.
		g.view.magnify(math.Pow(1.15, mgl64.Clamp(wheel, -2, 2)), at)
	}
	switch {
	case inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft):
		p.begin(tapping, at)
	case inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight), inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonMiddle):
		p.begin(panning, at)
	}
	g.move(at, selecting)
	if !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) && !ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) &&
		!ebiten.IsMouseButtonPressed(ebiten.MouseButtonMiddle) {
		g.release()
	}
}

// touch takes the positions of up to two fingers.
func (g *Game) touch(fingers []mgl64.Vec2) {
	p := &g.pointer
	before := p.fingers
	if p.fingers = len(fingers); p.fingers == 0 {
		g.release()
		return
	}
	first, last := fingers[0], fingers[len(fingers)-1]
	at, spread := first.Add(last).Mul(0.5), first.Sub(last).Len()
	switch {
	case before == 0 && p.fingers == 1:
		p.begin(tapping, at)
	case before != p.fingers:
		p.begin(panning, at)
	case p.gesture == tapping && p.seconds > holdSeconds && g.panel.buttonAt(point(p.start)) == nil:
		p.gesture = selecting
	case p.spread > 0 && spread > 0:
		g.view.magnify(spread/p.spread, p.at)
	}
	p.spread = spread
	g.move(at, panning)
}

func (p *pointer) begin(gesture gesture, at mgl64.Vec2) {
	p.gesture, p.start, p.at, p.seconds = gesture, at, at, 0
}

// move follows the pointer. A tap that strays becomes the drag gesture.
func (g *Game) move(to mgl64.Vec2, drag gesture) {
	p := &g.pointer
	if p.gesture == tapping && to.Sub(p.start).Len() > slop*g.view.scale {
		p.gesture = drag
	}
	if p.gesture == panning {
		g.view.drag(to.Sub(p.at))
	}
	p.at = to
}

func (g *Game) release() {
	p := &g.pointer
	gesture, at := p.gesture, point(p.at)
	p.gesture = noGesture
	switch b := g.panel.buttonAt(at); {
	case gesture == selecting:
		p.ids = g.renderer.AppendInRect(p.ids[:0], p.box())
		g.troops.setSelection(p.ids)
	case gesture != tapping:
	case b != nil:
		b.press()
	default:
		p.ids = p.ids[:0]
		if id, ok := g.renderer.Pick(at.X, at.Y); ok {
			p.ids = append(p.ids, id)
		}
		g.troops.setSelection(p.ids)
	}
}

func (p *pointer) box() image.Rectangle {
	return image.Rectangle{Min: point(p.start), Max: point(p.at)}.Canon().Inset(-1)
}

func (p *pointer) draw(screen *ebiten.Image, scale float64) {
	if p.gesture != selecting {
		return
	}
	r := p.box()
	fill(screen, r, color.RGBA{0x30, 0x2d, 0x10, 0x30})
	vector.StrokeRect(screen, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), float32(2*scale), selectionColor, false)
}

func vec(x, y int) mgl64.Vec2        { return mgl64.Vec2{float64(x), float64(y)} }
func point(v mgl64.Vec2) image.Point { return image.Pt(int(v[0]), int(v[1])) }
