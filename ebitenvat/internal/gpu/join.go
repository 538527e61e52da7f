package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// joiner puts props into their bearers' cells. No pass may read the image that it
// writes, so each prop is rendered aside, joined with the cell in a third image,
// and copied back.
type joiner struct {
	props  planes
	joined scratch
	aside  []propCell
}

// propCell is a prop that is rendered aside.
type propCell struct {
	*frame.Merge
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

// joinAttributes returns those of kage/join.kage for a prop that lies aside.
func joinAttributes(p propCell, method int) *attributes {
	toCell := p.Cell.Min.Sub(p.aside)
	return &attributes{float32(toCell.X), float32(toCell.Y), float32(p.Side), one(p.Masked), float32(method)}
}

// renderWithProps renders the queued jobs, and with them as many props at a time as fit aside.
func (c *Canvas) renderWithProps(merges []frame.Merge, held frame.Planes) {
	j := &c.joiner
	var aside shelves
	for rank, left := 0, len(merges); left > 0; rank++ {
		for i := range merges {
			m := &merges[i]
			if m.Rank != rank {
				continue
			}
			if ceilDiv(aside.size.Y, tile)*tile+m.Cell.Dy() > asideSize {
				c.joinAside(aside.size, held)
				aside = shelves{}
			}
			prop := propCell{m, aside.place(m.Cell.Size(), asideSize)}
			c.passes.add(c.frame.Models[m.Model], &m.Job, prop.rect(), &j.props, m.Planes.Count())
			j.aside, left = append(j.aside, prop), left-1
		}
	}
	c.joinAside(aside.size, held)
}

// joinAside runs the passes, and joins the props that are then aside, rank by rank.
func (c *Canvas) joinAside(size image.Point, held frame.Planes) {
	j := &c.joiner
	if len(j.aside) > 0 {
		j.joined.reserve(size, false)
		j.props.resize(j.joined.image.Bounds().Size(), held)
	}
	c.passes.run()
	for props := range runsOf(j.aside, func(p propCell) int { return p.Rank }) {
		j.join(&c.quads, &c.atlas, props)
	}
	clear(j.aside)
	j.aside = j.aside[:0]
}

// joinSteps has the shapes last, since they decide for all planes.
var joinSteps = [...]struct{ plane, method int }{{colorPlane, joinColors}, {basePlane, joinBases}, {finishPlane, joinNearest}, {shapePlane, joinShapes}}

// join takes props of which no two share a cell.
func (j *joiner) join(q *quads, atlas *planes, props []propCell) {
	for _, step := range joinSteps {
		for _, prop := range props {
			if step.plane < prop.Planes.Count() {
				q.add(prop.rect(), prop.aside, joinAttributes(prop, step.method))
			}
		}
		q.options.Images = [4]*ebiten.Image{j.props[step.plane], j.props[shapePlane], atlas[step.plane], atlas[shapePlane]}
		q.fill(j.joined.image, "join")
		for _, prop := range props {
			if step.plane < prop.Planes.Count() {
				q.add(prop.Cell, prop.aside, &unscaled)
			}
		}
		q.copy(atlas[step.plane], j.joined.image)
	}
}

func (p propCell) rect() image.Rectangle { return p.Cell.Add(p.aside.Sub(p.Cell.Min)) }
