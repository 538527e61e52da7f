package main

import (
	"math/rand/v2"
	"slices"
)

// tile is the width of a wall, and of a square of the dungeon's plan.
const tile = 1.5

// stones are the colors that masonry picks from.
var stones = []tint{{0xa09ca8, 0x88849c}, {0x908ca0, 0x78748c}, {0xaca4a4, 0x908894}, {0x848498, 0x6c6c84}, {0x949c94, 0x7c8484}}

// wall is a square pier of courses that do not line up, so that it looks different from each side.
func wall() model {
	const half, course = tile / 2, 0.42
	r := rand.New(rand.NewPCG(3, 0))
	masonry := block(vec{0.06 - half, 0, 0.06 - half}, vec{half - 0.06, 2.1, half - 0.06}, 0.01).tinted(tint{0x383444, 0x282430})
	for i, split := range []vec2{{0.2, -0.25}, {-0.25, 0.15}, {0.1, -0.2}, {-0.3, 0.28}, {0.22, -0.1}} {
		xs, zs := []float64{-half, split[0], half}, []float64{-half, split[1], half}
		for k := range 4 {
			low, high := vec{xs[k%2], course * float64(i), zs[k/2]}, vec{xs[k%2+1], course * float64(i+1), zs[k/2+1]}
			gap := vec{1, 0.4, 1}.Mul(0.004 + 0.02*r.Float64())
			masonry = append(masonry, block(low.Add(gap), high.Sub(gap), 0.035).tinted(stones[r.IntN(len(stones))])...)
		}
	}
	for _, z := range []vec2{{-half, 0.2}, {0.2, half}} {
		coping := block(vec{-half, 5 * course, z[0]}, vec{half, 5*course + 0.16, z[1]}, 0.035)
		masonry = append(masonry, coping.tinted(tint{0x58546c, 0x747088})...)
	}
	return still("Wall", piece{matte, masonry})
}

func pillar() model {
	slab := func(half, from, to float64) shape { return block(vec{-half, from, -half}, vec{half, to, half}, 0.04) }
	masonry := slices.Concat(slab(0.58, 0, 0.25).tinted(stones[3]), slab(0.48, 0.25, 0.42).tinted(stones[1]))
	for i := range 4 {
		drum := lathe(10, []vec2{{0.34, 0}, {0.38, 0.04}, {0.38, 0.48}, {0.34, 0.52}}).smoothed(10)
		masonry = append(masonry, drum.placed(at(0, 0.42+0.52*float64(i), 0)).tinted(stones[i%3])...)
	}
	return still("Pillar", piece{matte, slices.Concat(masonry, slab(0.46, 2.5, 2.66).tinted(stones[1]), slab(0.56, 2.66, 2.9).tinted(stones[3]))})
}

// stores are two barrels and a crate, which fill a tile.
func stores() model {
	var pieces []piece
	for _, place := range []transform{at(-0.36, 0, 0.34), at(0.38, 0, 0.3)} {
		staves := lathe(10, []vec2{{0.26, 0}, {0.33, 0.25}, {0.33, 0.55}, {0.27, 0.8}, {0.23, 0.8}, {0.23, 0.75}, {0, 0.75}}).smoothed(20)
		bands := slices.Concat(hoop(10, 0.315, 0.03).placed(at(0, 0.18, 0)), hoop(10, 0.315, 0.03).placed(at(0, 0.62, 0)))
		pieces = append(pieces, piece{matte, staves.placed(place).tinted(wood)}, piece{metal, bands.placed(place).tinted(iron)})
	}
	var crate shape
	for i := range 4 {
		crate = append(crate, block(vec{-0.38, 0.25 * float64(i), -0.33}, vec{0.38, 0.25 * float64(i+1), 0.33}, 0.02).tinted(tint{0xc89458, 0xa87440})...)
	}
	for _, z := range []float64{-0.36, 0.26} {
		crate = append(crate, block(vec{0.3, 0, z}, vec{0.41, 1.04, z + 0.1}, 0.015).pair().tinted(wood)...)
	}
	return still("Stores", append(pieces, piece{matte, crate.placed(at(0, 0, -0.36).turned(0, 8, 0))})...)
}

// Banners and torches hang on the +Z side of a wall that stands at the origin.

func banner() model {
	hanging := at(0, 1.35, tile/2+0.03)
	sheet := plate([]vec2{{0, -0.55}, {0.38, -0.85}, {0.38, 0.6}, {-0.38, 0.6}, {-0.38, -0.85}}, []vec2{{1, 0}, {1, 0.02}, {0, 0.05}})
	rod := lathe(6, []vec2{{0, -0.52}, {0.06, -0.47}, {0.03, -0.42}, {0.03, 0.42}, {0.06, 0.47}, {0, 0.52}}).placed(at(0, 0.6, 0.03).turned(0, 0, 90))
	return still("Banner",
		piece{matte, sheet.smoothed(30).placed(hanging).tinted(tint{0xd03038, 0x881828})},
		piece{metal, slices.Concat(rod, star(0.24).placed(at(0, 0.08, 0.06))).placed(hanging).tinted(gilt)},
	)
}

func torch() model {
	holder := at(0, 1.05, tile/2+0.05).turned(24, 0, 0)
	return burning(holder.apply(vec{0, 0.55, 0}), 0.55, still("Torch",
		piece{matte, lathe(6, []vec2{{0, -0.05}, {0.035, -0.04}, {0.055, 0.45}}).placed(holder).tinted(wood)},
		piece{metal, slices.Concat(
			lathe(6, []vec2{{0.05, 0.38}, {0.13, 0.56}, {0, 0.52}}).smoothed(20).placed(holder),
			block(vec{-0.09, 1, tile / 2}, vec{0.09, 1.3, tile/2 + 0.1}, 0.02),
		).tinted(iron)},
	))
}

func brazier() model {
	return burning(vec{0, 0.95, 0}, 1.15, still("Brazier",
		piece{matte, lathe(8, []vec2{{0.45, 0}, {0.45, 0.14}, {0.26, 0.22}, {0.2, 0.6}, {0.28, 0.68}}).smoothed(10).tinted(stones[0])},
		piece{metal, lathe(10, []vec2{{0.2, 0.64}, {0.42, 0.78}, {0.5, 1}, {0.43, 1}, {0.4, 0.92}}).smoothed(20).tinted(iron)},
		piece{glow, lathe(10, []vec2{{0.42, 0.93}, {0, 1}}).tinted(tint{0xffc040, 0xe04010})},
	))
}

// burning adds tongues of flame to a model, and a clip in which they lick and twist.
func burning(base vec, size float64, m model) model {
	const tongues, frames = 4, 24
	for i := range tongues {
		height, colors := 0.55, tint{0xff5818, 0xffc838}
		if i == 0 {
			height, colors = 0.85, tint{0xff9828, 0xfff4b0}
		}
		tongue := sweep(6, axisX, []knot{
			{vec{0, -0.08, 0}, 0, 0}, {vec{0, 0.1, 0}, 0.2, 0.2}, {vec{0, 0.35, 0.02}, 0.19, 0.19}, {vec{0, 0.65, -0.05}, 0.09, 0.09}, {vec{0, 1, 0.05}, 0, 0},
		}).scaled(size*(0.3+height), size*height, size*(0.3+height)*0.8)
		m.parts = append(m.parts, part{name: "Flame" + string(rune('1'+i)), position: base, pieces: []piece{{glow, tongue.tinted(colors)}}})
	}
	m.animate("burn", frames, func(frame float64) []transform {
		places := []transform{at(0, 0, 0)}
		for i := range tongues {
			around, out := float64(i)/(tongues-1), 0.17*size*float64(min(i, 1))
			t := frame/frames + around
			places = append(places, at(base[0]+out*sin(around), base[1]+0.05*size*sin(2*t), base[2]+out*cos(around)).turned(9*sin(t), 360*t, 0))
		}
		return places
	})
	return m
}
