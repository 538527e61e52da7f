package bake

import (
	"context"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// markEmptyClips marks the still clips before the first that moves, such as the "Take 001" of a Mixamo file,
// so that they do not play by default. It does nothing if the options list the clips.
func (p *plan) markEmptyClips(ctx context.Context) error {
	if len(p.Clips) > 0 && !p.AllClips {
		return nil
	}
	for first := range p.timeline.Clips {
		if p.travels[first] != nil || p.moves(ctx, &p.timeline.Clips[first]) {
			for i := range first {
				p.data.Clips[i].Empty = true
			}
			break
		}
	}
	return ctx.Err()
}

func (p *plan) moves(ctx context.Context, c *frames.Clip) bool {
	const unseen = 1e-4 // of the model's size
	pose := motion.At(p.scene, scene.Clip{Motion: c.Motion}, 0)
	ruler := p.newRuler(pose)
	for frame := 1; frame < c.Frames() && ctx.Err() == nil; frame++ {
		if c.Motion.Sample(c.Time(frame), pose); ruler.Distance(pose) > unseen*p.size {
			return true
		}
	}
	return false
}
