package graph

import "math"

// Player runs a [Graph] for one character. It is a value: a copy goes on
// independently, and distinct players may be used concurrently. The zero value
// does nothing.
//
// Calls that a game makes on every tick return no error. One that is refused
// changes nothing, and [Player.Err] says why.
type Player struct {
	// What a step without a fade touches comes first, to share cache lines.
	graph    *Graph
	last     lastStep
	errCause misuse
	trace    trace // of state.current
	state    State

	fadingTraces [maxFading]trace
	log          stepLog
	errName      string
}

// NewPlayer returns a player at the start of g's default state.
// A nil g gives the zero Player.
func NewPlayer(g *Graph) Player {
	if g == nil {
		return Player{}
	}
	p := Player{graph: g, state: State{
		fingerprint: g.fingerprint, speed: 1, numbers: g.parameters.numbers, flags: g.parameters.flags,
	}}
	p.enter(g.start, 0, 0)
	return p
}

// Graph returns the player's graph, which is nil for the zero Player.
func (p *Player) Graph() *Graph { return p.graph }

// PlayOptions are options for [Player.Play]. The zero value switches at once.
type PlayOptions struct {
	// Fade is the length of the cross-fade in seconds.
	Fade float64
	// Offset is the fraction of the state or clip to skip, from 0 to 1.
	Offset float64
	// Loop, if not nil, says whether to repeat or to hold the last frame.
	Loop *bool
}

// Play goes to the named state or, if there is none, the named clip. If that is
// playing already it goes on, taking only Loop from the options; see
// [Player.Replay]. Offset also applies if no time has passed in it yet.
//
// Transitions still apply afterwards: any-state ones at once, and the state's
// own after the fade.
func (p *Player) Play(name string, options *PlayOptions) {
	g := p.graph
	if g == nil {
		return
	}
	var o PlayOptions
	if options != nil {
		o = *options
	}
	if !(o.Fade >= 0 && o.Fade <= maxSeconds && o.Offset >= 0 && o.Offset <= 1) {
		p.misuse(badPlayOptions, name)
		return
	}
	s := &p.state
	switch to, ok := p.findNode(name); {
	case !ok:
		return
	case to != s.current.node:
		p.enter(to, o.Offset, o.Fade)
	case s.current.fresh && o.Offset != 0:
		p.rewind(o.Offset)
	}
	if o.Loop != nil && *o.Loop != s.current.loop {
		p.settle()
		s.current.loop = *o.Loop
	}
}

func (p *Player) findNode(name string) (uint16, bool) {
	if current := p.state.current.node; p.graph.nodes[current].name == name {
		return current, true
	}
	i, ok := p.graph.nodeByName[name]
	if !ok {
		p.misuse(badName, name)
	}
	return i, ok
}

// Replay starts the current state or clip again, so that events at its start
// fire in the next step. A fade in progress goes on.
func (p *Player) Replay() {
	if p.graph != nil {
		p.rewind(0)
	}
}

// rewind puts the current layer at offset from where it starts.
func (p *Player) rewind(offset float64) {
	p.settle()
	s := &p.state
	n := &p.graph.nodes[s.current.node]
	if n.even && n.first.length == 0 {
		s.current.phase = 0
	} else {
		s.current.phase = ahead(offset, s.rate(n))
	}
	s.current.fresh, s.played = true, offset
}

// InState reports whether the named state or clip is the current one. During a
// fade, that is the destination. An unknown name sets [Player.Err].
func (p *Player) InState(name string) bool {
	if p.graph == nil {
		return false
	}
	i, ok := p.findNode(name)
	return ok && i == p.state.current.node
}

// Current returns the name of the current state, or of the clip that Play chose.
func (p *Player) Current() string {
	if p.graph == nil {
		return ""
	}
	return p.graph.nodes[p.state.current.node].name
}

// Fading reports whether a cross-fade is in progress.
func (p *Player) Fading() bool { return p.state.fadingCount > 0 }

// Finished reports whether the current state does not loop and has reached the
// frame that it holds.
func (p *Player) Finished() bool {
	s := &p.state
	if p.graph == nil || s.current.loop {
		return false
	}
	n := &p.graph.nodes[s.current.node]
	return ahead(s.current.phase, s.rate(n)) == 1 || n.length(&s.numbers) == 0
}

// Progress returns the position in the current state, from 0 at its first frame
// to 1 at its last.
func (p *Player) Progress() float64 { return p.state.current.phase }

// SetProgress seeks within the current state, clamping progress to 0 to 1.
// A seek fires no events and gives no root motion.
func (p *Player) SetProgress(progress float64) {
	if p.graph == nil || math.IsNaN(progress) {
		p.misuse(badProgress, "")
		return
	}
	p.settle()
	s := &p.state
	s.current.phase, s.current.fresh = min(max(progress, 0), 1), false
	s.played = ahead(s.current.phase, s.rate(&p.graph.nodes[s.current.node]))
}

// Duration returns the length of the current state in seconds at speed 1.
// A blend tree's depends on the parameters.
func (p *Player) Duration() float64 {
	if p.graph == nil {
		return 0
	}
	return p.graph.nodes[p.state.current.node].length(&p.state.numbers)
}

// Speed returns what [Player.SetSpeed] set. It is 1 at first.
func (p *Player) Speed() float64 { return p.state.speed }

// SetSpeed scales the time of every step, on top of each state's own speed.
// A negative speed plays clips backwards; fades still run forwards.
func (p *Player) SetSpeed(speed float64) {
	if p.graph == nil || !(math.Abs(speed) <= maxSpeed) {
		p.misuse(badSpeed, "")
		return
	}
	if speed == 0 {
		speed = 0 // not -0, which would count as backwards
	}
	p.state.speed = speed
}

// Paused reports whether the player is paused.
func (p *Player) Paused() bool { return p.state.paused }

// SetPaused stops or resumes time and transitions. Parameters, Play and seeking
// still change the pose of a paused player.
func (p *Player) SetPaused(paused bool) { p.state.paused = paused && p.graph != nil }

// LiveState is a state or clip that takes part in the pose.
type LiveState struct {
	Name     string
	Weight   float32
	Progress float64
}

// AppendLiveStates appends the current state, and then those fading out.
func (p *Player) AppendLiveStates(dst []LiveState) []LiveState {
	if p.graph == nil {
		return dst
	}
	s := &p.state
	for i := range s.layers() {
		l := s.layer(i)
		dst = append(dst, LiveState{p.graph.nodes[l.node].name, float32(s.weight(i, s.fadeElapsed)), l.phase})
	}
	return dst
}
