package asset

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/pose"
)

// compare returns a difference in how two packs were set up. A cause is
// looked for before its effects: other parts also make another mesh.
func compare(a, b *baked.Data) error {
	if (a.Texels == nil) != (b.Texels == nil) {
		return errors.New("only one was loaded with SkipPages; load both alike")
	}
	if x, y := lists.Map(a.Parts, partName), lists.Map(b.Parts, partName); !slices.Equal(x, y) {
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
	if x, y := lists.Map(a.LODs, triangleCount), lists.Map(b.LODs, triangleCount); !slices.EqualFunc(x, y, similar) {
		return fmt.Errorf("they differ in LODs (of %v and %v triangles); bake both with the same --lod", x, y)
	}
	if a.Bones != b.Bones {
		return fmt.Errorf("they differ in mesh (%d and %d bones); bake both from one model", a.Bones, b.Bones)
	}
	if a.Skeleton == nil || b.Skeleton == nil {
		return nil
	}
	if x, y := lists.Map(a.Skeleton.Morphs, morphName), lists.Map(b.Skeleton.Morphs, morphName); !slices.Equal(x, y) {
		return fmt.Errorf("they differ in morph targets (%q and %q); bake both from one model", x, y)
	}
	return nil
}

func partName(p baked.Part) string  { return p.Name }
func morphName(m pose.Morph) string { return m.Name }
func triangleCount(l baked.LOD) int { return len(l.Triangles) }

// similar allows for a simplifier that saw other poses.
func similar(a, b int) bool { return max(a, b)-min(a, b) <= 2+min(a, b)/10 }
