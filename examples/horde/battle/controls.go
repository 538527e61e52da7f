package battle

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebitenvat/vat/ebitenvat"
)

var counts = []int{0, 1, 10, 100, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000}

// qualities has each one's name, and the one that the button turns to from it.
var qualities = map[ebitenvat.Quality]struct {
	name string
	next ebitenvat.Quality
}{
	ebitenvat.QualityAuto:   {"auto", ebitenvat.QualityShared},
	ebitenvat.QualityShared: {"shared", ebitenvat.QualityExact},
	ebitenvat.QualityExact:  {"exact", ebitenvat.QualityAuto},
}

func (g *Game) buttons() []button {
	return []button{
		{label: "Fewer", hint: "−", keys: []ebiten.Key{ebiten.KeyMinus, ebiten.KeyNumpadSubtract}, press: g.fewer},
		{label: "More", hint: "+", keys: []ebiten.Key{ebiten.KeyEqual, ebiten.KeyNumpadAdd}, press: g.more},
		{label: "Quality", hint: "Q", keys: []ebiten.Key{ebiten.KeyQ}, press: g.nextQuality},
		{label: "Fit", hint: "F", keys: []ebiten.Key{ebiten.KeyF}, press: g.view.toggleFit},
		{label: "Pause", hint: "P", keys: []ebiten.Key{ebiten.KeyP, ebiten.KeySpace}, press: func() { g.paused = !g.paused }},
	}
}

func (g *Game) fewer() {
	if i, _ := slices.BinarySearch(counts, g.options.Count); i > 0 {
		g.setCount(counts[i-1])
	}
}

func (g *Game) more() {
	if i, _ := slices.BinarySearch(counts, g.options.Count+1); i < len(counts) {
		g.setCount(counts[i])
	}
}

func (g *Game) nextQuality() { g.setQuality(qualities[g.options.Quality].next) }

func (g *Game) readKeys(seconds float64) {
	for _, b := range g.panel.buttons {
		if slices.ContainsFunc(b.keys, inpututil.IsKeyJustPressed) {
			b.press()
		}
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyEscape) {
		g.troops.setSelection(nil)
	}
	g.view.drag(mgl64.Vec2{
		held(ebiten.KeyA, ebiten.KeyArrowLeft) - held(ebiten.KeyD, ebiten.KeyArrowRight),
		held(ebiten.KeyW, ebiten.KeyArrowUp) - held(ebiten.KeyS, ebiten.KeyArrowDown),
	}.Mul(600 * g.view.scale * seconds))
	zoom := held(ebiten.KeyZ, ebiten.KeyPageUp) - held(ebiten.KeyX, ebiten.KeyPageDown)
	g.view.magnify(math.Exp(1.5*zoom*seconds), g.view.middle())
}

// held is 1 while any of the keys is down, and otherwise 0.
func held(keys ...ebiten.Key) float64 {
	if slices.ContainsFunc(keys, ebiten.IsKeyPressed) {
		return 1
	}
	return 0
}
