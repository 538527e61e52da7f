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
	countAt  = 21
	framesAt = 24
	hiddenAt = 152
)

// store writes the jobs' headers to the images that they are read from: points
// by Pose and flat shading, and boxes by Deform and Orient. It reports whether
// any job hides a part.
func (p *passes) store() (hides bool) {
	q, d := p.quads, p.model.Data
	q.options.Images = [4]*ebiten.Image{}
	for i := range p.jobs {
		p.addHeader(&p.jobs[i], p.corners[i])
		hides = hides || slices.Max(p.jobs[i].Hidden) != 0
	}
	if d.Mode == baked.BoneMode || d.Normals == baked.NoNormals {
		q.draw(p.points.image, q.vertices, "store", ebiten.BlendCopy)
	}
	if d.Mode == baked.BoneMode {
		q.reset()
	}
	for i := 0; hides && i < len(p.jobs); i++ {
		p.addHidden(p.jobs[i].Hidden, p.corners[i])
	}
	q.fill(p.boxes.image, "store")
	return hides
}

func (p *passes) addHeader(job *crowd.Job, corner image.Point) {
	var numbers [framesAt]float32
	for i := range job.Rows {
		*(*[4]float32)(numbers[4*i:]) = job.Rows[i]
	}
	*(*[9]float32)(numbers[orientAt:]) = job.Orient
	numbers[countAt] = float32(len(job.Frames))
	for at := 0; at < framesAt; at += strip {
		p.addStrip(corner, at, (*[strip]float32)(numbers[at:]))
	}
	for i, f := range job.Frames {
		record := numbers[i%2*4:]
		record[0], record[1] = halves(p.gatherer.address(p.model, f.Index))
		record[2], record[3] = f.Weight*p.model.Data.Frames[f.Index].Scale, f.Weight
		if i%2 == 1 || i == len(job.Frames)-1 {
			p.addStrip(corner, framesAt+i/2*strip, (*[strip]float32)(numbers[:]))
		}
	}
}

func (p *passes) addHidden(hidden []uint16, corner image.Point) {
	var numbers [strip]float32
	for i, bits := range hidden {
		if numbers[i%strip] = float32(bits); i%strip == strip-1 || i == len(hidden)-1 {
			p.addStrip(corner, hiddenAt+i/strip*strip, &numbers)
		}
	}
}

func (p *passes) addStrip(corner image.Point, at int, numbers *[strip]float32) {
	corner = corner.Add(image.Pt(at&(1<<p.block.bits-1), at>>p.block.bits))
	p.quads.add(image.Rectangle{corner, corner.Add(image.Pt(strip, 1))}, image.Point{}, numbers)
}
