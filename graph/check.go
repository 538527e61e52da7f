package graph

import (
	"fmt"
	"math"
	"slices"

	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/names"
)

// Definitions come from files, so the work of checking one is bounded.
const (
	maxProblems   = 1000
	maxHintEffort = 50_000_000 // cells of edit distance
	maxMotions    = 1 << 15    // in all trees together
	maxMarks      = 1 << 20    // events, counted once for each use of their clip
	maxSeconds    = 1e9        // of a clip, a fade or a step
	maxSpeed      = 1e6
)

// checker builds a Graph and collects the problems on the way.
type checker struct {
	graph     *Graph
	stateless bool // the base may have no states
	problems  []Problem

	// machine is the base or the layer that is being compiled, and scope its place.
	machine *machine
	scope   place

	// These have a bit for the slot of each float that scales a speed, and of each that does anything else.
	scaling, steering uint32

	clipNames, stateNames     []string
	motions, marks, hintsCost int
}

// place is a Path with the words that name it in a message.
type place struct {
	Path
	label string
}

func (p place) section(section string, index int, label string) place {
	return place{Path{Layer: p.Layer, Section: section, Index: index}, p.label + label}
}

func (p place) element(section string, index int, kind, name string) place {
	return p.section(section, index, fmt.Sprintf("%s %.80q: ", kind, name))
}

func (p place) key(key string) place { return p.item(key, 0) }

func (p place) item(key string, item int) place {
	p.Key, p.Item = key, item
	return p
}

func (p place) motion(i int) place {
	p.Motions = append(slices.Clip(p.Motions), i)
	p.label += fmt.Sprintf("motion %d: ", i+1)
	return p
}

func (c *checker) fail(at place, format string, args ...any) {
	switch n := len(c.problems); {
	case n < maxProblems:
		c.problems = append(c.problems, Problem{at.Path, at.label + fmt.Sprintf(format, args...)})
	case n == maxProblems:
		c.problems = append(c.problems, Problem{at.Path, "too many problems; the rest are not listed"})
	}
}

func (c *checker) warn(at place, message string) {
	if g := c.graph; len(g.warnings) < maxProblems {
		g.warnings = append(g.warnings, Problem{at.Path, at.label + message})
	}
}

func (c *checker) hint(name string, valid []string) string {
	for _, v := range valid {
		if c.hintsCost += min(len(name)+8, 128) * min(len(v)+8, 128); c.hintsCost > maxHintEffort {
			c.hintsCost = maxHintEffort
			return ""
		}
	}
	return names.Hint(name, valid)
}

// within reports whether lo <= v <= hi, which a NaN is not, and complains otherwise.
func (c *checker) within(at place, v, lo, hi float64) bool {
	if v >= lo && v <= hi {
		return true
	}
	c.fail(at, "%s is %v; it must be from %v to %v", at.Key, v, lo, hi)
	return false
}

func (c *checker) checkCounts(def *Definition) bool {
	limit := func(key, what string, n, most int) {
		if n > most {
			c.fail(place{}.key(key), "%d %s are more than the limit of %d", n, what, most)
		}
	}
	limit("", "clips", len(c.graph.clips), maxClips)
	states, transitions := len(def.States), len(def.Transitions)
	for i := range def.Layers {
		states, transitions = states+len(def.Layers[i].States), transitions+len(def.Layers[i].Transitions)
	}
	limit("state", "states", states, MaxStates)
	limit("transition", "transitions", transitions, MaxTransitions)
	limit("layer", "layers", len(def.Layers), MaxLayers)
	limit("parameters", "parameters", len(def.Parameters), 16*(maxNumbers+maxFlags))
	if len(c.graph.clips) == 0 {
		c.fail(place{}, "there are no clips to play")
	}
	return len(c.problems) == 0
}

func (c *checker) compile(def *Definition) {
	g := c.graph
	count := len(def.States) + len(g.clips) + 1
	for i := range def.Layers {
		count += len(def.Layers[i].States)
	}
	g.nodes = make([]node, count)
	g.nodes[g.emptyNode()] = node{even: true, root: motion{kind: noClip}}
	c.checkClips()
	c.compileParameters(def.Parameters)
	c.compileMachine(0, &LayerDefinition{Default: def.Default, States: def.States, Transitions: def.Transitions})
	for i := range g.clips {
		c.compileClipNode(i)
	}
	if len(def.States) == 0 {
		g.machines[0].start = uint16(defaultClip(g.clips))
	}
	first := len(def.States) + len(g.clips)
	for i := range def.Layers {
		c.compileLayer(i+1, first, &def.Layers[i])
		first += len(def.Layers[i].States)
	}
	c.startSpeedsAtOne()
}

func defaultClip(clips []Clip) int {
	if i := slices.IndexFunc(clips, func(c Clip) bool { return c.Default }); i >= 0 {
		return i
	}
	return max(slices.IndexFunc(clips, func(c Clip) bool { return !c.Empty }), 0)
}

func (c *checker) checkClips() {
	g := c.graph
	for i := range g.clips {
		clip := &g.clips[i]
		c.clipNames = append(c.clipNames, clip.Name)
		for _, e := range clip.Events {
			g.events[e.Name] = append(g.events[e.Name], int32(i))
		}
		g.reports = g.reports || len(clip.Events) > 0 || len(clip.RootMotion) > 0
		if at := (place{}).element("clips", i, "clip", clip.Name); c.within(at.key("duration"), clip.Duration, 0, maxSeconds) {
			c.checkEvents(at.key("events"), clip)
			c.checkRootMotion(at.key("root_motion"), clip)
			c.within(at.key("speed"), clip.Speed, 0, math.MaxFloat32)
		}
	}
	g.clipByName = names.Index(c.clipNames)
}

func (c *checker) findClip(at place, name string) int {
	clip, ok := c.graph.clipByName[name]
	if !ok {
		c.fail(at, "no clip %.80q%s", name, c.hint(name, c.clipNames))
	}
	return clip
}

func (c *checker) checkEvents(at place, clip *Clip) {
	for _, e := range clip.Events {
		if !(e.Time >= 0 && e.Time <= clip.Duration+eventSlack) {
			c.fail(at, "event %.80q is at %v s, outside the clip's 0 to %v s", e.Name, e.Time, clip.Duration)
		}
		if !(e.Duration >= 0 && e.Duration <= maxSeconds) {
			c.fail(at, "event %.80q lasts %v s; a duration must be from 0 to %v", e.Name, e.Duration, maxSeconds)
		}
	}
}

func (c *checker) checkRootMotion(at place, clip *Clip) {
	if n := len(clip.RootMotion); n > 0 && n != clip.Frames() {
		c.fail(at, "root motion has %d frames, but the clip has %d", n, clip.Frames())
	}
	if n := len(clip.RootRotation); n > 0 && n != len(clip.RootMotion) {
		c.fail(at, "root rotation has %d frames, but root motion has %d", n, len(clip.RootMotion))
	} else if !finite.All(clip.RootRotation...) {
		c.fail(at, "root rotation is not finite")
	}
	for frame, v := range clip.RootMotion {
		if !finite.All(v[:]...) {
			c.fail(at, "root motion is not finite at frame %d", frame)
			return
		}
	}
}
