package main

import "slices"

// bat is a body and two wings that move as rigid parts. Its clips have the
// names and lengths of the squire's, so that one graph suits both.
func bat() model {
	fur := hide(tint{0x8c64b4, 0x70509c})
	eye := at(0.085, 0.035, 0.175).turned(0, 25, 18)
	wing := plate([]vec2{
		{-0.25, -0.1}, {-0.1, -0.2}, {0, -0.1}, {0.14, -0.23}, {0.2, -0.07}, {0.4, -0.1}, {0.27, 0.12}, {0.05, 0.22}, {-0.25, 0.07},
	}, []vec2{{0, -0.02}, {1, 0}, {0, 0.03}}).smoothed(30).tinted(tint{0xffffff, 0xff9cb4}).placed(at(0.38, 0, 0).turned(95, 0, 0)).pair()
	m := model{parts: []part{
		{name: "Body", pieces: []piece{
			{fur, slices.Concat(egg(10, 0.21, 0.2, 0.2), spike(vec{0.1, 0.1, 0}, vec{0.2, 0.38, 0}, 0.09).pair()).tinted(pale)},
			{glow, egg(6, 0.055, 0.04, 0.025).placed(eye).pair().tinted(tint{0xffe040, 0xffa020})},
			{matte, spike(vec{0.05, -0.05, 0.185}, vec{0.05, -0.16, 0.19}, 0.026).pair().tinted(ivory)},
		}},
		{name: "Wing.r", pieces: []piece{{fur, wing[:len(wing)/2]}}},
		{name: "Wing.l", pieces: []piece{{fur, wing[len(wing)/2:]}}},
	}}
	for _, mo := range motions() {
		m.animate(mo.name, mo.frames, func(frame float64) []transform {
			t := frame / float64(mo.frames)
			beat := t * float64(mo.frames/9)
			body, flap := at(0, 1.3-0.05*sin(beat-0.1), 0), 10+42*sin(beat)
			switch mo.name {
			case "attack":
				dive := ramp(0.2, 0.45, t) * ramp(1, 0.5, t)
				body = body.mul(at(0, -0.3*dive, 0.45*dive)).turned(35*dive, 0, 0)
			case "death":
				fall := min(1, 4*t*t)
				body, flap = at(0, lerp(body.position[1], 0.2, fall), 0).turned(-80*fall, 0, 0), lerp(flap, 0, fall)
			}
			return []transform{body, body.turned(0, 0, -flap), body.turned(0, 0, flap)}
		})
	}
	return m
}
