package gpu

import (
	"image"

	"github.com/ebitenvat/vat/internal/baked"
)

// faceAttributes are what kage/face.kage knows of a job.
type faceAttributes struct {
	block      image.Point
	tangents   bool    // to write those, and not the normals
	handedness float32 // -1 if the projection mirrors, and else 1
	channel    int     // of the normal map's UVs
}

func (a faceAttributes) encode() attributes {
	return attributes{blockNumber(a.block), one(a.tangents), a.handedness, float32(a.channel)}
}

// face writes the triangles' normals and tangents. They are made from the points,
// and so in the other work image, from which copyFaces takes them back.
func (p *passes) face() {
	if !p.block.flat || p.silhouette {
		return
	}
	channel := max(p.model.Layouts[p.lod].Channels[baked.NormalMap], 0)
	for i := range p.jobs {
		j := &p.jobs[i]
		for k, r := range [...]region{p.block.normals, p.block.tangents} {
			if r.texels > 0 {
				a := faceAttributes{j.block, k == 1, signed(j.Job, 1), channel}.encode()
				p.quads.add(p.block.rect(r).Add(j.block), image.Point{}, &a)
			}
		}
	}
	p.pass(&p.boxes, &p.points, "face")
}

func (p *passes) copyFaces() {
	if p.block.flat && !p.silhouette {
		p.copy(&p.points, &p.boxes, p.block.normals, p.block.tangents)
	}
}
