package sockets_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
	"github.com/ebitenvat/vat/sockets"
)

type mat = mgl32.Mat4

// rig has one socket, "hand", and a clip named by its index for each list of
// frames, at one frame a second.
type rig struct {
	clips []graph.Clip
	set   *sockets.Set
	hand  *sockets.Socket
}

func newRig(t testing.TB, frames ...[]mat) *rig {
	t.Helper()
	r := &rig{}
	for i, list := range frames {
		r.clips = append(r.clips, graph.Clip{Name: fmt.Sprint(i), Duration: float64(max(len(list)-1, 0)), Rate: 1})
	}
	r.set = r.newSet(pose.Track{Name: "hand", Clips: frames})
	var err error
	if r.hand, err = r.set.Socket("hand"); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) newSet(tracks ...pose.Track) *sockets.Set {
	var timings []pose.Timing
	for _, c := range r.clips {
		timings = append(timings, pose.Timing{Duration: c.Duration, Rate: c.Rate})
	}
	return (*sockets.Set)(pose.NewMounts(pose.NewTimeline(timings), tracks, nil))
}

// blend returns the pose with the given weights of the first clips, at a progress.
func (r *rig) blend(t testing.TB, progress float64, weights ...float64) *graph.Pose {
	t.Helper()
	def := &graph.Definition{Default: "s", States: []graph.StateDefinition{{Name: "s"}}}
	for i, w := range weights {
		def.Parameters = append(def.Parameters, graph.Parameter{Name: fmt.Sprint(i), Type: graph.Float, Default: w})
		def.States[0].Motions = append(def.States[0].Motions, graph.Motion{Clip: fmt.Sprint(i), Weight: fmt.Sprint(i)})
	}
	g, err := graph.New(def, r.clips, nil)
	if err != nil {
		t.Fatal(err)
	}
	p, pose := graph.NewPlayer(g), new(graph.Pose)
	p.SetProgress(progress)
	p.Pose(pose)
	return pose
}

func (r *rig) model(t testing.TB, pose *graph.Pose) mat {
	t.Helper()
	m, ok := r.hand.Model(pose)
	if !ok {
		t.Fatal("the socket is absent")
	}
	return m
}

func at(clip int, seconds float64) *graph.Pose { return new(graph.ClipPose(clip, seconds)) }

var slant = mgl32.Vec3{1, 2, -2}.Mul(1.0 / 3)

func trs(x, degrees float32, scale mgl32.Vec3) mat {
	return mgl32.Translate3D(x, 1, 0).Mul4(mgl32.HomogRotate3D(mgl32.DegToRad(degrees), slant)).Mul4(mgl32.Scale3D(scale.Elem()))
}

var one = mgl32.Vec3{1, 1, 1}

func wantMatrix(t *testing.T, got, want mat, tolerance float64) {
	t.Helper()
	for i := range got {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Fatalf("got\n%vwant\n%v", got, want)
		}
	}
}

var scales = map[string]mgl32.Vec3{
	"unit": one, "centimeters": {0.01, 0.01, 0.01}, "large": {100, 100, 100}, "uneven": {1, 2, 3},
	"mirrored in x": {-1, 2, 3}, "mirrored in y": {1, -2, 3}, "inverted": {-1, -1, -1},
	"flat in x": {0, 1, 2}, "flat in y": {1, 0, 2}, "flat in z": {1, 2, 0}, "zero": {},
}

func TestHalfWayTurnsHalfTheAngleAndKeepsTheScale(t *testing.T) {
	for name, scale := range scales {
		t.Run(name, func(t *testing.T) {
			for from := float32(0); from < 360; from += 40 {
				// The socket drops the scale that it usually has.
				kept := scale.Mul(1 / float32(cmp.Or(math.Cbrt(math.Abs(float64(scale[0]*scale[1]*scale[2]))), 1)))
				a, b, want := trs(0, from, scale), trs(4, from+150, scale), trs(2, from+75, kept)
				r := newRig(t, []mat{a, b}, []mat{b})
				tolerance := 1e-5 * float64(kept.Len())
				wantMatrix(t, r.model(t, at(0, 0.5)), want, tolerance)
				wantMatrix(t, r.model(t, r.blend(t, 0, 0.5, 0.5)), want, tolerance)
			}
		})
	}
}

func TestFramesAreExactAndApproachedSmoothly(t *testing.T) {
	frames := []mat{mgl32.ShearX3D(0.5, 0.2).Mul4(trs(1, 70, one)), trs(0, 10, mgl32.Vec3{0, 1, 0})}
	for _, scale := range scales {
		if scale.Len() < 10 {
			frames = append(frames, trs(scale.X(), scale.Y()*50, scale))
		}
	}
	r := newRig(t, frames, slices.Repeat([]mat{mgl32.Ident4()}, 8)) // so that its usual scale is 1
	for i, want := range frames {
		wantMatrix(t, r.model(t, at(0, float64(i))), want, 0)
		wantMatrix(t, r.model(t, at(0, float64(i)-1e-5)), want, 1e-3)
		wantMatrix(t, r.model(t, at(0, float64(i)+1e-5)), want, 1e-3)
	}
	wantMatrix(t, r.model(t, at(0, 99)), frames[len(frames)-1], 0)
}

func TestGrowingFromNothingDoesNotSpin(t *testing.T) {
	r := newRig(t, []mat{trs(0, 0, mgl32.Vec3{}), trs(0, 120, one)})
	wantMatrix(t, r.model(t, at(0, 0.25)), trs(0, 120, one.Mul(0.25)), 1e-6)
}

func TestAnyBlendOfRotationsIsARotationAtTheMeanPosition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	normal := func() float32 { return float32(random.NormFloat64()) }
	for range 300 {
		var clips [][]mat
		var weights []float64
		var total float64
		var want mgl32.Vec3
		for range 2 + random.IntN(15) {
			weight := 1 + random.Float64()
			var frames []mat
			for _, share := range []float64{0.7, 0.3} {
				position, q := mgl32.Vec3{normal(), normal(), normal()}, mgl32.Quat{W: normal(), V: mgl32.Vec3{normal(), normal(), normal()}}
				frames = append(frames, mgl32.Translate3D(position.Elem()).Mul4(q.Normalize().Mat4()))
				want = want.Add(position.Mul(float32(weight * share)))
			}
			clips, weights, total = append(clips, frames), append(weights, weight), total+weight
		}
		r := newRig(t, clips...)
		m := r.model(t, r.blend(t, 0.3, weights...))
		wantMatrix(t, m.Mat3().Mul3(m.Mat3().Transpose()).Mat4(), mgl32.Ident4(), 1e-5)
		if m.Det() < 0 || m.Col(3).Vec3().Sub(want.Mul(float32(1/total))).Len() > 1e-5 {
			t.Fatalf("got\n%vwant it at %v", m, want.Mul(float32(1/total)))
		}
	}
}

func TestASocketFollowsAFadeTheShortWayRound(t *testing.T) {
	r := newRig(t, []mat{trs(0, 170, one)}, []mat{trs(1, -170, one)})
	for i := range 11 {
		w := float64(i) / 10
		wantMatrix(t, r.model(t, r.blend(t, 0, 1-w, w)), trs(float32(w), float32(170+20*w), one), 1e-3)
	}
}

func TestWorldSpaceFollowsThePlacement(t *testing.T) {
	r := newRig(t, []mat{mgl32.Translate3D(0, 1, 2)})
	character := sockets.Placement(mgl32.Vec3{10, 0, 5}, math.Pi/2, 3)
	want := mgl32.Translate3D(16, 3, 5).Mul4(mgl32.HomogRotate3DY(math.Pi / 2)).Mul4(mgl32.Scale3D(3, 3, 3))
	byHandle, ok := r.hand.World(at(0, 0), character)
	byName, err := r.set.World("hand", at(0, 0), character)
	if !ok || err != nil {
		t.Fatal(ok, err)
	}
	wantMatrix(t, byHandle, want, 1e-6)
	wantMatrix(t, byName, want, 1e-6)
	wantMatrix(t, sockets.Placement(mgl32.Vec3{}, 0, 0), mgl32.Ident4(), 0)
}

func TestASocketDropsTheUnitButNotAnAnimatedScale(t *testing.T) {
	usual := trs(1, 30, one.Mul(0.01))
	r := newRig(t, []mat{usual, usual, trs(1, 30, one.Mul(0.02)), usual, trs(1, 30, mgl32.Vec3{})})
	for frame, scale := range []float32{1, 1, 2, 1, 0} {
		got, _ := r.hand.Model(at(0, float64(frame)))
		wantMatrix(t, got, trs(1, 30, one.Mul(scale)), 1e-5)
	}
}

func TestASocketThatAPlayingClipLacksIsAbsent(t *testing.T) {
	r := newRig(t, []mat{trs(1, 0, one)}, nil)
	for _, pose := range []*graph.Pose{at(1, 0), at(2, 0), at(-1, 0), {}, r.blend(t, 0, 0.9, 0.1)} {
		_, ok := r.hand.Model(pose)
		m, err := r.set.Model("hand", pose)
		if ok || m != mgl32.Ident4() || !errors.Is(err, sockets.ErrAbsent) || !strings.Contains(err.Error(), `"hand"`) {
			t.Errorf("got %v, %v", ok, err)
		}
	}
	wantMatrix(t, r.model(t, r.blend(t, 0, 1, 0)), trs(1, 0, one), 0)
}

func TestAnUnknownNameGetsTheNearest(t *testing.T) {
	r := newRig(t, []mat{mgl32.Ident4()})
	for _, name := range []string{"hnad", "Hand"} {
		if _, err := r.set.Model(name, at(0, 0)); !strings.HasPrefix(fmt.Sprint(err), `no socket "`+name+`" (did you mean "hand"?)`) {
			t.Errorf("got %v", err)
		}
	}
	socket, err := r.newSet().Socket("hand")
	if _, ok := socket.Model(at(0, 0)); ok || socket.Name() != "" || !strings.Contains(fmt.Sprint(err), "--socket") {
		t.Errorf("got %v, %v", ok, err)
	}
	if fmt.Sprint(r.set.Names()) != "[hand]" || r.hand.Name() != "hand" {
		t.Errorf("the names are %v and %q", r.set.Names(), r.hand.Name())
	}
}

func TestQueriesDoNotAllocate(t *testing.T) {
	r := newRig(t, []mat{trs(0, 0, one), trs(1, 50, one)}, []mat{trs(2, 90, one)}, nil)
	pose, view := r.blend(t, 0.3, 0.5, 0.5), sockets.View2D(0.6, 32)
	if allocs := testing.AllocsPerRun(10, func() {
		absent := graph.ClipPose(2, 0)
		m, _ := r.set.World("hand", pose, mgl32.Ident4())
		_, _ = r.set.Model("hand", &absent)
		_, _ = r.set.Model("unknown", pose)
		view.Anchor(mgl32.Ident4(), m)
	}); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func BenchmarkSocket(b *testing.B) {
	frames := []mat{trs(0, 0, one), trs(1, 50, one), trs(2, 60, one), trs(3, 70, one), trs(4, 80, one)}
	r := newRig(b, frames, frames)
	clip, blend, view := at(0, 0.3), r.blend(b, 0.3, 0.5, 0.5), sockets.View2D(0.6, 32)
	for name, query := range map[string]func(){
		"clip":   func() { r.hand.Model(clip) },
		"blend":  func() { r.hand.Model(blend) },
		"name":   func() { _, _ = r.set.Model("hand", clip) },
		"anchor": func() { view.Anchor(frames[0], frames[1]) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				query()
			}
		})
	}
}
