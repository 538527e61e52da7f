package gpu

import "github.com/ebitenvat/vat/internal/baked"

// deform writes the points. Its attributes say whether a quad is for their second texels, and whether any job hides a part.
func (p *passes) deform() {
	hides := one(p.hides())
	p.cover(p.block.screen, 0, hides)
	if !p.coarse {
		p.cover(p.block.depth, 1, hides)
	}
	p.pass(&p.points, &p.boxes, p.model.deformer(p.morphs()))
}

// orient writes the normals and the tangents. Its attribute says which.
func (p *passes) orient() {
	if !p.silhouette && !p.block.flat {
		p.cover(p.block.normals, 0)
		p.cover(p.block.tangents, 1)
		p.pass(&p.points, &p.boxes, p.model.orienter(p.morphs()))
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
