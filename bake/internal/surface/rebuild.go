package surface

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/lists"
)

// rebuild returns the mesh of the welded vertices.
func (w *welder) rebuild(triangles []scene.Triangle) *scene.Mesh {
	src := w.source
	m := &scene.Mesh{
		Triangles:      triangles,
		Positions:      gather(w.corners, src.Positions),
		DualQuaternion: gather(w.corners, src.DualQuaternion),
	}
	for set, used := range w.uvSets {
		if used {
			m.UVs[set] = gather(w.corners, src.UVs[set])
		}
	}
	if w.needs.Colors {
		m.Colors = gather(w.corners, src.Colors)
	}
	if w.Skin >= 0 {
		m.InfluenceStart = make([]uint32, 1, len(w.corners)+1)
		m.Influences = make([]scene.Influence, 0, len(src.Influences))
		for i := range w.corners {
			m.Influences = append(m.Influences, src.InfluencesOf(w.corners[i].source)...)
			m.InfluenceStart = append(m.InfluenceStart, uint32(len(m.Influences)))
		}
	}
	if w.needs.Normals {
		w.fillBases(m)
	}
	if len(src.Targets) > 0 {
		entry := make([]uint32, len(src.Positions))
		for i := range src.Targets {
			m.Targets = append(m.Targets, w.rebuildTarget(&src.Targets[i], entry))
		}
	}
	return m
}

func gather[T any](corners []corner, source []T) []T {
	if source == nil {
		return nil
	}
	return lists.Map(corners, func(c corner) T { return source[c.source] })
}

// rebuildTarget needs entry, which has room for the source's vertices, to be all 0, and leaves it so.
func (w *welder) rebuildTarget(src *scene.Target, entry []uint32) scene.Target {
	for i, v := range src.Vertices {
		entry[v] = uint32(i + 1)
	}
	defer clear(entry)
	offset := func(offsets []mgl32.Vec3, v uint32) mgl32.Vec3 {
		if offsets == nil || entry[v] == 0 {
			return mgl32.Vec3{}
		}
		return offsets[entry[v]-1]
	}
	t := scene.Target{Expression: src.Expression, Name: src.Name}
	for i := range w.corners {
		c := &w.corners[i]
		triangle := &w.source.Triangles[c.triangle]
		if entry[c.source] == 0 && (!c.flat || !slices.ContainsFunc(triangle.Vertices[:], func(v uint32) bool { return entry[v] != 0 })) {
			continue
		}
		t.Vertices = append(t.Vertices, uint32(i))
		t.Positions = append(t.Positions, offset(src.Positions, c.source))
		if !w.needs.Normals {
			continue
		}
		normal := offset(src.Normals, c.source)
		if c.flat {
			moved := cornersOf(w.source.Positions, triangle)
			for j, v := range triangle.Vertices {
				moved[j] = moved[j].Add(offset(src.Positions, v))
			}
			normal = faceNormal(moved).Sub(c.normal)
		}
		t.Normals = append(t.Normals, normal)
		if src.Tangents != nil {
			t.Tangents = append(t.Tangents, offset(src.Tangents, c.source))
		}
	}
	return t
}
