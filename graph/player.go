package graph

import (
	"math"
	"slices"
)

// Player runs a [Graph] for one character. It is a value: a copy goes on
// independently, and distinct players may be used concurrently. The zero value
// does nothing.
//
// Calls that a game makes on every tick return no error. One that is refused
// changes nothing, and [Player.Err] says why.
type Player struct {
	// What a step without a fade touches lies together, to share cache lines:
	// from the end of base to the first numbers.
	base       track
	graph      *Graph
	trace      trace // of the traced track's current playback
	last       lastStep
	layerCount uint8
	controlled bool // controls is not empty
	errCause   misuse
	inputs

	layers       [MaxLayers]track
	fadingTraces [maxFading]trace
	log          stepLog
	errName      string
	controls     controls
	errLayer     uint8
}

// inputs is what the game has set, for the base and the layers alike.
type inputs struct {
	speed   float64
	flags   uint64
	paused  bool
	numbers numbers
}

// NewPlayer returns a player at the start of g's default state.
// A nil g gives the zero Player.
func NewPlayer(g *Graph) (p Player) {
	if g == nil {
		return p
	}
	p.graph, p.layerCount = g, g.layerCount
	p.inputs = g.parameters.defaults
	p.speed = 1
	for i := range 1 + g.layerCount {
		p.runner(i).reset()
	}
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
	// Restart starts what is playing already anew, with the fade and the offset.
	Restart bool
	// Mirror exchanges left and right, which needs a skeleton. On a state that is
	// itself mirrored, it exchanges them back.
	Mirror bool
}

// Play goes to the named state or, if there is none, the named clip. "Walk" also
// names the clip "Armature|Walk", if it matches no other.
//
// If that is playing already it goes on, taking only Loop from the options, unless
// they say Restart or change Mirror. Offset also applies if no time has passed in it yet.
//
// Transitions still apply afterwards: any-state ones at once, and the state's
// own after the fade.
func (p *Player) Play(name string, options *PlayOptions) { p.Layer("").Play(name, options) }

// Replay starts the current state or clip again, so that events at its start
// fire in the next step. A fade in progress goes on.
func (p *Player) Replay() { p.Layer("").Replay() }

// InState reports whether the named state or clip is the current one. During a
// fade, that is the destination. An unknown name sets [Player.Err].
func (p *Player) InState(name string) bool { return p.Layer("").InState(name) }

// HasTag reports whether the current state of the base, or of a layer that shows,
// has a tag. One that no state has sets [Player.Err].
func (p *Player) HasTag(tag string) bool {
	if p.graph == nil || !p.graph.tags[tag] {
		p.misuse(badTag, tag)
		return false
	}
	for layer := range 1 + p.layerCount {
		if r := p.runner(layer); slices.Contains(r.node().tags, tag) && r.shown() > 0 {
			return true
		}
	}
	return false
}

// Current returns the name of the current state, or of the clip that Play chose.
func (p *Player) Current() string { return p.Layer("").Current() }

// Fading reports whether a cross-fade is in progress.
func (p *Player) Fading() bool { return p.base.fadingCount > 0 }

// Finished reports whether the current state does not loop and has reached the
// frame that it holds.
func (p *Player) Finished() bool { return p.Layer("").Finished() }

// Progress returns the position in the current state, from 0 at its first frame
// to 1 at its last.
func (p *Player) Progress() float64 { return p.base.current.phase }

// SetProgress seeks within the current state, clamping progress to 0 to 1.
// A seek fires no events and gives no root motion.
func (p *Player) SetProgress(progress float64) { p.Layer("").SetProgress(progress) }

// Duration returns the length of the current state in seconds at speed 1.
// A blend tree's depends on the parameters.
func (p *Player) Duration() float64 { return p.Layer("").Duration() }

// Speed returns what [Player.SetSpeed] set. It is 1 at first.
func (p *Player) Speed() float64 { return p.speed }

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
	p.speed = speed
}

// Paused reports whether the player is paused.
func (p *Player) Paused() bool { return p.paused }

// SetPaused stops or resumes time and transitions. Parameters, Play and seeking
// still change the pose of a paused player.
func (p *Player) SetPaused(paused bool) { p.paused = paused && p.graph != nil }

// LiveState is a state or clip that takes part in the pose.
type LiveState struct {
	Name     string
	Weight   float32
	Progress float64
}

// AppendLiveStates appends the current state, and then those fading out.
func (p *Player) AppendLiveStates(dst []LiveState) []LiveState {
	return p.Layer("").AppendLiveStates(dst)
}
