package graph

import (
	"cmp"
	"math"
	"slices"
)

// Layer controls one layer of a [Player], as the player's own methods control
// the base. It points at the player, so get it anew after copying or moving
// that. The zero value does nothing.
type Layer struct{ r runner }

// Layer returns the named layer, or the base for "". An unknown name sets
// [Player.Err], and gives a Layer that does nothing.
func (p *Player) Layer(name string) Layer {
	for i := uint8(0); p.graph != nil && i <= p.layerCount; i++ {
		if p.graph.machines[i].name == name {
			return Layer{p.runner(i)}
		}
	}
	p.misuse(badLayer, name)
	return Layer{}
}

// Play is [Player.Play] for the layer's own states, or any clip.
func (l Layer) Play(name string, options *PlayOptions) {
	r, o := l.r, cmp.Or(options, &PlayOptions{})
	to, ok := r.find(name)
	if !ok {
		return
	}
	how := r.p.graph.nodes[to].traits
	switch how = how.with(mirrored, how.has(mirrored) != o.Mirror); {
	case !(o.Fade >= 0 && o.Fade <= maxSeconds && o.Offset >= 0 && o.Offset <= 1):
		r.p.misuse(badPlayOptions, name)
		return
	case o.Mirror && r.p.graph.mirror() == nil:
		r.p.misuse(cannotMirror, name)
		return
	case to != r.current.node || o.Restart || how.has(mirrored) != r.current.has(mirrored):
		r.enter(to, how, o.Offset, o.Fade)
	case r.current.fresh && o.Offset != 0:
		r.rewind(o.Offset)
	}
	if o.Loop != nil && *o.Loop != r.current.has(looping) {
		r.p.settle()
		r.current.traits = r.current.with(looping, *o.Loop)
	}
}

// Stop fades the layer out over some seconds, so that what is underneath shows.
// It goes to the default state if that has no clip. Otherwise it goes to no
// state, which only Play and any-state transitions leave.
func (l Layer) Stop(fade float64) {
	switch r := l.r; {
	case r.p == nil:
	case r.layer == 0:
		r.p.misuse(baseAsLayer, "")
	case !(fade >= 0 && fade <= maxSeconds):
		r.p.misuse(badPlayOptions, r.machine.name)
	default:
		g, to := r.p.graph, r.machine.start
		if g.nodes[to].root.kind != noClip {
			to = g.emptyNode()
		}
		if to != r.current.node {
			r.enter(to, g.nodes[to].traits, 0, fade)
		}
	}
}

// Replay is [Player.Replay] for the layer.
func (l Layer) Replay() {
	if r := l.r; r.p != nil {
		r.left = cmp.Or(r.left, r.current.node+1)
		r.rewind(0)
	}
}

// InState is [Player.InState] for the layer.
func (l Layer) InState(name string) bool {
	i, ok := l.r.find(name)
	return ok && i == l.r.current.node
}

// Current is [Player.Current] for the layer. It is empty if that is in no state.
func (l Layer) Current() string {
	if l.r.p == nil {
		return ""
	}
	return l.r.node().name
}

// Fading is [Player.Fading] for the layer.
func (l Layer) Fading() bool { return l.r.p != nil && l.r.fadingCount > 0 }

// Finished is [Player.Finished] for the layer. A state without a clip is finished.
func (l Layer) Finished() bool {
	r := l.r
	return r.p != nil && !r.current.has(looping) && (r.p.holds(&r.current) || l.Duration() == 0)
}

// Progress is [Player.Progress] for the layer.
func (l Layer) Progress() float64 {
	if l.r.p == nil {
		return 0
	}
	return l.r.current.phase
}

// SetProgress is [Player.SetProgress] for the layer.
func (l Layer) SetProgress(progress float64) {
	switch r := l.r; {
	case r.p == nil:
	case math.IsNaN(progress):
		r.p.misuse(badProgress, "")
	default:
		r.p.settle()
		r.current.phase, r.current.fresh = min(max(progress, 0), 1), false
		r.played = ahead(r.current.phase, r.p.rate(r.node()))
		if r.node().clocked {
			r.seekClock()
		}
	}
}

// Duration is [Player.Duration] for the layer.
func (l Layer) Duration() float64 {
	if l.r.p == nil {
		return 0
	}
	return l.r.node().length(&l.r.p.numbers)
}

// Weight returns how much the layer shows when it plays a clip: its weight
// parameter, held to 0 to 1, times what [Layer.SetWeight] set.
func (l Layer) Weight() float64 {
	if l.r.p == nil {
		return 0
	}
	return l.r.shown()
}

// SetWeight multiplies the layer's weight by a factor from 0 to 1, which is 1 at first.
// A layer goes on playing while it does not show.
func (l Layer) SetWeight(weight float64) {
	switch r := l.r; {
	case r.p == nil:
	case r.layer == 0:
		r.p.misuse(baseAsLayer, "")
	case math.IsNaN(weight):
		r.p.misuse(badWeight, r.machine.name)
	default:
		r.p.settle()
		r.strength = float32(min(max(weight, 0), 1))
	}
}

// AppendLiveStates is [Player.AppendLiveStates] for the layer. The weights are
// shares of the layer, and sum to 1.
func (l Layer) AppendLiveStates(dst []LiveState) []LiveState {
	for r, i := l.r, 0; r.p != nil && i < r.playing(); i++ {
		b := r.playback(i)
		dst = append(dst, LiveState{r.p.graph.nodes[b.node].name, float32(r.weight(i, r.fadeElapsed)), b.phase})
	}
	return dst
}

// AppendEvents is [Player.AppendEvents] for this layer alone.
func (l Layer) AppendEvents(dst []FiredEvent) []FiredEvent {
	if l.r.p == nil {
		return dst
	}
	all := l.r.p.AppendEvents(dst)
	own := slices.DeleteFunc(all[len(dst):], func(e FiredEvent) bool { return e.Layer != l.r.machine.name })
	return all[:len(dst)+len(own)]
}
