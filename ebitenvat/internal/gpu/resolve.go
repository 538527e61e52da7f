package gpu

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
)

// targets are the planes of cells, as kage/surface.kage describes them: images
// with the same coordinates. One that is nil is not written, and costs nothing.
type targets struct {
	color, shape, base, finish *ebiten.Image
}

type plane int32

const (
	colorPlane plane = iota
	shapePlane
	basePlane
	finishPlane
)

// resolve writes every texel of the jobs' cells. A silhouette has no base and no finish.
func (p *passes) resolve(to targets, shading *shading) {
	v := p.model.resolver(&p.jobs[0], shading.lightCount)
	for i, dst := range [...]*ebiten.Image{to.color, to.shape, to.base, to.finish} {
		if dst == nil || p.jobs[0].Silhouette && plane(i) > shapePlane {
			continue
		}
		shading.settings[0].set(planeSetting, i)
		shader := v.planes
		if plane(i) == colorPlane {
			shader = v.color
		}
		for skin := range skinsOf(p.jobs) {
			p.model.bindSkin(skin, &p.quads.options)
			shading.settings[0].set(tableSetting, widthBits(p.quads.options.Images[3]))
			p.addCells(plane(i), skin)
			p.quads.fill(dst, shader)
		}
	}
}

func (p *passes) addCells(plane plane, skin uint8) {
	for i, corner := range p.corners {
		j := &p.jobs[i]
		if j.Skin != skin {
			continue
		}
		v := p.quads.add(j.Cell, image.Point{}, &[8]float32{blockNumber(corner), 0, 0, signed(j, 1/j.Pixels), j.DepthScale, j.DepthOffset, 0, j.Near})
		for k := range v {
			c := &v[k]
			c.ColorG, c.ColorB = (c.SrcX-j.Origin[0])/j.Pixels, (c.SrcY-j.Origin[1])/j.Pixels
			if plane == colorPlane {
				c.Custom0, c.Custom1, c.Custom2 = j.Eye.Mul3x1(mgl32.Vec3{c.SrcX, c.SrcY, 1}).Elem()
			}
		}
	}
}
