package recipe

import (
	"cmp"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
)

// Guess makes the choices that a new recipe starts from: height, facing, trimming, clip names, which
// clips do not loop, sockets and a graph. It leaves alone each key that m already sets. The
// model is that of m's [Job]. Later releases may guess otherwise.
func (m *Model) Guess(model *bake.Model) {
	advice := model.Advice()
	if m.Height == 0 && m.Scale == 0 {
		m.Height, m.Scale = advice.Height, advice.Scale
	}
	if m.Trim = m.Trim || advice.Trim; m.YawDegrees == nil && advice.Yaw != 0 {
		m.YawDegrees = new(math.Round(advice.Yaw / degree))
	}
	if len(m.Sockets) == 0 {
		for _, s := range []Socket{{Node: advice.Head, Name: "head"}, {Node: advice.LeftHand, Name: "hand.l"}, {Node: advice.RightHand, Name: "hand.r"}} {
			if s.Name == s.Node {
				s.Name = ""
			}
			if s.Node != "" {
				m.Sockets = append(m.Sockets, s)
			}
		}
	}
	// An existing graph refers to the clips by their present names, so they are not renamed.
	if len(m.Clips)+len(m.Actions) > 0 || m.Graph != nil {
		return
	}
	clips := guessClips(model.Info().Clips, advice.Clips)
	m.Graph = guessGraph(clips)
	if m.Clips = slices.DeleteFunc(clips, func(c Clip) bool { return c.Name == "" && !c.Skip && c.Loop == bake.LoopAuto }); len(m.Clips) > 0 {
		m.AllClips = true
	}
}

// guessClips returns an entry for each clip.
func guessClips(infos []bake.ClipInfo, advice []bake.ClipAdvice) []Clip {
	taken, moving := map[string]bool{}, map[string]bool{}
	for i, info := range infos {
		taken[info.Name], moving[advice[i].File] = true, moving[advice[i].File] || !advice[i].Still
	}
	clips := make([]Clip, len(infos))
	for i, info := range infos {
		c, a := &clips[i], advice[i]
		// Exporters leave an empty take beside the real one, and put the rig's name before a clip's.
		if c.Source, c.Skip = info.Name, a.Unnamed && a.Still && moving[a.File]; c.Skip {
			continue
		}
		name := info.Name[strings.LastIndex(info.Name, "|")+1:]
		if a.Unnamed {
			name = clipNameOf(a.File)
		}
		if name != "" && !taken[name] {
			c.Name, taken[name] = name, true
		}
		if words := wordsOf(c.bakedName()); hasAny(words, onceWords) && !hasAny(words, loopWords) {
			c.Loop = bake.LoopNever
		}
	}
	return clips
}

// clipNameOf returns what a file's name says that its clip is.
func clipNameOf(file string) string {
	name := stem(file)
	// Sketchfab calls every file scene.gltf, in a folder that has the model's name.
	if folder := filepath.Base(filepath.Dir(file)); name == "scene" && filepath.IsLocal(folder) && folder != "." {
		return folder
	}
	return name[strings.LastIndex(name, "@")+1:] // Unity's hero@walk.fbx
}

func (c *Clip) bakedName() string { return cmp.Or(c.Name, c.Source) }

// What clips are called.
const (
	idleWords   = "idle idling"
	walkWords   = "walk walking"
	runWords    = "run running jog jogging sprint gallop"
	attackWords = "attack attacks attacking atk punch punching kick kicking slash stab stabbing chop bite swing strike shoot"
	hitWords    = "hit hitreact hurt damage damaged flinch impact"
	jumpWords   = "jump jumping"
	deathWords  = "death die dies died dying dead defeat"
	onceWords   = attackWords + " " + hitWords + " " + jumpWords + " " + deathWords + " throw dodge roll land landing spawn pickup knock knocked knockdown knockout reload"
	loopWords   = idleWords + " loop looping"
	// sideWords mark a variant that a graph should not start from.
	sideWords = "block back backward backwards left right strafe turn pose crouch crouching sit sitting lie swim start stop end land landing enter exit"
)

var wordPattern = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)

func wordsOf(name string) []string {
	return strings.Fields(strings.ToLower(strings.Join(wordPattern.FindAllString(name, -1), " ")))
}

func hasAny(words []string, list string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(word string) bool { return slices.Contains(words, word) })
}

// plainest returns the name of the clip that has one of the words and the fewest others, or "".
func plainest(clips []Clip, list, except string) (name string) {
	const synonym, variant = 10, 100 // what these count for, in extra words
	least := math.MaxInt
	for _, c := range clips {
		words := wordsOf(c.bakedName())
		if c.Skip || !hasAny(words, list) || hasAny(words, except) {
			continue
		}
		// The list's first word, with any ending, is preferred to the others.
		cost := len(words)
		if !slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, strings.Fields(list)[0]) }) {
			cost += synonym
		}
		if hasAny(words, sideWords) {
			cost += variant
		}
		if cost < least {
			name, least = c.bakedName(), cost
		}
	}
	return name
}

// guessGraph returns a state for moving about, and one for each action that has a clip. It
// is nil unless there is a way to move about, and something to switch to.
func guessGraph(clips []Clip) *graph.Definition {
	const move, fadeIn, fadeOut, nearEnd = "Move", 0.1, 0.2, 0.9
	var motions []graph.Motion
	// The positions are usual speeds in meters a second.
	for _, gait := range []struct {
		words string
		speed float64
	}{{idleWords, 0}, {walkWords, 1.5}, {runWords, 4}} {
		name := plainest(clips, gait.words, onceWords)
		if name != "" && !slices.ContainsFunc(motions, func(m graph.Motion) bool { return m.Clip == name }) {
			motions = append(motions, graph.Motion{Clip: name, At: []float64{gait.speed}})
		}
	}
	if len(motions) == 0 {
		return nil
	}
	g := &graph.Definition{Default: move, States: []graph.StateDefinition{{Name: move, Clip: motions[0].Clip}}}
	if len(motions) > 1 {
		g.States[0] = graph.StateDefinition{Name: move, Blend: []string{"speed"}, Motions: motions}
		g.Parameters = []graph.Parameter{{Name: "speed", Type: graph.Float}}
	}
	for _, action := range [][2]string{{"Attack", attackWords}, {"Hit", hitWords}, {"Jump", jumpWords}} {
		state, trigger := action[0], strings.ToLower(action[0])
		if name := plainest(clips, action[1], loopWords+" "+deathWords); name != "" {
			g.Parameters = append(g.Parameters, graph.Parameter{Name: trigger, Type: graph.Trigger})
			g.States = append(g.States, graph.StateDefinition{Name: state, Clip: name})
			g.Transitions = append(g.Transitions,
				graph.Transition{From: move, To: state, When: []string{trigger}, Duration: fadeIn},
				graph.Transition{From: state, To: move, ExitTime: nearEnd, Duration: fadeOut})
		}
	}
	if name := plainest(clips, deathWords, loopWords); name != "" {
		g.Parameters = append(g.Parameters, graph.Parameter{Name: "dead", Type: graph.Bool})
		g.States = append(g.States, graph.StateDefinition{Name: "Death", Clip: name})
		g.Transitions = append(g.Transitions, graph.Transition{From: "*", To: "Death", When: []string{"dead"}, Duration: fadeOut})
	}
	if len(g.Parameters) == 0 {
		return nil
	}
	return g
}
