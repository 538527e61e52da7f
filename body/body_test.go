package body_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

// The references are from other programs. CesiumMan is Z up, and the FBX has a scale of 100 on every joint.
func TestEveryJointIsASocketWithAxesOfAMeter(t *testing.T) {
	for _, file := range []string{"gltf/CesiumMan.glb", "gltf/Fox.glb", "fbx/Quaternius_Male_Casual.fbx"} {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			clips := shared.LoadReference(t, file).Clips
			clip := slices.IndexFunc(clips, func(c shared.Clip) bool { return len(c.Samples) > 0 })
			a := bakeFile(t, shared.Path(t, "models/"+file), bake.Options{AsIs: true, Rate: 120}, strconv.Itoa(clip))
			b, checked := must(body.New(a)), 0
			for _, sample := range clips[clip].Samples {
				p := new(graph.ClipPose(0, sample.Time))
				b.SetPose(p)
				for i, j := range b.Joints() {
					got := socket(a, p, j.Name)
					wantMatrix(t, j.Name+" of the body", b.Model(i), got, 1e-4*(1+got.Col(3).Len()))
					if length := got.Col(1).Len(); math.Abs(float64(length-1)) > 0.01 {
						t.Errorf("an axis of %s is %v long", j.Name, length)
					}
					if want, ok := sample.Nodes[j.Name]; ok {
						at := mgl32.Vec3{float32(want[12]), float32(want[13]), float32(want[14])}
						wantNear(t, j.Name, got.Col(3).Vec3(), at, 0.002*float32(sample.Max.Sub(sample.Min).Len()))
						checked++
					}
				}
			}
			if checked < 6 {
				t.Errorf("only %d joints were in the reference", checked)
			}
		})
	}
}

func matrixOf(t body.Transform) mgl32.Mat4 {
	return mgl32.Translate3D(t.Translation.Elem()).Mul4(t.Rotation.Mat4()).Mul4(mgl32.Scale3D(t.Scale.Elem()))
}

func TestEveryJointCanBeWrittenAndRead(t *testing.T) {
	a, random := knight(t), rand.New(rand.NewPCG(1, 2))
	b, twin := must(body.New(a)), must(body.New(a))
	joints := b.Joints()
	want := make([]mgl32.Mat4, len(joints))
	for i, j := range joints {
		if b.Local(i) != j.Rest || j.Parent >= i || must(b.Find(j.Name)) != i {
			t.Fatalf("joint %d is %+v, and starts at %v", i, j, b.Local(i))
		}
		by := mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}
		local := body.Transform{Translation: by.Mul(0.2), Rotation: mgl32.QuatRotate(6*random.Float32(), by.Normalize()), Scale: j.Rest.Scale.Mul(0.9 + by[0]/5)}
		b.SetLocal(i, local)
		if want[i] = matrixOf(local); j.Parent >= 0 {
			want[i] = want[j.Parent].Mul4(want[i])
		}
	}
	for i, j := range joints {
		twin.SetModel(i, want[i])
		wantMatrix(t, j.Name, b.Model(i), want[i], 1e-4)
		wantMatrix(t, j.Name+" as a socket", socket(a, b.Pose(), j.Name), want[i], 1e-4)
		wantMatrix(t, j.Name+" set in model space", matrixOf(twin.Local(i)), matrixOf(b.Local(i)), 1e-3)
	}
	if b.Err() != nil || twin.Err() != nil || len(joints) < 30 {
		t.Errorf("%d joints: %v, %v", len(joints), b.Err(), twin.Err())
	}
}

func TestTheMeshAndTheCapsulesFollowABody(t *testing.T) {
	a := knight(t)
	b, shape := must(body.New(a)), must(body.NewShape(a))
	running := poseOf(playing(a, nil, "Running_A", &graph.PlayOptions{Offset: 0.4}))
	b.SetPose(running)
	thrown := mgl32.Translate3D(7, 2, -3).Mul4(mgl32.HomogRotate3DZ(2))
	b.SetModel(0, thrown.Mul4(b.Model(0)))
	moved := points(a, b.Pose())
	for i, p := range points(a, running) {
		if wantNear(t, "a point", moved[i], mgl32.TransformCoordinate(p, thrown), 1e-3); t.Failed() {
			return
		}
	}
	head := position(a, b.Pose(), "head")
	got, ok := shape.Raycast(b.Pose(), mgl32.Ident4(), head.Add(mgl32.Vec3{0, 0, 5}), mgl32.Vec3{0, 0, -1})
	want, _ := shape.Raycast(running, thrown, head.Add(mgl32.Vec3{0, 0, 5}), mgl32.Vec3{0, 0, -1})
	if wantNear(t, "the hit", got.Point, want.Point, 1e-3); !ok || got.Joint != want.Joint {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// Queries first try a box around the pose, which must never lose a capsule.
func TestNoCapsuleIsOutsideTheBoundsOfItsPose(t *testing.T) {
	a, random := knight(t), rand.New(rand.NewPCG(3, 4))
	shape, clips := must(body.NewShape(a)), a.Info().Clips
	def := &graph.Definition{Layers: []graph.LayerDefinition{{Name: "Upper", Joints: []string{"spine"}}, {Name: "Add", Additive: true}}}
	for i := range 300 {
		play := func(fade float64) (string, *graph.PlayOptions) {
			return clips[random.IntN(len(clips))].Name, &graph.PlayOptions{Offset: random.Float64(), Fade: fade, Mirror: i%7 == 0}
		}
		name, options := play(0)
		p := playing(a, def, name, options)
		if i%2 == 0 {
			p.Layer([]string{"", "Upper", "Add"}[i%3]).Play(play(0.2))
			p.Advance(0.1)
		}
		pose := poseOf(p)
		for _, c := range shape.AppendCapsules(nil, pose, mgl32.Ident4()) {
			for axis := range 6 {
				var out, along mgl32.Vec3
				out[axis%3], along[(axis+1)%3] = 0.99*float32(c.Radius)*float32(axis/3*2-1), 1
				_, ray := shape.Raycast(pose, mgl32.Ident4(), c.To.Add(out).Sub(along.Mul(9)), along)
				if _, sphere := shape.Overlap(pose, mgl32.Ident4(), c.From.Add(out), 0); !ray || !sphere {
					t.Fatalf("pose %d: the edge of %+v is missed: ray %v, sphere %v", i, c, ray, sphere)
				}
			}
		}
	}
}

func TestRefusedCallsChangeNothingAndSayWhy(t *testing.T) {
	a, nan := duelist(), float32(math.NaN())
	b, other := must(body.New(a)), must(body.New(knight(t)))
	before := must(b.MarshalBinary())
	for words, calls := range map[string][]func(){
		"no joint has that number": {func() { b.Local(-1) }, func() { b.SetLocal(999, b.Local(0)) }, func() { b.Model(999) }, func() { b.SetModel(-1, mgl32.Ident4()) }},
		"not finite":               {func() { b.SetLocal(0, body.Transform{}) }, func() { b.SetModel(1, mgl32.Mat4{nan}) }},
		"not negative":             {func() { b.Advance(-1, mgl32.Ident4()) }, func() { b.Advance(1, mgl32.Mat4{nan}) }},
		"another model":            {func() { b.SetPose(other.Pose()) }, func() { b.SetPose(new(graph.ClipPose(99, 0))) }, func() { b.SetPose(nil) }},
		"different models":         {func() { b.CopyFrom(other) }},
		"make it with New":         {func() { b.CopyFrom(new(body.Body)) }},
	} {
		for _, call := range calls {
			b.ClearErr()
			call()
			if wantError(t, b.Err(), words); !bytes.Equal(must(b.MarshalBinary()), before) {
				t.Fatalf("the call that gave %q changed the body", words)
			}
		}
	}
	_, err := b.Find("Head")
	wantError(t, err, `did you mean "head"`)
	wantError(t, b.UnmarshalBinary(must(other.MarshalBinary())), "other joints")
	wantError(t, b.UnmarshalBinary(before[:len(before)-4]), "cut short")
	if _, err := a.Sockets().Model("head", other.Pose()); err == nil {
		t.Error("a socket is found in the body of another model")
	}

	var zero body.Body
	zero.SetPose(b.Pose())
	zero.Advance(1, mgl32.Ident4())
	zero.ResetSprings()
	if wantError(t, zero.Err(), "make it with New"); zero.Joints() != nil || zero.AppendSprings(nil) != nil {
		t.Error("the zero Body has joints")
	}
}

func TestAModelWithoutASkeletonOrCapsulesSaysHowToRebake(t *testing.T) {
	vertices := bakeFile(t, "../testdata/squire.glb", bake.Options{Mode: bake.ModeVertex, Rate: 2}, "walk")
	_, err := body.New(vertices)
	wantError(t, err, "--mode bone")
	_, err = body.NewShape(vertices)
	wantError(t, err, "--mode bone")
	_, err = vertices.Sockets().Socket("head")
	wantError(t, err, "--socket")
	_, err = body.NewShape(bakeFile(t, "../testdata/squire.glb", bake.Options{Rate: 2, Capsules: allOff(t)}, "walk"))
	wantError(t, err, "bake it again")
}

func allOff(t *testing.T) (list []bake.Capsule) {
	for _, j := range must(body.New(bakeFile(t, "../testdata/squire.glb", bake.Options{Rate: 2}, "walk"))).Joints() {
		list = append(list, bake.Capsule{Joint: j.Name, Off: true})
	}
	return list
}

func FuzzUnmarshalBinary(f *testing.F) {
	a := duelist()
	b, shape := must(body.New(a)), must(body.NewShape(a))
	b.Advance(0.1, mgl32.Ident4())
	f.Add(must(b.MarshalBinary()))
	f.Fuzz(func(t *testing.T, data []byte) {
		if b.UnmarshalBinary(data) != nil {
			return
		}
		if !bytes.Equal(must(b.MarshalBinary()), data) {
			t.Error("a snapshot that was taken comes back otherwise")
		}
		b.Advance(0.1, mgl32.Ident4())
		shape.Sweep(b.Pose(), mgl32.Ident4(), body.Blade{Tip: mgl32.Vec3{1}}, body.Blade{Tip: mgl32.Vec3{0, 1}})
	})
}
