package likeness

import (
	"context"

	"github.com/ebitenvat/vat/bake/internal/parallel"
)

const (
	// A sample is compared with those at two distances: a pixel of a 64 px character, and about an eye's width.
	near, far = 4, 8
	// At full contrast, a sample is worth this many plain ones: on an edge, in a stripe,
	// and in a spot. With these, KayKit's eyes last to a tenth of the triangles.
	edgeGain, stripeGain, spotGain = 10, 100, 5000
	// outlineContrast is the contrast assumed against the background, which is not known.
	outlineContrast = 0.3
	// leastWeight leaves out the samples that would change nothing.
	leastWeight = 0.1
)

// Detail returns, for each triangle of LOD 0, how much it shows in small features of
// color, such as eyes and trims: as the area of plain surface that is worth as much.
func (m *Model) Detail(ctx context.Context) ([]float32, error) {
	views, size := m.views(), m.sampleSize()
	detail := make([]float32, len(m.Data.LODs[0].Triangles))
	if !(size > 0) {
		return detail, nil
	}
	marks := make([][]mark, len(views))
	err := parallel.ForEach(ctx, len(views), func() func(int) error {
		var c camera
		return func(i int) error {
			c.look(m, views[i], size)
			for _, triangles := range m.subjects(0, views[i].apart) {
				c.draw(c.bounds(triangles).Inset(-far), 0, triangles)
				marks[i] = c.appendMarks(marks[i])
			}
			return nil
		}
	})
	// A surface shows about a quarter of its area to a view.
	area := 4 * size * size / float32(len(views))
	for _, view := range marks {
		for _, mark := range view {
			detail[mark.triangle] += area * mark.weight
		}
	}
	return detail, err
}

// mark is a sample that stands out.
type mark struct {
	triangle int32
	weight   float32
}

// appendMarks finds the samples that differ from what lies beside them.
func (p *picture) appendMarks(marks []mark) []mark {
	width := p.rect.Dx()
	for i := far * (width + 1); i < len(p.samples)-far*(width+1); i++ {
		s := &p.samples[i]
		if s.color[3] == 0 {
			continue
		}
		to := func(step int) float32 { return contrast(&s.color, &p.samples[i+step].color) }
		left, right, down, up := to(-near), to(near), to(-near*width), to(near*width)
		weight := edgeGain*(left*left+right*right+down*down+up*up) + stripeGain*(left*right+down*up)
		// A spot differs on three sides at least; over an eye there may be a brow.
		left, right, down, up = max(left, to(-far)), max(right, to(far)), max(down, to(-far*width)), max(up, to(far*width))
		spot := max(min(left, right, max(down, up)), min(down, up, max(left, right)))
		weight += spotGain * spot * spot * spot * spot
		if weight > leastWeight {
			marks = append(marks, mark{s.triangle, weight})
		}
	}
	return marks
}

// contrast returns the largest difference in any channel.
func contrast(a, b *color) (most float32) {
	if b[3] == 0 {
		return outlineContrast
	}
	for k := range 3 {
		if d := a[k] - b[k]; d > most {
			most = d
		} else if -d > most {
			most = -d
		}
	}
	return most
}
