package main

import "math"

// samples is a row of parts, a meter apart, each showing one kind of material.
func samples() model {
	pot := lathe(20, []vec2{
		{0, -0.38}, {0.17, -0.38}, {0.29, -0.22}, {0.35, -0.04}, {0.31, 0.12}, {0.18, 0.23},
		{0.16, 0.3}, {0.22, 0.38}, {0.18, 0.38}, {0.12, 0.29}, {0, 0.2},
	})
	m := model{parts: []part{
		sample(&material{name: "Metal", color: vec{1, 0.77, 0.34}, metallic: 1, roughness: 0.28}, torus(24, 12, axisZ, axisY, 0.28, 0.12)),
		sample(&material{name: "Rough", color: vec{0.6, 0.2, 0.1}, roughness: 0.95}, pot),
		sample(bricks(), cube(0.58)),
		sample(&material{name: "Emissive", color: vec{0.05, 0.04, 0.05}, roughness: 0.6, emissiveMap: paint(128, embers)}, ball(24, 12, 0.38)),
		sample(&material{name: "CutOut", roughness: 0.6, colorMap: paint(128, wicker), cutOut: true}, ball(24, 12, 0.38)),
		sample(&material{name: "Unlit", roughness: 1, colorMap: paint(64, stripes), unlit: true}, ball(24, 12, 0.38)),
		sample(&material{name: "VertexColors", roughness: 0.4, vertexColors: true}, gem()),
	}}
	for i := range m.parts {
		m.parts[i].position = vec{float64(i - len(m.parts)/2), 0.5, 0}
	}
	const frames = 3 * frameRate
	m.animate("sway", frames, func(frame float64) (places []transform) {
		for i, p := range m.parts {
			t := frame/frames - float64(i)/10
			places = append(places, at(p.position[0], p.position[1]+0.04*sin(t), 0).turned(8*cos(t), 40*sin(t), 0))
		}
		return places
	})
	return m
}

func sample(m *material, s shape) part {
	return part{name: m.name, pieces: []piece{{m, s}}}
}

func gem() shape {
	return lathe(8, []vec2{{0, -0.38}, {0.38, 0.1}, {0.24, 0.3}, {0, 0.3}}).smoothed(5).each(func(v *vertex) {
		hue := v.uv[0]
		rainbow := vec{ramp(-0.6, 1, cos(hue)), ramp(-0.6, 1, cos(hue-1.0/3)), ramp(-0.6, 1, cos(hue+1.0/3))}
		v.color = mix(vec{0.9, 0.9, 0.9}, rainbow, ramp(0, 0.3, math.Hypot(v.position[0], v.position[2])))
	})
}

func bricks() *material {
	// height is 1 on a brick and 0 in the mortar.
	height := func(u, v float64) float64 {
		x, y := fract(2*u+math.Floor(4*v)/2), fract(4*v)
		return ramp(0.008, 0.04, min(min(x, 1-x)/2, min(y, 1-y)/4))
	}
	return &material{
		name:      "NormalMap",
		color:     vec{0.55, 0.5, 0.45},
		roughness: 0.7,
		normalMap: paint(128, func(u, v float64) (vec, float64) {
			const step, depth = 0.002, 0.025
			// Green points up the picture, against v.
			n := vec{height(u-step, v) - height(u+step, v), height(u, v+step) - height(u, v-step), 2 * step / depth}
			return n.Normalize().Add(vec{1, 1, 1}).Mul(0.5), 1
		}),
		occlusionMap: paint(128, func(u, v float64) (vec, float64) {
			return mix(vec{0.25, 0.25, 0.25}, vec{1, 1, 1}, height(u, v)), 1
		}),
	}
}

func embers(u, v float64) (vec, float64) {
	vein := math.Abs(sin(2.5*v + 0.12*sin(5*u) + 0.07*sin(3*u+2*v)))
	return mix(rgb(0xff4810).Mul(ramp(0.6, 0.15, vein)), rgb(0xffe070), ramp(0.25, 0.05, vein)), 1
}

func wicker(u, v float64) (vec, float64) {
	strip := min(math.Abs(fract(8*u+4*v)-0.5), math.Abs(fract(8*u-4*v)-0.5))
	return mix(rgb(0x8fd060), rgb(0x3c8c40), ramp(0, 0.14, strip)), max(ramp(0.15, 0.11, strip), ramp(0.4, 0.42, math.Abs(v-0.5)))
}

func stripes(u, v float64) (vec, float64) {
	if math.Abs(v-0.5) > 0.42 {
		return rgb(0xffffff), 1
	}
	return rgb([]int{0xf04848, 0xffffff, 0x3888f0, 0xffd040}[int(u*8)%4]), 1
}
