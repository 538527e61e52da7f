package crowd

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

// fill renders a key's cell, and returns 0 if there is no room for it.
func (p *Planner) fill(k *kind, key *key) int32 {
	pose := graph.ClipPose(int(key.clip), float64(p.secondsOf(key)))
	p.shape.pose(k.Model, &pose, key.parts)
	scale := key.size.scale()
	v := p.cellView(key, scale)
	bounds, limit := p.shape.bounds(&v.projection), p.cache.atlas.largest()
	if size := bounds.pixels().Size(); max(size.X, size.Y) > limit {
		scale *= float32(limit-2) / float32(max(size.X, size.Y))
		v = p.cellView(key, scale)
		bounds = p.shape.bounds(&v.projection)
	}
	pixels := bounds.pixels()
	pixels = pixels.Intersect(image.Rectangle{pixels.Min, pixels.Min.Add(image.Pt(limit, limit))})

	lod := k.chooseLOD(key.lod, scale, AutoLOD)
	made := cell{key: *key, corner: rectOf(pixels).lo, scale: scale, work: k.work(lod, scale), masked: k.Masked}
	if !pixels.Empty() {
		use := cached
		if key.fallback {
			use = pinned
		}
		before := p.cache.atlas.size()
		place, ok := p.cache.atlas.allocate(use, pixels.Size())
		if now := p.cache.atlas.size(); now != before {
			p.budget -= growthWork * float32(now.X*now.Y)
		}
		if !ok {
			p.cache.starved[use] = true
			return 0
		}
		made.source = sourceOf(place)
		p.job.Model, p.job.LOD, p.job.Cell, p.job.Shared = k.slot, lod, place, true
		p.job.aim(k.Model, &p.shape, &v, bounds, pixels, lod > 0 && key.lod == AutoLOD)
		p.canvas.Render(&p.job)
		p.stats.CellsRendered++
	}
	p.budget -= made.work
	return p.cache.insert(made)
}

func (p *Planner) secondsOf(key *key) float32 { return float32(key.step) / p.options.FrameRate }

// cellView looks at the model's origin from +Z, raised by the key's elevation.
func (p *Planner) cellView(key *key, scale float32) view {
	sin, cos := sincos(key.elevation.radians())
	turn := key.turn.matrix(p.options.Directions)
	row := func(v mgl32.Vec3) mgl32.Vec4 { return turn.Transpose().Mul3x1(v).Vec4(0) }
	light := mgl32.Rotate3DY(key.light.radians())
	return view{
		projection: projection{
			x: row(mgl32.Vec3{scale, 0, 0}), y: row(mgl32.Vec3{0, -cos * scale, sin * scale}),
			depth: row(mgl32.Vec3{0, -sin, -cos}), near: -far,
		},
		orient: light.Mul3(turn),
		eye:    mgl32.Mat3FromCols(mgl32.Vec3{}, mgl32.Vec3{}, light.Mul3x1(mgl32.Vec3{0, sin, cos})),
	}
}
