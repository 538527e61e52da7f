package asset

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/internal/baked"
)

// compare returns a difference in how two packs were set up. A cause is
// looked for before its effects: other parts also make another mesh.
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
	if err := compareStances(&a.Stance, &b.Stance); err != nil {
		return err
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
	if a.Bones != b.Bones {
		return fmt.Errorf("they differ in mesh (%d and %d bones); bake both from one model", a.Bones, b.Bones)
	}
	if a.Skeleton == nil || b.Skeleton == nil {
		return nil
	}
	if x, y := morphNames(a), morphNames(b); !slices.Equal(x, y) {
		return fmt.Errorf("they differ in morph targets (%q and %q); bake both from one model", x, y)
	}
	return nil
}

func partNames(d *baked.Data) (names []string) {
	for _, p := range d.Parts {
		names = append(names, p.Name)
	}
	return names
}

func morphNames(d *baked.Data) (names []string) {
	for _, m := range d.Skeleton.Morphs {
		names = append(names, m.Name)
	}
	return names
}

func triangleCounts(d *baked.Data) (counts []int) {
	for _, lod := range d.LODs {
		counts = append(counts, len(lod.Triangles))
	}
	return counts
}

// similar allows for a simplifier that saw other poses.
func similar(a, b int) bool { return max(a, b)-min(a, b) <= 2+min(a, b)/10 }
