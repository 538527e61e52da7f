package fbx

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/gltf"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

// shadedCorner is what can be seen at a corner of a triangle.
type shadedCorner struct {
	position mgl64.Vec3
	normal   mgl32.Vec3
	color    mgl32.Vec4
}

func shadedCorners(s *scene.Scene, clip int, seconds float64) (corners []shadedCorner) {
	var d scene.Deformer
	for i, part := range s.Parts {
		n := len(part.Mesh.Positions)
		out := scene.Vertices{Positions: make([]mgl64.Vec3, n), Normals: make([]mgl32.Vec3, n)}
		d.Set(s, &s.Parts[i], poseAt(s, clip, seconds))
		d.Deform(nil, out)
		for _, t := range part.Mesh.Triangles {
			for _, v := range t.Vertices {
				corners = append(corners, shadedCorner{out.Positions[v], out.Normals[v], s.Materials[part.Materials[t.Slot]].BaseColor})
			}
		}
	}
	return corners
}

// RobotExpressive.glb was converted from the FBX by another program, at 24 frames
// a second and with at most four weights.
func TestRobotLooksLikeItsConversionToGLTF(t *testing.T) {
	ours := mustImport(t, readFile(t, shared.Path(t, "models/fbx/Quaternius_Robot.fbx")))
	theirs, err := gltf.Import(sourceOf(readFile(t, shared.Path(t, "models/gltf/RobotExpressive.glb"))))
	if err != nil {
		t.Fatal(err)
	}
	const seconds, height = 8.0 / 24, 4.5
	for i, clip := range theirs.Clips {
		if !strings.HasSuffix(ours.Clips[i].Name, "_"+clip.Name) || math.Abs(ours.Clips[i].Duration-clip.Duration) > 1e-4 {
			t.Fatalf("clip %d is %+v, want %+v", i, ours.Clips[i], clip)
		}
		got, want := shadedCorners(ours, i, seconds), shadedCorners(theirs, i, seconds)
		worst := 0.0
		for k := i; k < len(want); k += 97 {
			nearest := math.Inf(1)
			for _, c := range got {
				if c.normal.Dot(want[k].normal) > 0.99 && near(c.color[:], want[k].color[:], 1e-6) {
					nearest = min(nearest, c.position.Sub(want[k].position).Len())
				}
			}
			worst = max(worst, nearest/height)
		}
		if t.Logf("%s differs by %.1e of its height", clip.Name, worst); worst > 4e-3 {
			t.Errorf("in %s, a corner has none near it with its normal and color", clip.Name)
		}
	}
}
