package pose

// Contact is where a query meets a body, in the world.
type Contact struct {
	Joint         int
	Point, Normal Vector // on the capsule's surface
	Distance      float32
	Fraction      float32 // of a sweep
}

// Queries are made around the character's position, which keeps their precision far from the world's origin.
func centered(world *Matrix) Matrix { return Matrix{X: world.X, Y: world.Y, Z: world.Z} }

// contact returns the point of a solid that is nearest to p. If p is on its axis, that is the one toward a direction.
func (s *Solid) contact(joint int, p, toward Vector, world *Matrix) Contact {
	core := s.nearest(p)
	normal := p.minus(core).unit()
	if normal == (Vector{}) {
		normal = toward.unit()
	}
	return Contact{Joint: joint, Point: core.plus(normal, s.Radius).add(world.Origin), Normal: normal}
}

// Raycast returns the first capsule that a ray meets, in a pose that a matrix places in the world.
func (s *Shape) Raycast(p *Pose, world *Matrix, origin, direction Vector) (Contact, bool) {
	if !s.rig.Takes(p) {
		return Contact{}, false
	}
	origin = origin.minus(world.Origin)
	if b, ok := s.bounds(p); ok && !b.meets(world.pull(origin), world.pull(direction)) {
		return Contact{}, false
	}
	if direction = direction.unit(); direction == (Vector{}) {
		return Contact{}, false
	}
	joint, nearest, least := s.least(p, world, func(solid Solid, _ float32) float32 { return solid.entry(origin, direction) })
	if joint < 0 {
		return Contact{}, false
	}
	at := origin.plus(direction, least)
	c := nearest.contact(joint, at, direction.times(-1), world)
	c.Point, c.Distance = at.add(world.Origin), least
	return c, true
}

// Overlap returns the capsule that a sphere reaches farthest into.
func (s *Shape) Overlap(p *Pose, world *Matrix, center Vector, radius float32) (Contact, bool) {
	if center = center.minus(world.Origin); !s.near(p, world, &Solid{center, center, radius}) {
		return Contact{}, false
	}
	joint, nearest, least := s.least(p, world, func(solid Solid, _ float32) float32 {
		return solid.nearest(center).minus(center).length() - solid.Radius
	})
	if joint < 0 || !(least <= radius) {
		return Contact{}, false
	}
	c := nearest.contact(joint, center, nearest.To.minus(nearest.From).perpendicular(), world)
	c.Distance = max(least, 0)
	return c, true
}

// Sweep returns the first capsule that a blade touches on its way from one place to another.
func (s *Shape) Sweep(p *Pose, world *Matrix, from, to Solid) (Contact, bool) {
	for _, blade := range [...]*Solid{&from, &to} {
		blade.From, blade.To = blade.From.minus(world.Origin), blade.To.minus(world.Origin)
	}
	path := newSweep(from, to)
	if !s.near(p, world, &Solid{from.From, to.From, path.length + max(path.growth, 0) + max(from.Radius, to.Radius)}) {
		return Contact{}, false
	}
	joint, nearest, first := s.least(p, world, func(solid Solid, least float32) float32 { return path.touch(&solid, least) })
	if joint < 0 {
		return Contact{}, false
	}
	blade := path.at(first)
	_, touching := nearest.nearestPair(&blade)
	c := nearest.contact(joint, touching, from.To.minus(to.To), world)
	along := clamp01(touching.minus(blade.From).length() / blade.To.minus(blade.From).length())
	c.Distance, c.Fraction = touching.minus(from.From.lerp(from.To, along)).length(), first
	return c, true
}

// near reports whether a solid around the character's position may touch a capsule.
func (s *Shape) near(p *Pose, world *Matrix, solid *Solid) bool {
	if !s.rig.Takes(p) || !(solid.Radius >= 0) {
		return false
	}
	b, ok := s.bounds(p)
	if !ok {
		return true
	}
	center, half := world.Direction(b.low.lerp(b.high, 0.5)), b.high.minus(b.low).times(0.5)
	// The slack covers the gap at which a blade touches.
	reach := 1.01 * (world.X.length()*half.X + world.Y.length()*half.Y + world.Z.length()*half.Z)
	return !(solid.nearest(center).minus(center).length() > reach+solid.Radius)
}

// least returns the capsule with the least measure, around the character's position.
// Its joint is -1 if none has a finite one.
func (s *Shape) least(p *Pose, world *Matrix, measure func(solid Solid, least float32) float32) (joint int, best Solid, least float32) {
	var b Blend
	b.Set(s.rig, p)
	joint, least = -1, never
	around := centered(world)
	s.each(&b, &around, func(j int, solid Solid) {
		if m := measure(solid, least); m < least {
			joint, best, least = j, solid, m
		}
	})
	return joint, best, least
}
