// Package roles guesses, from their names, which of any model's clips suit a soldier.
package roles

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/examples/horde/internal/field"
	"github.com/ebitenvat/vat/graph"
)

// Role is something that a soldier does.
type Role int

// The roles.
const (
	Idle Role = iota
	Walk
	Run
	Attack
	Cheer
	Death
)

// hints are how the words of a role's clip may start, the likeliest first.
var hints = [...][]string{
	Idle:   {"idle", "survey", "stand", "breath"},
	Walk:   {"walk", "march"},
	Run:    {"run", "sprint", "jog", "gallop", "fly"},
	Attack: {"attack", "slash", "punch", "bite", "kick", "shoot"},
	Cheer:  {"cheer", "victory", "dance", "clap", "wave", "jump"},
	Death:  {"death", "die", "dying", "dead"},
}

// Cast holds the clip of each Role. One without a name is missing.
type Cast [len(hints)]graph.Clip

// Guess casts clips. Idle, Walk and Run stand in for each other, so they are
// missing only if there are no clips. Where the names say nothing, clips are
// taken in order.
func Guess(clips []graph.Clip) Cast {
	moving := slices.DeleteFunc(slices.Clone(clips), func(c graph.Clip) bool { return c.Duration < 0.1 })
	if len(moving) > 0 {
		clips = moving
	}
	var c Cast
	for role := range c {
		c[role] = find(clips, hints[role])
	}
	if c[Idle].Name+c[Walk].Name+c[Run].Name == "" {
		for role := range min(len(clips), int(Death)) {
			c.fill(Role(role), clips[role])
		}
	}
	c.fill(Walk, c[Run])
	c.fill(Walk, c[Idle])
	c.fill(Idle, c[Walk])
	c.fill(Run, c[Walk])
	return c
}

func (c *Cast) fill(role Role, clip graph.Clip) {
	if c[role].Name == "" {
		c[role] = clip
	}
}

var word = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)

// find prefers short names: "Walk" is plainer than "Walk_Backwards".
func find(clips []graph.Clip, hints []string) (best graph.Clip) {
	for _, hint := range hints {
		fits := func(w string) bool { return strings.HasPrefix(strings.ToLower(w), hint) }
		for _, clip := range clips {
			if slices.ContainsFunc(word.FindAllString(clip.Name, -1), fits) && (best.Name == "" || len(clip.Name) < len(best.Name)) {
				best = clip
			}
		}
		if best.Name != "" {
			break
		}
	}
	return best
}

// Graph returns a graph with the squire's parameters, for whichever roles are cast.
func (c *Cast) Graph() *graph.Definition {
	loop, hold := true, false
	def := &graph.Definition{
		Default: "Move",
		Parameters: []graph.Parameter{
			{Name: "speed", Type: graph.Float}, {Name: "attack", Type: graph.Trigger},
			{Name: "dead", Type: graph.Bool}, {Name: "cheer", Type: graph.Bool},
		},
		States: []graph.StateDefinition{{Name: "Move", Loop: &loop, Blend: []string{"speed"}, Motions: []graph.Motion{
			{Clip: c[Idle].Name, At: []float64{0}},
			{Clip: c[Walk].Name, At: []float64{field.Walk}},
			{Clip: c[Run].Name, At: []float64{field.Run}},
		}}},
	}
	add := func(role Role, state graph.StateDefinition, in, out graph.Transition) {
		if state.Clip = c[role].Name; state.Clip == "" {
			return
		}
		in.To, in.Duration = state.Name, 0.15
		out.From, out.To, out.Duration = state.Name, "Move", 0.15
		def.States, def.Transitions = append(def.States, state), append(def.Transitions, in, out)
	}
	// A long blow or fall is hurried, to keep up with the battle.
	blow, fall := max(1, c[Attack].Duration/0.9), max(1, c[Death].Duration/3)
	add(Death, graph.StateDefinition{Name: "Death", Loop: &hold, Speed: &fall},
		graph.Transition{From: graph.AnyState, When: []string{"dead"}}, graph.Transition{When: []string{"!dead"}})
	add(Attack, graph.StateDefinition{Name: "Attack", Loop: &hold, Speed: &blow},
		graph.Transition{From: "Move", When: []string{"attack"}}, graph.Transition{ExitTime: 0.85})
	add(Cheer, graph.StateDefinition{Name: "Cheer", Loop: &loop},
		graph.Transition{From: "Move", When: []string{"cheer"}}, graph.Transition{When: []string{"!cheer"}})
	return def
}
