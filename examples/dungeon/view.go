package main

import (
	"errors"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
)

const (
	width, height          = 1280, 720
	pixelsPerMeter         = 52
	cameraYaw, cameraPitch = math.Pi / 4, 0.62
)

var screenBounds = image.Rect(0, 0, width, height)

// gloom is the light away from the fires. Its first light casts the shadows.
var gloom = ebitenvat.Lighting{
	Sky: mgl32.Vec3{0.13, 0.15, 0.26}, Ground: mgl32.Vec3{0.05, 0.04, 0.07},
	Lights: [ebitenvat.MaxLights]ebitenvat.Light{
		{Direction: mgl32.Vec3{-0.75, 1, 0.35}, Color: mgl32.Vec3{0.24, 0.29, 0.46}},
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
	lights   []ebitenvat.PointLight
}

// newView takes the renderer's budget, or 0 to suit the device.
func newView(w *world, budget float64) (*view, error) {
	v := &view{world: w, glows: newGlows()}
	v.renderer = ebitenvat.NewRenderer(&ebitenvat.RendererOptions{DepthTest: true, CastShadows: true, Budget: budget})
	v.renderer.SetLighting(gloom)
	var errs [3]error
	v.scenery, errs[0] = newScenery(&w.models, w.level)
	v.floor, errs[1] = newFloor(w.level)
	v.hud, errs[2] = newHUD()
	return v, errors.Join(errs[:]...)
}

// camera is isometric, and follows the hero by whole pixels so that the walls stay crisp.
func (v *view) camera() ebitenvat.Camera {
	const x, y = width / 2.0 / pixelsPerMeter, height / 2.0 / pixelsPerMeter
	eye := raised(forward(cameraYaw), float32(math.Tan(cameraPitch))).Mul(100)
	c := ebitenvat.Camera3D(mgl32.LookAtV(eye, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}), mgl32.Ortho(-x, x, -y, y, 1, 200))
	heroX, heroY, _ := c.Project(raised(v.world.hero.at, 1), screenBounds)
	c.GeoM.Translate(math.Round(width/2-heroX), math.Round(height/2-heroY))
	return c
}

func (v *view) draw(screen *ebiten.Image) {
	w, r, camera := v.world, v.renderer, v.camera()
	r.Add(&w.hero.animator, w.hero.options())
	for i := range w.monsters {
		w.monsters[i].add(r)
	}
	v.lights = v.scenery.add(r, w.seconds, v.lights[:0])
	fires := len(v.lights)
	v.lights = v.glows.addBursts(r, w, v.lights)
	// A light goes before the hero, so that he stands out anywhere.
	v.lights = append(v.lights, ebitenvat.PointLight{
		Position: raised(w.hero.at.Add(forward(cameraYaw).Mul(1.5)), 2.6), Color: mgl32.Vec3{1.1, 0.95, 0.75}, Range: 7,
	})
	for _, light := range v.lights {
		r.AddLight(light)
	}

	v.floor.draw(screen, camera, v.glows.disc, v.lights)
	r.Draw(screen, camera)
	v.glows.drawHalos(screen, camera, v.lights[:fires])
	v.hud.draw(screen, w)
}

func (v *view) err() error { return errors.Join(v.renderer.Err(), v.world.hero.animator.Err()) }
