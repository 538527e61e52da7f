package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// joiner puts props into their bearers' cells. No pass may read the image that it
// writes, so each prop is rendered aside, joined with the cell in a third image,
// and copied back.
type joiner struct {
	props  planes
	joined scratch
	batch  []joint
}

// joint is a prop that has been rendered aside.
type joint struct {
	*crowd.Merge
	aside image.Point
}

// asideSize is the longest side of the images that props are rendered in.
const asideSize = 1024

// What kage/join.kage does with the two texels.
const (
	joinColors  = 0 // one over the other, premultiplied
	joinBases   = 1 // the same, not premultiplied
	joinNearest = 2
	joinShapes  = 3 // the nearest, with the coverage of both
)

// joinAttributes are those of kage/join.kage.
type joinAttributes struct {
	toCell image.Point // from the prop's texel to the cell's
	side   crowd.Side
	masked bool
	method int
}

func (a joinAttributes) encode() *attributes {
	return &attributes{float32(a.toCell.X), float32(a.toCell.Y), float32(a.side), one(a.masked), float32(a.method)}
}

func (c *Canvas) join(merges []crowd.Merge) {
	j := &c.joiner
	for rank, left := 0, len(merges); left > 0; rank++ {
		var at, size image.Point
		shelf := 0 // the height of the row in hand
		for i := range merges {
			m := &merges[i]
			if m.Rank != rank {
				continue
			}
			cell := m.Cell.Size()
			if at.X+cell.X > asideSize {
				at, shelf = image.Pt(0, at.Y+shelf), 0
			}
			if at.Y+cell.Y > asideSize {
				c.joinBatch(size)
				at, size, shelf = image.Point{}, image.Point{}, 0
			}
			j.batch, left = append(j.batch, joint{m, at}), left-1
			at.X, shelf = at.X+cell.X, max(shelf, cell.Y)
			size = image.Pt(max(size.X, at.X), at.Y+shelf)
		}
		c.joinBatch(size)
	}
}

func (c *Canvas) joinBatch(size image.Point) {
	j, q := &c.joiner, &c.work
	j.joined.reserve(size, false)
	j.props.resize(j.joined.image.Bounds().Size(), c.list.Planes)
	for _, prop := range j.batch {
		aside := prop.Render
		aside.Cell = prop.rect()
		c.queue(&aside)
	}
	c.render(&j.props)

	// The shapes go last, since they decide for all.
	for _, step := range [...]struct{ plane, method int }{{0, joinColors}, {2, joinBases}, {3, joinNearest}, {1, joinShapes}} {
		for _, prop := range j.batch {
			if step.plane < prop.Planes.Count() {
				q.add(prop.rect(), prop.aside, joinAttributes{prop.Cell.Min.Sub(prop.aside), prop.Side, prop.Masked, step.method}.encode())
			}
		}
		q.options.Images = [4]*ebiten.Image{j.props[step.plane], j.props.shape(), c.atlas[step.plane], c.atlas.shape()}
		q.fill(j.joined.image, "join")
		for _, prop := range j.batch {
			if step.plane < prop.Planes.Count() {
				q.add(prop.Cell, prop.aside, &unscaled)
			}
		}
		q.copy(c.atlas[step.plane], j.joined.image)
	}
	q.options.Images, j.batch = [4]*ebiten.Image{}, j.batch[:0]
}

func (j joint) rect() image.Rectangle { return j.Cell.Add(j.aside.Sub(j.Cell.Min)) }
