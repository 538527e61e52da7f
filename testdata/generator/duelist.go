package main

import (
	"math"
	"slices"
)

// duelist is the squire in a long cloak, with the moves of a fighting game. His
// clips leave the cloak alone, for springs to move.
func duelist() model {
	m := model{parts: slices.DeleteFunc(squire().parts, func(p part) bool { return p.name == "Cape" }), joints: jointCount}
	guard := controls{hipsMove: {0, -0.03, 0}, leftMove: {0, 0, 0.07}, rightMove: {0, 0, -0.07}, swordMove: {0, 0.04, 0.05}}
	backward := func(t float64) pose { return walk(1 - t) }
	for _, mo := range []motion{
		{"guard", 40, true, idle}, {"run", runGait.frames, true, run}, {"retreat", walkGait.frames, true, backward},
		attack(), thrust(), spin(), hurt(), {"leap", 30, false, leap}, {"turn", 11, false, turnAround}, {"cheer", 30, true, cheer},
	} {
		plain, stance := mo.pose, guard
		if mo.name == "run" || mo.name == "retreat" {
			stance = nil
		}
		mo.pose = func(t float64) pose { return plain(t).plus(stance).with(controls{capeTurn: {}, hemTurn: {}}) }
		m.add(mo)
	}
	m.parts = append(m.parts, part{name: "Cloak", pieces: cloak()})
	return m
}

// cloak wraps the back from shoulder to shoulder, and hangs on three chains of joints.
func cloak() []piece {
	const columns, rows, wrap = 12, 9, 0.18 // wrap is in turns, to each side
	sheet := grid(columns, rows, func(i, j int) vec {
		around, down := wrap*(1-2*float64(i)/columns), 1-float64(j)/rows
		radius := lerp(0.19, 0.43, math.Pow(down, 0.8)) + 0.02*down*float64(1-i%2*2)
		return vec{radius * sin(around), lerp(0.87, 0.15+3*around*around, down), -0.92 * radius * cos(around)}
	}).skinned(func(p vec) weights {
		middle, side := [...]joint{cape, capeHem, capeTip}, capeL
		if p[0] < 0 {
			side = capeR
		}
		// A point hangs between two rows of joints, and between two chains.
		row := ramp(0.72, 0.5, p[1]) + ramp(0.5, 0.28, p[1])
		upper, out := min(int(row), 1), min(math.Atan2(math.Abs(p[0]), -p[2]), 1)
		across := func(row int) weights { return middle[row].alone().toward(side+joint(row), out) }
		w, lower := across(upper).toward(chest, ramp(0.76, 0.87, p[1])), across(upper+1)
		for j := range w {
			w[j] = lerp(w[j], lower[j], row-float64(upper))
		}
		return w
	})
	const border = 2 * columns * 3 // the vertices of the lowest row
	lined := sheet.reversed().painted(lining)
	return []piece{{team, lined}, {gold, sheet[:border].painted(brass)}, {team, sheet[border:].painted(white)}}
}

// stepped returns p with the hips and the feet further forward.
func (p pose) stepped(meters float64) pose {
	by := vec{0, 0, meters}
	return p.plus(controls{hipsMove: by, leftMove: by, rightMove: by})
}

// thrust draws the sword back, and lunges with it. It ends a step further on.
func thrust() motion {
	coiled := ready.with(controls{
		hipsMove: {0, -0.04, -0.04}, chestTurn: {0, -38, 0}, headTurn: {-4, 32, 0},
		swordMove: {-0.14, -0.16, -0.12}, swordTurn: {86, 36, 0}, shieldMove: {0.14, -0.1, 0.26},
	})
	lunging := ready.with(controls{
		hipsMove: {0, -0.09, 0.33}, hipsTurn: {12, 15, 0}, chestTurn: {4, 35, 0}, headTurn: {-20, -42, 0},
		swordMove: {-0.28, -0.06, 0.18}, swordTurn: {76, -50, 0}, shieldMove: {0.26, -0.1, -0.1}, shieldTurn: {0, 80, 0},
		leftMove: {0.15, 0, 0.45}, rightMove: {-0.14, 0, 0.14}, rightTurn: {35, -14, 0},
	})
	return keyed("thrust", []key{
		{0, ready}, {4, coiled}, {6, coiled.plus(controls{hipsMove: {0, 0.02, 0.15}, leftMove: {0, 0.09, 0.24}})},
		{8, lunging}, {12, lunging.plus(controls{hipsMove: {0, -0.01, 0.02}})},
		{16, ready.stepped(0.38).plus(controls{rightMove: {0, 0.07, -0.08}, chestTurn: {4, 12, 0}})}, {20, ready.stepped(0.4)},
	})
}

// spin hops through a whole turn with the sword held out. The blade passes the front at frame 11.
func spin() motion {
	wound := ready.with(controls{
		hipsMove: {0, -0.08, 0}, chestTurn: {8, 35, 0}, headTurn: {-10, -28, 0}, swordMove: {0.02, -0.1, 0.24}, swordTurn: {70, 30, -50},
	})
	whirling := func(yaw, height float64) pose {
		return ready.with(controls{
			figureTurn: {0, yaw, 0}, figureMove: {0, height, 0}, chestTurn: {0, -10, 0}, headTurn: {-6, -20, 0},
			swordMove: {-0.36, -0.12, -0.03}, swordTurn: {90, -85, -90}, shieldMove: {0.32, -0.1, 0.05}, shieldTurn: {0, 85, 0},
			leftMove: {0.12, height / 2, 0}, rightMove: {-0.12, height / 3, 0},
		})
	}
	landed := whirling(-360, 0).plus(controls{hipsMove: {0, -0.08, 0}, chestTurn: {10, -20, 0}, headTurn: {0, 40, 0}})
	return keyed("spin", []key{
		{0, ready}, {4, wound}, {7, whirling(-80, 0.14)}, {9.5, whirling(-190, 0.2)}, {12, whirling(-300, 0.12)}, {15, landed},
		{25, ready.with(controls{figureTurn: {0, -360, 0}})},
	})
}

// hurt snaps back from a blow, and staggers a step.
func hurt() motion {
	struck := ready.stepped(-0.06).plus(controls{
		hipsMove: {0, 0, -0.05}, hipsTurn: {-10, 0, 0}, chestTurn: {-14, 10, 0}, headTurn: {-8, 0, 6}, helmetTurn: {-9, 0, 0},
		swordMove: {-0.1, 0.12, 0}, swordTurn: {-10, 0, 30}, shieldMove: {0.12, 0.12, 0}, leftMove: {0, 0.08, 0.05}, leftTurn: {-30, 0, 0},
	})
	doubled := ready.stepped(-0.26).plus(controls{hipsMove: {0, -0.05, 0}, chestTurn: {14, 0, 0}, headTurn: {8, 0, 0}, helmetTurn: {8, 0, 0}})
	return keyed("hurt", []key{{0, ready}, {2, struck}, {5, struck.stepped(-0.12)}, {10, doubled}, {18, ready.stepped(-0.28)}})
}

// leap somersaults high enough to clear another duelist.
func leap(t float64) pose {
	const takeOff, landing = 0.13, 0.85
	flown := min(max((t-takeOff)/(landing-takeOff), 0), 1)
	tuck, crouch := sin(flown/2), sin(min(t/takeOff, 1)/2)+sin(max(t-landing, 0)/(1-landing)/2)
	return ready.plus(controls{
		figureMove: {0, 6.6 * flown * (1 - flown), 2.6 * flown}, figureTurn: {360 * ramp(0.05, 0.95, flown), 0, 0},
		hipsMove: {0, -0.1 * crouch, 0}, chestTurn: {16*tuck + 12*crouch, 0, 0}, headTurn: {12 * tuck, 0, 0},
		leftMove: {0, 0.2 * tuck, 0.08 * tuck}, rightMove: {0, 0.2 * tuck, 0.18 * tuck}, swordTurn: {0, 0, 50 * tuck},
	})
}

// turnAround hops to face the other way.
func turnAround(t float64) pose {
	hop := sin(t / 2)
	return ready.plus(controls{figureMove: {0, 0.13 * hop * hop, 0}, figureTurn: {0, 180 * ramp(0, 1, t), 0}, headTurn: {0, 25 * hop, 0}})
}
