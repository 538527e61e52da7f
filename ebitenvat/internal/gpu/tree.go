package gpu

import (
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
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

// bound writes the box of each triangle.
func (p *passes) bound() {
	for i := range p.jobs {
		j := &p.jobs[i]
		size, solid := j.cell.Size(), !p.model.cutout && !cutByNearPlane(j.Job)
		p.coverJob(j, p.block.boxes[0], j.Origin[0], j.Origin[1], signed(j.Job, j.Pixels), float32(size.X), float32(size.Y), j.Near, one(solid))
	}
	p.pass(&p.boxes, &p.points, "bound")
}

// cutByNearPlane reports whether a job may show the inside of a closed surface.
func cutByNearPlane(job *frame.Job) bool { return job.Near >= nearestDepth(job) }

// nearestDepth bounds a job's depths. They reach equally far either way from its origin's, and at most to 1.
func nearestDepth(job *frame.Job) float32 { return 2*job.Rows[2][3] - 1 }

// front writes how near each lowest node comes.
func (p *passes) front() {
	p.cover(p.block.fronts)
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
	high, low := halves(p.block.boxes[from].texels)
	p.cover(p.block.boxes[to], float32(p.block.boxes[from].row), high, low, float32((to-from)*fanBits))
}

// bin writes the nodes.
func (p *passes) bin() {
	b := p.block
	for level := range b.levels {
		high, low := halves(b.boxes[level].texels)
		p.cover(b.nodes[level], float32(b.boxes[level].row), high, low, float32(b.boxes[level+1].row), float32(b.fronts.row))
	}
	p.pass(&p.points, &p.boxes, "bin")
}
