package graph

import "cmp"

// maxFading is how many interrupted states can still be fading out.
//
// When all those places are taken, the fade is crowded: another interruption
// would have to drop a visible state. So a crowded fade has two stages. In the
// first, the lightest state fades out while the destination keeps a weight of 0,
// and an interruption only replaces the destination. The second is a usual fade.
const maxFading = 4

// playback is a node that is playing.
type playback struct {
	phase float64
	// weight is a fading playback's weight when the stage began.
	weight float32
	node   uint16
	traits
	// fresh is set until time first passes, to fire the events at the very start.
	fresh bool
}

// traits says how a node plays.
type traits uint8

const (
	looping traits = 1 << iota
	mirrored
	// finishing marks a playback that was left by its exit time, and not interrupted.
	// As it fades out, it still gives the events up to the end of its lap.
	finishing
)

func (t traits) has(trait traits) bool { return t&trait != 0 }

func (t traits) with(trait traits, set bool) traits {
	if set {
		return t | trait
	}
	return t &^ trait
}

// track is the progress of the base, or of a layer, through its states. What a
// step without a fade touches comes last, next to a Player's other such fields.
type track struct {
	fading                    [maxFading]playback // heaviest first; unused ones are zero
	fadeElapsed, fadeDuration float64

	// clock is the time, in seconds and not wrapped, of the clips that keep their own.
	clock   float64
	current playback
	// played is the phase that current has covered, for exit times above 1.
	played        float64
	fadingCount   uint8
	interruptible bool
	// left is 1 more than the node that was current before a change which no step has reported yet, or 0.
	left uint16
	// strength is what Layer.SetWeight set. The base has none.
	strength float32
}

func (t *track) playing() int { return int(t.fadingCount) + 1 }

// playback returns the current playback for 0, and a fading one otherwise.
func (t *track) playback(i int) *playback {
	if i == 0 {
		return &t.current
	}
	return &t.fading[i-1]
}

// weight returns the weight of playback i, elapsed seconds into the stage.
func (t *track) weight(i int, elapsed float64) float64 {
	if t.fadingCount == 0 {
		return 1
	}
	done := elapsed / t.fadeDuration
	if t.fadingCount == maxFading {
		return t.crowdedWeight(i, done)
	}
	if i == 0 {
		return done
	}
	return float64(float64(t.fading[i-1].weight) * (1 - done))
}

func (t *track) crowdedWeight(i int, done float64) float64 {
	lightest := float64(t.fading[maxFading-1].weight)
	left := max(lightest-done, 0)
	switch i {
	case 0:
		return 0
	case maxFading:
		return left
	}
	return float64(t.fading[i-1].weight) * (1 - left) / (1 - lightest)
}

// stageLeft returns the seconds until the set of playbacks changes by itself.
func (t *track) stageLeft() float64 {
	switch t.fadingCount {
	case 0:
		return never
	case maxFading:
		return max(float64(float64(t.fading[maxFading-1].weight)*t.fadeDuration)-t.fadeElapsed, 0)
	}
	return t.fadeDuration - t.fadeElapsed
}

func (r runner) endStage() {
	r.p.settle()
	if r.fadingCount < maxFading {
		r.startFade(0)
		r.interruptible = false
		return
	}
	r.fadeElapsed += r.stageLeft()
	r.fading[maxFading-1].weight = 0
	rest := r.fadeDuration - r.fadeElapsed
	r.setFading(r.fading[:maxFading-1])
	r.fadeElapsed, r.fadeDuration = 0, rest
}

// enter makes a node current, and fades out whatever shows now.
func (r runner) enter(to uint16, how traits, offset, fade float64) {
	r.p.settle()
	r.left = cmp.Or(r.left, r.current.node+1)
	for i := range r.fading {
		r.fading[i].traits &^= finishing
	}
	r.startFade(fade)
	r.current = playback{node: to, traits: how}
	r.interruptible = false
	r.rewind(offset)
}

// startFade freezes the visible playbacks' weights as those to fade from.
func (t *track) startFade(duration float64) {
	var buffer [maxFading]playback
	visible := buffer[:0]
	if duration <= tolerance {
		duration = 0
	}
	for i := 0; duration > 0 && i < t.playing(); i++ {
		if w := t.weight(i, t.fadeElapsed); w > 1e-9 {
			l := *t.playback(i)
			l.weight = float32(w)
			visible = append(visible, l)
		}
	}
	t.setFading(visible)
	t.fadeElapsed, t.fadeDuration = 0, duration
}

// setFading stores playbacks heaviest first, with weights that sum to 1.
func (t *track) setFading(playbacks []playback) {
	var sorted [maxFading]playback
	var total float64
	for i, l := range playbacks {
		total += float64(l.weight)
		for ; i > 0 && sorted[i-1].weight < l.weight; i-- {
			sorted[i] = sorted[i-1]
		}
		sorted[i] = l
	}
	for i := range playbacks {
		sorted[i].weight = float32(float64(sorted[i].weight) / total)
	}
	t.fading, t.fadingCount = sorted, uint8(len(playbacks))
}
