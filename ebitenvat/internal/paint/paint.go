// Package paint turns the pictures that a frame has been granted into jobs, estimates
// their work, and places the finished pictures. It decides nothing, and needs no display.
package paint

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/internal/baked"
)

// Picture is something that has been rendered into the atlas.
type Picture struct {
	Source frame.Source
	Corner mgl32.Vec2 // its top left, in the pixels of its view
	Scale  float32    // as in its Detail
	// Middle is the depth in its view of frame.MiddleLevel, and Step that of one level, or 0 if it has no depths.
	Middle, Step float32
	Stamp        uint32 // as in a frame.Part
	Planes       frame.Planes
	Masked       bool
}

// Order says how some pixels of a figure are rendered.
type Order struct {
	Detail
	View   View
	Bounds geom.Rect       // around the figure, as measured in that view
	Pixels image.Rectangle // of the view
	To     image.Point     // in the atlas
	// Border clears the texels around the cell, for one that may be filtered.
	Border bool
	Shadow bool
}

// Painter writes the jobs of a frame's draw list.
type Painter struct {
	// Figure is the one to paint next. The caller assembles and measures it.
	Figure frame.Figure
	// Work is that of the frame's jobs so far.
	Work float32

	f       *frame.Frame
	batches []batch
	poses   frame.JobPose // holds the slices of the jobs' poses
}

// batch is what jobs must have in common to share the passes' draws.
type batch struct {
	model uint16
	lod   int
}

// Begin starts on a frame. The jobs of the last one are then no longer valid.
func (p *Painter) Begin(f *frame.Frame) {
	p.f, p.Work, p.batches = f, 0, p.batches[:0]
	p.poses = frame.JobPose{Frames: p.poses.Frames[:0], Joints: p.poses.Joints[:0], Changes: p.poses.Changes[:0]}
}

// Paint adds the jobs for one cell of the figure.
func (p *Painter) Paint(o *Order) Picture {
	made := Picture{Corner: geom.RectOf(o.Pixels).Lo, Scale: o.Scale, Planes: o.Planes, Stamp: p.f.Number}
	if o.Pixels.Empty() {
		return made
	}
	made.Source = frame.SourceOf(o.Pixels.Add(o.To.Sub(o.Pixels.Min)))
	pieces, list := p.Figure.Pieces, &p.f.List
	for i := range pieces {
		if piece := &pieces[i]; piece.Drawn() && !o.Shadow {
			// If one model has team materials, all must be rendered with a mask.
			if made.Masked = made.Masked || piece.Model.Masked; i > 0 {
				made.Planes = max(made.Planes, frame.WithDepth)
			}
		}
	}
	if made.Planes >= frame.WithDepth || o.Shadow {
		made.Middle, made.Step = p.depths()
	}

	list.Jobs = append(list.Jobs, frame.Render{Job: frame.Job{Shared: o.Border}})
	p.fill(&list.Jobs[len(list.Jobs)-1], 0, o, &made, o.Bounds, o.Pixels)
	rank := 0
	for _, side := range [...]frame.Side{frame.ByDepth, frame.Behind, frame.InFront} {
		for k := 1; k < len(pieces); k++ {
			n := k
			if side == frame.Behind {
				n = len(pieces) - k // each goes under all that came before
			}
			piece := &pieces[n]
			if pixels := piece.Bounds.Pixels().Intersect(o.Pixels); piece.Drawn() && piece.Side == side && !pixels.Empty() {
				list.Merges = append(list.Merges, frame.Merge{Rank: rank, Side: side})
				p.fill(&list.Merges[len(list.Merges)-1].Render, n, o, &made, piece.Bounds, pixels)
				rank++
			}
		}
	}
	return made
}

// depths spreads the levels of a depth plane over the figure.
func (p *Painter) depths() (middle, step float32) {
	lo, hi := float32(geom.Far), float32(-geom.Far)
	for i := range p.Figure.Pieces {
		if piece := &p.Figure.Pieces[i]; piece.Drawn() && piece.Bounds != geom.Nowhere {
			nearest, farthest := piece.Shape.Span(&piece.Seen.Depth)
			lo, hi = min(lo, nearest), max(hi, farthest)
		}
	}
	return (lo + hi) / 2, max(hi-lo, 1e-9) / frame.DepthLevels
}

// fill writes the job for some pixels of the nth piece, which has the given bounds.
func (p *Painter) fill(r *frame.Render, n int, o *Order, made *Picture, bounds geom.Rect, pixels image.Rectangle) {
	piece, j, scale := &p.Figure.Pieces[n], &r.Job, o.Scale
	if j.Orient = o.View.Orient; n > 0 {
		own, _ := geom.Stretch(piece.Matrix.Mat3())
		scale, j.Orient = scale*own, j.Orient.Mul3(piece.Matrix.Mat3())
	}
	lod, rough := o.Of(piece.Model, n, scale)
	r.Planes, j.Model, j.LOD, j.Skin, j.Cell = made.Planes, int(piece.Body.Model), lod, piece.Skin, pixels.Add(o.To.Sub(o.Pixels.Min))
	j.Masked, j.Silhouette, j.Eye = made.Masked, o.Shadow, o.View.Eye

	s, store := &piece.Shape, &p.poses
	if area := pixels.Dx() * pixels.Dy(); area >= outlinedArea || o.Border && area >= keptOutlinedArea {
		j.Outline = s.Outline(&piece.Seen, pixels)
	}
	j.Hidden, j.Pose.Origin, j.Pose.Moment = s.Hidden, s.Origin, s.Moment
	j.Pose.Frames, j.Pose.Joints, j.Pose.Changes = frame.Keep(&store.Frames, s.Frames), frame.Keep(&store.Joints, s.Joints), frame.Keep(&store.Changes, s.Changes)
	project(j, piece, made, bounds, pixels)
	j.Coarse = rough && !j.Perspective && j.Pixels < coarsePixels && j.Near < -1 && piece.Model.Data.Normals != baked.NoNormals

	p.Work += jobWork(piece.Model, lod, float32(pixels.Dx()*pixels.Dy()), made.Planes)
	if b := (batch{piece.Body.Model, lod}); !slices.Contains(p.batches, b) {
		if p.batches = append(p.batches, b); len(p.batches) > freeBatches {
			p.Work += batchWork
		}
	}
}

// Below outlinedArea, an outline costs the game's thread about as long as a GPU takes over the
// whole cell. Kept cells are few in any frame, and an outline makes even small ones 5% cheaper.
const outlinedArea, keptOutlinedArea = 64 * 64, 24 * 24

// coarsePixels is half the side of the largest cell whose points a Coarse job places to a tenth of a pixel.
const coarsePixels = 51

// project fills in all of a job that says how its piece is seen.
func project(j *frame.Job, piece *frame.Piece, made *Picture, bounds geom.Rect, pixels image.Rectangle) {
	s, v := &piece.Shape, &piece.Seen
	if v.Perspective {
		bounds = geom.RectOf(pixels)
	}
	origin := mgl32.Vec2{(bounds.Lo[0] + bounds.Hi[0]) / 2, (bounds.Lo[1] + bounds.Hi[1]) / 2}
	x, y, depth := v.Centered(&v.X, origin[0]), v.Centered(&v.Y, origin[1]), v.Depth
	wide, middle := max(bounds.Hi[0]-origin[0], bounds.Hi[1]-origin[1])+0.1, float32(0)
	if v.Perspective {
		wide = max(s.Largest(&x), s.Largest(&y), 1e-20)
	} else {
		middle = geom.Apply(&depth, &s.Origin)
		depth[3] -= middle
	}
	deep := max(s.Largest(&depth), 1e-20)
	if j.Pixels, j.Near, j.Perspective = wide, max((v.Near-middle)/deep, -2), v.Perspective; v.Perspective {
		j.Pixels /= deep
	}
	if made.Step > 0 {
		j.DepthScale, j.DepthOffset = deep/made.Step, frame.MiddleLevel+(middle-made.Middle)/made.Step
	}
	for i, row := range [3]*mgl32.Vec4{&x, &y, &depth} {
		k := 1 / [3]float32{wide, wide, deep}[i]
		j.Rows[i] = mgl32.Vec4{k * row[0], k * row[1], k * row[2], k * geom.Apply(row, &s.Origin)}
	}

	left, top := float32(pixels.Min.X), float32(pixels.Min.Y)
	j.Origin = mgl32.Vec2{origin[0] - left, origin[1] - top}
	a, b, c := &j.Rows[0], &j.Rows[1], &j.Rows[2]
	j.Mirrored = a[0]*(b[1]*c[2]-b[2]*c[1])+a[1]*(b[2]*c[0]-b[0]*c[2])+a[2]*(b[0]*c[1]-b[1]*c[0]) < 0
	for i := range 3 {
		j.Eye[6+i] += left*j.Eye[i] + top*j.Eye[3+i]
	}
	if piece.Model.Data.Normals == baked.NoNormals {
		j.Orient = j.Orient.Mul3(geom.Inverse(mgl32.Mat3FromRows(a.Vec3(), b.Vec3(), c.Vec3())))
	}
	// Only its shape matters, and this keeps it where the shaders have the most digits.
	var sum float32
	for _, x := range &j.Orient {
		sum += geom.Abs(x)
	}
	for i := range j.Orient {
		j.Orient[i] *= 3 / (sum + 1e-30)
	}
}
