package frames

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/parallel"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
)

// Survey is what can be learned of frames from their poses alone.
type Survey struct {
	Hands   []surface.Hands // of each node
	Weights []Span          // of each morph target
}

// Span is the range that a morph weight covers, and the first frames at its ends.
type Span struct {
	Min, Max           float64
	MinFrame, MaxFrame int
}

// Survey looks over some frames.
func (t *Timeline) Survey(ctx context.Context, s *scene.Scene, frames []int) (*Survey, error) {
	survey := &Survey{
		Hands:   make([]surface.Hands, len(s.Nodes)),
		Weights: slices.Repeat([]Span{{Min: math.Inf(1), Max: math.Inf(-1)}}, len(s.Rest.Weights)),
	}
	var mu sync.Mutex
	return survey, parallel.ForEach(ctx, len(frames), func() func(int) error {
		p := s.NewPose()
		return func(i int) error {
			t.Sample(frames[i], p)
			mu.Lock()
			defer mu.Unlock()
			survey.add(frames[i], p)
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
