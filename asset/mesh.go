package asset

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

// Mesh is one LOD of an asset, deformed on the CPU: for hit tests, particles or
// export. Drawing does not need one. It is not safe for concurrent use, and its
// slices may be changed but not resized.
type Mesh struct {
	// Positions has one element for each vertex, in model space.
	Positions []mgl32.Vec3
	// Normals and Tangents are nil if none were baked. A tangent's W is its
	// handedness, as in glTF.
	Normals  []mgl32.Vec3
	Tangents []mgl32.Vec4
	// UVs is the first UV set, with its origin at the top left of an image.
	UVs []mgl32.Vec2
	// Parts holds the triangles of each of Info.Parts, hidden or not, as
	// indices of vertices, counter-clockwise seen from the front.
	Parts [][][3]uint32

	data     *baked.Data
	decoder  *baked.Decoder
	vertices []uint32 // into data.Vertices
	points   []mgl32.Vec3
	bases    []baked.Basis
}

// NewMesh returns a LOD's mesh, posed as the first frame of the first clip.
func (a *Asset) NewMesh(lod int) (*Mesh, error) {
	d := a.data()
	if d.Texels == nil {
		return nil, errNoPages
	}
	if lod < 0 || lod >= len(d.LODs) {
		return nil, fmt.Errorf("no LOD %d; the LODs are 0 to %d", lod, len(d.LODs)-1)
	}
	m := &Mesh{Parts: make([][][3]uint32, len(d.Parts)), data: d, decoder: baked.NewDecoder(d)}
	triangles := d.LODs[lod].Triangles
	for _, t := range triangles {
		m.vertices = append(m.vertices, t[:]...)
	}
	slices.Sort(m.vertices)
	m.vertices = slices.Clone(slices.Compact(m.vertices))

	number := make([]uint32, len(d.Vertices))
	for i, v := range m.vertices {
		number[v] = uint32(i)
		m.UVs = append(m.UVs, d.Vertices[v].UV[0])
	}
	for _, t := range triangles {
		part := d.Points[d.Vertices[t[0]].Point].Part
		m.Parts[part] = append(m.Parts[part], [3]uint32{number[t[0]], number[t[1]], number[t[2]]})
	}
	m.Positions = make([]mgl32.Vec3, len(m.vertices))
	if d.Normals != baked.NoNormals {
		m.Normals, m.Tangents = make([]mgl32.Vec3, len(m.vertices)), make([]mgl32.Vec4, len(m.vertices))
	}
	return m, m.Deform(&graph.Pose{})
}

// Deform overwrites the positions, normals and tangents with those of a pose,
// without allocating. A pose with a clip that the asset lacks is an error.
func (m *Mesh) Deform(pose *graph.Pose) error {
	if clip, ok := m.decoder.Check(pose); !ok {
		return fmt.Errorf("the pose has clip %d, but the asset's clips are 0 to %d", clip, len(m.data.Clips)-1)
	}
	m.points = m.decoder.AppendPositions(m.points[:0], pose)
	for i, v := range m.vertices {
		m.Positions[i] = m.points[m.data.Vertices[v].Point]
	}
	if m.Normals == nil {
		return nil
	}
	m.bases = m.decoder.AppendBases(m.bases[:0], pose)
	for i, v := range m.vertices {
		b := &m.bases[v]
		m.Normals[i], m.Tangents[i] = b.Normal, b.Tangent.Vec4(1)
		if b.Mirrored {
			m.Tangents[i][3] = -1
		}
	}
	return nil
}
