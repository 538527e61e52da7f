package crowd

import "github.com/go-gl/mathgl/mgl32"

const (
	// lightSlack is how far in linear color a cell's light may be behind, on the
	// surface that has changed most. It saves most of the relighting under a slow sun.
	lightSlack = 0.04
	// freeRelighting is how many pixels of a frame are brought up to date however little they are behind.
	freeRelighting = 100_000
)

// relight has a cell lit again if it is due, and returns that order or nil.
func (c *composer) relight(cell *cell) *Relight {
	if cell.lit == c.f.light.travel || cell.planes != WithSurface {
		return nil
	}
	return c.relightStale(cell)
}

func (c *composer) relightStale(cell *cell) *Relight {
	travel := c.f.light.travel
	if c.relit >= freeRelighting && travel-cell.lit <= lightSlack {
		return nil
	}
	cell.lit, c.relit = travel, c.relit+int(cell.source.Width)*int(cell.source.Height)
	c.list.Relights = append(c.list.Relights, Relight{cell.source.Rect(), cellEye(cell.elevation, cell.light), cell.masked})
	return &c.list.Relights[len(c.list.Relights)-1]
}

// eyeFrom returns a Job's Eye for a cell that is drawn pixel for pixel, from a corner on the screen.
func (l *light) eyeFrom(corner mgl32.Vec2) mgl32.Mat3 {
	return l.eyeOfPixel.Mul3(mgl32.Translate2D(corner[0], corner[1]))
}
