package frames

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/parallel"
	"github.com/ebitenvat/vat/bake/internal/rig"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/pose"
)

// Survey is what can be learned of frames from their poses alone.
type Survey struct {
	Hands   []surface.Hands // of each node
	Weights []Span          // of each morph target
	Moves   []pose.Channels // of each joint of the tree
	Uneven  []bool          // of each joint too; see rig.Tree.Uneven
	Shear   float64         // the most that the tree loses, in meters
	// Morphed says for each clip which morph targets are ever away from rest.
	Morphed [][]bool
}

// StillWeight is a change of a morph target's weight that counts as none.
const StillWeight = 1e-5

// Span is the range that a morph weight covers, and the first frames at its ends.
type Span struct {
	Min, Max           float64
	MinFrame, MaxFrame int
}

// Watch says what a survey looks at.
type Watch struct {
	Scene *scene.Scene
	Tree  *rig.Tree // may be nil
	// Size is the model's, and Stillness the share of it by which a channel at rest may move a point.
	Size, Stillness float64
}

// Survey looks over some frames.
func (t *Timeline) Survey(ctx context.Context, w Watch, frames []int) (*Survey, error) {
	s := w.Scene
	survey := &Survey{
		Hands:   make([]surface.Hands, len(s.Nodes)),
		Weights: slices.Repeat([]Span{{Min: math.Inf(1), Max: math.Inf(-1)}}, len(s.Rest.Weights)),
		Morphed: lists.Map(t.Clips, func(Clip) []bool { return make([]bool, len(s.Rest.Weights)) }),
	}
	if w.Tree != nil {
		survey.Moves, survey.Uneven = make([]pose.Channels, len(w.Tree.Joints)), make([]bool, len(w.Tree.Joints))
	}
	var mu sync.Mutex
	return survey, parallel.ForEach(ctx, len(frames), func() func(int) error {
		p, n := s.NewPose(), len(survey.Moves)
		locals, world, moves := make([]rig.Local, n), make([]mgl64.Mat4, n), make([]pose.Channels, n)
		return func(i int) error {
			t.Sample(frames[i], p)
			var shear float64
			for joint := range locals {
				if locals[joint] = w.Tree.Local(p, joint); moves[joint] != pose.AllChannels {
					moves[joint] |= w.Tree.Changes(p, joint, &locals[joint], w.Size, w.Stillness)
				}
			}
			if w.Tree != nil {
				shear = w.Tree.Shear(p, locals, world)
			}
			mu.Lock()
			defer mu.Unlock()
			survey.add(frames[i], p)
			survey.Shear = max(survey.Shear, shear)
			for joint := range moves {
				survey.Moves[joint] |= moves[joint]
				survey.Uneven[joint] = survey.Uneven[joint] || w.Tree.Uneven(p, joint)
			}
			clip, _ := t.Locate(frames[i])
			for weight, value := range p.Weights {
				if math.Abs(value-s.Rest.Weights[weight]) > StillWeight {
					survey.Morphed[clip][weight] = true
				}
			}
			return nil
		}
	})
}

func (s *Survey) add(frame int, p *scene.Pose) {
	for node := range p.World {
		m := &p.World[node]
		hand := surface.Right
		if m[0]*(m[5]*m[10]-m[6]*m[9])+m[1]*(m[6]*m[8]-m[4]*m[10])+m[2]*(m[4]*m[9]-m[5]*m[8]) < 0 {
			hand = surface.Left
		}
		if s.Hands[node]&hand == 0 && !flat(m) {
			s.Hands[node] |= hand
		}
	}
	for i, w := range p.Weights {
		span := &s.Weights[i]
		if w < span.Min || w == span.Min && frame < span.MinFrame {
			span.Min, span.MinFrame = w, frame
		}
		if w > span.Max || w == span.Max && frame < span.MaxFrame {
			span.Max, span.MaxFrame = w, frame
		}
	}
}

// flat reports whether m's determinant is zero but for rounding, so that its sign means nothing.
func flat(m *mgl64.Mat4) bool {
	axes := m.Mat3()
	return math.Abs(axes.Det()) <= 1e-9*axes.Col(0).Len()*axes.Col(1).Len()*axes.Col(2).Len()
}
