package raster

import "math"

// linear is a function of a place on the screen.
type linear struct{ at0, perX, perY float64 }

func (l linear) at(x, y float64) float64 { return l.at0 + l.perY*y + l.perX*x }

// limit is the left or the right end that one edge of a triangle puts to a row. The other end is far away.
type limit struct{ left, right, perY float64 }

// limit returns where a corner's weight is not negative.
func (l linear) limit() limit {
	const slack, steepest, far = 1e-9, 1e-100, 1e200 // the slack closes the crack where a sample lies on an edge
	scale := -1 / (l.perX + steepest)
	x, side := (l.at0+slack)*scale, math.Copysign(far, -scale)
	return limit{min(x, side), max(x, side), l.perY * scale}
}

// scan draws a triangle as in Olano and Greer's "Triangle Scan Conversion using 2D Homogeneous
// Coordinates", which gives weights that are right in perspective, and needs no clipping.
func (s *Scene) scan(f fragment) {
	m := &s.meshes[f.mesh]
	t, vertices := &m.Triangles[f.triangle], m.Data.Vertices
	a, b, c := &m.points[vertices[t[0]].Point], &m.points[vertices[t[1]].Point], &m.points[vertices[t[2]].Point]

	// Counting pixels from one corner keeps a small triangle precise.
	originX, originY := a.screenX, a.screenY
	ax, ay, bx, by, cx, cy := a.x-originX*a.w, a.y-originY*a.w, b.x-originX*b.w, b.y-originY*b.w, c.x-originX*c.w, c.y-originY*c.w
	a0, b0, c0 := bx*cy-by*cx, cx*ay-cy*ax, ax*by-ay*bx
	area, material := a0*a.w+b0*b.w+c0*c.w, m.material(t)
	if !material.DoubleSided && area*m.front < 0 || !(math.Abs(area) > 1e-60 && math.Abs(area) < 1e60) || a.clipped && b.clipped && c.clipped {
		return
	}
	r := &s.view.Bounds
	top, bottom, rows := float64(r.Min.Y), float64(r.Max.Y), float64(s.rows)
	if !a.clipped && !b.clipped && !c.clipped {
		top, bottom = max(top, min(a.screenY, b.screenY, c.screenY)), min(bottom, max(a.screenY, b.screenY, c.screenY))
	}
	firstRow, lastRow := math.Ceil((top-float64(r.Min.Y))*rows-0.5), math.Floor((bottom-float64(r.Min.Y))*rows-0.5)
	if !(firstRow <= lastRow) {
		return
	}

	// These are the corners' weights divided by w, with x and y in samples from the first.
	scale := 1 / area
	left, scaleX, scaleY := float64(r.Min.X)-originX, scale*s.columnWidth, scale*s.rowHeight
	top = float64(r.Min.Y) - originY + (firstRow+0.5)*s.rowHeight
	weight := func(at0, perX, perY float64) linear {
		return linear{(at0 + perX*left + perY*top) * scale, perX * scaleX, perY * scaleY}
	}
	wa, wb, wc := weight(a0, by*c.w-cy*b.w, cx*b.w-bx*c.w), weight(b0, cy*a.w-ay*c.w, ax*c.w-cx*a.w), weight(c0, ay*b.w-by*a.w, bx*a.w-ax*b.w)
	depths := linear{wa.at0*a.z + wb.at0*b.z + wc.at0*c.z, wa.perX*a.z + wb.perX*b.z + wc.perX*c.z, wa.perY*a.z + wb.perY*b.z + wc.perY*c.z}
	footprint, holed := scale*m.front, m.Clip || material.SeeThrough() || s.layers > 1
	for _, span := range s.spansOf(wa.limit(), wb.limit(), wc.limit(), int(firstRow), int(lastRow)) {
		x, y, at := float64(span.from)+s.shifts[span.row], float64(span.row)-firstRow, int(span.row)*s.stride+int(span.from)*s.layers
		for column := span.from; column <= span.to; column, x, at = column+1, x+1, at+s.layers {
			depth := depths.at(x, y)
			if depth >= s.depths[at] && s.layers == 1 || !(depth >= -1) {
				continue
			}
			ka, kb, kc := wa.at(x, y), wb.at(x, y), wc.at(x, y)
			w, out := 1/(ka+kb+kc), &f
			if !holed {
				s.depths[at], out = depth, &s.fragments[at]
			}
			out.mesh, out.triangle, out.u, out.v, out.footprint = f.mesh, f.triangle, float32(kb*w), float32(kc*w), float32(footprint*w*w*w)
			if holed {
				s.cover(f, depth, at, int(column), int(span.row))
			}
		}
	}
}

// span is the samples of one row from one column to another, both included.
type span struct{ row, from, to int32 }

// spansOf returns the spans within three limits. Most rows of a small triangle hold no sample or one, in no
// order that a processor could foresee, so this is a loop of its own that does not branch. Go's min is quicker than its max.
func (s *Scene) spansOf(a, b, c limit, firstRow, lastRow int) []span {
	spans, count, y, columns := s.spans, 0, 0.0, float64(s.view.Bounds.Dx()*s.columns)
	for i, shift := range s.shifts[firstRow : lastRow+1] {
		da, db, dc := a.perY*y-shift, b.perY*y-shift, c.perY*y-shift
		beforeFrom := min(min(-a.left-da, -b.left-db), min(-c.left-dc, 0))
		afterTo := min(min(a.right+da, b.right+db), min(c.right+dc, columns-1))
		// Counting from the far end, or from -1, lets a conversion round the right way.
		from, to := int32(columns)-int32(positive(columns+beforeFrom)), int32(positive(afterTo+1))-1
		spans[count], y = span{int32(firstRow + i), from, to}, y+1
		count += int(uint32(from-to-1) >> 31)
	}
	return spans[:count]
}

// cover puts a fragment into the layers of a sample where it is not hidden, cut away or seen through.
func (s *Scene) cover(f fragment, depth float64, at, column, row int) {
	var spot spot
	spot.set(s, &f)
	if spot.Clip && spot.coordinate(1) < spot.ClipHeight {
		return
	}
	alpha := 1.0
	if spot.material.SeeThrough() {
		_, _, _, alpha = spot.baseColor()
	}
	if alpha < float64(spot.material.AlphaCutoff) {
		return
	}
	// Each triangle takes a pixel's samples in an order of its own. Otherwise ten sheets of glass would be no denser than one.
	rows := s.rows
	order := (uint32(column)*73856093 ^ uint32(row/rows)*19349663 ^ uint32(f.triangle)*83492791) * 2654435761 >> 28
	for layer := range s.layers {
		rank := uint32(layer*rows+row%rows) ^ order
		if depth < s.depths[at+layer] && (!spot.material.Blended || s.layers == 1 || alpha*blendSamples > float64(rank)+0.5) {
			s.depths[at+layer], s.fragments[at+layer] = depth, f
		}
	}
}
