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
// and so in the other work image, from which they are copied back.
func (p *passes) face() {
	regions := [...]region{p.block.normals, p.block.tangents}
	channel := max(p.model.Layouts[p.jobs[0].LOD].Channels[baked.NormalMap], 0)
	for i, corner := range p.corners {
		for k, r := range regions {
			if r.texels > 0 {
				a := faceAttributes{corner, k == 1, signed(&p.jobs[i], 1), channel}.encode()
				p.quads.add(p.block.rect(r).Add(corner), image.Point{}, &a)
			}
		}
	}
	p.pass(&p.boxes, &p.points, "face")
	p.copy(&p.points, &p.boxes, regions[:]...)
}
