package gpu

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// A job's header, as kage/block.kage reads it. It is written in strips of numbers.
const (
	strip    = 8
	orientAt = 12
	countAt  = 21 // without a skeleton
	originAt = 21 // with one
	framesAt = 24
	hiddenAt = 152
)

// changesAt returns where a header has the changes of the morph targets, after the hidden parts.
func changesAt(d *baked.Data) int { return hiddenAt + ceilDiv(len(d.Parts), 16*strip)*strip }

// headerTexels returns the size of a header.
func headerTexels(d *baked.Data) int {
	if d.Skeleton == nil {
		return changesAt(d)
	}
	return changesAt(d) + ceilDiv(len(d.Skeleton.Morphs), strip)*strip
}

// hides reports whether any job of the batch hides a part.
func (b *jobBatch) hides() bool {
	return slices.ContainsFunc(b.jobs, func(j task) bool { return slices.Max(j.Hidden) != 0 })
}

// morphs reports whether any job of the batch changes a morph target.
func (b *jobBatch) morphs() bool {
	return slices.ContainsFunc(b.jobs, func(j task) bool { return len(j.Pose.Changes) > 0 })
}

// storeForPosing writes what Joints, Pose and Face read of the headers.
func (p *passes) storeForPosing() {
	if p.model.Data.Mode == baked.BoneMode || p.block.flat {
		for i := range p.jobs {
			p.addHeader(p.jobs[i].Job, p.jobs[i].block)
		}
		p.drawStrips(&p.points, "store")
	}
}

// storeForMoving writes what Deform and Orient read of the headers.
func (p *passes) storeForMoving() {
	d, hides, morphs := p.model.Data, p.hides(), p.morphs()
	for i := range p.jobs {
		j := &p.jobs[i]
		if d.Mode == baked.VertexMode {
			p.addHeader(j.Job, j.block)
		}
		if hides {
			addNumbers(p, j.block, hiddenAt, j.Hidden, len(j.Hidden))
		}
		if morphs {
			addNumbers(p, j.block, changesAt(d), j.Pose.Changes, len(d.Skeleton.Morphs))
		}
	}
	p.drawStrips(&p.boxes, "store")
}

func (p *passes) addHeader(job *frame.Job, corner image.Point) {
	var numbers [framesAt]float32
	for i := range job.Rows {
		*(*[4]float32)(numbers[4*i:]) = job.Rows[i]
	}
	*(*[9]float32)(numbers[orientAt:]) = job.Orient
	if p.model.Data.Skeleton == nil {
		numbers[countAt] = float32(len(job.Pose.Frames))
		p.addFrames(job.Pose.Frames, corner)
	} else {
		*(*[3]float32)(numbers[originAt:]) = job.Pose.Origin
		p.addMoment(&job.Pose.Moment, corner)
	}
	for at := 0; at < framesAt; at += strip {
		p.addStrip(corner, at, (*[strip]float32)(numbers[at:]))
	}
}

// addFrames writes two frames to a strip: the address of each in halves, its weight for vectors, and that for bases.
func (p *passes) addFrames(frames []pose.Frame, corner image.Point) {
	var numbers [strip]float32
	for i, f := range frames {
		record := numbers[i%2*4:]
		record[0], record[1] = halves(p.gatherer.address(p.model, f.Index))
		record[2], record[3] = f.Weight*p.model.Data.Frames[f.Index].Scale, f.Weight
		if i%2 == 1 || i == len(frames)-1 {
			p.addStrip(corner, framesAt+i/2*strip, &numbers)
		}
	}
}

// addMoment writes the two frames of a skeleton as addFrames does. Only the second needs a weight.
func (p *passes) addMoment(m *pose.Moment, corner image.Point) {
	numbers := [strip]float32{6: m.Fraction}
	numbers[0], numbers[1] = halves(p.gatherer.address(p.model, m.Frame))
	numbers[4], numbers[5] = halves(p.gatherer.address(p.model, m.Next))
	p.addStrip(corner, framesAt, &numbers)
}

// addNumbers writes count numbers from the start of a strip on. Those beyond the given ones are 0.
func addNumbers[T uint16 | float32](p *passes, corner image.Point, at int, given []T, count int) {
	for first := 0; first < count; first += strip {
		var numbers [strip]float32
		for i := first; i < min(first+strip, len(given)); i++ {
			numbers[i-first] = float32(given[i])
		}
		p.addStrip(corner, at+first, &numbers)
	}
}

func (p *passes) addStrip(corner image.Point, at int, n *[strip]float32) {
	v := p.triangles.next()
	for i := range v {
		c := &v[i]
		c.ColorR, c.ColorG, c.ColorB, c.ColorA, c.Custom0, c.Custom1, c.Custom2, c.Custom3 = n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7]
	}
	p.placeStrip(v, corner, at)
}

// placeStrip covers a strip's eight texel centers with one thin triangle, since the engine's work is by the vertex.
func (p *passes) placeStrip(v *[3]ebiten.Vertex, corner image.Point, at int) {
	x, y := float32(corner.X+at&(1<<p.block.bits-1)), float32(corner.Y+at>>p.block.bits)
	v[0].DstX, v[0].DstY = x, y
	v[1].DstX, v[1].DstY = x+strip, y+0.5
	v[2].DstX, v[2].DstY = x, y+1
}

func (p *passes) drawStrips(dst *scratch, shader string) {
	p.quads.options.Images = [4]*ebiten.Image{}
	p.triangles.fill(p.quads, dst.image, shader)
}
