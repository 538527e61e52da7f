package main

import "slices"

// monster puts a body on the squire's skeleton, and gives it his clips in a stance of its own.
func monster(stance controls, pieces ...[]piece) model {
	m := model{parts: []part{{name: "Body", pieces: slices.Concat(pieces...)}}, joints: squireJoints}
	for _, mo := range motions() {
		if upright := mo.pose; mo.name != "death" {
			mo.pose = func(t float64) pose { return upright(t).plus(stance) }
		}
		m.add(mo)
	}
	return m
}

// face puts pieces that were modeled around the middle of the head onto it.
func face(pieces ...piece) []piece { return rigid(head, placed(headCenter, pieces)) }

func trunk(pieces ...piece) []piece {
	for _, p := range pieces {
		p.shape.skinned(torsoWeights)
	}
	return pieces
}

// bareLimbs are two arms and two legs. The hands and feet grow with their thickness.
func bareLimbs(m *material, radius float64) []piece {
	var pieces []piece
	for _, root := range []joint{armL, armR, thighL, thighR} {
		end, r := root+2, 0.03+radius
		lower := sweep(6, axisZ, []knot{{mix((root + 1).origin(), end.origin(), 0.35), radius, radius}, {end.origin(), radius, radius}})
		tip := egg(6, r, r, r).placed(end.bind())
		if root >= thighL {
			tip = egg(8, r+0.01, 0.06, 0.16).placed(at(end.origin()[0], 0.06, 0.05))
		}
		pieces = slices.Concat(pieces, []piece{{m, limb(root, radius).tinted(pale)}},
			rigid(root+1, []piece{{m, lower.tinted(pale)}}), rigid(end, []piece{{m, tip.tinted(pale)}}))
	}
	return pieces
}

// rags is a skirt with a jagged hem, from a profile as for a lathe.
func rags(jag float64, profile []vec2) shape {
	const sides = 12
	return grid(sides, len(profile)-1, func(i, j int) vec {
		a, p := float64(i)/sides, profile[j]
		if j == 0 {
			p[1] += jag * float64(i%2)
		}
		return vec{p[0] * sin(a), p[1], 0.88 * p[0] * cos(a)}
	})
}

func goblin() model {
	green := hide(tint{0x8cc840, 0x6cac38})
	ear := sweep(6, axisY, []knot{
		{vec{0.28, -0.02, 0}, 0.06, 0.04}, {vec{0.43, 0.03, -0.03}, 0.115, 0.045},
		{vec{0.58, 0.11, -0.07}, 0.075, 0.03}, {vec{0.72, 0.22, -0.12}, 0, 0},
	})
	snout := sweep(6, axisX, []knot{{vec{0, -0.01, 0.24}, 0.05, 0.05}, {vec{0, -0.04, 0.35}, 0.06, 0.055}, {vec{0, -0.1, 0.45}, 0, 0}})
	eye := at(0.14, 0.035, 0.245).turned(-8, 24, 16)
	var crest shape
	for _, a := range []float64{0.07, 0, -0.07, -0.14} {
		out := vec{0, cos(a), sin(a)}
		crest = append(crest, spike(out.Mul(0.22), out.Mul(0.46).Add(vec{0, 0, -0.06}), 0.085)...)
	}
	m := monster(controls{hipsMove: {0, -0.02, 0}, chestTurn: {12, 0, 0}, headTurn: {-16, 0, 0}, shieldMove: {0.05, -0.03, -0.04}},
		face(
			piece{green, slices.Concat(egg(12, 0.35, 0.28, 0.3).placed(at(0, -0.02, 0)), ear.pair(), snout).tinted(pale)},
			piece{green, egg(6, 0.11, 0.032, 0.05).placed(eye.mul(at(0, 0.062, 0.015))).pair().tinted(shaded)},
			piece{glow, egg(8, 0.085, 0.062, 0.04).placed(eye).pair().tinted(tint{0xffd020, 0xfff470})},
			piece{matte, egg(6, 0.024, 0.042, 0.015).placed(eye.mul(at(-0.015, 0, 0.035))).pair().tinted(pitch)},
			piece{matte, egg(8, 0.19, 0.05, 0.09).placed(at(0, -0.155, 0.185)).tinted(tint{0x401018, 0x701c28})},
			piece{matte, spike(vec{0.11, -0.2, 0.24}, vec{0.15, -0.07, 0.31}, 0.036).pair().tinted(ivory)},
		),
		trunk(
			piece{green, lathe(10, []vec2{{0, 0.42}, {0.2, 0.48}, {0.235, 0.6}, {0.2, 0.76}, {0.1, 0.9}}).scaled(1, 1, 0.9).tinted(pale)},
			piece{cloth, rags(0.07, []vec2{{0.27, 0.3}, {0.25, 0.44}, {0.225, 0.54}}).tinted(pale)},
			piece{matte, lathe(10, []vec2{{0.25, 0.5}, {0.255, 0.57}, {0.22, 0.58}}).scaled(1, 1, 0.9).tinted(strap)},
			piece{cloth, rags(0.06, []vec2{{0.28, 0.7}, {0.24, 0.83}, {0.12, 0.92}}).tinted(pale)},
		),
		bareLimbs(green, 0.058),
	)
	m.parts = append(m.parts, part{name: "Crest", pieces: face(piece{cloth, crest.tinted(pale)})}) // to hide under a helmet
	return m
}

func bones() model {
	bone := hide(tint{0xf8f0d8, 0xe8dcbc})
	socket := at(0.125, 0, 0.235).turned(0, 24, 14)
	var teeth, ribs shape
	for _, x := range []float64{0.035, 0.1} {
		teeth = append(teeth, egg(5, 0.03, 0.045, 0.025).placed(at(x, -0.17, 0.235-4*x*x))...)
	}
	for i, radius := range []float64{0.14, 0.175, 0.17} {
		ribs = append(ribs, hoop(10, radius, 0.028).scaled(1, 1, 0.8).placed(at(0, 0.6+0.085*float64(i), 0.02))...)
	}
	shroud := capePieces()
	return monster(controls{chestTurn: {4, 0, 4}, headTurn: {-4, 0, -9}},
		face(
			piece{bone, egg(12, 0.31, 0.26, 0.29).placed(at(0, 0.04, 0)).tinted(pale)},
			piece{bone, slices.Concat(egg(8, 0.19, 0.06, 0.17).placed(at(0, -0.255, 0.08)), teeth.pair()).tinted(pale)},
			piece{matte, slices.Concat(
				egg(8, 0.098, 0.088, 0.05).placed(socket).pair(),
				egg(6, 0.16, 0.09, 0.14).placed(at(0, -0.18, 0.07)),
				spike(vec{0, -0.11, 0.245}, vec{0, -0.03, 0.3}, 0.04),
			).tinted(pitch)},
			piece{glow, egg(6, 0.036, 0.036, 0.02).placed(socket.mul(at(-0.01, -0.005, 0.045))).pair().tinted(tint{0xff9040, 0xff4020})},
		),
		trunk(
			piece{bone, slices.Concat(ribs, lathe(5, []vec2{{0.04, 0.48}, {0.04, 0.92}}).placed(at(0, 0, -0.06))).tinted(pale)},
			piece{matte, egg(6, 0.13, 0.15, 0.1).placed(at(0, 0.69, 0.01)).tinted(pitch)},
			piece{bone, egg(8, 0.18, 0.07, 0.12).placed(at(0, 0.48, 0)).tinted(pale)},
			piece{cloth, hoop(10, 0.15, 0.055).placed(at(0, 0.85, -0.01)).tinted(pale)},
		),
		[]piece{{cloth, shroud[0].shape.tinted(shaded)}, {cloth, shroud[1].shape.tinted(pale)}},
		bareLimbs(bone, 0.034),
	)
}

func wraith() model {
	hood := sweep(12, axisX, []knot{
		{vec{0, -0.3, 0}, 0.17, 0.17}, {vec{0, -0.17, 0}, 0.31, 0.28}, {vec{0, 0.03, 0}, 0.325, 0.29}, {vec{0, 0.21, -0.03}, 0.24, 0.24},
		{vec{0, 0.36, -0.11}, 0.12, 0.13}, {vec{0, 0.45, -0.25}, 0.055, 0.06}, {vec{0, 0.4, -0.44}, 0, 0},
	})
	opening := at(0, -0.03, 0.25)
	var arms []piece
	for _, upper := range []joint{armL, armR} {
		sleeve := lathe(8, []vec2{{0, -0.05}, {0.07, -0.02}, {0.115, 0.15}, {0, 0.1}}).placed(pointing((upper + 1).origin(), (upper + 2).origin()))
		arms = slices.Concat(arms, []piece{{cloth, limb(upper, 0.07).tinted(pale)}},
			rigid(upper+1, []piece{{cloth, sleeve.tinted(pale)}}), held(upper+2, []piece{{matte, egg(6, 0.065, 0.065, 0.065).tinted(ivory)}}))
	}
	robe := rags(0.1, []vec2{{0.36, 0.06}, {0.29, 0.3}, {0.21, 0.56}, {0.2, 0.76}, {0.11, 0.9}}).tinted(tint{0xffffff, 0x787888})
	return monster(controls{hipsMove: {0, 0.04, 0}, headTurn: {-6, 0, 0}},
		face(
			piece{cloth, hood.tinted(pale)},
			piece{glow, egg(10, 0.21, 0.19, 0.075).placed(opening).tinted(pitch)},
			piece{metal, hoop(12, 0.21, 0.036).scaled(1, 1, 0.92).placed(opening.mul(at(0, 0, 0.015)).turned(90, 0, 0)).tinted(gilt)},
			piece{glow, egg(6, 0.06, 0.036, 0.02).placed(at(0.09, -0.01, 0.32).turned(0, 10, 22)).pair().tinted(tint{0xe0ffff, 0x60f0ff})},
		),
		trunk(
			piece{cloth, robe},
			piece{cloth, rags(0.07, []vec2{{0.3, 0.66}, {0.25, 0.81}, {0.13, 0.9}}).tinted(shaded)},
			piece{matte, lathe(12, []vec2{{0, 0.2}, {0.3, 0.22}}).scaled(1, 1, 0.85).tinted(pitch)},
			piece{metal, hoop(10, 0.215, 0.026).scaled(1, 1, 0.88).placed(at(0, 0.55, 0)).tinted(gilt)},
		),
		arms,
	)
}
