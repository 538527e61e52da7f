package gltf

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// dense reports whether the target has a value for every vertex.
func (t *target) dense() bool {
	return slices.ContainsFunc(t[:], func(a *accessor) bool { return a != nil && a.data != nil })
}

func (t *target) sparseCount() (n int) {
	for _, a := range t {
		if a != nil {
			n += len(a.sparse)
		}
	}
	return n
}

// candidates returns, ascending, the vertices that the target may move.
func (t *target) candidates(used []uint32) []uint32 {
	if t.dense() {
		return used
	}
	var listed []uint32
	for _, a := range t {
		if a != nil {
			listed = append(listed, a.sparse...)
		}
	}
	slices.Sort(listed)
	return slices.Compact(listed)
}

// addTarget appends the offsets that are not zero.
func (b *meshBuilder) addTarget(out *scene.Target, t *target) {
	for _, v := range t.candidates(b.used) {
		if int64(v) >= int64(len(b.renumbered)) || b.renumbered[v] == 0 {
			continue
		}
		var offsets [3]mgl32.Vec3
		for k, a := range t {
			var value mgl32.Vec4
			if a != nil && k == 0 {
				a.read(v, value[:])
			} else if a != nil {
				b.readDirection(a, v, value[:])
			}
			offsets[k] = value.Vec3()
		}
		if offsets == [3]mgl32.Vec3{} {
			continue
		}
		before := len(out.Vertices)
		out.Vertices, out.Positions = append(out.Vertices, b.renumbered[v]-1), append(out.Positions, offsets[0])
		out.Normals, out.Tangents = appendOffset(out.Normals, before, offsets[1]), appendOffset(out.Tangents, before, offsets[2])
	}
}

// appendOffset keeps an optional list nil for as long as it would be all zeros.
func appendOffset(list []mgl32.Vec3, before int, offset mgl32.Vec3) []mgl32.Vec3 {
	if list == nil && offset == (mgl32.Vec3{}) {
		return nil
	}
	return append(append(list, make([]mgl32.Vec3, before-len(list))...), offset)
}
