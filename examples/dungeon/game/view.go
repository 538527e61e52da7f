package game

import (
	"errors"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/effects"
)

// The screen's size.
const (
	Width  = 1280
	Height = 720
)

const (
	pixelsPerMeter         = 52
	cameraYaw, cameraPitch = math.Pi / 4, 0.62
)

var screenBounds = image.Rect(0, 0, Width, Height)

// gloom is the light away from the fires. Its first light casts the shadows.
var gloom = ebitenvat.Lighting{
	Sky: mgl32.Vec3{0.13, 0.15, 0.26}, Ground: mgl32.Vec3{0.05, 0.04, 0.07},
	Lights: [ebitenvat.MaxLights]ebitenvat.Light{
		{Direction: mgl32.Vec3{-0.28, 1, 0.78}, Color: mgl32.Vec3{0.24, 0.29, 0.46}},
	},
}

// view draws a world.
type view struct {
	world    *world
	renderer *ebitenvat.Renderer
	scenery  *scenery
	floor    *floor
	glows    *glows
	hud      *hud
	lights   []ebitenvat.PointLight   // of the fires
	options  ebitenvat.DrawOptions    // of the monster in hand
	sprites  map[size]image.Rectangle // for DrawFloor
}

func newView(w *world, budget float64) (*view, error) {
	v := &view{world: w, glows: newGlows(), sprites: map[size]image.Rectangle{}}
	v.renderer = ebitenvat.NewRenderer(&ebitenvat.RendererOptions{CastShadows: true, Budget: budget})
	v.renderer.SetLighting(gloom)
	var errs [3]error
	v.scenery, errs[0] = newScenery(&w.models, w.level)
	v.floor, errs[1] = newFloor(w.level)
	v.hud, errs[2] = newHUD()
	return v, errors.Join(errs[:]...)
}

// camera is isometric, and follows the hero by whole pixels so that the walls stay crisp.
func (v *view) camera() ebitenvat.Camera {
	const x, y = Width / 2.0 / pixelsPerMeter, Height / 2.0 / pixelsPerMeter
	eye := raised(forward(cameraYaw), float32(math.Tan(cameraPitch))).Mul(100)
	c := ebitenvat.Camera3D(mgl32.LookAtV(eye, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}), mgl32.Ortho(-x, x, -y, y, 1, 200))
	heroX, heroY, _ := c.Project(raised(v.world.hero.at, 1), screenBounds)
	c.GeoM.Translate(math.Round(Width/2-heroX), math.Round(Height/2-heroY))
	return c
}

// adder takes a model to draw.
type adder func(*ebitenvat.Animator, *ebitenvat.DrawOptions)

func (v *view) addModels(add adder) {
	add(&v.world.hero.animator, v.world.hero.options())
	for i := range v.world.monsters {
		m := &v.world.monsters[i]
		v.options = m.options()
		add(&m.animator, &v.options)
	}
	v.lights = v.scenery.add(add, v.world.seconds, v.lights[:0])
}

func (v *view) queue() {
	r := v.renderer
	v.addModels(r.Add)
	for _, light := range v.lights {
		r.AddLight(light)
	}
	v.glows.addBursts(r, v.world)
	// A light goes before the hero, so that he stands out anywhere.
	r.AddLight(ebitenvat.PointLight{
		Position: raised(v.world.hero.at.Add(forward(cameraYaw).Mul(1.5)), 2.6), Color: mgl32.Vec3{1.1, 0.95, 0.75}, Range: 7,
	})
	r.LightGround(v.floor.light, &ebitenvat.GroundOptions{Draw: func(screen *ebiten.Image) { v.floor.draw(screen, v.camera()) }})
}

// Draw implements ebiten.Game.
func (v *view) Draw(screen *ebiten.Image) {
	camera := v.camera()
	v.queue()
	v.renderer.Draw(screen, camera)
	v.glows.drawHalos(screen, camera, v.lights)
	v.hud.draw(screen, v.world)
}

// Prewarm does the work of a loading screen.
func (v *view) Prewarm(screen *ebiten.Image) {
	v.queue()
	for _, effect := range [...]*ebitenvat.Effect{effects.Dissolve(), effects.Freeze()} {
		v.renderer.Add(&v.world.hero.animator, &ebitenvat.DrawOptions{Position: v.world.hero.at, Effect: effect})
	}
	v.renderer.Prewarm(screen, v.camera(), nil)
}

type size struct {
	model *ebitenvat.Model
	scale float64
}

// DrawFloor is the least that Draw could cost, for the benchmark. In the renderer's place
// it draws the floor in its last light, and a plain sprite of the size of each model in view.
func (v *view) DrawFloor(screen *ebiten.Image) {
	camera := v.camera()
	v.floor.draw(screen, camera)
	v.addModels(func(a *ebitenvat.Animator, o *ebitenvat.DrawOptions) {
		x, y, _ := camera.Project(o.Position, screenBounds)
		at, key := image.Pt(int(x), int(y)), size{a.Model(), o.Scale}
		if v.sprites[key].Empty() {
			v.sprites[key] = a.Bounds(camera, screenBounds, o).Sub(at)
		}
		if r := v.sprites[key].Add(at); r.Overlaps(screenBounds) {
			var op ebiten.DrawImageOptions
			op.GeoM.Scale(float64(r.Dx())/glowSize, float64(r.Dy())/glowSize)
			op.GeoM.Translate(float64(r.Min.X), float64(r.Min.Y))
			op.DisableMipmaps = true
			screen.DrawImage(v.glows.disc, &op)
		}
	})
	v.glows.drawHalos(screen, camera, v.lights)
	v.hud.draw(screen, v.world)
}
