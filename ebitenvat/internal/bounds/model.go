// Package bounds finds the rectangle or the outline around a pose of a model, without deforming its mesh.
package bounds

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// Model is what has been measured of a baked model. Lengths are in meters.
type Model struct {
	Data *baked.Data
	// MaxFrames is how many frames the device can blend for one character.
	MaxFrames int

	// Center and Half give the box around the first frame, and Extent its longest side.
	Center, Half mgl32.Vec3
	Extent       float32
	Top, Span    float32 // that frame's height above the origin, and its reach from the Y axis
	Footprint    float32 // about the area that it takes on screen

	Reach   []float32 // how far each clip gets from the origin
	Motions []Motion  // of each clip

	timeline pose.Timeline
	rigged   *rigged // nil without a skeleton
}

// Measure measures d, which must be valid.
func Measure(d *baked.Data) Model {
	m := Model{Data: d, MaxFrames: 2 * graph.PoseCapacity, timeline: d.Timeline(), rigged: newRigged(d)}
	var s Shape
	for clip := range m.Data.Clips {
		var reach, stray float32
		for frame := m.timeline.First[clip]; frame < m.timeline.First[clip+1]; frame++ {
			s.ofFrame(&m, frame)
			c, h := s.whole()
			reach = max(reach, mgl32.Vec3{geom.Abs(c[0]) + h[0], geom.Abs(c[1]) + h[1], geom.Abs(c[2]) + h[2]}.Len())
			if m.rigged != nil {
				stray = max(stray, m.rigged.Strays[frame])
			}
			if frame == 0 {
				m.Extent, m.Center, m.Half = 2*max(h[0], h[1], h[2]), c, h
			}
		}
		m.Reach = append(m.Reach, reach+bowMargin*stray)
		// A clip may start as a point, and grow.
		if m.Extent < reach/64 {
			m.Extent = reach / 64
		}
	}
	m.Extent = max(m.Extent, 1e-12)
	m.Top = m.Center[1] + m.Half[1]
	m.Span = max(mgl32.Vec2{geom.Abs(m.Center[0]) + m.Half[0], geom.Abs(m.Center[2]) + m.Half[2]}.Len(), m.Extent/64)
	for clip := range m.Data.Clips {
		m.Motions = append(m.Motions, m.measureMotion(clip))
	}
	wide := 1.3 * (m.Half[0] + m.Half[2])
	m.Footprint = max(wide*(1.7*m.Half[1]+0.4*wide), m.Extent*m.Extent/8)
	return m
}
