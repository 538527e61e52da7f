package gpu

import "github.com/ebitenvat/vat/internal/baked"

// deform writes the points, and then the normals and the tangents.
func (p *passes) deform() {
	deform, orient := p.model.movers(p.morphs())
	hides := one(p.hides())
	p.cover(p.block.screen, 0, hides)
	if !p.coarse {
		p.cover(p.block.depth, 1, hides)
	}
	p.pass(&p.points, &p.boxes, deform)
	if !p.silhouette && !p.block.flat {
		p.cover(p.block.normals, 0)
		p.cover(p.block.tangents, 1)
		p.pass(&p.points, &p.boxes, orient)
	}
}

// face writes the triangles' normals and tangents, for a model that has none. They are made
// from the points, and so in the other work image, from which copyFaces takes them back.
func (p *passes) face() {
	if !p.block.flat || p.silhouette {
		return
	}
	channel := float32(max(p.model.Layouts[p.lod].Channels[baked.NormalMap], 0))
	for i := range p.jobs {
		j := &p.jobs[i]
		p.coverJob(j, p.block.normals, 0, signed(j.Job, 1), channel)
		p.coverJob(j, p.block.tangents, 1, signed(j.Job, 1), channel)
	}
	p.pass(&p.boxes, &p.points, "face")
}

func (p *passes) copyFaces() {
	if p.block.flat && !p.silhouette {
		p.copy(&p.points, &p.boxes, p.block.normals, p.block.tangents)
	}
}
