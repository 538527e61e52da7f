// Package scenetest poses scenes for the tests of importers.
package scenetest

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

// Subject returns s in the form that shared.Reference.Check takes.
func Subject(s *scene.Scene) shared.Subject {
	subject := shared.Subject{Pose: func(clip int, seconds float64) shared.Pose { return Pose(s, clip, seconds) }}
	for _, p := range s.Parts {
		subject.Triangles += len(p.Mesh.Triangles)
	}
	for _, c := range s.Clips {
		subject.Clips = append(subject.Clips, shared.Clip{Name: c.Name, Duration: c.Duration})
	}
	return subject
}

// Pose returns the corners of every triangle, in order, and every node. Clip -1
// is the rest pose.
func Pose(s *scene.Scene, clip int, seconds float64) shared.Pose {
	pose := s.NewPose()
	if clip >= 0 {
		s.Clips[clip].Motion.Sample(seconds, pose)
	}
	out := shared.Pose{Nodes: map[string]mgl64.Mat4{}}
	for i, n := range s.Nodes {
		out.Nodes[n.Name] = pose.World[i]
	}
	var d scene.Deformer
	for i, p := range s.Parts {
		positions := make([]mgl64.Vec3, len(p.Mesh.Positions))
		d.Set(s, &s.Parts[i], pose)
		d.Deform(nil, scene.Vertices{Positions: positions})
		for _, t := range p.Mesh.Triangles {
			for _, v := range t.Vertices {
				out.Positions = append(out.Positions, positions[v])
			}
		}
	}
	return out
}
