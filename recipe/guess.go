package recipe

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/names"
	"github.com/ebitenvat/vat/internal/setting"
)

// Guess makes the choices that a new recipe starts from: sockets, clip names and a graph.
// It leaves alone each key that m already sets, and whatever a bake corrects by itself.
// The model is that of m's [Job]. Later releases may guess otherwise.
func (m *Model) Guess(model *bake.Model) {
	if len(m.Sockets) == 0 {
		m.Sockets = guessSockets(model.Advice())
	}
	// An existing graph refers to the clips by their present names, so they are not renamed.
	if len(m.Clips)+len(m.Actions) > 0 || m.Graph != nil {
		return
	}
	// Speeds go by the baked size. If a setting is at fault, the bake will say so.
	var tagged taggedOptions
	if setting.Apply(&tagged, m); m.ScaleAs != "" {
		tagged.Scale, _ = m.borrowedScale(&OpenOptions{})
	}
	tagged.NoLODs, tagged.Materials = true, bake.MaterialOptions{Off: true}
	report, _ := model.Estimate(context.Background(), &tagged.Options)
	if report == nil {
		return
	}
	m.Clips = tidyClips(report)
	if m.Graph = guessGraph(report); m.Graph != nil && !m.AsIs {
		m.extractTravel(model, &tagged.Options, report)
	}
	m.AllClips = m.AllClips || len(m.Clips) > 0
}

// extractTravel has the root motion of each traveling action extracted. The character would otherwise snap back as it ends.
func (m *Model) extractTravel(model *bake.Model, o *bake.Options, report *bake.Report) {
	for _, action := range actions {
		if c, ok := report.ClipFor(action.role); ok {
			o.Clips = append(o.Clips, bake.Clip{Source: c.Source, RootMotion: bake.RootMotionExtract})
		}
	}
	if len(o.Clips) == 0 {
		return
	}
	o.AllClips, o.DefaultClip = false, ""
	extracted, _ := model.Estimate(context.Background(), o)
	for _, c := range cmp.Or(extracted, &bake.Report{}).Clips {
		if c.Speed == 0 {
			continue
		}
		i := slices.IndexFunc(m.Clips, func(entry Clip) bool { return entry.Source == c.Source })
		if i < 0 {
			i, m.Clips = len(m.Clips), append(m.Clips, Clip{Source: c.Source})
		}
		m.Clips[i].RootMotion = bake.RootMotionExtract
	}
}

func guessSockets(advice bake.Advice) (sockets []Socket) {
	for _, s := range []Socket{{Node: advice.Head, Name: "head"}, {Node: advice.LeftHand, Name: "hand.l"}, {Node: advice.RightHand, Name: "hand.r"}} {
		if s.Name == s.Node {
			s.Name = ""
		}
		if s.Node != "" {
			sockets = append(sockets, s)
		}
	}
	return sockets
}

// tidyClips returns entries that shorten the clips' names, and that leave out the empty take
// which exporters put beside the real ones. It changes the report to match.
func tidyClips(report *bake.Report) (entries []Clip) {
	taken, anyMoves := map[string]bool{}, false
	for _, c := range report.Clips {
		taken[c.Name], anyMoves = true, anyMoves || !c.Still
	}
	var kept []bake.ClipReport
	for _, c := range report.Clips {
		if c.Unnamed && c.Still && anyMoves {
			entries = append(entries, Clip{Source: c.Source, Skip: true})
			continue
		}
		if name := names.Short(c.Name); name != "" && !taken[name] {
			entries = append(entries, Clip{Source: c.Source, Name: name})
			c.Name, taken[name] = name, true
		}
		kept = append(kept, c)
	}
	report.Clips = kept
	return entries
}

// gaits returns an idle, a walk and a run, each at its natural speed so that the feet do not slide.
func gaits(report *bake.Report) (motions []graph.Motion) {
	// A flyer has no natural speeds, and gets those that are usual for a person.
	for _, gait := range []struct {
		role  bake.Role
		usual float64
	}{{bake.RoleIdle, 0}, {bake.RoleWalk, 1.5}, {bake.RoleRun, 4}} {
		c, ok := report.ClipFor(gait.role)
		at, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", cmp.Or(c.Speed, gait.usual)), 64)
		if gait.role == bake.RoleIdle {
			at = 0
		}
		if ok && !slices.ContainsFunc(motions, func(m graph.Motion) bool { return m.At[0] == at }) {
			motions = append(motions, graph.Motion{Clip: c.Name, At: []float64{at}})
		}
	}
	return motions
}

// actions are the states that start on a trigger, and then return.
var actions = []struct {
	role           bake.Role
	state, trigger string
}{{bake.RoleAttack, "Attack", "attack"}, {bake.RoleHit, "Hit", "hit"}, {bake.RoleJump, "Jump", "jump"}}

// guessGraph returns a state for moving about, and one for each action that has a clip. It
// is nil unless there is a way to move about, and something to switch to.
func guessGraph(report *bake.Report) *graph.Definition {
	const move, fadeIn, fadeOut, nearEnd = "Move", 0.1, 0.2, 0.9
	motions := gaits(report)
	if len(motions) == 0 {
		return nil
	}
	g := &graph.Definition{Default: move, States: []graph.StateDefinition{{Name: move, Clip: motions[0].Clip}}}
	if len(motions) > 1 {
		g.States[0] = graph.StateDefinition{Name: move, Blend: []string{"speed"}, Motions: motions}
		g.Parameters = []graph.Parameter{{Name: "speed", Type: graph.Float}}
	}
	addState := func(role bake.Role, name string, p graph.Parameter) bool {
		c, ok := report.ClipFor(role)
		state := graph.StateDefinition{Name: name, Clip: c.Name}
		if c.Loop {
			state.Loop = new(false)
		}
		if ok {
			g.Parameters, g.States = append(g.Parameters, p), append(g.States, state)
		}
		return ok
	}
	for _, action := range actions {
		if addState(action.role, action.state, graph.Parameter{Name: action.trigger, Type: graph.Trigger}) {
			g.Transitions = append(g.Transitions,
				graph.Transition{From: move, To: action.state, When: []string{action.trigger}, Duration: fadeIn},
				graph.Transition{From: action.state, To: move, ExitTime: nearEnd, Duration: fadeOut})
		}
	}
	if addState(bake.RoleDeath, "Death", graph.Parameter{Name: "dead", Type: graph.Bool}) {
		g.Transitions = append(g.Transitions, graph.Transition{From: "*", To: "Death", When: []string{"dead"}, Duration: fadeOut})
	}
	if len(g.Parameters) == 0 {
		return nil
	}
	return g
}
