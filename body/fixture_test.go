package body_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

// bakeFile bakes some clips of a file, or all of them, with no LODs or textures.
func bakeFile(t testing.TB, path string, o bake.Options, clips ...string) *asset.Asset {
	t.Helper()
	for _, name := range clips {
		o.Clips = append(o.Clips, bake.Clip{Source: name})
	}
	o.NoLODs, o.Materials.Off = true, true
	a, _, err := must(bake.Open(path, nil)).Bake(t.Context(), &o)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

var bakedKnight struct {
	sync.Mutex
	*asset.Asset
}

func knight(t testing.TB) *asset.Asset {
	path := shared.Path(t, "models/gltf/KayKit_Knight.glb")
	bakedKnight.Lock()
	defer bakedKnight.Unlock()
	if bakedKnight.Asset == nil {
		bakedKnight.Asset = bakeFile(t, path, bake.Options{}, "Running_A", "Running_Strafe_Left", "1H_Melee_Attack_Chop", "2H_Melee_Attack_Spin", "1H_Ranged_Shoot", "T-Pose")
	}
	return bakedKnight.Asset
}

func poseOf(p *graph.Player) *graph.Pose {
	if err := p.Err(); err != nil {
		panic(err)
	}
	var pose graph.Pose
	p.Pose(&pose)
	return &pose
}

func socket(a *asset.Asset, p *graph.Pose, name string) mgl32.Mat4 {
	return must(a.Sockets().Model(name, p))
}

func position(a *asset.Asset, p *graph.Pose, name string) mgl32.Vec3 {
	return socket(a, p, name).Col(3).Vec3()
}

func points(a *asset.Asset, p *graph.Pose) []mgl32.Vec3 {
	mesh := must(a.NewMesh(0))
	if err := mesh.Deform(p); err != nil {
		panic(err)
	}
	return mesh.Positions
}

func wantNear(t *testing.T, what string, got, want mgl32.Vec3, tolerance float32) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantMatrix(t *testing.T, what string, got, want mgl32.Mat4, tolerance float32) {
	t.Helper()
	for i := range 4 {
		if !(got.Col(i).Sub(want.Col(i)).Len() <= tolerance) {
			t.Fatalf("%s is\n%vwant\n%v", what, got, want)
		}
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want %q in it", err, words)
	}
}
