package draco

// connectivity is the triangles, and what their attributes are predicted along.
type connectivity struct {
	points  int
	indices []uint32 // the point of each corner

	// These are nil for the sequential method.
	surface *table
	seamed  []*table // the surface cut along the seams of each attribute that may have some
}

// sequential reads a plain list of indices.
func (r *reader) sequential() *connectivity {
	const compressed = 0
	triangles, points, method := r.triangles(), r.count(), r.byte()
	c := &connectivity{points: points}
	if method == compressed {
		c.indices = r.symbols(3*triangles, 1)
		var last uint32
		for i, step := range c.indices {
			if step&1 == 0 {
				last += step >> 1
			} else {
				last -= step >> 1
			}
			c.indices[i] = last
		}
	} else {
		for range 3 * triangles {
			c.indices = append(c.indices, r.index(points))
		}
	}
	for _, index := range c.indices {
		if index >= uint32(points) {
			damaged("index %d is out of range for %d points", index, points)
		}
	}
	return c
}

// index takes no more bytes than the number of points calls for.
func (r *reader) index(points int) uint32 {
	switch {
	case points < 1<<8:
		return uint32(r.fixed(1))
	case points < 1<<16:
		return uint32(r.fixed(2))
	case points < 1<<21:
		return uint32(r.count())
	}
	return uint32(r.fixed(4))
}
