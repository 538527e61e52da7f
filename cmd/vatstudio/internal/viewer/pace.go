package viewer

import "time"

// detail is how carefully the picture is drawn. Each step costs about a quarter of the one before.
type detail int

const (
	full   detail = iota
	jagged        // without antialiasing
	halved        // and at half the size
)

// pace lowers the detail of a moving picture where drawing it would make the
// window sluggish, as on a software rasterizer. A still picture has full detail.
type pace struct {
	moving     detail
	drawn      time.Time // when the picture last moved
	busy       bool      // it moved in the last tick
	slow, fast int       // ticks in a row
	retries    int
}

func (p *pace) detail(moved bool, now time.Time) detail {
	const fastTick, rest = 20 * time.Millisecond, 300 * time.Millisecond
	// Losing pixels shows more than losing antialiasing, so it takes more.
	slowTick := 60 * time.Millisecond << p.moving
	tick := now.Sub(p.drawn)
	switch {
	case !p.busy:
	case tick > slowTick:
		p.slow, p.fast = p.slow+1, 0
	case tick < fastTick:
		p.slow, p.fast = 0, p.fast+1
	default:
		p.slow = 0
	}
	switch {
	case p.slow >= 5 && p.moving < halved:
		p.moving, p.slow = p.moving+1, 0
	// Each try at more detail waits twice as long, so the picture does not flicker between two.
	case p.fast >= 120<<p.retries && p.moving > full:
		p.moving, p.fast, p.retries = p.moving-1, 0, min(p.retries+1, 10)
	}
	if p.busy = moved; moved {
		p.drawn = now
	} else if tick > rest {
		return full
	}
	return p.moving
}
