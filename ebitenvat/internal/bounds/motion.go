package bounds

import (
	"bytes"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/internal/pose"
)

// Motion says how much a clip moves, which decides how finely its time is rounded.
// Distances are in meters, and averaged over the body.
type Motion struct {
	None   bool    // all its frames are the same
	Closed bool    // it loops, and ends as it begins
	Speed  float32 // each second
	Sweep  float32 // the farthest that it gets from its first frame
	Radius float32 // from the axis about which it turns
}

const (
	// motionWindow is the seconds over which speed is measured. Between single
	// frames, the rounding of the boxes would pass for motion.
	motionWindow = 0.1
	// leastSpeed, in extents, is for what moves within its boxes, such as a wheel or a face.
	leastSpeed = 0.03
	// closedGap, in extents, is the rounding of the boxes.
	closedGap = 0.004
)

// measureMotion finds a clip's motion from the baked boxes.
func (m *Model) measureMotion(clip int) Motion {
	d := m.Data
	first, end := m.timeline.First[clip], m.timeline.First[clip+1]
	var start, last, now Shape
	start.ofFrame(m, first)
	result := Motion{None: m.frozen(first, end), Radius: start.turningRadius()}
	if result.None {
		return result
	}
	last.ofFrame(m, first)
	stride := min(max(int(min(d.Clips[clip].Rate*motionWindow, float64(end))), 1), end-first-1)
	var path float32
	windows := 0
	for frame := first + stride; frame < end; frame += stride {
		now.ofFrame(m, frame)
		path, windows = path+now.distance(&last), windows+1
		result.Sweep, result.Radius = max(result.Sweep, now.distance(&start)), result.Radius+now.turningRadius()
		last, now = now, last
	}
	result.Radius /= float32(1 + windows)
	result.Speed = max(path*float32(d.Clips[clip].Rate)/float32(windows*stride), leastSpeed*m.Extent)
	now.ofFrame(m, end-1)
	result.Closed = d.Clips[clip].Loop && now.distance(&start) <= closedGap*m.Extent
	return result
}

// frozen reports whether a run of frames are all the same.
func (m *Model) frozen(first, end int) bool {
	d := m.Data
	size := 4 * d.FrameTexels()
	for frame := first + 1; frame < end; frame++ {
		if d.Frames[frame] != d.Frames[first] || !bytes.Equal(d.Texels[frame*size:][:size], d.Texels[first*size:][:size]) {
			return false
		}
	}
	return true
}

// distance returns the root mean square of how far the boxes of two shapes of one model are apart.
func (s *Shape) distance(t *Shape) float32 {
	var sum float32
	for i := range s.boxes {
		a, b := &s.boxes[i], &t.boxes[i]
		sum += s.Origin.Add(a.center.Vec3()).Sub(t.Origin.Add(b.center.Vec3())).LenSqr() + a.half.Vec3().Sub(b.half.Vec3()).LenSqr()
	}
	return geom.Sqrt(sum / float32(max(len(s.boxes), 1)))
}

// turningRadius returns the root mean square of a shape's distance from the Y axis.
func (s *Shape) turningRadius() float32 {
	var sum float32
	for _, b := range s.boxes {
		x, z := s.Origin[0]+b.center.X, s.Origin[2]+b.center.Z
		sum += x*x + z*z + (b.half.X*b.half.X+b.half.Z*b.half.Z)/2
	}
	return geom.Sqrt(sum / float32(max(len(s.boxes), 1)))
}

// ofFrame makes s, which has never been Set, the shape of one frame with every part.
func (s *Shape) ofFrame(m *Model, frame int) {
	s.Frames = append(s.Frames[:0], pose.Frame{Index: frame, Weight: 1})
	s.blend(m)
}
