package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// passes renders batches of jobs. The jobs of a batch share a model, a LOD and
// a kind of points, and each pass is one draw for all of them.
type passes struct {
	quads         *quads
	points, boxes scratch
	gatherer      gatherer
	triangles     triangles

	// Of the batch in hand.
	model   *Model
	block   *block
	jobs    []crowd.Job
	corners []image.Point // of the jobs' blocks
	columns int
	area    image.Rectangle // of the work images, that the blocks take
}

const (
	// maxBatchPixels bounds the cells of a batch, and so the pixels of each draw. On paper that is
	// a twentieth of a second on a phone, far from the two after which a GPU is reset.
	maxBatchPixels = 1 << 19
	// trianglesPerPixel is how many triangles cost the passes as much as one pixel.
	trianglesPerPixel = 3
)

// run renders as many of the jobs as fit a batch, and returns how many that is.
func (p *passes) run(to targets, m *Model, jobs []crowd.Job, shading *shading) int {
	lod := &m.lods[jobs[0].LOD]
	p.gatherer.begin(m)
	n, pixels := 0, 0
	for ; n < min(len(jobs), lod.block.capacity()); n++ {
		j := &jobs[n]
		pixels += j.Cell.Dx()*j.Cell.Dy() + m.Layouts[j.LOD].Triangles/trianglesPerPixel
		if n > 0 && pixels > maxBatchPixels || !alike(&jobs[0], j) || !p.gatherer.add(m, &j.Pose) {
			break
		}
	}
	p.model, p.block, p.jobs = m, &lod.block, jobs[:n]
	p.arrange()

	frames := p.gatherer.gather(m, p.quads)
	options := &p.quads.options
	options.Uniforms = shading.bind(lod, widthBits(frames), &jobs[0], m.Masked || jobs[0].Masked)
	stored := p.store()
	options.Images = [4]*ebiten.Image{1: lod.mesh, 2: frames}
	p.deform(stored)
	if p.block.flat && !jobs[0].Silhouette {
		p.face()
	}
	p.bound()
	p.front()
	p.merge()
	p.bin()
	options.Images = [4]*ebiten.Image{p.points.image, lod.mesh}
	p.resolve(to, shading)

	options.Images, options.Uniforms = [4]*ebiten.Image{}, nil
	p.model, p.block, p.jobs = nil, nil, nil
	return n
}

// alike reports whether two jobs of one model can share a batch.
func alike(a, b *crowd.Job) bool {
	return a.LOD == b.LOD && a.Perspective == b.Perspective && a.Coarse == b.Coarse && a.Silhouette == b.Silhouette
}

func (p *passes) arrange() {
	b, columns := p.block, p.block.columns(len(p.jobs))
	p.corners, p.columns = p.corners[:0], columns
	for i := range p.jobs {
		p.corners = append(p.corners, image.Pt(i%columns<<b.bits, i/columns*b.height))
	}
	size := image.Pt(columns<<b.bits, ceilDiv(len(p.jobs), columns)*b.height)
	p.area = image.Rectangle{Max: size}
	p.points.reserve(size, false)
	p.boxes.reserve(size, false)
}

// blockNumber is what blockOf in kage/block.kage decodes.
func blockNumber(corner image.Point) float32 { return float32(corner.Y<<7 | corner.X>>4) }

// eachRow visits a region of every block, in one rectangle for each row of blocks.
func (p *passes) eachRow(r region, visit func(corner image.Point, rect image.Rectangle)) {
	if r.texels == 0 {
		return
	}
	for first := 0; first < len(p.jobs); first += p.columns {
		rect := p.block.rect(r)
		rect.Max.X += (min(p.columns, len(p.jobs)-first) - 1) << p.block.bits
		visit(p.corners[first], rect.Add(p.corners[first]))
	}
}

// pass fills dst's share of the quads, reading src.
func (p *passes) pass(dst, src *scratch, shader string) {
	p.quads.options.Images[0] = src.image
	p.quads.fillWithin(dst.image, p.area, shader)
}

// copy takes regions of every block from one work image to the other.
func (p *passes) copy(dst, src *scratch, regions ...region) {
	for _, r := range regions {
		p.eachRow(r, func(_ image.Point, rect image.Rectangle) { p.quads.add(rect, rect.Min, &unscaled) })
	}
	area := dst.image.RecyclableSubImage(p.area)
	p.quads.copy(area, src.image)
	area.Recycle()
}

// signed marks a job's measure if its projection mirrors, which swaps front and back.
func signed(job *crowd.Job, x float32) float32 {
	if job.Mirrored {
		return -x
	}
	return x
}
