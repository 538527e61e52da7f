package main

import "slices"

func squire() model {
	parts := []part{
		{name: "Body", pieces: slices.Concat(torso(), arm(armL), arm(armR), leg(thighL), leg(thighR))},
		{name: "Head", pieces: headPieces()},
		{name: "Helmet", pieces: helmetPieces()},
		{name: "Cape", pieces: capePieces()},
		{name: "Shield", pieces: held(handL, shield())},
		{name: "Sword", pieces: held(handR, sword())},
	}
	m := model{parts: parts, joints: squireJoints}
	for _, mo := range motions() {
		m.add(mo)
	}
	return m
}

func torso() []piece {
	ring := func(c swatch, profile []vec2) shape {
		return lathe(12, profile).scaled(1, 1, 0.82).painted(c).skinned(torsoWeights)
	}
	buckle := plate([]vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, []vec2{{0.05, -0.02}, {0.05, 0.008}, {0.03, 0.02}, {0, 0.02}})
	return []piece{
		{team, ring(white, []vec2{{0.262, 0.405}, {0.24, 0.48}, {0.212, 0.56}, {0.222, 0.66}, {0.205, 0.78}, {0.11, 0.88}})},
		{gold, ring(brass, []vec2{{0.272, 0.375}, {0.262, 0.405}})},
		{leather, ring(trousers, []vec2{{0, 0.42}, {0.272, 0.375}})},
		{leather, ring(brown, []vec2{{0.215, 0.515}, {0.24, 0.52}, {0.232, 0.59}, {0.205, 0.595}})},
		{gold, buckle.smoothed(20).painted(brass).placed(at(0, 0.555, 0.193)).skinned(torsoWeights)},
		{steel, ring(mail, []vec2{{0.195, 0.775}, {0.225, 0.81}, {0.2, 0.87}, {0.12, 0.9}})},
	}
}

// torsoWeights bends the waist softly, and lets the thighs push the skirt.
func torsoWeights(p vec) weights {
	skirt := 0.6 * ramp(0.53, 0.36, p[1])
	left := ramp(-0.13, 0.13, p[0])
	w := hips.alone().toward(chest, ramp(0.54, 0.74, p[1]))
	w[hips] -= skirt
	w[thighL], w[thighR] = skirt*left, skirt*(1-left)
	return w
}

// limb is a tube from root to the middle of the next bone, with a soft joint.
func limb(root joint, radius float64) shape {
	a, b, c := root.origin(), (root + 1).origin(), (root + 2).origin()
	along := c.Sub(a).Normalize()
	var knots []knot
	for _, p := range []vec{a, mix(a, b, 0.65), b, mix(b, c, 0.4)} {
		knots = append(knots, knot{p, radius, radius})
	}
	return sweep(6, axisZ, knots).skinned(func(p vec) weights {
		return root.alone().toward(root+1, ramp(-0.07, 0.07, p.Sub(b).Dot(along)))
	})
}

func arm(upper joint) []piece {
	forearm, hand := upper+1, upper+2
	sleeve := lathe(8, []vec2{{0, -0.07}, {0.075, -0.04}, {0.105, 0.03}, {0.095, 0.10}, {0.05, 0.13}})
	cuff := lathe(8, []vec2{{0.04, 0.06}, {0.085, 0.045}, {0.058, 0.16}})
	return slices.Concat(
		[]piece{{steel, limb(upper, 0.06).painted(mail)}},
		rigid(upper, []piece{{team, sleeve.placed(pointing(upper.origin(), forearm.origin())).painted(white)}}),
		rigid(forearm, []piece{{leather, cuff.placed(pointing(forearm.origin(), hand.origin())).painted(tan)}}),
		held(hand, []piece{{leather, ball(8, 5, 0.084).painted(brown)}}),
	)
}

func leg(thigh joint) []piece {
	shin, foot := thigh+1, thigh+2
	x := thigh.origin()[0]
	shaft := lathe(8, []vec2{{0.078, 0.07}, {0.076, 0.19}}).painted(brown).placed(at(x, 0, 0)).skinned(func(p vec) weights {
		return foot.alone().toward(shin, ramp(0.07, 0.17, p[1]))
	})
	cuff := lathe(8, []vec2{{0.07, 0.175}, {0.094, 0.18}, {0.1, 0.245}, {0.055, 0.25}})
	shoe := lathe(10, []vec2{{0, 0}, {0.092, 0}, {0.099, 0.045}, {0.072, 0.105}, {0, 0.13}}).scaled(1, 1, 1.42)
	return slices.Concat(
		[]piece{{leather, limb(thigh, 0.072).painted(trousers)}, {leather, shaft}},
		rigid(shin, []piece{{leather, cuff.painted(tan).placed(at(x, 0, 0.008))}}),
		rigid(foot, []piece{{leather, shoe.painted(brown).placed(at(x, 0, 0.045))}}),
	)
}

// capePieces shows the team's color from behind. The lining is a second
// surface, so that no material of the squire is double-sided.
func capePieces() []piece {
	const columns, rows = 6, 4
	sheet := grid(columns, rows, func(i, j int) vec {
		across, down := 1-2*float64(i)/columns, 1-float64(j)/rows
		fold := 0.022 * down * float64(1-i%2*2)
		return vec{
			across * lerp(0.16, 0.31, down),
			lerp(0.86, 0.33+0.05*across*across, down),
			-lerp(0.17, 0.32, down) + lerp(0.06, 0.11, down)*across*across - 0.025*sin(down/2) - fold,
		}
	}).skinned(func(p vec) weights {
		return chest.alone().toward(cape, ramp(0.86, 0.72, p[1])).toward(capeHem, ramp(0.68, 0.42, p[1]))
	})
	return []piece{{team, sheet.reversed().painted(lining)}, {team, sheet.painted(white)}}
}
