package bake

import (
	"slices"

	"github.com/ebitenvat/vat/bake/internal/motion"
)

// Advice names the nodes that a game most often attaches things to, for a new recipe to start from. Any may be empty.
type Advice struct {
	Head, LeftHand, RightHand string
	// These are always zero, since a bake corrects size, facing and start by itself.
	Height, Scale, Yaw float64
	Trim               bool
	// Clips has an entry for each of [Info.Clips].
	Clips []ClipAdvice
}

// ClipAdvice says where a clip is from, and what it seems to be.
type ClipAdvice struct {
	File           string
	Unnamed, Still bool
}

// Advice finds m's head and hands.
func (m *Model) Advice() Advice {
	body, _ := m.rig().Body()
	clips := mapped(m.sources(), func(c source) ClipAdvice {
		first, later := motion.At(m.scene, c.Clip, 0), motion.At(m.scene, c.Clip, 0.37*c.Duration)
		return ClipAdvice{c.file, isGeneric(c.Name), slices.Equal(first.World, later.World) && slices.Equal(first.Weights, later.Weights)}
	})
	return Advice{Head: body.Head, LeftHand: body.LeftHand, RightHand: body.RightHand, Clips: clips}
}
