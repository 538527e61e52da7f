package gpu

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
)

const (
	// maxDrawPixels bounds the cells of one draw. On paper that is a twentieth of a
	// second on a phone, far from the two after which a GPU is reset.
	maxDrawPixels = 1 << 19
	// trianglesPerPixel is how many triangles make a cell as much slower as one more pixel does.
	trianglesPerPixel = 3
	// maxCellSide is what a byte of a box can hold.
	maxCellSide = 256
	// hitsWidth leaves room beside the last cell of a row, for the triangles of its outline.
	hitsWidth = workSize/2 - maxCellSide
	// maxHitTriangles is the most that kage/hit.kage can number.
	maxHitTriangles = 1<<15 - 1
	// leastTrianglePixels is how many pixels a cell must have to a triangle for its color to come from hits.
	// In a denser one many pixels show more triangles than a hit holds. At two pixels to a
	// triangle, 4% of the squire's pixels differ visibly from those of four samples.
	leastTrianglePixels = 8
)

// traced reports whether a plane is written from hits, and not by a search of its own. One plane alone gains
// nothing by hits. In a dense cell they serve only the planes that no picture is made from.
func (k *jobKind) traced(plane int) bool {
	shown := plane == colorPlane || k.planes > finishPlane // Relight makes the color from all others
	return k.planes > 1 && !k.silhouette && k.model.lods[k.lod].Triangles <= maxHitTriangles && (!k.dense || !shown)
}

// trace writes the hits.
func (p *passes) trace() {
	if p.traced(hitsPlane) {
		p.hits.reserve(p.hitCells.size.Add(image.Pt(maxCellSide, 0)), false)
		p.bind(&p.points)
		p.drawCells(p.hits.image, hitsPlane)
	}
}

// emptyTexels are what each plane holds where nothing is, as colors for kage/fill.kage.
var emptyTexels = [finishPlane + 1]attributes{shapePlane: {127.0 / 255, 127.0 / 255, 1, 1}}

// resolve writes every texel of the wave's cells, one image after another.
func (p *passes) resolve() {
	for batches := range runsOf(p.wave, func(b jobBatch) *planes { return b.to }) {
		for plane, dst := range batches[0].to {
			for _, p.jobBatch = range batches {
				if plane >= p.planes {
					continue
				}
				p.erase(dst, plane)
				p.bind(&p.points)
				p.quads.options.Images[2] = p.hits.image
				p.drawCells(dst, plane)
			}
		}
	}
}

// erase clears what lies outside the outlines, and the border that filtering reads around a shared cell.
func (p *passes) erase(dst *ebiten.Image, plane int) {
	for i := range p.jobs {
		switch j := &p.jobs[i]; {
		case j.Shared && plane == colorPlane:
			p.quads.add(j.cell.Inset(-1), image.Point{}, &emptyTexels[plane])
		case p.outlined(j):
			p.quads.add(j.cell, image.Point{}, &emptyTexels[plane])
		}
	}
	p.quads.options.Images = [4]*ebiten.Image{}
	p.quads.fill(dst, "fill")
}

// drawCells writes the hits or a plane of the batch's cells. Each skin takes its own draws.
func (p *passes) drawCells(dst *ebiten.Image, plane int) {
	p.shading.settings[0].set(planeSetting, plane)
	shader, pixels := p.shader(plane, p.shading), 0
	draw := func() {
		p.triangles.fill(p.quads, dst, shader)
		p.shading.endDraw()
	}
	for jobs := range runsOf(p.jobs, func(j task) uint8 { return j.Skin }) {
		p.bindSkin(jobs[0].Skin)
		for i := range jobs {
			j := &jobs[i]
			n := j.cell.Dx()*j.cell.Dy() + p.model.lods[p.lod].Triangles/trianglesPerPixel
			if pixels += n; pixels > maxDrawPixels {
				draw()
				pixels = n
			}
			p.addCell(j, plane, dst.Bounds().Dx())
		}
		draw()
	}
}

// outlined reports whether a job's hits and planes are written only within its outline. The outline's
// triangles reach a cell's width to one side, and are exact only if the image does not clip them.
func (p *passes) outlined(j *task) bool {
	return j.Outline.Known && (j.cell.Min.X >= j.cell.Dx() || j.cell.Max.X+j.cell.Dx() <= p.to[colorPlane].Bounds().Dx())
}

// addCell covers a job's cell, or only its outline, in an image of some width.
func (p *passes) addCell(j *task, plane, width int) {
	at, src := j.cell.Min, image.Point{}
	if plane == hitsPlane {
		at = j.hits
	} else if p.traced(plane) {
		src = j.hits
	}
	first, size := len(p.triangles.vertices), j.cell.Size()
	if p.outlined(j) {
		p.triangles.addOutline(&j.Outline, size, at.X+2*size.X <= width)
	} else {
		p.triangles.addRectangle(size)
	}
	placeRays(p.triangles.vertices[first:], j, at, src, plane == colorPlane && !p.silhouette)
}

// placeRays completes vertices whose source positions are pixels of a job's cell. The cell then lies at dst,
// and its source positions count from src.
//
// Trace and Resolve take these attributes: the block; the ray, as kage/intersect.kage describes it; the
// view; and the near plane's depth. For a plane that is lit, the view is the way to the eye. For the
// others it is the scale and the offset that take a depth to a level.
func placeRays(vertices []ebiten.Vertex, j *task, dst, src image.Point, lit bool) {
	block, unit, view := blockNumber(j.block), 1/j.Pixels, mgl32.Vec3{j.DepthScale, j.DepthOffset}
	width := signed(j.Job, unit)
	for i := range vertices {
		v := &vertices[i]
		x, y := v.SrcX, v.SrcY
		if lit {
			view[0], view[1], view[2] = toEye(&j.Eye, x, y)
		}
		v.DstX, v.DstY, v.SrcX, v.SrcY = float32(dst.X)+x, float32(dst.Y)+y, float32(src.X)+x, float32(src.Y)+y
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = block, (x-j.Origin[0])*unit, (y-j.Origin[1])*unit, width
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = view[0], view[1], view[2], j.Near
	}
}

// toEye returns the way to the eye from a pixel of a cell, given a job's Eye.
func toEye(eye *mgl32.Mat3, x, y float32) (_, _, _ float32) {
	return eye[0]*x + eye[3]*y + eye[6], eye[1]*x + eye[4]*y + eye[7], eye[2]*x + eye[5]*y + eye[8]
}
