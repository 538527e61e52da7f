package gpu

import "image"

// deformAttributes are what the passes that pose and move a mesh know of a row of blocks. Front takes them too.
type deformAttributes struct {
	block image.Point // the corner of the quad's first
	// second asks Deform for the points' second texels, and Orient for the tangents.
	second bool
	// hides tells Deform that some job hides a part.
	hides bool
}

func (a deformAttributes) encode() attributes {
	return attributes{blockNumber(a.block), one(a.second), one(a.hides)}
}

// cover adds quads over a region of every block.
func (p *passes) cover(r region, a deformAttributes) {
	p.eachRow(r, func(corner image.Point, rect image.Rectangle) {
		a.block = corner
		numbers := a.encode()
		p.quads.add(rect, image.Point{}, &numbers)
	})
}

// deform writes the points.
func (p *passes) deform() {
	hides := p.hides()
	p.cover(p.block.screen, deformAttributes{hides: hides})
	if !p.coarse {
		p.cover(p.block.depth, deformAttributes{second: true, hides: hides})
	}
	p.pass(&p.points, &p.boxes, p.model.deformer(p.morphs()))
}

// orient writes the normals and the tangents.
func (p *passes) orient() {
	if !p.silhouette && !p.block.flat {
		p.cover(p.block.normals, deformAttributes{})
		p.cover(p.block.tangents, deformAttributes{second: true})
		p.pass(&p.points, &p.boxes, p.model.orienter(p.morphs()))
	}
}
