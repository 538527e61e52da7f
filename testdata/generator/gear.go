package main

import "slices"

// Gear is modeled in the space of the joint that carries it, and fits the squire and the monsters.

func still(name string, pieces ...piece) model {
	return model{parts: []part{{name: name, pieces: pieces}}}
}

func club() model {
	var studs shape
	for i := range 8 {
		a, y := float64(i)*3/8, 0.4+0.028*float64(i)
		studs = append(studs, spike(vec{0.07 * sin(a), y, 0.07 * cos(a)}, vec{0.2 * sin(a), y + 0.02, 0.2 * cos(a)}, 0.042)...)
	}
	return still("Club",
		piece{matte, lathe(7, []vec2{{0, -0.15}, {0.045, -0.13}, {0.035, 0.12}, {0.11, 0.48}, {0.105, 0.62}, {0, 0.68}}).tinted(wood)},
		piece{metal, studs.tinted(bright)},
	)
}

func spear() model {
	return still("Spear",
		piece{matte, lathe(5, []vec2{{0, -0.3}, {0.028, -0.29}, {0.028, 0.8}}).tinted(wood)},
		piece{metal, lathe(4, []vec2{{0.02, 0.76}, {0.09, 0.88}, {0, 1.14}}).scaled(0.5, 1, 1).smoothed(15).tinted(bright)},
		piece{matte, lathe(6, []vec2{{0, 0.68}, {0.075, 0.64}, {0.03, 0.79}}).tinted(tint{0xf04838, 0xb02828})},
	)
}

func staff() model {
	prong := sweep(4, axisZ, []knot{{vec{0, 0.7, 0}, 0.03, 0.03}, {vec{0.13, 0.82, 0}, 0.03, 0.03}, {vec{0.13, 0.95, 0}, 0.024, 0.024}, {vec{0.06, 1.06, 0}, 0, 0}})
	return still("Staff",
		piece{matte, lathe(5, []vec2{{0, -0.35}, {0.026, -0.34}, {0.032, 0.74}}).tinted(strap)},
		piece{metal, prong.pair().tinted(gilt)},
		piece{glow, egg(8, 0.09, 0.1, 0.09).placed(at(0, 0.9, 0)).tinted(tint{0xe8ffff, 0x30c8f0})},
	)
}

func buckler() model {
	facing := at(0, 0, 0.06).turned(90, 0, 0)
	return still("Buckler",
		piece{matte, lathe(10, []vec2{{0, 0}, {0.21, 0}, {0.21, 0.03}, {0, 0.06}}).placed(facing).tinted(wood)},
		piece{metal, slices.Concat(hoop(10, 0.22, 0.032), egg(6, 0.075, 0.07, 0.075).placed(at(0, 0.05, 0))).placed(facing).tinted(iron)},
	)
}

// skullCap places a dome on the joint head, with a rim and an ornament on either side.
func skullCap(name string, dome, rim tint, ornament piece) model {
	m := still(name,
		piece{metal, lathe(14, []vec2{{0.345, 0}, {0.32, 0.1}, {0.24, 0.2}, {0.12, 0.255}, {0, 0.27}}).tinted(dome)},
		piece{metal, slices.Concat(hoop(14, 0.345, 0.042), spike(vec{0, 0.24, 0}, vec{0, 0.42, 0}, 0.06)).tinted(rim)},
		piece{ornament.material, ornament.shape.pair()},
	)
	for _, p := range m.parts[0].pieces {
		p.shape.scaled(1, 1, 0.94).placed(at(0, 0.345, -0.01).turned(-14, 0, 0))
	}
	return m
}

func horns() model {
	horn := sweep(6, axisZ, []knot{{vec{0.26, 0.1, 0}, 0.085, 0.085}, {vec{0.43, 0.16, 0}, 0.075, 0.075}, {vec{0.52, 0.3, 0.02}, 0.05, 0.05}, {vec{0.48, 0.5, 0.05}, 0, 0}})
	return skullCap("Horns", iron, tint{0x747c8c, 0x4c5464}, piece{matte, horn.tinted(ivory)})
}

func wingedHelmet() model {
	var wing shape
	for i, length := range []float64{0.27, 0.23, 0.18} {
		wing = append(wing, egg(6, 0.075, length, 0.035).placed(at(0.33, 0.06, 0).turned(0, 35, -14-26*float64(i)).mul(at(0, 0.85*length, 0)))...)
	}
	return skullCap("Helmet", bright, gilt, piece{matte, wing.tinted(tint{0xffffff, 0xe0e8f8})})
}
