package frames

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/baked"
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
	weights [4]float32
	bones   [4]uint16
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
		s.bones = p.Bones
		for k, weight := range p.Weights {
			s.weights[k] = float32(weight) / baked.FullWeight
		}
	}
	return skin
}

func (w *worker) decode(f baked.Frame, src []byte, dst *decoded) {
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
	for i := range w.skin {
		s := &w.skin[i]
		var x, y, z float32
		for k := 0; k < len(s.weights) && s.weights[k] != 0; k++ {
			m, weight := &w.matrices[s.bones[k]], s.weights[k]
			x += weight * (m[0]*s.x + m[3]*s.y + m[6]*s.z + m[9])
			y += weight * (m[1]*s.x + m[4]*s.y + m[7]*s.z + m[10])
			z += weight * (m[2]*s.x + m[5]*s.y + m[8]*s.z + m[11])
		}
		v := &dst.vectors[i]
		v[0], v[1], v[2] = x, y, z
	}
}

// measureGap returns the largest error at some fractions of the way from a baked frame to the next.
func (w *worker) measureGap(frame int, fractions ...float64) (largest float32) {
	w.decode(w.Data.Frames[frame], w.texels(frame), &w.before)
	w.decode(w.Data.Frames[frame+1], w.texels(frame+1), &w.after)
	for _, fraction := range fractions {
		largest = max(largest, w.stray(frame, fraction))
	}
	return largest
}

// stray is measureGap for one fraction, with both frames already decoded.
func (w *worker) stray(frame int, fraction float64) float32 {
	clip, number := w.Locate(frame)
	c := &w.Clips[clip]
	c.Motion.Sample(c.Time(number)+fraction*(c.Time(number+1)-c.Time(number)), w.pose)
	w.Pool.Deform(&w.deformer, w.pose, w.source)
	return w.distance(&w.before, &w.after, fraction)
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
