package bake

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
)

func TestFramesStraddleSmallPages(t *testing.T) {
	// 31 frames of 88 points and as many bases are 8,184 texels.
	d, r := mustBake(t, smallTube().clip("bend", 1, bending).model(), &Options{Mode: ModeVertex, Profile: ProfileCustom, MaxSize: 31})
	if want := slices.Repeat([]image.Point{{16, 16}}, 32); !slices.Equal(r.Pages, want) {
		t.Errorf("got pages %v", r.Pages)
	}
	wantStance(t, d, 0, 1, bending(1))
}

func TestProfilesSetThePageSize(t *testing.T) {
	m := smallTube().model()
	for want, options := range map[int]*Options{
		2048: nil, 4096: {Profile: ProfileDesktopConservative}, 8192: {Profile: ProfileDesktopHigh},
		512: {Profile: ProfileDesktopHigh, MaxSize: 1000}, 16384: {Profile: ProfileCurrentGPU, MaxSize: 32768},
	} {
		if d, _ := mustBake(t, m, options); d.PageSize != want {
			t.Errorf("%+v: got %d, want %d", options, d.PageSize, want)
		}
	}
}

func TestARefusalSaysWhatWouldFit(t *testing.T) {
	m := smallTube().clip("bend", 1, bending).model()
	options := Options{Mode: ModeVertex, MaxSize: 64, MaxPages: 1, Progress: func(stage string, _ float64) {
		if stage == "frames" {
			t.Error("frames were made")
		}
	}}
	wantRefusal(t, m, options, "needs 2 pages of 64x64", "--mode bone would need 1", "--rate 12 would need 1", "--max-size 128 would need 1", "--max-pages 2")
	if r, _ := m.Estimate(t.Context(), &options); r == nil || len(r.Pages) != 2 {
		t.Errorf("the estimate is %+v", r)
	}
	options.Rate, options.Progress = 12, nil
	mustBake(t, m, &options)
}

func TestAnEndlessBakeIsRefusedWithoutSamplingIt(t *testing.T) {
	m := smallTube().clip("hour", 3600, bending).model()
	wantRefusal(t, m, Options{Rate: 1000}, "profile mobile allows 8", "--profile desktop-conservative would need")
	wantRefusal(t, m, Options{Rate: 1000, Mode: ModeVertex, MaxPages: 1000}, "MiB")
}

func TestAMeshBeyondTheLayoutsIsRefused(t *testing.T) {
	model := smallTube()
	mesh := model.Parts[0].Mesh
	mesh.Triangles = slices.Repeat([]scene.Triangle{mesh.Triangles[0]}, baked.MaxTriangles+1)
	wantRefusal(t, model.model(), Options{}, "limit is 2000000", "decimate")
	mesh.Triangles = mesh.Triangles[:1<<20]
	wantRefusal(t, model.model(), Options{Normals: NormalsNone}, "limit is 2048", "--profile desktop-conservative")
}

func TestAHugeMeshWithoutNormalsIsShadedFlat(t *testing.T) {
	t.Parallel()
	model := newTube(2, 100_000)
	mesh := model.Parts[0].Mesh
	mesh.Normals = nil
	random := rand.New(rand.NewPCG(1, 1))
	for i := range mesh.Positions {
		mesh.Positions[i] = mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}
	}
	r, err := model.model().Estimate(t.Context(), &Options{Profile: ProfileDesktopHigh, NoLODs: true})
	if err != nil {
		t.Fatal(err)
	}
	if wantWarning(t, r, "shaded flat"); r.Normals != NormalsNone || r.Vertices > len(mesh.Positions) {
		t.Errorf("got %d vertices with normals %s", r.Vertices, r.Normals)
	}
}
