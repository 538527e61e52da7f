package frames

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// decoded is a frame read back from its texels. Its points stay relative to the
// frame, so that measuring them adds no rounding far from the origin.
type decoded struct {
	baked.Frame
	vectors []mgl32.Vec3
}

// skinned is a baked.Point unpacked.
type skinned struct {
	x, y, z float32
	weights [baked.Influences]float32
	bones   [baked.Influences]uint16
	morphs  uint32
}

// unpackSkin returns the points in the pool's order, or nil in vertex mode.
func (j *Job) unpackSkin() []skinned {
	if j.Data.Mode == baked.VertexMode {
		return nil
	}
	skin := make([]skinned, len(j.PointAt))
	for i, at := range j.PointAt {
		p, s := &j.Data.Points[at], &skin[i]
		s.x, s.y, s.z = p.RestPosition().Elem()
		s.bones, s.morphs = p.Bones, p.Morphs
		for k, weight := range p.Weights {
			s.weights[k] = float32(weight) / baked.FullWeight
		}
	}
	return skin
}

// decode reads a frame from its texels, or by its number from a skeleton's keys.
func (w *worker) decode(f baked.Frame, number int, src []byte, dst *decoded) {
	if w.rig != nil {
		w.decodeMoment(f, pose.Moment{Frame: number, Next: number}, dst)
		return
	}
	precision := w.Data.Precision
	size := 4 * precision.Texels()
	if dst.Frame = f; w.Data.Mode == baked.VertexMode {
		for i, at := range w.PointAt {
			dst.vectors[i] = precision.Get(src[size*int(at):])
		}
		return
	}
	for i := range 4 * len(w.matrices) {
		column := precision.Get(src[size*i:])
		copy(w.matrices[i/4][3*(i%4):], column[:])
	}
	w.skinPoints(dst.vectors, false)
}

// decodeMoment poses the skeleton, and gives the points relative to f.
func (w *worker) decodeMoment(f baked.Frame, m pose.Moment, dst *decoded) {
	w.blend.SetMoment(w.rig, m)
	w.blend.Place(w.joints)
	for i := range w.matrices {
		columns := w.rig.Bones[i].Columns(w.joints)
		columns[3] = columns[3].Sub(f.Center)
		for c, column := range columns {
			*(*mgl32.Vec3)(w.matrices[i][3*c:]) = column.Mul(1 / f.Scale)
		}
	}
	dst.Frame = f
	w.skinPoints(dst.vectors, w.blend.Changes(w.changes))
}

func (w *worker) skinPoints(dst []mgl32.Vec3, morphed bool) {
	for i := range w.skin {
		s := &w.skin[i]
		rx, ry, rz := s.x, s.y, s.z
		if morphed {
			by, unit := w.rig.Morphed(s.morphs, w.changes), w.rig.OffsetUnit
			rx, ry, rz = rx+unit*by.X, ry+unit*by.Y, rz+unit*by.Z
		}
		var x, y, z float32
		for k := 0; k < len(s.weights) && s.weights[k] != 0; k++ {
			m, weight := &w.matrices[s.bones[k]], s.weights[k]
			x += weight * (m[0]*rx + m[3]*ry + m[6]*rz + m[9])
			y += weight * (m[1]*rx + m[4]*ry + m[7]*rz + m[10])
			z += weight * (m[2]*rx + m[5]*ry + m[8]*rz + m[11])
		}
		v := &dst[i]
		v[0], v[1], v[2] = x, y, z
	}
}

// measureGap returns the largest error at some fractions of the way from a baked frame to the next.
func (w *worker) measureGap(frame int, fractions ...float64) (largest float32) {
	w.decode(w.Data.Frames[frame], frame, w.texels(frame), &w.before)
	w.decode(w.Data.Frames[frame+1], frame+1, w.texels(frame+1), &w.after)
	for _, fraction := range fractions {
		largest = max(largest, w.stray(frame, fraction))
	}
	return largest
}

// stray is measureGap for one fraction, with both frames already decoded.
func (w *worker) stray(frame int, fraction float64) float32 {
	clip, number := w.Locate(frame)
	c := &w.Clips[clip]
	seconds := c.Time(number) + fraction*(c.Time(number+1)-c.Time(number))
	c.Motion.Sample(seconds, w.pose)
	w.Pool.Deform(&w.deformer, w.pose, w.source)
	// Around a step, playback holds a frame.
	shown, part := c.Locate(seconds)
	played := float32(shown-number) + part
	if w.rig == nil {
		return w.distance(&w.before, &w.after, float64(played))
	}
	w.decodeMoment(w.before.Frame, pose.Moment{Frame: frame, Next: frame + 1, Fraction: played}, &w.between)
	if fraction == halfway {
		w.rig.Strays[frame] = w.bow(played)
	}
	return w.distance(&w.between, &w.between, 0)
}

const halfway = 0.5

// bow returns how far any point of w.between is from the straight line between the frames.
func (w *worker) bow(fraction float32) float32 {
	a, b := &w.before, &w.after
	shift := b.Center.Sub(a.Center).Mul(fraction)
	scaleA, scaleB := (1-fraction)*a.Scale, fraction*b.Scale
	var largest float32
	for i := range a.vectors {
		var square float32
		for axis := range 3 {
			off := shift[axis] + scaleA*a.vectors[i][axis] + scaleB*b.vectors[i][axis] - a.Scale*w.between.vectors[i][axis]
			square += off * off
		}
		largest = max(largest, square)
	}
	return float32(math.Sqrt(float64(largest)))
}

// distance returns the farthest that a source point is from its place between two frames.
func (w *worker) distance(a, b *decoded, fraction float64) float32 {
	center := func(axis int) float64 { return (1-fraction)*float64(a.Center[axis]) + fraction*float64(b.Center[axis]) }
	cx, cy, cz := center(0), center(1), center(2)
	scaleA, scaleB := float32(1-fraction)*a.Scale, float32(fraction)*b.Scale
	var largest float32
	for i := range w.source {
		p, u, v := &w.source[i], &a.vectors[i], &b.vectors[i]
		x := scaleA*u[0] + scaleB*v[0] - float32(p[0]-cx)
		y := scaleA*u[1] + scaleB*v[1] - float32(p[1]-cy)
		z := scaleA*u[2] + scaleB*v[2] - float32(p[2]-cz)
		if square := x*x + y*y + z*z; square > largest {
			largest = square
		}
	}
	return float32(math.Sqrt(float64(min(largest, math.MaxFloat32))))
}
