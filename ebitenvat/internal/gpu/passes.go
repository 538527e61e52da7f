package gpu

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// passes renders jobs into cells. Each pass runs for all models before the next
// one starts, because a phone's GPU pays for every switch of the render target.
type passes struct {
	quads               *quads
	shading             *shading
	points, boxes, hits scratch
	gatherer            gatherer
	triangles           triangles

	queued []jobBatch
	// The wave is as many of the queued jobs as the work images hold at once.
	wave             []jobBatch
	blocks, hitCells shelves

	// The batch in hand.
	jobBatch
	block *block
}

// jobBatch is jobs that one draw can take through a pass.
type jobBatch struct {
	jobKind
	jobs []task
}

// jobKind is what the jobs of a batch have in common.
type jobKind struct {
	model                                   *Model
	lod                                     int
	to                                      *planes
	planes                                  int // how many of those are written
	perspective, coarse, silhouette, masked bool
	dense                                   bool // see leastTrianglePixels
}

// task is a job with its places.
type task struct {
	*frame.Job
	cell        image.Rectangle // stands in for the job's, which for a prop is its bearer's
	block, hits image.Point
}

// add queues a job that writes a cell in the first few of some planes. The job must not change until run.
func (p *passes) add(m *Model, job *frame.Job, cell image.Rectangle, to *planes, count int) {
	if job.Silhouette {
		count = min(count, shapePlane+1)
	}
	dense := count > 1 && cell.Dx()*cell.Dy() < leastTrianglePixels*m.lods[job.LOD].Triangles
	kind := jobKind{m, job.LOD, to, count, job.Perspective, job.Coarse, job.Silhouette, m.Masked || job.Masked, dense}
	i := slices.IndexFunc(p.queued, func(b jobBatch) bool { return b.jobKind == kind })
	if i < 0 {
		// A batch of an earlier run is taken up again, for its memory.
		i = len(p.queued)
		p.queued = slices.Grow(p.queued, 1)[:i+1]
		p.queued[i].jobKind = kind
	}
	p.queued[i].jobs = append(p.queued[i].jobs, task{Job: job, cell: cell})
	m.skins.list[job.Skin].want(scaleOf(job))
}

// run renders the queued jobs.
func (p *passes) run() {
	for i := range p.queued {
		b := &p.queued[i]
		b.model.Upload()
		slices.SortStableFunc(b.jobs, func(a, b task) int { return cmp.Compare(a.Skin, b.Skin) })
		for jobs := b.jobs; len(jobs) > 0; {
			n := p.admit(b.jobKind, jobs)
			if n > 0 {
				p.wave = append(p.wave, jobBatch{b.jobKind, jobs[:n]})
			}
			if jobs = jobs[n:]; len(jobs) > 0 {
				p.renderWave()
			}
		}
	}
	p.renderWave()
	for i := range p.queued {
		clear(p.queued[i].jobs)
		p.queued[i] = jobBatch{jobs: p.queued[i].jobs[:0]}
	}
	p.queued = p.queued[:0]
}

// admit gives their places to as many jobs as fit the wave, and returns how many those are. An empty wave takes any job.
func (p *passes) admit(kind jobKind, jobs []task) int {
	lod := &kind.model.lods[kind.lod]
	for i := range jobs {
		j, empty := &jobs[i], p.blocks.size == image.Point{}
		blocks, hitCells := p.blocks, p.hitCells
		if j.block = blocks.place(lod.block.size(), workSize); kind.traced(hitsPlane) {
			j.hits = hitCells.place(j.cell.Size(), hitsWidth)
		}
		if !empty && max(blocks.size.Y, hitCells.size.Y) > workSize || !p.gatherer.add(kind.model, &j.Pose) {
			return i
		}
		p.blocks, p.hitCells = blocks, hitCells
	}
	return len(jobs)
}

// steps take a batch from its jobs to its hits. Each writes one image. No pass may
// read the image that it writes, so they go to and fro between points and boxes.
var steps = [...]func(*passes){
	(*passes).storeForPosing, // points
	(*passes).storeForMoving, // boxes
	(*passes).joints,
	(*passes).chains,    // points
	(*passes).pose,      // boxes
	(*passes).deform,    // points
	(*passes).face,      // boxes
	(*passes).copyFaces, // points
	(*passes).bound,     // boxes
	(*passes).front,
	(*passes).mergeLowest, // points
	(*passes).mergeUpper,  // boxes
	(*passes).bin,         // points
	(*passes).trace,       // hits
}

func (p *passes) renderWave() {
	if len(p.wave) == 0 {
		return
	}
	p.points.reserve(p.blocks.size, false)
	p.boxes.reserve(p.blocks.size, false)
	p.gatherer.gather(p.quads)
	for _, step := range &steps {
		for i := range p.wave {
			p.jobBatch, p.block = p.wave[i], &p.wave[i].model.lods[p.wave[i].lod].block
			step(p)
		}
	}
	p.resolve()

	clear(p.wave)
	p.wave, p.blocks, p.hitCells = p.wave[:0], shelves{}, shelves{}
	p.jobBatch, p.block = jobBatch{}, nil
	p.gatherer.reset()
}

// bind has the next draws read a work image, and all that they need of the batch in hand.
func (p *passes) bind(src *scratch) {
	lod, frames := &p.model.lods[p.lod], p.gatherer.frames(p.model)
	p.quads.options.Images = [4]*ebiten.Image{src.image, lod.mesh, frames}
	p.quads.options.Uniforms = p.shading.bind(lod, widthBits(frames), &p.jobKind)
}

// pass fills dst's share of the quads, reading src.
func (p *passes) pass(dst, src *scratch, shader string) {
	if len(p.quads.vertices) > 0 {
		p.bind(src)
		p.quads.fill(dst.image, shader)
	}
}

// eachRow visits a region of every block, in one rectangle for each row of blocks.
func (p *passes) eachRow(r region, visit func(corner image.Point, rect image.Rectangle)) {
	for i := 0; i < len(p.jobs) && r.texels > 0; {
		corner, rect := p.jobs[i].block, p.block.rect(r)
		for i++; i < len(p.jobs) && p.jobs[i].block.Y == corner.Y; i++ {
			rect.Max.X += 1 << p.block.bits
		}
		visit(corner, rect.Add(corner))
	}
}

// cover adds quads over a region of every block. Their attributes are the block, and then the given numbers.
func (p *passes) cover(r region, numbers ...float32) {
	p.eachRow(r, func(corner image.Point, rect image.Rectangle) { p.addRegion(corner, rect, numbers) })
}

// coverJob is cover for one job, which has numbers of its own.
func (p *passes) coverJob(j *task, r region, numbers ...float32) {
	if r.texels > 0 {
		p.addRegion(j.block, p.block.rect(r).Add(j.block), numbers)
	}
}

func (p *passes) addRegion(block image.Point, rect image.Rectangle, numbers []float32) {
	a := attributes{blockNumber(block)}
	copy(a[1:], numbers)
	p.quads.add(rect, image.Point{}, &a)
}

// copy takes regions of every block from one work image to the other.
func (p *passes) copy(dst, src *scratch, regions ...region) {
	for _, r := range regions {
		p.eachRow(r, func(_ image.Point, rect image.Rectangle) { p.quads.add(rect, rect.Min, &unscaled) })
	}
	p.quads.copy(dst.image, src.image)
}

// runsOf yields the runs of neighbors that have the same key.
func runsOf[T any, K comparable](all []T, key func(T) K) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for first, end := 0, 1; end <= len(all); end++ {
			if end == len(all) || key(all[end]) != key(all[first]) {
				if !yield(all[first:end]) {
					return
				}
				first = end
			}
		}
	}
}

// blockNumber is what blockOf in kage/block.kage decodes.
func blockNumber(corner image.Point) float32 { return float32(corner.Y<<7 | corner.X>>4) }

// signed marks a job's measure if its projection mirrors, which swaps front and back.
func signed(job *frame.Job, x float32) float32 {
	if job.Mirrored {
		return -x
	}
	return x
}

func (p *passes) images(visit func(*scratch)) {
	for _, img := range [...]*scratch{&p.points, &p.boxes, &p.hits, &p.gatherer.scratch} {
		visit(img)
	}
}
