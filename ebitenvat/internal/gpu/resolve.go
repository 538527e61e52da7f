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
			p.quads.fillWithin(dst, p.addCells(plane(i), skin), shader)
		}
	}
}

// resolveAttributes are what kage/resolve.kage knows of a corner of a cell.
type resolveAttributes struct {
	block      image.Point
	screen     mgl32.Vec2 // the corner in screen coordinates
	pixelWidth float32    // in those, and negative if the projection mirrors
	near       float32
	// For the color plane this is the way to the eye. For the others it begins
	// with the scale and the offset that take a depth to a level.
	view mgl32.Vec3
}

func (a resolveAttributes) encode() attributes {
	return attributes{blockNumber(a.block), a.screen[0], a.screen[1], a.pixelWidth, a.view[0], a.view[1], a.view[2], a.near}
}

// addCells covers the cells of the jobs that wear a skin, and returns the area around them.
func (p *passes) addCells(plane plane, skin uint8) (area image.Rectangle) {
	for i, corner := range p.corners {
		j := &p.jobs[i]
		if j.Skin != skin {
			continue
		}
		a := resolveAttributes{block: corner, pixelWidth: signed(j, 1/j.Pixels), near: j.Near, view: mgl32.Vec3{j.DepthScale, j.DepthOffset}}
		v := p.quads.add(j.Cell, image.Point{}, &attributes{})
		for k := range v {
			pixel := mgl32.Vec2{v[k].SrcX, v[k].SrcY}
			a.screen = mgl32.Vec2{(pixel[0] - j.Origin[0]) / j.Pixels, (pixel[1] - j.Origin[1]) / j.Pixels}
			if plane == colorPlane {
				a.view = toEye(&j.Eye, pixel)
			}
			setAttributes(&v[k], a.encode())
		}
		area = area.Union(j.Cell)
	}
	return area
}

// toEye returns the way to the eye from a pixel of a cell, given a crowd.Job's Eye.
func toEye(eye *mgl32.Mat3, pixel mgl32.Vec2) (v mgl32.Vec3) {
	for i := range v {
		v[i] = eye[i]*pixel[0] + eye[3+i]*pixel[1] + eye[6+i]
	}
	return v
}
