package game

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
)

// orders are what the hero is told to do.
type orders struct {
	move         mgl32.Vec3 // a direction, or zero to stand
	target       mgl32.Vec3 // a place on the ground
	swing, frost bool
}

func readOrders(camera ebitenvat.Camera) orders {
	x, y := ebiten.CursorPosition()
	target, _ := camera.GroundAt(float64(x), float64(y), screenBounds)
	right := held(ebiten.KeyD, ebiten.KeyArrowRight) - held(ebiten.KeyA, ebiten.KeyArrowLeft)
	down := held(ebiten.KeyS, ebiten.KeyArrowDown) - held(ebiten.KeyW, ebiten.KeyArrowUp)
	return orders{
		move:   mgl32.Rotate3DY(cameraYaw).Mul3x1(mgl32.Vec3{right, 0, down}),
		target: target,
		swing:  ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) || ebiten.IsKeyPressed(ebiten.KeySpace),
		frost:  ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || ebiten.IsKeyPressed(ebiten.KeyF),
	}
}

// held is 1 while any of the keys is down, and otherwise 0.
func held(keys ...ebiten.Key) float32 {
	if slices.ContainsFunc(keys, ebiten.IsKeyPressed) {
		return 1
	}
	return 0
}

// autopilot goes for the nearest monster, and casts frost when the hero is hurt.
func (w *world) autopilot() orders {
	o, nearest := orders{target: w.hero.at.Add(forward(w.hero.facing))}, float32(6)
	for i := range w.monsters {
		if m := &w.monsters[i]; m.alive() && distance(m.at, w.hero.at) < nearest {
			o.target, nearest = m.at, distance(m.at, w.hero.at)
		}
	}
	if o.swing = nearest < swordReach+1; nearest > swordReach && nearest < 6 {
		o.move = o.target.Sub(w.hero.at)
	}
	o.frost = w.hero.health < 0.95
	return o
}
