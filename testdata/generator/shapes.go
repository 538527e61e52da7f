package main

import "slices"

// grid joins (columns+1) x (rows+1) points into a smooth surface. Seen from
// the front, columns count to the right and rows upward. UVs span the unit
// square, and triangles that collapse at a pole are left out.
func grid(columns, rows int, point func(column, row int) vec) shape {
	corner := func(i, j int) vertex {
		return vertex{position: point(i, j), uv: vec2{float64(i) / float64(columns), 1 - float64(j)/float64(rows)}}
	}
	var s shape
	for j := range rows {
		for i := range columns {
			a, b, c, d := corner(i, j), corner(i+1, j), corner(i+1, j+1), corner(i, j+1)
			if 2*i >= columns { // mirror the diagonals, so that symmetric shapes stay so
				a, b, c, d = b, c, d, a
			}
			for _, t := range []shape{{a, b, c}, {a, c, d}} {
				if t[1].position.Sub(t[0].position).Cross(t[2].position.Sub(t[0].position)).Len() > 1e-9 {
					s = append(s, t...)
				}
			}
		}
	}
	return s.smoothed(70)
}

// lathe turns a profile of (radius, y), listed from the bottom, around +Y.
func lathe(sides int, profile []vec2) shape {
	return grid(sides, len(profile)-1, func(i, j int) vec {
		a := float64(i)/float64(sides) - 0.5
		return vec{profile[j][0] * sin(a), profile[j][1], profile[j][0] * cos(a)}
	})
}

func ball(sides, rows int, radius float64) shape {
	profile := make([]vec2, rows+1)
	for j := range profile {
		a := float64(j) / float64(rows) / 2
		profile[j] = vec2{radius * sin(a), -radius * cos(a)}
	}
	return lathe(sides, profile).smoothed(90)
}

// knot is a cross-section of a sweep: an ellipse with these half axes.
type knot struct {
	center       vec
	width, depth float64
}

// sweep draws a tube through knots, with their width as near to across as the
// path allows. A path that ends where it began makes a seamless ring.
func sweep(sides int, across vec, knots []knot) shape {
	last := len(knots) - 1
	closed := snap3(knots[0].center) == snap3(knots[last].center)
	return grid(sides, last, func(i, j int) vec {
		before, after := max(j-1, 0), min(j+1, last)
		if closed && j%last == 0 {
			before, after = last-1, 1
		}
		along := knots[after].center.Sub(knots[before].center).Normalize()
		x := reject(across, along)
		a, k := float64(i)/float64(sides), knots[j]
		return k.center.Add(x.Mul(k.width * sin(a))).Add(x.Cross(along).Mul(k.depth * cos(a)))
	}).smoothed(100)
}

// torus is a ring around axis, which starts toward +X and turns toward next.
func torus(segments, sides int, axis, next vec, radius, thickness float64) shape {
	knots := make([]knot, segments+1)
	for i := range knots {
		a := float64(i) / float64(segments)
		knots[i] = knot{axisX.Mul(radius * cos(a)).Add(next.Mul(radius * sin(a))), thickness, thickness}
	}
	return sweep(sides, axis, knots)
}

// hoop is a ring of four sides around +Y.
func hoop(segments int, radius, thickness float64) shape {
	return torus(segments, 4, axisY, axisZ, radius, thickness)
}

// plate stacks scaled copies of a counter-clockwise outline along +Z. The
// profile lists (scale, z) from the back.
func plate(outline, profile []vec2) shape {
	return grid(len(outline), len(profile)-1, func(i, j int) vec {
		return outline[i%len(outline)].Mul(profile[j][0]).Vec3(profile[j][1])
	})
}

// star is a faceted five-pointed star that faces +Z.
func star(radius float64) shape {
	outline := make([]vec2, 10)
	for i := range outline {
		a := float64(i) / 10
		outline[i] = vec2{-sin(a), cos(a)}.Mul(radius * (1 - 0.52*float64(i%2)))
	}
	return plate(outline, []vec2{{1, -radius * 0.2}, {1, 0}, {0, radius * 0.25}}).smoothed(5)
}

// cube has the whole unit square of UVs on each face.
func cube(size float64) shape {
	var s shape
	for _, turn := range []vec2{{0, 0}, {0, 90}, {0, 180}, {0, 270}, {90, 0}, {-90, 0}} {
		face := grid(1, 1, func(i, j int) vec { return vec{float64(i) - 0.5, float64(j) - 0.5, 0.5}.Mul(size) })
		s = append(s, face.placed(at(0, 0, 0).turned(turn[0], turn[1], 0))...)
	}
	return s
}

// reversed returns a copy of s that faces the other way.
func (s shape) reversed() shape {
	r := slices.Clone(s)
	slices.Reverse(r)
	return r.each(func(v *vertex) { v.normal = v.normal.Mul(-1) })
}

// pair returns s and its mirror image in x.
func (s shape) pair() shape {
	mirrored := slices.Clone(s).scaled(-1, 1, 1)
	slices.Reverse(mirrored)
	return append(mirrored, s...)
}

// egg is an ellipsoid with these half axes.
func egg(sides int, x, y, z float64) shape {
	return ball(sides, sides*2/3, 1).scaled(x, y, z)
}

// spike is a cone from the middle of its base to its tip.
func spike(from, to vec, radius float64) shape {
	return lathe(5, []vec2{{radius, 0}, {0, to.Sub(from).Len()}}).smoothed(80).placed(pointing(from, to))
}

// block is a box between two corners, with beveled edges.
func block(low, high vec, bevel float64) shape {
	middle, half := mix(low, high, 0.5), high.Sub(low).Mul(0.5)
	corners := []vec2{{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}
	return grid(8, 5, func(i, j int) vec {
		inset, y := 0.0, half[1]-bevel
		if j != 2 && j != 3 {
			inset, y = bevel, half[1]
		}
		if j < 3 {
			y = -y
		}
		if j%5 == 0 {
			return middle.Add(vec{0, y, 0})
		}
		corner, size := i%8/2, vec2{half[0] - inset, half[2] - inset}
		size[(corner+i)%2] -= bevel
		return middle.Add(vec{corners[corner][0] * size[0], y, corners[corner][1] * size[1]})
	}).smoothed(5)
}
