package raster

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

// Character is a posed model in the world.
type Character struct {
	Data      *baked.Data
	Pose      graph.Pose
	World     mgl64.Mat4
	LOD       int
	Hidden    []bool           // for each part
	Materials []baked.Material // in place of Data's
	// Clip cuts away what is lower than ClipHeight.
	Clip       bool
	ClipHeight float64
}

// Mesh is the triangles that a character shows, in world space.
type Mesh struct {
	*Character
	Triangles [][3]uint32
	Positions []mgl64.Vec3 // of Data.Points
	// Normals and Tangents are those of Data.Vertices. Without the first, faces
	// are flat. Without the second, normal maps are ignored.
	Normals  []mgl64.Vec3
	Tangents []mgl64.Vec4
}

// Widen converts a vector.
func Widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Triangles returns those of c's LOD that are not hidden.
func (c *Character) Triangles() [][3]uint32 {
	d := c.Data
	return slices.DeleteFunc(slices.Clone(d.LODs[c.LOD].Triangles), func(t [3]uint32) bool { return c.Hidden[d.Points[d.Vertices[t[0]].Point].Part] })
}

// Mesh returns c's mesh, with normals if it was baked with them. The decoder is one of c.Data.
func (c *Character) Mesh(decoder *baked.Decoder) *Mesh {
	m := &Mesh{Character: c, Triangles: c.Triangles(), Positions: make([]mgl64.Vec3, len(c.Data.Points))}
	for i, p := range decoder.AppendPositions(nil, &c.Pose) {
		m.Positions[i] = c.World.Mul4x1(Widen(p).Vec4(1)).Vec3()
	}
	if c.Data.Normals == baked.NoNormals {
		return m
	}
	m.Normals = make([]mgl64.Vec3, len(c.Data.Vertices))
	if slices.ContainsFunc(c.Materials, func(m baked.Material) bool { return m.Maps[baked.NormalMap].Texture >= 0 }) {
		m.Tangents = make([]mgl64.Vec4, len(c.Data.Vertices))
	}
	linear, handedness := c.World.Mat3(), c.handedness()
	forNormals := linear.Inv().Transpose()
	for i, basis := range decoder.AppendBases(nil, &c.Pose) {
		n := &m.Normals[i]
		if n[0], n[1], n[2] = unit(forNormals.Mul3x1(Widen(basis.Normal)).Elem()); m.Tangents == nil {
			continue
		}
		if m.Tangents[i] = linear.Mul3x1(Widen(basis.Tangent)).Normalize().Vec4(handedness); basis.Mirrored {
			m.Tangents[i][3] = -handedness
		}
	}
	return m
}

// handedness is -1 if World mirrors, and else 1.
func (c *Character) handedness() float64 {
	if c.World.Mat3().Det() < 0 {
		return -1
	}
	return 1
}

func (m *Mesh) material(t *[3]uint32) *baked.Material {
	return &m.Materials[m.Data.Vertices[t[0]].Material]
}
