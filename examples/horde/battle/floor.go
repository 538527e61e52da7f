package battle

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
)

// Step moves the battle on by one tick, with no input.
func (g *Game) Step() { g.troops.advance(1) }

// Renderer returns the game's renderer.
func (g *Game) Renderer() *ebitenvat.Renderer { return g.renderer }

// DrawFloor is the least that Draw could cost, for a benchmark. It draws the ground and
// the panel, and a plain sprite for each soldier, blob shadow and tree in view.
func (g *Game) DrawFloor(screen *ebiten.Image) {
	camera, bounds := g.view.camera(), screen.Bounds()
	g.scenery.drawGround(screen, camera)
	put := func(sprite *ebiten.Image, x, y, width, height float64) {
		if image.Rect(int(x-width/2), int(y-height), int(x+width/2), int(y)).Overlaps(bounds) {
			op := ebiten.DrawImageOptions{DisableMipmaps: true}
			op.GeoM.Scale(width/float64(sprite.Bounds().Dx()), height/float64(sprite.Bounds().Dy()))
			op.GeoM.Translate(x-width/2, y-height)
			screen.DrawImage(sprite, &op)
		}
	}
	meter, view := g.view.pixelsPerMeter*g.view.zoom*g.view.scale, camera.View(bounds).Matrix
	g.troops.each(g.stats.Characters-g.stats.Culled, func(i int, o *ebitenvat.DrawOptions) {
		f, at := g.troops.figures[i], view.Mul4x1(o.Position.Vec4(1))
		if f.sprite == nil {
			f.sprite = g.photograph(f)
		}
		x, y := float64(at[0]), float64(at[1])
		if o.Shadow > 0 {
			put(f.sprite, x, y, 2*o.Shadow*meter, o.Shadow*meter)
		}
		put(f.sprite, x, y, float64(f.sprite.Bounds().Dx()), float64(f.sprite.Bounds().Dy()))
	})
	g.scenery.eachTree(func(sprite *ebiten.Image, o *ebitenvat.SpriteOptions) {
		x, y, _ := camera.Project(o.Position, bounds)
		put(sprite, x, y, treeWidth*meter/o.PixelsPerMeter, treeHeight*meter/o.PixelsPerMeter)
	})
	g.panel.draw(screen, &g.stats, !g.options.Repeatable)
}

// photograph returns a tightly cropped picture of a kind of soldier.
func (g *Game) photograph(f *figure) *ebiten.Image {
	const side = 256
	camera := ebitenvat.Camera2D(pitch, g.view.pixelsPerMeter*g.view.zoom*g.view.scale)
	camera.GeoM.Translate(side/2, side*3/4)
	r, canvas, options := ebitenvat.NewRenderer(&ebitenvat.RendererOptions{Budget: 1}), ebiten.NewImage(side, side), f.Options
	defer r.Deallocate()
	options.Yaw = 1
	r.Add(&f.Animator, &options)
	r.Draw(canvas, camera)
	picture, box := image.NewRGBA(canvas.Bounds()), image.Rect(side/2, side*3/4-1, side/2+1, side*3/4)
	canvas.ReadPixels(picture.Pix)
	for i := range side * side {
		if picture.Pix[4*i+3] > 0 {
			box = box.Union(image.Rect(i%side, i/side, i%side+1, i/side+1))
		}
	}
	return ebiten.NewImageFromImage(picture.SubImage(box))
}
