package gpu

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/internal/baked"
)

// passes renders batches of jobs. The jobs of a batch share a model, a LOD and
// a kind of projection, and each pass is one draw for all of them.
type passes struct {
	quads         *quads
	points, boxes scratch
	gatherer      gatherer

	// Of the batch in hand.
	model   *Model
	block   *block
	jobs    []crowd.Job
	corners []image.Point // of the jobs' blocks
}

// run renders as many of the jobs as fit a batch, and returns how many that is.
func (p *passes) run(atlas *ebiten.Image, m *Model, jobs []crowd.Job, shading *shading) int {
	lod := &m.lods[jobs[0].LOD]
	p.gatherer.begin(m)
	n := 0
	for n < min(len(jobs), lod.block.capacity()) && p.gatherer.add(m, jobs[n].Frames) {
		n++
	}
	p.model, p.block, p.jobs = m, &lod.block, jobs[:n]
	p.arrange()

	frames := p.gatherer.gather(m, p.quads)
	options := &p.quads.options
	options.Uniforms = shading.bind(lod.uniforms, widthBits(frames), jobs[0].Perspective)
	p.store()
	options.Images = [4]*ebiten.Image{1: lod.mesh, 2: frames}
	p.deform()
	p.bound()
	options.Images = [4]*ebiten.Image{p.points.image, lod.mesh, p.boxes.image, m.materials}
	p.resolve(atlas)

	options.Images, options.Uniforms = [4]*ebiten.Image{}, nil
	p.model, p.block, p.jobs = nil, nil, nil
	return n
}

func (p *passes) arrange() {
	b, columns := p.block, p.block.columns(len(p.jobs))
	p.corners = p.corners[:0]
	for i := range p.jobs {
		p.corners = append(p.corners, image.Pt(i%columns<<b.bits, i/columns*b.height))
	}
	size := image.Pt(columns<<b.bits, ceilDiv(len(p.jobs), columns)*b.height)
	p.points.reserve(size, false)
	p.boxes.reserve(size, false)
}

// blockNumber is what blockOf in kage/block.kage decodes.
func blockNumber(corner image.Point) float32 { return float32(corner.Y<<7 | corner.X>>4) }

// store writes the jobs' headers. In bone mode only Pose and Resolve read the
// job, from points. Deform reads the hidden parts from boxes.
func (p *passes) store() {
	q, d := p.quads, p.model.Data
	q.options.Images = [4]*ebiten.Image{}
	for i := range p.jobs {
		p.addHeader(&p.jobs[i], p.corners[i])
	}
	if d.Mode == baked.BoneMode || d.Normals == baked.NoNormals {
		q.draw(p.points.image, q.vertices, "store", ebiten.BlendCopy)
	}
	if d.Mode == baked.BoneMode {
		q.reset()
	}
	for i := range p.jobs {
		for at, hidden := hiddenAt, p.jobs[i].Hidden; len(hidden) > 0; at, hidden = at+strip, hidden[min(strip, len(hidden)):] {
			var numbers [strip]float32
			for k, bits := range hidden[:min(strip, len(hidden))] {
				numbers[k] = float32(bits)
			}
			p.addStrip(p.corners[i], at, &numbers)
		}
	}
	q.fill(p.boxes.image, "store")
}

func (p *passes) addHeader(job *crowd.Job, corner image.Point) {
	var numbers [framesAt]float32
	for i := range job.Rows {
		copy(numbers[4*i:], job.Rows[i][:])
	}
	copy(numbers[12:], job.Orient[:])
	for at := 0; at < framesAt; at += strip {
		p.addStrip(corner, at, (*[strip]float32)(numbers[at:]))
	}
	for i, f := range job.Frames {
		record := numbers[i%2*4:]
		record[0], record[1] = halves(p.gatherer.address(p.model, f.Index))
		record[2], record[3] = f.Weight*p.model.Data.Frames[f.Index].Scale, f.Weight
		if i%2 == 1 || i == len(job.Frames)-1 {
			p.addStrip(corner, framesAt+i/2*strip, (*[strip]float32)(numbers[:]))
		}
	}
}

func (p *passes) addStrip(corner image.Point, at int, numbers *[strip]float32) {
	corner = corner.Add(image.Pt(at&(1<<p.block.bits-1), at>>p.block.bits))
	p.quads.add(image.Rectangle{corner, corner.Add(image.Pt(strip, 1))}, image.Point{}, numbers)
}

// addRegion covers a region of every block. variant tells the shader which it is.
func (p *passes) addRegion(r region, variant float32) {
	if r.texels == 0 {
		return
	}
	rect := p.block.rect(r)
	for i, corner := range p.corners {
		p.quads.add(rect.Add(corner), image.Point{}, &[8]float32{blockNumber(corner), float32(len(p.jobs[i].Frames)), variant})
	}
}

// pass fills dst's share of the quads, reading src.
func (p *passes) pass(dst, src *scratch, shader string) {
	p.quads.options.Images[0] = src.image
	p.quads.fill(dst.image, shader)
}

func (p *passes) deform() {
	b, deform, orient := p.block, "deform-vertices", "orient-vertices"
	if p.model.Data.Mode == baked.BoneMode {
		deform, orient = "deform-bones", "orient-bones"
		p.addRegion(b.pose, 0)
		p.pass(&p.boxes, &p.points, "pose")
	}
	p.addRegion(b.screen, 0)
	p.addRegion(b.depth, 1)
	p.pass(&p.points, &p.boxes, deform)
	p.addRegion(b.normals, 0)
	p.addRegion(b.tangents, 1)
	p.pass(&p.points, &p.boxes, orient)
}

// signed marks a job's measure if its projection mirrors, which swaps front and back.
func signed(job *crowd.Job, x float32) float32 {
	if job.Mirrored {
		return -x
	}
	return x
}

func (p *passes) bound() {
	b, q := p.block, p.quads
	rect := b.rect(b.levels[0])
	for i, corner := range p.corners {
		j := &p.jobs[i]
		q.add(rect.Add(corner), image.Point{}, &[8]float32{
			blockNumber(corner), j.Origin[0], j.Origin[1], signed(j, j.Pixels), float32(j.Cell.Dx()), float32(j.Cell.Dy()), j.Near,
		})
	}
	shader := "bound"
	if p.jobs[0].Perspective {
		shader = "bound-perspective"
	}
	p.pass(&p.boxes, &p.points, shader)

	dst, src := &p.points, &p.boxes
	for level := 1; level <= b.top; level++ {
		rect := b.rect(b.levels[level])
		high, low := halves(b.levels[level].texels)
		for _, corner := range p.corners {
			q.add(rect.Add(corner), image.Point{}, &[8]float32{blockNumber(corner), float32(b.levels[level-1].row), high, low})
		}
		p.pass(dst, src, "merge")
		dst, src = src, dst
	}
	if b.top > 0 {
		rect := b.rect(b.odd)
		for _, corner := range p.corners {
			q.add(rect.Add(corner), rect.Min.Add(corner), &unscaled)
		}
		q.copy(p.boxes.image, p.points.image)
	}
}

func (p *passes) resolve(atlas *ebiten.Image) {
	for i, corner := range p.corners {
		j := &p.jobs[i]
		v := p.quads.add(j.Cell, image.Point{}, &[8]float32{0: blockNumber(corner), 3: signed(j, 1/j.Pixels), 7: j.Near})
		for k := range v {
			c := &v[k]
			c.ColorG, c.ColorB = (c.SrcX-j.Origin[0])/j.Pixels, (c.SrcY-j.Origin[1])/j.Pixels
			c.Custom0, c.Custom1, c.Custom2 = j.Eye.Mul3x1(mgl32.Vec3{c.SrcX, c.SrcY, 1}).Elem()
		}
	}
	p.quads.fill(atlas, p.model.resolveShader(p.model.Data.Normals == baked.NoNormals))
}
