package pose

// frame is an affine transform, as the images of the origin and of the axes.
type frame struct {
	origin vector
	axes   [3]vector
}

var unitFrame = frame{axes: [3]vector{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}

func (t *Transform) frame() frame {
	f, q := frame{origin: vectorOf(t.Translation)}, widen(t.Rotation).unit()
	for i, axis := range unitFrame.axes {
		f.axes[i] = q.rotate(axis).scale(float64(t.Scale[i]))
	}
	return f
}

// push takes a direction out of f's own space.
func (f *frame) push(a vector) vector {
	return f.axes[0].scale(a[0]).add(f.axes[1].scale(a[1])).add(f.axes[2].scale(a[2]))
}

// pull undoes push. A frame that is scaled to nothing gives the zero vector.
func (f *frame) pull(a vector) vector {
	volume := f.axes[0].cross(f.axes[1]).dot(f.axes[2])
	if volume == 0 {
		return vector{}
	}
	return f.adjugate(a).scale(1 / volume)
}

func (f *frame) adjugate(a vector) vector {
	x, y, z := f.axes[0], f.axes[1], f.axes[2]
	return vector{y.cross(z).dot(a), z.cross(x).dot(a), x.cross(y).dot(a)}
}

// pullRotation returns q as seen from within f, which may be mirrored.
func (f *frame) pullRotation(q quaternion64) quaternion64 {
	return quaternion64{f.adjugate(q.v).unit().scale(q.v.length()), q.w}.unit()
}

// child returns the frame that c places within f.
func (f *frame) child(c frame) frame {
	return frame{f.origin.add(f.push(c.origin)), [3]vector{f.push(c.axes[0]), f.push(c.axes[1]), f.push(c.axes[2])}}
}

// frameWithin returns a joint's frame in that of an ancestor, or in model space for -1.
func (s *Hierarchy) frameWithin(p *Pose, joint, ancestor int) frame {
	f := unitFrame
	for ; joint > ancestor; joint = s.joints[joint].Parent {
		local := s.local(*p, joint)
		above := local.frame()
		f = above.child(f)
	}
	return f
}

// parentFrame returns the frame of a joint's parent in model space.
func (s *Hierarchy) parentFrame(p *Pose, joint int) frame {
	return s.frameWithin(p, s.joints[joint].Parent, -1)
}
