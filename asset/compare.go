package asset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/internal/baked"
)

// compare returns what keeps b's frames from being drawn with a's mesh. A cause
// is looked for before its effects: other parts also make another mesh.
func compare(a, b *baked.Data) error {
	if (a.Texels == nil) != (b.Texels == nil) {
		return errors.New("only one was loaded with SkipPages; load both alike")
	}
	if x, y := partNames(a), partNames(b); !slices.Equal(x, y) {
		return fmt.Errorf("they differ in mesh parts (%q and %q); bake both from one model, dropping the same parts", x, y)
	}
	if x, y := len(a.LODs[0].Triangles), len(b.LODs[0].Triangles); x != y {
		return fmt.Errorf("they differ in mesh (%d and %d triangles); bake both from one model", x, y)
	}
	for _, s := range [][3]string{
		{"normals", normalsNames[a.Normals], normalsNames[b.Normals]},
		{"mode", modeNames[a.Mode], modeNames[b.Mode]},
		{"precision", precisionNames[a.Precision], precisionNames[b.Precision]},
	} {
		if s[1] != s[2] {
			return fmt.Errorf("they differ in %s (%s and %s); bake both with the same --%[1]s", s[0], s[1], s[2])
		}
	}
	if x, y := triangleCounts(a), triangleCounts(b); !slices.EqualFunc(x, y, similar) {
		return fmt.Errorf("they differ in LODs (of %v and %v triangles); bake both with the same --lod", x, y)
	}
	if what := meshDifference(a, b); what != "" {
		return fmt.Errorf("they differ in mesh (%s); bake both from one model, with the same LOD files and materials", what)
	}
	return nil
}

func partNames(d *baked.Data) (names []string) {
	for _, p := range d.Parts {
		names = append(names, p.Name)
	}
	return names
}

func triangleCounts(d *baked.Data) (counts []int) {
	for _, lod := range d.LODs {
		counts = append(counts, len(lod.Triangles))
	}
	return counts
}

// similar allows for a simplifier that saw other poses. Its LODs add no
// vertices, so either pack's will do.
func similar(a, b int) bool { return max(a, b)-min(a, b) <= 2+min(a, b)/10 }

func meshDifference(a, b *baked.Data) string {
	switch {
	case len(a.Vertices) != len(b.Vertices):
		return fmt.Sprintf("%d and %d vertices", len(a.Vertices), len(b.Vertices))
	case a.Bones != b.Bones:
		return fmt.Sprintf("%d and %d bones", a.Bones, b.Bones)
	case !slices.Equal(a.Points, b.Points):
		return "in positions or skin weights"
	case !slices.EqualFunc(a.Vertices, b.Vertices, func(x, y baked.Vertex) bool { return x.Point == y.Point && x.UV == y.UV }):
		return "in vertices or UVs"
	case !slices.Equal(sortedTriangles(a), sortedTriangles(b)):
		return "in triangles"
	}
	return ""
}

// sortedTriangles returns LOD 0 in an order that does not depend on the clips.
func sortedTriangles(d *baked.Data) [][3]uint32 {
	triangles := slices.Clone(d.LODs[0].Triangles)
	for i := range triangles {
		slices.Sort(triangles[i][:])
	}
	slices.SortFunc(triangles, func(a, b [3]uint32) int {
		return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1]), cmp.Compare(a[2], b[2]))
	})
	return triangles
}
