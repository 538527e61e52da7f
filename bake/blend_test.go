package bake

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/dev/shared"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/pose"
)

// bakeForPoses bakes some clips, or all, with a socket on each of some nodes.
func bakeForPoses(t *testing.T, m *Model, clips, nodes []string) *asset.Asset {
	t.Helper()
	a, _, err := m.Bake(t.Context(), &Options{
		AsIs: true, Rate: 30, NoLODs: true, Materials: MaterialOptions{Off: true},
		Clips:   lists.Map(clips, func(name string) Clip { return Clip{Source: name} }),
		Sockets: lists.Map(nodes, func(name string) Socket { return Socket{Node: name} }),
	})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func playerOf(t *testing.T, a *asset.Asset, def *graph.Definition) *graph.Player {
	t.Helper()
	a, err := a.WithGraph(def)
	if err != nil {
		t.Fatal(err)
	}
	return new(graph.NewPlayer(a.Graph()))
}

// evenTree returns a graph that plays half of each of two clips.
func evenTree(a, b string) *graph.Definition {
	return &graph.Definition{
		Default: "Both", Parameters: []graph.Parameter{{Name: "mix", Type: graph.Float, Default: 0.5}},
		States: []graph.StateDefinition{{
			Name: "Both", Blend: []string{"mix"}, Loop: new(true),
			Motions: []graph.Motion{{Clip: a, At: []float64{0}}, {Clip: b, At: []float64{1}}},
		}},
	}
}

// seenByAGame returns a pose as the asset's mesh and sockets give it.
func seenByAGame(t *testing.T, a *asset.Asset, p *graph.Pose) shared.Pose {
	t.Helper()
	mesh, err := a.NewMesh(0)
	if err != nil || mesh.Deform(p) != nil {
		t.Fatal(err)
	}
	seen, set := shared.Pose{Positions: lists.Map(mesh.Positions, surface.Double), Nodes: map[string]mgl64.Mat4{}}, a.Sockets()
	for _, name := range set.Names() {
		m, err := set.Model(name, p)
		if err != nil {
			t.Fatal(err)
		}
		seen.Nodes[name] = mgl64.Mat4(lists.Map(m[:], func(x float32) float64 { return float64(x) }))
	}
	return seen
}

// referenceMix is a pose of two clips that another program blended. The schema is in
// shared/blends/README.md.
type referenceMix struct {
	Clips [2]string
	// Joint, if set, plays the second clip with all below it. Otherwise the clips
	// count half each, and both are at Phase.
	Joint string
	Phase float64
	shared.Sample
}

// loadMixes returns the blended poses of the model with the given file name.
func loadMixes(t *testing.T, model string) []referenceMix {
	t.Helper()
	data, err := os.ReadFile(shared.Path(t, "blends/"+model+".json"))
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ Mixes []referenceMix }
	if err := json.Unmarshal(data, &file); err != nil || len(file.Mixes) == 0 {
		t.Fatalf("%d blends of %s: %v", len(file.Mixes), model, err)
	}
	return file.Mixes
}

func TestTreesFadesAndLayersMatchTheirReference(t *testing.T) {
	t.Parallel()
	m := openShared(t, "gltf/KayKit_Knight.glb")
	for _, mix := range loadMixes(t, "KayKit_Knight.glb") {
		a := bakeForPoses(t, m, mix.Clips[:], []string{"hips", "hand.r", "toes.r"})
		// The reference's trees take the plain mean of their clips' lengths, as for clips that do not stride.
		for i := range baked.Of(a).Clips {
			baked.Of(a).Clips[i].Speed = 0
		}
		check := func(how string, p *graph.Player) {
			var blended graph.Pose
			p.Pose(&blended)
			if what, off := mix.Compare(seenByAGame(t, a, &blended), false); !(off <= 1e-3) {
				t.Errorf("%s of %q: %s off by %.2g of the diagonal", how, mix.Clips, what, off)
			}
		}
		if mix.Joint != "" {
			p := playerOf(t, a, &graph.Definition{Layers: []graph.LayerDefinition{{Name: "Upper", Joints: []string{mix.Joint}}}})
			p.Layer("Upper").Play(mix.Clips[1], nil)
			p.Advance(mix.Time)
			check("a layer", p)
			continue
		}
		p := playerOf(t, a, evenTree(mix.Clips[0], mix.Clips[1]))
		p.Advance(mix.Time)
		check("a tree", p)

		const half = 0.05
		clips := a.Info().Clips
		p = playerOf(t, a, nil)
		p.SetProgress(mix.Phase - half/clips[0].Duration)
		p.Play(mix.Clips[1], &graph.PlayOptions{Fade: 2 * half, Offset: mix.Phase - half/clips[1].Duration})
		p.Advance(half)
		check("a fade", p)
	}
}

// halfway blends two poses of a source, each node relative to its parent.
func halfway(s *scene.Scene, a, b *scene.Pose) *scene.Pose {
	split := func(p *scene.Pose, node int) (at, scale mgl64.Vec3, turn mgl64.Quat) {
		m := p.World[node]
		if parent := s.Nodes[node].Parent; parent >= 0 {
			// Scaling keeps Inv from taking a rig in centimeters for a flat one.
			k := 1 / p.World[parent].Col(0).Len()
			m = p.World[parent].Mul(k).Inv().Mul(k).Mul4(m)
		}
		scale = mgl64.Vec3{math.Copysign(m.Col(0).Len(), m.Det()), m.Col(1).Len(), m.Col(2).Len()}
		return m.Col(3).Vec3(), scale, mgl64.Mat4ToQuat(m.Mul4(mgl64.Scale3D(1/scale[0], 1/scale[1], 1/scale[2]))).Normalize()
	}
	mixed := s.NewPose()
	for node, n := range s.Nodes {
		atA, scaleA, turnA := split(a, node)
		atB, scaleB, turnB := split(b, node)
		turn := turnA.Add(turnB.Scale(math.Copysign(1, turnA.Dot(turnB)))).Normalize()
		mixed.World[node] = mgl64.Translate3D(atA.Add(atB).Mul(0.5).Elem()).Mul4(turn.Mat4()).Mul4(mgl64.Scale3D(scaleA.Add(scaleB).Mul(0.5).Elem()))
		if n.Parent >= 0 {
			mixed.World[node] = mixed.World[n.Parent].Mul4(mixed.World[node])
		}
	}
	for i := range mixed.Weights {
		mixed.Weights[i] = (a.Weights[i] + b.Weights[i]) / 2
	}
	return mixed
}

// sampleOf skins a source, and keeps its bounds and a few hundred of its points.
func sampleOf(s *scene.Scene, at *scene.Pose) *shared.Sample {
	var all []mgl64.Vec3
	var deformer scene.Deformer
	for i := range s.Parts {
		mesh := s.Parts[i].Mesh
		points := make([]mgl64.Vec3, len(mesh.Positions))
		deformer.Set(s, &s.Parts[i], at)
		deformer.Deform(nil, scene.Vertices{Positions: points})
		for _, triangle := range mesh.Triangles {
			all = append(all, lists.Map(triangle.Vertices[:], func(v uint32) mgl64.Vec3 { return points[v] })...)
		}
	}
	bounds := surface.BoundsOf(all)
	sample := &shared.Sample{Min: bounds.Min, Max: bounds.Max}
	for some := range slices.Chunk(all, len(all)/200+1) {
		sample.Points = append(sample.Points, some[0])
	}
	return sample
}

func TestOtherModelsBlendTheirJoints(t *testing.T) {
	t.Parallel()
	for _, name := range []string{
		"gltf/KayKit_Knight.glb", "gltf/Fox.glb", "gltf/RobotExpressive.glb", "gltf/Kenney_Character.glb", "gltf/MorphStressTest.glb",
		"fbx/Quaternius_Male_Casual.fbx", "fbx/Quaternius_Robot.fbx", "game/Frog.fbx", "game/Yeti.fbx",
	} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			m, random := openShared(t, name), rand.New(rand.NewPCG(1, 2))
			s := m.scene
			sources := lists.Map(random.Perm(len(s.Clips))[:min(len(s.Clips), 8)], func(i int) scene.Clip { return s.Clips[i] })
			a := bakeForPoses(t, m, lists.Map(sources, func(c scene.Clip) string { return c.Name }), nil)
			clips := a.Info().Clips
			for i := range 12 {
				var halves graph.Pose
				var poses [2]*scene.Pose
				for k := range poses {
					clip := (i + k) % len(clips)
					seconds := min(float64(random.IntN(clips[clip].Frames()))/clips[clip].Rate, clips[clip].Duration)
					pose.Of(&halves).Add(pose.Entry{Clip: int32(clip), Seconds: float32(seconds), Weight: 0.5})
					poses[k] = s.NewPose()
					sources[clip].Motion.Sample(seconds, poses[k])
				}
				want := sampleOf(s, halfway(s, poses[0], poses[1]))
				if what, off := want.Compare(seenByAGame(t, a, &halves), false); !(off <= 1e-3) {
					t.Errorf("%+v: %s off by %.2g of the diagonal", pose.Of(&halves).Entries(), what, off)
				}
			}
		})
	}
}

func TestAnAlignedSocketHasTheModelsAxesAtRest(t *testing.T) {
	model := smallTube().clip("a", 1, func(seconds float64) stance { return bending(0.5 + seconds) })
	model.Rest.World = bending(0.5).worlds()
	d, _ := mustBake(t, model.model(), &Options{Scale: 0.01, Sockets: []Socket{{Node: "hand", Aligned: true, Offset: [3]float32{0, 2, 0}}}})
	for _, seconds := range []float64{0, 1} {
		want := mgl64.Translate3D(bending(0.5 + seconds).tip().Mul(0.01).Elem()).Mul4(mgl64.HomogRotate3DZ(seconds)).Mul4(mgl64.Translate3D(0, 2, 0))
		for i, x := range socketAt(d, 0, 0, seconds) {
			wantNear(t, "an element of the socket", x, want[i], 1e-4)
		}
	}
}
