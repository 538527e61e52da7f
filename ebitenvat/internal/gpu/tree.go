package gpu

import (
	"image"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// The tree of a job's triangles is as kage/tree.kage describes it.
const (
	fanBits = 5
	fan     = 1 << fanBits // children of a node
	// treeLevels hold 32,768 triangles under one root. A larger mesh has several roots.
	treeLevels = 3
	// A node has 1<<nodeBits texels, and so 15 columns and 15 rows.
	nodeBits = 5
)

// boundAttributes are what kage/bound.kage knows of a job.
type boundAttributes struct {
	block  image.Point
	origin [2]float32 // the pixel of screen coordinate 0
	pixels float32    // in one unit, and negative if the projection mirrors
	cell   image.Point
	near   float32
	solid  bool // to drop the backs of closed surfaces
}

func (a boundAttributes) encode() attributes {
	return attributes{blockNumber(a.block), a.origin[0], a.origin[1], a.pixels, float32(a.cell.X), float32(a.cell.Y), a.near, one(a.solid)}
}

// levelAttributes are what kage/merge.kage and kage/bin.kage know of a level of the tree.
type levelAttributes struct {
	block    image.Point
	children region // their boxes
	boxes    region // the nodes' own
	fronts   region // which only the lowest level uses
}

func (a levelAttributes) encode() attributes {
	high, low := halves(a.children.texels)
	return attributes{blockNumber(a.block), float32(a.children.row), high, low, float32(a.boxes.row), float32(a.fronts.row)}
}

// bound writes the box of each triangle.
func (p *passes) bound() {
	rect := p.block.rect(p.block.boxes[0])
	for i, corner := range p.corners {
		j := &p.jobs[i]
		a := boundAttributes{
			block: corner, origin: j.Origin, pixels: signed(j, j.Pixels), cell: j.Cell.Size(), near: j.Near,
			solid: !p.model.cutout && !cutByNearPlane(j),
		}.encode()
		p.quads.add(rect.Add(corner), image.Point{}, &a)
	}
	shader := "bound"
	if p.jobs[0].Perspective {
		shader = "bound-perspective"
	}
	p.pass(&p.boxes, &p.points, shader)
}

// cutByNearPlane reports whether a job may show the inside of a closed surface.
// Its depths reach equally far either way from its origin's, and at most to 1.
func cutByNearPlane(job *crowd.Job) bool { return job.Near >= 2*job.Rows[2][3]-1 }

// merge writes the box of each node, level by level.
func (p *passes) merge() {
	b, dst, src := p.block, &p.points, &p.boxes
	for level := range b.levels {
		p.addLevel(level, b.boxes[level+1])
		p.pass(dst, src, "merge")
		dst, src = src, dst
	}
	p.copy(&p.boxes, &p.points, b.odd)
}

// front writes how near each lowest node comes.
func (p *passes) front() {
	p.cover(p.block.fronts, deformAttributes{})
	p.pass(&p.boxes, &p.points, "front")
}

// bin writes the nodes.
func (p *passes) bin() {
	for level := range p.block.levels {
		p.addLevel(level, p.block.nodes[level])
	}
	p.pass(&p.points, &p.boxes, "bin")
}

// addLevel covers a region of every block, for a pass over a level of the tree.
func (p *passes) addLevel(level int, r region) {
	p.eachRow(r, func(corner image.Point, rect image.Rectangle) {
		a := levelAttributes{corner, p.block.boxes[level], p.block.boxes[level+1], p.block.fronts}.encode()
		p.quads.add(rect, image.Point{}, &a)
	})
}
