package crowd

import (
	"image"
	"math"
	"math/rand/v2"
	"os"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/sockets"
)

func example(name string) func(testing.TB) *Model {
	load := sync.OnceValues(func() (*asset.Asset, error) { return asset.Load(os.DirFS("../../../examples/assets"), name, nil) })
	return func(tb testing.TB) *Model {
		tb.Helper()
		a, err := load()
		if err != nil {
			tb.Fatal(err)
		}
		return NewModel(baked.Of(a))
	}
}

// The axe has no motion, and so stands for scenery.
var squire, axe = example("squire.vat"), example("axe.vat")

// The squire's clips.
const idle, walk, run, attack, death, cheer = 0, 1, 2, 3, 4, 5

var allClips = []int{idle, walk, run, attack, death, cheer}

// member is a character of a scene.
type member struct {
	Item
	clip    int
	seconds float64
	paused  bool
}

// scene is a crowd and its planner.
type scene struct {
	recorder
	planner *Planner
	now     Conditions
	models  []*Model
	members []member
	extras  []Extra
	queue   Queue
	random  *rand.Rand
}

var screen = image.Rect(0, 0, 1280, 720)

const pitch = 0.6

func defaults() Options {
	return Options{Directions: 128, FrameRate: 30, Memory: 256 << 20, OutlineWidth: 1}
}

func stylized(directions int, rate float32) Options {
	options := defaults()
	options.Directions, options.FrameRate, options.Stylized = directions, rate, true
	return options
}

// newScene strews squires of the given height over the screen, on the clips in turn.
func newScene(tb testing.TB, options Options, count int, pixels float32, clips ...int) *scene {
	tb.Helper()
	s := &scene{
		recorder: recorder{tb: tb}, planner: NewPlanner(options),
		now: Conditions{Budget: 1, MaxImageSize: 8192}, models: []*Model{squire(tb)}, random: rand.New(rand.NewPCG(1, 2)),
	}
	s.zoom(pixels)
	for i := range count {
		s.spawn(0, clips[i%len(clips)])
	}
	return s
}

// spawn adds a member somewhere in view. The result is valid until the next call.
func (s *scene) spawn(model, clip int) *member {
	n := len(s.members)
	m := member{clip: clip, seconds: s.random.Float64() * s.models[model].Data.Clips[clip].Duration}
	m.Item = Item{
		Position: s.ground(40+1200*s.random.Float32(), 60+650*s.random.Float32()), Yaw: 2 * math.Pi * s.random.Float32(),
		Scale: 1, Identity: uint32(n + 1), LOD: AutoLOD, ID: n,
	}
	m.Model, m.Style.Color = uint16(model), [4]float32{float32(n), 0, 0, 1} // see drawn.who
	s.members = append(s.members, m)
	return &s.members[n]
}

// addWalls adds scenery of the given height.
func (s *scene) addWalls(count int, pixels float32) {
	s.models = append(s.models, axe(s.tb))
	model := len(s.models) - 1
	for range count {
		s.spawn(model, 0).Scale = pixels / s.now.Camera.PixelsPerMeter / s.models[model].extent
	}
}

// zoom sets an orthographic camera under which a squire has the given height.
func (s *scene) zoom(pixels float32) {
	scale := pixels / s.models[0].extent
	s.now.Camera = Camera{
		Matrix: sockets.View2D(pitch, float64(scale)).Matrix, Viewport: screen,
		Sprite: Affine{X: mgl32.Vec2{1, 0}, Y: mgl32.Vec2{0, 1}}, PixelsPerMeter: scale,
	}
}

func (s *scene) scroll(x, y float32) {
	s.now.Camera.Matrix = mgl32.Translate3D(x, y, 0).Mul4(s.now.Camera.Matrix)
}

func (s *scene) lookFrom(eye, center mgl32.Vec3) {
	view := sockets.View3D(mgl32.LookAtV(eye, center, mgl32.Vec3{0, 1, 0}), mgl32.Perspective(0.8, 16.0/9, 0.1, 500), screen)
	s.now.Camera = Camera{Matrix: view.Matrix, Viewport: screen, Clipped: true}
}

func (s *scene) ground(x, y float32) mgl32.Vec3 {
	sin, _ := sincos(pitch)
	return mgl32.Vec3{x, 0, y / sin}.Mul(1 / s.now.Camera.PixelsPerMeter)
}

func (s *scene) pause() {
	for i := range s.members {
		s.members[i].paused = true
	}
}

// fill steps the members, and queues them.
func (s *scene) fill() {
	s.queue.Reset()
	s.queue.Models, s.queue.Extras = append(s.queue.Models, s.models...), append(s.queue.Extras, s.extras...)
	for i := range s.members {
		m := &s.members[i]
		if duration := s.models[m.Model].Data.Clips[m.clip].Duration; !m.paused && duration > 0 {
			m.seconds = math.Mod(m.seconds+1.0/60, duration)
		}
		pose := graph.ClipPose(m.clip, m.seconds)
		m.Pose = s.queue.Keep(&pose)
		s.queue.Items = append(s.queue.Items, m.Item)
	}
}

func (s *scene) plan() Stats {
	s.play(s.planner.Plan(&s.queue, &s.now))
	return s.planner.Stats()
}

// step plans the next frame, and fails if anyone is missing without being counted so.
func (s *scene) step() Stats {
	s.tb.Helper()
	s.fill()
	stats := s.plan()
	seen, drawn, count := make([]bool, len(s.members)), 0, stats.Exact+stats.Shared+stats.Substituted
	for i := range s.drawn {
		if who := s.drawn[i].who(); !seen[who] {
			seen[who], drawn = true, drawn+1
		}
	}
	// An exact character near the edge may turn out to have no pixel in view.
	if stats.Culled+count != len(s.members) || drawn < count-stats.Exact-stats.Deferred {
		s.tb.Fatalf("%d of %d characters were drawn, with %+v", drawn, len(s.members), stats)
	}
	return stats
}

// steps returns the statistics of the last of n frames.
func (s *scene) steps(n int) (stats Stats) {
	s.tb.Helper()
	for range n {
		stats = s.step()
	}
	return stats
}

// shown returns the clip and the time of a quad's picture.
func (s *scene) shown(d *drawn) (clip int, seconds float64) {
	m := s.models[d.Model]
	for _, f := range d.Pose.Frames {
		for clip = 0; f.Index >= m.timeline.First[clip+1]; {
			clip++
		}
		c := &m.Data.Clips[clip]
		seconds += float64(f.Weight) * min(float64(f.Index-m.timeline.First[clip])/c.Rate, c.Duration)
	}
	return clip, seconds
}

// fault is how far a picture is from the truth.
type fault struct {
	seconds, radians float64
	magnified        float64
}

func (s *scene) faultOf(d *drawn) fault {
	m := &s.members[d.who()]
	_, seconds := s.shown(d)
	return fault{
		math.Abs(seconds - m.seconds), math.Abs(math.Remainder(float64(d.yaw()-m.Yaw), 2*math.Pi)),
		float64(d.X.Len()) / float64(d.Source.Width),
	}
}

func (s *scene) meanFault() (mean fault) {
	n := float64(len(s.drawn))
	for i := range s.drawn {
		f := s.faultOf(&s.drawn[i])
		mean = fault{mean.seconds + f.seconds/n, mean.radians + f.radians/n, mean.magnified + f.magnified/n}
	}
	return mean
}

func (s *scene) worstFault() (worst fault) {
	for i := range s.drawn {
		f := s.faultOf(&s.drawn[i])
		worst = fault{max(worst.seconds, f.seconds), max(worst.radians, f.radians), max(worst.magnified, f.magnified)}
	}
	return worst
}
