package cluster

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// addSheet adds a part of unit squares, which in a second pose has moved along Z.
func addSheet(m *Mesh, triangles [][3]uint32, side int, part uint32, travel float32) [][3]uint32 {
	if m.Poses == nil {
		m.Poses = make([][]mgl32.Vec3, 2)
	}
	for y := range side + 1 {
		for x := range side + 1 {
			v := uint32(len(m.Point))
			m.Point, m.Part = append(m.Point, v), append(m.Part, part)
			m.Poses[0] = append(m.Poses[0], mgl32.Vec3{float32(x), float32(y), 0})
			m.Poses[1] = append(m.Poses[1], mgl32.Vec3{float32(x), float32(y), travel})
			if row := uint32(side + 1); x < side && y < side {
				triangles = append(triangles, [3]uint32{v, v + 1, v + row}, [3]uint32{v + 1, v + row + 1, v + row})
			}
		}
	}
	return triangles
}

func orderShuffled(t *testing.T, m Mesh, triangles [][3]uint32) [][3]uint32 {
	t.Helper()
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(triangles), func(i, j int) { triangles[i], triangles[j] = triangles[j], triangles[i] })
	ordered, err := Order(t.Context(), m, triangles)
	if err != nil {
		t.Fatal(err)
	}
	sorted := func(s [][3]uint32) [][3]uint32 {
		return slices.SortedFunc(slices.Values(s), func(a, b [3]uint32) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	}
	if !slices.Equal(sorted(ordered), sorted(triangles)) {
		t.Fatal("the triangles are not the same")
	}
	return ordered
}

func extent(pose []mgl32.Vec3, triangles [][3]uint32) mgl32.Vec3 {
	lo, hi := pose[triangles[0][0]], pose[triangles[0][0]]
	for _, t := range triangles {
		for _, v := range t {
			for i, x := range pose[v] {
				lo[i], hi[i] = min(lo[i], x), max(hi[i], x)
			}
		}
	}
	return hi.Sub(lo)
}

func TestBoxesOfAShuffledSheetHardlyOverlap(t *testing.T) {
	for _, side := range []int{1, 3, 37, 101} {
		var m Mesh
		triangles := addSheet(&m, nil, side, 0, 0)
		ordered := orderShuffled(t, m, triangles)
		for size := 8; size < len(ordered); size *= 8 {
			var area float32
			for node := range slices.Chunk(ordered, size) {
				e := extent(m.Poses[0], node)
				area += e[0] * e[1]
			}
			if overlap := area / float32(side*side); overlap > 1.7 {
				t.Errorf("side %d: runs of %d cover the sheet %.2f times", side, size, overlap)
			}
		}
	}
}

func TestTrianglesThatPartInMotionAreKeptApart(t *testing.T) {
	var m Mesh
	triangles := addSheet(&m, addSheet(&m, nil, 16, 0, 0), 16, 0, 50)
	for node := range slices.Chunk(orderShuffled(t, m, triangles), 512) {
		if depth := extent(m.Poses[1], node)[2]; depth != 0 {
			t.Fatalf("a node is %g deep", depth)
		}
	}
}

func TestPartsShareOneLeafAtMost(t *testing.T) {
	var m Mesh
	triangles := addSheet(&m, addSheet(&m, nil, 15, 0, 0), 13, 1, 50)
	mixed := 0
	for leaf := range slices.Chunk(orderShuffled(t, m, triangles), 8) {
		if slices.ContainsFunc(leaf, func(v [3]uint32) bool { return m.Part[v[0]] != m.Part[leaf[0][0]] }) {
			mixed++
		}
	}
	if mixed > 1 {
		t.Errorf("%d leaves mix parts", mixed)
	}
}

func TestGroupsFollowPartsAndShareOutTheLargest(t *testing.T) {
	var m Mesh
	addSheet(&m, addSheet(&m, nil, 1, 0, 0), 39, 1, 0)
	groupOf, partOf := Groups(m, 2)
	sizes := make([]int, len(partOf))
	for point, group := range groupOf {
		if sizes[group]++; uint32(partOf[group]) != m.Part[point] {
			t.Fatalf("point %d is in a group of another part", point)
		}
	}
	if len(sizes) != 20 || slices.Min(sizes) == 0 || slices.Max(sizes) > 1600/6 {
		t.Errorf("groups have %v points", sizes)
	}
}
