package gpu

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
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

// emptyTexels are what each plane holds where nothing is, as colors for kage/fill.kage.
var emptyTexels = [finishPlane + 1]attributes{shapePlane: {127.0 / 255, 127.0 / 255, 1, 1}}

// resolve writes every texel of the jobs' cells. A silhouette has no base and no finish.
func (p *passes) resolve(to targets, shading *shading) {
	v := p.model.resolver(&p.jobs[0], shading)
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
			part := dst.RecyclableSubImage(p.addCells(plane(i), skin, dst.Bounds().Dx()))
			p.quads.fill(part, "fill")
			p.triangles.fill(p.quads, part, shader)
			p.triangles.reset()
			part.Recycle()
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

// put writes in place, because an outline has many corners.
func (a *resolveAttributes) put(v *ebiten.Vertex) {
	v.ColorR, v.ColorG, v.ColorB, v.ColorA = blockNumber(a.block), a.screen[0], a.screen[1], a.pixelWidth
	v.Custom0, v.Custom1, v.Custom2, v.Custom3 = a.view[0], a.view[1], a.view[2], a.near
}

// addCells covers the cells of the jobs that wear a skin, in an image of some width, and returns
// the area around them. Of a cell with an outline it covers only that, and has p.quads erase the whole.
func (p *passes) addCells(plane plane, skin uint8, width int) (area image.Rectangle) {
	for i, corner := range p.corners {
		j := &p.jobs[i]
		if j.Skin != skin {
			continue
		}
		first, size := len(p.triangles.vertices), j.Cell.Size()
		// An outline's triangles are exact only if they end within the image, and so are not clipped.
		if rightward := j.Cell.Max.X+size.X <= width; j.Outline.Known && (rightward || j.Cell.Min.X >= size.X) {
			p.quads.add(j.Cell, image.Point{}, &emptyTexels[plane])
			p.triangles.addOutline(&j.Outline, size, rightward)
		} else {
			p.triangles.addRectangle(size)
		}
		placeCell(p.triangles.vertices[first:], j, corner, plane)
		area = area.Union(j.Cell)
	}
	return area
}

// placeCell completes vertices whose source positions are pixels of a job's cell.
func placeCell(vertices []ebiten.Vertex, j *crowd.Job, block image.Point, plane plane) {
	left, top, unit := float32(j.Cell.Min.X), float32(j.Cell.Min.Y), 1/j.Pixels
	a := resolveAttributes{block: block, pixelWidth: signed(j, unit), near: j.Near, view: mgl32.Vec3{j.DepthScale, j.DepthOffset}}
	for i := range vertices {
		v := &vertices[i]
		x, y, eye := v.SrcX, v.SrcY, &j.Eye
		v.DstX, v.DstY = left+x, top+y
		a.screen[0], a.screen[1] = (x-j.Origin[0])*unit, (y-j.Origin[1])*unit
		if plane == colorPlane {
			a.view[0], a.view[1], a.view[2] = toEye(eye, x, y)
		}
		a.put(v)
	}
}

// toEye returns the way to the eye from a pixel of a cell, given a crowd.Job's Eye.
func toEye(eye *mgl32.Mat3, x, y float32) (_, _, _ float32) {
	return eye[0]*x + eye[3]*y + eye[6], eye[1]*x + eye[4]*y + eye[7], eye[2]*x + eye[5]*y + eye[8]
}
