package graph

import (
	"cmp"
	"math"
	"slices"
)

// Layer controls one layer of a [Player], as the player's own methods control
// the base. It points at the player, so get it anew after copying or moving
// that. The zero value does nothing.
type Layer struct {
	p     *Player
	index uint8 // 0 is the base
}

// Layer returns the named layer, or the base for "". An unknown name sets
// [Player.Err], and gives a Layer that does nothing.
func (p *Player) Layer(name string) Layer {
	if p.graph == nil {
		return Layer{}
	}
	index, ok := p.graph.findLayer(name)
	if !ok {
		p.misuse(badLayer, name)
		return Layer{}
	}
	return Layer{p, index}
}

func (g *Graph) findLayer(name string) (uint8, bool) {
	for i := range 1 + g.layerCount {
		if g.machines[i].name == name {
			return i, true
		}
	}
	return 0, false
}

func (l Layer) runner() (runner, bool) {
	if l.p == nil || l.p.graph == nil {
		return runner{}, false
	}
	return l.p.runner(l.index), true
}

// Play is [Player.Play] for the layer's own states, or any clip.
func (l Layer) Play(name string, options *PlayOptions) {
	r, ok := l.runner()
	if !ok {
		return
	}
	var o PlayOptions
	if options != nil {
		o = *options
	}
	if !(o.Fade >= 0 && o.Fade <= maxSeconds && o.Offset >= 0 && o.Offset <= 1) {
		l.p.misuse(badPlayOptions, name)
		return
	}
	to, ok := r.find(name)
	if !ok {
		return
	}
	how := l.p.graph.nodes[to].traits
	switch how = how.with(mirrored, how.has(mirrored) != o.Mirror); {
	case o.Mirror && l.p.graph.mirror() == nil:
		l.p.misuse(cannotMirror, name)
		return
	case to != r.current.node || o.Restart || how.has(mirrored) != r.current.has(mirrored):
		r.enter(to, how, o.Offset, o.Fade)
	case r.current.fresh && o.Offset != 0:
		r.rewind(o.Offset)
	}
	if o.Loop != nil && *o.Loop != r.current.has(looping) {
		l.p.settle()
		r.current.traits = r.current.with(looping, *o.Loop)
	}
}

// Stop fades the layer out over some seconds, so that what is underneath shows.
// It goes to the default state if that has no clip. Otherwise it goes to no
// state, which only Play and any-state transitions leave.
func (l Layer) Stop(fade float64) {
	switch r, ok := l.runner(); {
	case !ok:
	case l.index == 0:
		l.p.misuse(baseAsLayer, "")
	case !(fade >= 0 && fade <= maxSeconds):
		l.p.misuse(badPlayOptions, r.machine.name)
	default:
		to := r.machine.start
		if g := l.p.graph; g.nodes[to].root.kind != noClip {
			to = g.emptyNode()
		}
		if to != r.current.node {
			r.enter(to, l.p.graph.nodes[to].traits, 0, fade)
		}
	}
}

// Replay is [Player.Replay] for the layer.
func (l Layer) Replay() {
	if r, ok := l.runner(); ok {
		r.left = cmp.Or(r.left, r.current.node+1)
		r.rewind(0)
	}
}

// InState is [Player.InState] for the layer.
func (l Layer) InState(name string) bool {
	r, ok := l.runner()
	if !ok {
		return false
	}
	i, ok := r.find(name)
	return ok && i == r.current.node
}

// Current is [Player.Current] for the layer. It is empty if that is in no state.
func (l Layer) Current() string {
	if r, ok := l.runner(); ok {
		return r.node().name
	}
	return ""
}

// Fading is [Player.Fading] for the layer.
func (l Layer) Fading() bool {
	r, ok := l.runner()
	return ok && r.fadingCount > 0
}

// Finished is [Player.Finished] for the layer. A state without a clip is finished.
func (l Layer) Finished() bool {
	r, ok := l.runner()
	if !ok || r.current.has(looping) {
		return false
	}
	n := r.node()
	return ahead(r.current.phase, l.p.rate(n)) == 1 || n.length(&l.p.numbers) == 0
}

// Progress is [Player.Progress] for the layer.
func (l Layer) Progress() float64 {
	if r, ok := l.runner(); ok {
		return r.current.phase
	}
	return 0
}

// SetProgress is [Player.SetProgress] for the layer.
func (l Layer) SetProgress(progress float64) {
	switch r, ok := l.runner(); {
	case !ok:
	case math.IsNaN(progress):
		l.p.misuse(badProgress, "")
	default:
		l.p.settle()
		r.current.phase, r.current.fresh = min(max(progress, 0), 1), false
		r.played = ahead(r.current.phase, l.p.rate(r.node()))
		if r.node().clocked {
			r.seekClock()
		}
	}
}

// Duration is [Player.Duration] for the layer.
func (l Layer) Duration() float64 {
	if r, ok := l.runner(); ok {
		return r.node().length(&l.p.numbers)
	}
	return 0
}

// Weight returns how much the layer shows when it plays a clip: its weight
// parameter, held to 0 to 1, times what [Layer.SetWeight] set.
func (l Layer) Weight() float64 {
	if r, ok := l.runner(); ok {
		return r.shown()
	}
	return 0
}

// SetWeight scales how much the layer shows, by 0 to 1. It is 1 at first. A
// layer goes on playing while it does not show.
func (l Layer) SetWeight(weight float64) {
	switch r, ok := l.runner(); {
	case !ok:
	case l.index == 0:
		l.p.misuse(baseAsLayer, "")
	case math.IsNaN(weight):
		l.p.misuse(badWeight, r.machine.name)
	default:
		l.p.settle()
		r.strength = float32(min(max(weight, 0), 1))
	}
}

// AppendLiveStates is [Player.AppendLiveStates] for the layer. The weights are
// shares of the layer, and sum to 1.
func (l Layer) AppendLiveStates(dst []LiveState) []LiveState {
	r, ok := l.runner()
	for i := 0; ok && i < r.playing(); i++ {
		b := r.playback(i)
		dst = append(dst, LiveState{l.p.graph.nodes[b.node].name, float32(r.weight(i, r.fadeElapsed)), b.phase})
	}
	return dst
}

// AppendEvents is [Player.AppendEvents] for this layer alone.
func (l Layer) AppendEvents(dst []FiredEvent) []FiredEvent {
	r, ok := l.runner()
	if !ok {
		return dst
	}
	start := len(dst)
	dst = l.p.AppendEvents(dst)
	own := slices.DeleteFunc(dst[start:], func(e FiredEvent) bool { return e.Layer != r.machine.name })
	return dst[:start+len(own)]
}
