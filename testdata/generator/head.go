package main

import (
	"math"
	"slices"
)

// The face is painted as seen from the front, in meters from the middle of the
// head. These are the picture's edges.
const (
	faceLeft = -0.37
	faceTop  = 0.32
)

var headCenter = at(0, 1.13, 0.01)

func headPieces() []piece {
	skull := lathe(16, []vec2{
		{0, -0.275}, {0.16, -0.26}, {0.275, -0.195}, {0.33, -0.10}, {0.338, 0},
		{0.315, 0.11}, {0.25, 0.21}, {0.14, 0.28}, {0, 0.30},
	}).scaled(1, 1, 0.92).painted(hair)
	for t := range slices.Chunk(skull, 3) {
		if t[0].position[2]+t[1].position[2]+t[2].position[2] > 0 {
			t.each(func(v *vertex) {
				v.uv = vec2{0.5 - v.position[0]/faceLeft/2, (0.5 - v.position[1]/faceTop/2) * faceHeight / atlasSize}
			})
		}
	}
	button := ball(6, 4, 0.03).scaled(1.2, 0.85, 1).painted(nose).placed(at(0, -0.075, 0.298))
	return face(piece{skin, slices.Concat(skull, button)})
}

func faceColor(x, y float64) vec {
	side := math.Abs(x)
	// oval is 1 on the edge of an ellipse, and less inside it.
	oval := func(dx, dy, rx, ry float64) float64 { return math.Hypot(dx/rx, dy/ry) }

	c := mix(skinColor, rgb(0xff9484), 0.65*ramp(1.2, 0.4, oval(side-0.205, y+0.105, 0.062, 0.04)))

	if eye := oval(side-0.128, y+0.005, 0.05, 0.07); eye < 1 {
		c = inkColor
		if eye < 0.8 && oval(side-0.128, y-0.012, 0.046, 0.056) > 1 {
			c = rgb(0x9a5c38)
		}
		// Both glints are on the same side, as from one light.
		dx := x - math.Copysign(0.128, x)
		if oval(dx+0.015, y-0.024, 0.019, 0.022) < 1 || oval(dx-0.019, y+0.03, 0.008, 0.008) < 1 {
			c = rgb(0xffffff)
		}
	}
	if dx := side - 0.135; oval(dx, y-0.106+5*dx*dx+0.3*dx, 0.044, 0.009) < 1 {
		c = rgb(0x6c3218) // brow
	}
	if y < -0.128+2.2*x*x && oval(x, y+0.118, 0.066, 0.07) < 1 {
		c = rgb(0x6e2430) // mouth
		if oval(x, y+0.19, 0.04, 0.03) < 1 {
			c = rgb(0xf27c7c)
		}
	}

	// The fringe is a row of locks swept to one side, and falls to sideburns.
	lock := fract(x/0.125 + 0.3)
	hairline := 0.135 + 0.055*max(lock*lock, 1-lock*5) - 0.26*ramp(0.2, 0.33, side)
	c = mix(c, rgb(0xe8a07c), 0.6*ramp(-0.03, 0, y-hairline))
	if y > hairline {
		c = hairColor
	}
	return c
}

// helmetPoint returns a point of the helmet, around its joint. Around is in
// turns from the front, and down runs from 0 at the crown to 1 at the rim.
func helmetPoint(around, down float64) vec {
	behind := ramp(0.095, 0.225, math.Abs(around))
	polar := down * lerp(57, 116, behind) / 360
	radius := 0.372*sin(polar) + 0.045*ramp(0.24, 0.34, polar)
	return vec{radius * sin(around), 0.335 * cos(polar), 0.95 * radius * cos(around)}
}

func helmetPieces() []piece {
	const sides, rows = 20, 5
	// Columns crowd toward the face, where the rim bends most.
	around := func(i int) float64 {
		a := float64(i)/sides - 0.5
		return a - 0.03*sin(a)
	}
	dome := grid(sides, rows, func(i, j int) vec { return helmetPoint(around(i), 1-float64(j)/rows) })
	band, crown := dome[:2*sides*3], dome[2*sides*3:] // in a dense crowd, only helmets show
	rim := grid(sides, 4, func(i, j int) vec {
		p := helmetPoint(around(i), 1)
		along := helmetPoint(around(i)+0.02, 1).Sub(helmetPoint(around(i)-0.02, 1)).Normalize()
		out := reject(p, along)
		a := float64(j)/4 - 0.375
		return p.Add(out.Mul(0.034 * cos(a))).Add(out.Cross(along).Mul(0.036 * sin(a)))
	}).smoothed(120)
	badge := star(0.075).placed(pointing(helmetPoint(0, 0.74).Mul(1.04), vec{0, 0.95, -0.5}))
	holder := lathe(8, []vec2{{0.085, 0.315}, {0.05, 0.36}, {0.068, 0.395}}).placed(at(0, 0, 0).turned(-3, 0, 0))

	pieces := held(helmet, []piece{
		{steel, crown.painted(silver)},
		{team, band.painted(white)},
		{gold, slices.Concat(rim.painted(brass), badge.painted(brass), holder.painted(brass))},
	})
	return append(pieces, piece{team, slices.Concat(feather(0, 1), feather(48, 0.8), feather(-48, 0.8))})
}

// feather is a fat curl of the plume. It is broad, to show from above.
func feather(yaw, size float64) shape {
	return sweep(8, axisX, []knot{
		{vec{0, 0, 0.02}, 0.04, 0.035},
		{vec{0, 0.085, 0.015}, 0.085, 0.065},
		{vec{0, 0.14, -0.07}, 0.13, 0.09},
		{vec{0, 0.135, -0.2}, 0.15, 0.1},
		{vec{0, 0.06, -0.32}, 0.14, 0.09},
		{vec{0, -0.05, -0.395}, 0.09, 0.06},
		{vec{0, -0.14, -0.45}, 0, 0},
	}).scaled(size, size, size).painted(white).placed(plume.bind().turned(0, yaw, 0)).skinned(func(p vec) weights {
		return helmet.alone().toward(plume, ramp(0.03, 0.35, p.Sub(plume.origin()).Len()))
	})
}
