// Package battle is the horde as an [ebiten.Game]: two armies that fight for
// ever, with a view to pan and zoom. It links no importer, which keeps an app small.
package battle

import (
	"cmp"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/horde/internal/field"
)

// DefaultCount is a good number of soldiers, and MaxCount the most there can be.
const (
	DefaultCount = 10_000
	MaxCount     = 1_000_000
)

// Options are options for New.
type Options struct {
	// Model is the soldier, of any size and with any clips. Nil gives squires and monsters.
	Model   *ebitenvat.Model
	Count   int
	Seed    uint64
	Quality ebitenvat.Quality
	// Zoom is that of the first view, up to MaxZoom. 0 is 1.
	Zoom float64
	// Budget is the renderer's. 0 suits the device.
	Budget float64
	// Repeatable takes one tick a frame however long that lasts, and shows no
	// timings, so that the same options with a Budget give the same pictures.
	Repeatable bool
}

// Stats describe the last frame.
type Stats struct {
	ebitenvat.Stats
	Characters, Selected int
	Quality              string
	// Update and Draw are the time that each took on the game's thread.
	Update, Draw time.Duration
}

// Game is the battle.
type Game struct {
	options  Options
	renderer *ebitenvat.Renderer
	troops   *troops
	scenery  *scenery
	view     view
	pointer  pointer
	panel    *panel
	stats    Stats

	paused bool
	last   time.Time // of the last Update
	owed   float64   // seconds that the battle is behind the clock
}

// New returns a battle. It sets the tick rate to [ebiten.SyncWithFPS], since the
// engine would otherwise make a slow frame slower still by catching up.
func New(options Options) (*Game, error) {
	g := &Game{options: options}
	armies, err := newArmies(options.Model)
	if err != nil {
		return nil, err
	}
	if g.scenery, err = newScenery(armies.stature); err != nil {
		return nil, err
	}
	if g.panel, err = newPanel(g.buttons()); err != nil {
		return nil, err
	}
	g.troops, g.view = &troops{armies: armies}, newView(armies.stature, cmp.Or(options.Zoom, 1))
	g.setQuality(options.Quality)
	g.setCount(options.Count)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false) // the ground covers it
	return g, nil
}

func (g *Game) setCount(n int) {
	g.options.Count = min(max(n, 0), MaxCount)
	f := field.New(g.options.Count, g.options.Seed)
	g.troops.muster(f)
	g.scenery.trees, g.view.field = f.Trees(), f.Size
}

func (g *Game) setQuality(quality ebitenvat.Quality) {
	if g.renderer != nil {
		g.renderer.Deallocate()
	}
	g.options.Quality = quality
	g.renderer = ebitenvat.NewRenderer(&ebitenvat.RendererOptions{Quality: quality, Budget: g.options.Budget, OutlineWidth: 2})
}

// Update implements [ebiten.Game].
func (g *Game) Update() error {
	now := time.Now()
	// Below ten frames a second, the battle slows down.
	seconds := min(now.Sub(g.last).Seconds(), 0.1)
	if g.last = now; g.options.Repeatable {
		seconds = field.Tick
	}
	g.readKeys(seconds)
	g.readPointer(seconds)
	if !g.paused {
		g.owed += seconds
		ticks := math.Round(g.owed / field.Tick)
		g.owed -= ticks * field.Tick
		g.troops.advance(int(ticks))
	}
	g.stats.Update = time.Since(now)
	return g.Err()
}

// Draw implements [ebiten.Game].
func (g *Game) Draw(screen *ebiten.Image) {
	start := time.Now()
	camera := g.view.camera()
	g.scenery.drawGround(screen, camera)
	g.scenery.eachTree(g.renderer.AddSprite)
	g.troops.each(g.stats.Characters-g.stats.Culled, func(i int, op *ebitenvat.DrawOptions) { g.renderer.Add(&g.troops.animators[i], op) })
	g.renderer.Draw(screen, camera)

	s := &g.stats
	s.Stats, s.Draw = g.renderer.Stats(), time.Since(start)
	s.Characters, s.Selected, s.Quality = g.options.Count, len(g.troops.selection), qualities[g.options.Quality].name
	g.pointer.draw(screen, g.view.scale)
	g.panel.draw(screen, s, !g.options.Repeatable)
}

// LayoutF implements [ebiten.LayoutFer]. The screen has the device's own pixels.
func (g *Game) LayoutF(width, height float64) (float64, float64) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	size := image.Pt(max(1, int(math.Ceil(width*scale))), max(1, int(math.Ceil(height*scale))))
	g.resize(size, scale)
	return float64(size.X), float64(size.Y)
}

func (g *Game) resize(size image.Point, scale float64) {
	g.view.size, g.view.scale = size, scale
	g.panel.layout(size, scale)
}

// Layout implements [ebiten.Game]. The engine calls LayoutF instead.
func (g *Game) Layout(width, height int) (int, int) { return width, height }

// Stats returns the statistics of the last frame.
func (g *Game) Stats() Stats { return g.stats }

// Err returns why the model could not be drawn, or nil.
func (g *Game) Err() error { return g.renderer.Err() }
