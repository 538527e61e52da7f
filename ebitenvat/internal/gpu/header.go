package gpu

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/internal/baked"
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

// contents says what only some batches have in their headers.
type contents struct {
	hides, morphs bool
}

// store writes the jobs' headers to the images that they are read from: points
// by Joints, Pose and flat shading, and boxes by Deform and Orient.
func (p *passes) store() (stored contents) {
	d := p.model.Data
	p.quads.options.Images = [4]*ebiten.Image{}
	for i := range p.jobs {
		job := &p.jobs[i]
		p.addHeader(job, p.corners[i])
		stored = contents{stored.hides || slices.Max(job.Hidden) != 0, stored.morphs || len(job.Pose.Changes) > 0}
	}
	if d.Mode == baked.BoneMode || d.Normals == baked.NoNormals {
		p.drawStrips(&p.points)
	}
	if d.Mode == baked.BoneMode {
		p.triangles.reset()
	}
	for i := range p.jobs {
		if hidden := p.jobs[i].Hidden; stored.hides {
			addNumbers(p, p.corners[i], hiddenAt, hidden, len(hidden))
		}
		if stored.morphs {
			addNumbers(p, p.corners[i], changesAt(d), p.jobs[i].Pose.Changes, len(d.Skeleton.Morphs))
		}
	}
	p.drawStrips(&p.boxes)
	p.triangles.reset()
	return stored
}

func (p *passes) addHeader(job *crowd.Job, corner image.Point) {
	var numbers [framesAt]float32
	for i := range job.Rows {
		*(*[4]float32)(numbers[4*i:]) = job.Rows[i]
	}
	*(*[9]float32)(numbers[orientAt:]) = job.Orient
	if p.model.Data.Skeleton != nil {
		*(*[3]float32)(numbers[originAt:]) = job.Pose.Origin
		p.addSamples(&job.Pose, corner)
	} else {
		numbers[countAt] = float32(len(job.Pose.Frames))
		p.addFrames(job.Pose.Frames, corner)
	}
	for at := 0; at < framesAt; at += strip {
		p.addStrip(corner, at, (*[strip]float32)(numbers[at:]))
	}
}

// addFrames writes two frames to a strip: the address of each in halves, its weight for vectors, and that for bases.
func (p *passes) addFrames(frames []crowd.Frame, corner image.Point) {
	var numbers [strip]float32
	d := p.model.Data
	for i, f := range frames {
		record := numbers[i%2*4:]
		record[0], record[1] = halves(p.gatherer.slot(p.model, f.Index) * p.gatherer.frameTexels)
		record[2], record[3] = f.Weight*d.Frames[f.Index].Scale, f.Weight
		if i%2 == 1 || i == len(frames)-1 {
			p.addStrip(corner, framesAt+i/2*strip, &numbers)
		}
	}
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

// addStrip covers a strip's eight texel centers with one thin triangle, since
// the engine's work is by the vertex.
func (p *passes) addStrip(corner image.Point, at int, n *[strip]float32) {
	x, y := float32(corner.X+at&(1<<p.block.bits-1)), float32(corner.Y+at>>p.block.bits)
	v := p.triangles.next()
	for i := range v {
		c := &v[i]
		c.ColorR, c.ColorG, c.ColorB, c.ColorA, c.Custom0, c.Custom1, c.Custom2, c.Custom3 = n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7]
	}
	v[0].DstX, v[0].DstY, v[0].SrcX = x, y, 0
	v[1].DstX, v[1].DstY, v[1].SrcX = x+strip, y+0.5, strip
	v[2].DstX, v[2].DstY, v[2].SrcX = x, y+1, 0
}

func (p *passes) drawStrips(dst *scratch) {
	area := dst.image.RecyclableSubImage(p.area)
	p.triangles.fill(p.quads, area, "store")
	area.Recycle()
}
