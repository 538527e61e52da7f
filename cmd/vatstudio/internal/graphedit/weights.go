package graphedit

import (
	"strconv"

	"github.com/ebitenvat/vat/graph"
)

// Weights returns how much each of a tree's own motions shows for the values of
// the parameters. They are all 0 if the tree has a problem.
func Weights(tree *graph.Motion, value func(parameter string) float64) []float64 {
	// A graph of this one tree, with a clip for each motion, lets the real player answer.
	state := graph.StateDefinition{Name: "tree", Blend: tree.Blend}
	def := graph.Definition{Default: state.Name}
	clips, used := make([]graph.Clip, len(tree.Motions)), map[string]bool{}
	for _, name := range tree.Blend {
		used[name] = true
	}
	for i, m := range tree.Motions {
		clips[i] = graph.Clip{Name: strconv.Itoa(i), Duration: 1, Rate: 1}
		state.Motions = append(state.Motions, graph.Motion{Clip: clips[i].Name, At: m.At, Weight: m.Weight})
		used[m.Weight] = true
	}
	delete(used, "")
	for name := range used {
		def.Parameters = append(def.Parameters, graph.Parameter{Name: name, Type: graph.Float, Default: value(name)})
	}
	def.States = append(def.States, state)

	weights := make([]float64, len(tree.Motions))
	if g, err := graph.New(&def, clips, new(graph.Skeleton)); err == nil {
		var pose graph.Pose
		player := graph.NewPlayer(g)
		player.Pose(&pose)
		for i := range pose.Len() {
			clip, _, weight := pose.At(i)
			weights[clip] += float64(weight)
		}
	}
	return weights
}
