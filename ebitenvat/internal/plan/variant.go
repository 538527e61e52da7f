package plan

import (
	"math/bits"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/pose"
)

// Each detail gives up more of a variant: the first nothing, the second its aims and morph weights,
// the next two half of the times of its layers each, and the last its layers.
const details = 5

// variety is how much the variants of one look and clip give up.
type variety struct {
	detail uint8
	// found has, for each detail, a bit for each variant that the last count found.
	found [details]uint64
}

func (t *traits) varietyKey() key { return t.look.With(uint64(t.clip)) }

const (
	// varietyFrames spaces the counts of variants.
	varietyFrames = 8
	// Variants are hashed into 64 bits. mostVariants set bits mean about 30 of them: a layer of two seconds.
	fewVariants, mostVariants = 16, 24
)

// chooseDetails takes the finest details that leave few variants.
func (p *Planner) chooseDetails() {
	if p.frame.Number%varietyFrames != 2 {
		return
	}
	for k, v := range p.varieties {
		var detail uint8
		for ; detail < details-1; detail++ {
			if n := bits.OnesCount64(v.found[detail]); n <= fewVariants || n <= mostVariants && detail >= v.detail {
				break
			}
		}
		if p.varieties[k] = (variety{detail: detail}); v.found[0] == 0 {
			delete(p.varieties, k)
		}
	}
}

// variantOf stands for all of a figure's pose but the time of its base, rounded. It is 0 if there is nothing more.
func (p *Planner) variantOf(u *user, t *traits) (variant key) {
	q := p.frame.Queue
	body, props, joined := u.figure(&p.frame)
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
		v := p.varieties[t.varietyKey()]
		variant, u.detail = key(rounded(0, body, v.detail)), v.detail
		if p.frame.Number%varietyFrames == 1 {
			for detail := range uint8(details - 1) {
				v.found[detail] |= 1 << (rounded(0, body, detail) >> 58)
			}
			p.varieties[t.varietyKey()] = v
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
