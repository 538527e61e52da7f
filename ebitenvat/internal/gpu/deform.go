package gpu

import "github.com/ebitenvat/vat/internal/baked"

func (p *passes) deform(hides bool) {
	b, deform, orient := p.block, "deform-vertices", "orient-vertices"
	if p.model.Data.Mode == baked.BoneMode {
		deform, orient = "deform-bones", "orient-bones"
		p.addRegion(b.pose, 0, 0, 0)
		p.pass(&p.boxes, &p.points, "pose")
	}
	p.addRegion(b.screen, 0, one(hides), 0)
	if !p.jobs[0].Coarse {
		p.addRegion(b.depth, 1, one(hides), 0)
	}
	p.pass(&p.points, &p.boxes, deform)
	if p.jobs[0].Silhouette {
		return
	}
	p.addRegion(b.normals, 0, 0, 0)
	p.addRegion(b.tangents, 1, 0, 0)
	p.pass(&p.points, &p.boxes, orient)
}
