package plan

import (
	"math/bits"

	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
	"github.com/ebitenvat/vat/internal/pose"
)

// Each detail gives up more of a variant: the first nothing, the second its aims and morph weights,
// the next two half of the times of its layers each, and the last its layers.
const details = 5

// chooseDetail takes the finest detail that leaves few variants. The census counts them
// in 64 bits, where 24 bits are about 30 variants: a layer of two seconds.
func (f *family) chooseDetail() {
	was := f.detail
	for f.detail = 0; f.detail < details-1; f.detail++ {
		if n := bits.OnesCount64(f.variants[f.detail]); n <= 16 || n <= 24 && f.detail >= was {
			break
		}
	}
	f.variants = [details]uint64{}
}

// variantOf stands for all of a figure's pose but the time of its base, rounded. It is 0 if there is nothing more.
func (p *Planner) variantOf(kin atlas.Key, body *frame.Body, props []frame.Prop, joined paint.Joined) (variant atlas.Key) {
	q := p.frame.Queue
	rounded := func(n int, b *frame.Body, detail uint8) uint64 {
		p.pose = *q.Pose(b.Pose, &p.pose)
		content := pose.Of(&p.pose)
		if p.round(content, q.Models[b.Model], n, detail); n > 0 {
			return content.Hash()
		}
		if content.SetClip(0, 0); content.Plain() {
			return 0
		}
		return content.Hash()
	}
	if !body.Pose.Plain() {
		i := p.familyOf(kin)
		family := &p.families.Items[i]
		variant = atlas.Key(rounded(0, body, family.detail))
		for detail := uint8(0); detail < details-1 && p.frame.Number%censusFrames == 1; detail++ {
			family.variants[detail] |= 1 << (rounded(0, body, detail) >> 58)
		}
	}
	for i := range props {
		if joined.Has(i) && !q.Rigid(&props[i].Body) {
			variant = variant.With(rounded(1+i, &props[i].Body, 0))
		}
	}
	return variant
}

// round reduces the pose of a figure's nth piece to what a cell shows, but for the time of the first one's base.
func (p *Planner) round(content *pose.Pose, m *frame.Model, n int, detail uint8) {
	// Layers multiply the cells, so they have half the frame rate unless the game chose one.
	rate := p.frame.FrameRate / float32(2-bit(p.frame.Stylized)) / float32(int(1)<<(max(detail, 1)-1))
	content.Round(1/float64(rate), func(clip int) float64 { return m.Data.Clips[clip].Duration })
	base, layers := *heaviest(content.Entries(), -1), content.Layers()
	if n > 0 {
		c := newClock(rate, m.Duration(base.Clip), false)
		base.Seconds = c.seconds(c.step(base.Seconds, 0, 0))
	}
	if detail > 0 {
		content.Reset()
		for i := 0; i < len(layers) && detail < details-1; i++ {
			l := layers[i]
			kept := content.AddLayer(l.Mask, l.Weight, l.Additive, l.Entries()...)
			kept.ModelSpace, kept.Reference = l.ModelSpace, l.Reference
		}
	}
	content.SetEntry(base)
}
