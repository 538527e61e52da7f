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
	d := p.model.Data
	p.strips, p.quads.options.Images = p.strips[:0], [4]*ebiten.Image{}
	for i := range p.jobs {
		p.addHeader(&p.jobs[i], p.corners[i])
		hides = hides || slices.Max(p.jobs[i].Hidden) != 0
	}
	if d.Mode == baked.BoneMode || d.Normals == baked.NoNormals {
		p.drawStrips(&p.points)
	}
	if d.Mode == baked.BoneMode {
		p.strips = p.strips[:0]
	}
	for i := 0; hides && i < len(p.jobs); i++ {
		p.addHidden(p.jobs[i].Hidden, p.corners[i])
	}
	p.drawStrips(&p.boxes)
	return hides
}

func (p *passes) addHeader(job *crowd.Job, corner image.Point) {
	var numbers [framesAt]float32
	for i := range job.Rows {
		*(*[4]float32)(numbers[4*i:]) = job.Rows[i]
	}
	*(*[9]float32)(numbers[orientAt:]) = job.Orient
	numbers[countAt] = float32(len(job.Pose.Frames))
	for at := 0; at < framesAt; at += strip {
		p.addStrip(corner, at, (*[strip]float32)(numbers[at:]))
	}
	for i, f := range job.Pose.Frames {
		record := numbers[i%2*4:]
		record[0], record[1] = halves(p.gatherer.address(p.model, f.Index))
		record[2], record[3] = f.Weight*p.model.Data.Frames[f.Index].Scale, f.Weight
		if i%2 == 1 || i == len(job.Pose.Frames)-1 {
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

// addStrip covers a strip's eight texel centers with one thin triangle, since
// the engine's work is by the vertex.
func (p *passes) addStrip(corner image.Point, at int, n *[strip]float32) {
	x, y := float32(corner.X+at&(1<<p.block.bits-1)), float32(corner.Y+at>>p.block.bits)
	first := len(p.strips)
	p.strips = slices.Grow(p.strips, 3)[:first+3]
	v := (*[3]ebiten.Vertex)(p.strips[first:])
	for i := range v {
		c := &v[i]
		c.ColorR, c.ColorG, c.ColorB, c.ColorA, c.Custom0, c.Custom1, c.Custom2, c.Custom3 = n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7]
	}
	v[0].DstX, v[0].DstY, v[0].SrcX = x, y, 0
	v[1].DstX, v[1].DstY, v[1].SrcX = x+strip, y+0.5, strip
	v[2].DstX, v[2].DstY, v[2].SrcX = x, y+1, 0
}

func (p *passes) drawStrips(dst *scratch) {
	for len(p.counting) < len(p.strips) {
		p.counting = append(p.counting, uint32(len(p.counting)))
	}
	p.quads.drawTriangles(dst.image, p.strips, p.counting[:len(p.strips)], "store", ebiten.BlendCopy)
}
