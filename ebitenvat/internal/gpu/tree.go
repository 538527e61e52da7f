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

// mergeAttributes are what kage/merge.kage knows of a level of the tree.
type mergeAttributes struct {
	block  image.Point
	boxes  region // that it merges
	levels int    // that they lie below it
}

func (a mergeAttributes) encode() attributes {
	high, low := halves(a.boxes.texels)
	return attributes{blockNumber(a.block), float32(a.boxes.row), high, low, float32(a.levels * fanBits)}
}

// binAttributes are what kage/bin.kage knows of a level of the tree.
type binAttributes struct {
	block    image.Point
	children region // their boxes
	boxes    region // the nodes' own
	fronts   region // which only the lowest level uses
}

func (a binAttributes) encode() attributes {
	high, low := halves(a.children.texels)
	return attributes{blockNumber(a.block), float32(a.children.row), high, low, float32(a.boxes.row), float32(a.fronts.row)}
}

// bound writes the box of each triangle.
func (p *passes) bound() {
	rect := p.block.rect(p.block.boxes[0])
	for i := range p.jobs {
		j := &p.jobs[i]
		a := boundAttributes{
			block: j.block, origin: j.Origin, pixels: signed(j.Job, j.Pixels), cell: j.cell.Size(), near: j.Near,
			solid: !p.model.cutout && !cutByNearPlane(j.Job),
		}.encode()
		p.quads.add(rect.Add(j.block), image.Point{}, &a)
	}
	p.pass(&p.boxes, &p.points, "bound")
}

// cutByNearPlane reports whether a job may show the inside of a closed surface.
func cutByNearPlane(job *crowd.Job) bool { return job.Near >= nearestDepth(job) }

// nearestDepth bounds a job's depths. They reach equally far either way from its origin's, and at most to 1.
func nearestDepth(job *crowd.Job) float32 { return 2*job.Rows[2][3] - 1 }

// front writes how near each lowest node comes.
func (p *passes) front() {
	p.cover(p.block.fronts, deformAttributes{})
	p.pass(&p.boxes, &p.points, "front")
}

// mergeLowest writes the box of each lowest node.
func (p *passes) mergeLowest() {
	p.addMerge(0, 1)
	p.pass(&p.points, &p.boxes, "merge")
}

// mergeUpper makes the boxes of all other nodes from those, and brings all to one image.
func (p *passes) mergeUpper() {
	for level := 2; level <= p.block.levels; level++ {
		p.addMerge(1, level)
	}
	p.pass(&p.boxes, &p.points, "merge")
	p.copy(&p.boxes, &p.points, p.block.boxes[1])
}

func (p *passes) addMerge(from, to int) {
	p.eachRow(p.block.boxes[to], func(corner image.Point, rect image.Rectangle) {
		a := mergeAttributes{corner, p.block.boxes[from], to - from}.encode()
		p.quads.add(rect, image.Point{}, &a)
	})
}

// bin writes the nodes.
func (p *passes) bin() {
	b := p.block
	for level := range b.levels {
		p.eachRow(b.nodes[level], func(corner image.Point, rect image.Rectangle) {
			a := binAttributes{corner, b.boxes[level], b.boxes[level+1], b.fronts}.encode()
			p.quads.add(rect, image.Point{}, &a)
		})
	}
	p.pass(&p.points, &p.boxes, "bin")
}
