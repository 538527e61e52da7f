package main

import "slices"

// Everything here is modeled in the space of the joint that carries it.

func sword() []piece {
	blade := lathe(4, []vec2{{0.06, 0.10}, {0.076, 0.50}, {0, 0.64}}).scaled(0.45, 1, 1).smoothed(15)
	guard := sweep(4, axisX, []knot{
		{vec{0, 0.135, -0.15}, 0, 0}, {vec{0, 0.115, -0.115}, 0.036, 0.036}, {vec{0, 0.1, 0}, 0.04, 0.028},
		{vec{0, 0.115, 0.115}, 0.036, 0.036}, {vec{0, 0.135, 0.15}, 0, 0},
	})
	return []piece{
		{steel, blade.painted(silver)},
		{gold, slices.Concat(guard.painted(brass), ball(6, 3, 0.04).placed(at(0, -0.115, 0)).painted(brass))},
		{leather, lathe(4, []vec2{{0.025, -0.1}, {0.025, 0.1}}).painted(brown)},
	}
}

func shield() []piece {
	outline := []vec2{
		{0, -0.28}, {0.115, -0.205}, {0.195, -0.08}, {0.22, 0.06}, {0.21, 0.2}, {0.105, 0.215},
		{0, 0.25}, {-0.105, 0.215}, {-0.21, 0.2}, {-0.22, 0.06}, {-0.195, -0.08}, {-0.115, -0.205},
	}
	return []piece{
		{leather, plate(outline, []vec2{{0, 0.08}, {1, 0.055}}).painted(tan)},
		{steel, plate(outline, []vec2{{1, 0.055}, {1, 0.095}, {0.86, 0.105}}).smoothed(40).painted(silver)},
		{team, plate(outline, []vec2{{0.86, 0.105}, {0, 0.125}}).painted(white)},
		{gold, star(0.11).painted(brass).placed(at(0, 0.01, 0.125))},
	}
}

// axe fits the joint hand.r in place of the sword.
func axe() model {
	haft := lathe(8, []vec2{{0, -0.17}, {0.042, -0.155}, {0.026, -0.11}, {0.028, 0.6}, {0, 0.62}})
	collar := lathe(8, []vec2{{0.02, 0.37}, {0.048, 0.38}, {0.048, 0.54}, {0.02, 0.55}})
	// The bit fans out and thins from the haft; each row is (z, half height, half thickness).
	rows := []vec{{-0.09, 0, 0}, {-0.08, 0.045, 0.035}, {0.08, 0.055, 0.032}, {0.17, 0.1, 0.024}, {0.23, 0.165, 0.016}, {0.28, 0.185, 0}}
	section := []vec2{{1, -1}, {1, -0.4}, {1, 0.4}, {1, 1}, {-1, 1}, {-1, 0.4}, {-1, -0.4}, {-1, -1}}
	bit := grid(len(section), len(rows)-1, func(i, j int) vec {
		p, r := section[i%len(section)], rows[j]
		return vec{p[0] * r[2], 0.46 + p[1]*r[1], r[0] - 0.3*r[1]*p[1]*p[1]}
	})
	return still("Axe",
		piece{leather, haft.painted(tan)},
		piece{gold, collar.painted(brass)},
		piece{steel, bit.smoothed(35).painted(silver)},
	)
}

// hat is a wizard's hat that fits the joint head in place of the helmet.
func hat() model {
	onHead := at(0, 0.425, -0.02).turned(-12, 0, 0)
	brim := lathe(16, []vec2{{0, 0}, {0.3, -0.015}, {0.49, -0.04}, {0.5, -0.015}, {0.29, 0.03}})
	crown := sweep(16, axisX, []knot{
		{vec{0, 0.02, 0}, 0.3, 0.3}, {vec{0, 0.17, 0}, 0.235, 0.235}, {vec{0, 0.33, -0.02}, 0.15, 0.15},
		{vec{0, 0.46, -0.08}, 0.09, 0.09}, {vec{0, 0.52, -0.19}, 0.05, 0.05}, {vec{0, 0.47, -0.33}, 0, 0},
	})
	band := lathe(16, []vec2{{0.312, 0.02}, {0.276, 0.11}, {0.25, 0.115}})
	badge := star(0.085).placed(at(0, 0.085, 0.3).turned(-22, 0, 0))
	return still("Hat",
		piece{leather, slices.Concat(slices.Concat(brim, crown).painted(felt), band.painted(ribbon)).placed(onHead)},
		piece{gold, badge.painted(brass).placed(onHead)},
	)
}
