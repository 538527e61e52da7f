package crowd

import (
	"image"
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

var loadSquire = sync.OnceValues(func() (*asset.Asset, error) {
	return asset.Load(os.DirFS("../../../examples/assets"), "squire.vat", nil)
})

// The squire's clips.
const idle, walk, run, attack, death, cheer = 0, 1, 2, 3, 4, 5

func squire(tb testing.TB) *Model {
	tb.Helper()
	a, err := loadSquire()
	if err != nil {
		tb.Fatal(err)
	}
	return NewModel((*baked.Handle)(a).Data())
}

// recorder is a canvas that keeps track of what each part of the atlas holds,
// and fails the test if a quad shows anything but one whole, intact cell.
type recorder struct {
	tb       testing.TB
	atlas    image.Point
	owner    map[image.Point]int // of each grain of the atlas: an index into contents
	contents []content
	pending  []Quad

	// Of the last frame.
	jobs    []Job
	drawn   []drawn
	calls   []int
	shadows int
	flushes int
}

type content struct {
	rect image.Rectangle
	job  Job
}

type drawn struct {
	Quad
	job *Job
}

func (r *recorder) put(rect image.Rectangle, job Job) {
	r.contents = append(r.contents, content{rect, job})
	r.eachGrain(image.Rectangle{rect.Min, rect.Max.Add(image.Pt(1, 1))}, func(p image.Point) { r.owner[p] = len(r.contents) - 1 })
}

func (*recorder) eachGrain(rect image.Rectangle, f func(image.Point)) {
	for y := rect.Min.Y / grain; y*grain < rect.Max.Y; y++ {
		for x := rect.Min.X / grain; x*grain < rect.Max.X; x++ {
			f(image.Pt(x, y))
		}
	}
}

func (r *recorder) Render(job *Job) {
	j := *job
	new(PoseStore).Keep(&j.Pose)
	r.jobs = append(r.jobs, j)
	r.put(job.Cell, j)
}

func (r *recorder) Copy(_ int, to image.Rectangle) { r.put(to, Job{}) }
func (r *recorder) Draw(q *Quad)                   { r.pending = append(r.pending, *q) }
func (r *recorder) DrawSprite(int, *Quad)          {}
func (r *recorder) Shadow(*Affine, float32)        { r.shadows++ }
func (r *recorder) Call(source int)                { r.calls = append(r.calls, source) }

func (r *recorder) Flush(atlas image.Point) {
	r.atlas = atlas
	r.flushes++
	intact := map[Source]*Job{}
	for _, q := range r.pending {
		if intact[q.Source] == nil {
			intact[q.Source] = r.check(q.Source)
		}
		r.drawn = append(r.drawn, drawn{q, intact[q.Source]})
	}
	r.pending = r.pending[:0]
}

func (r *recorder) check(s Source) *Job {
	rect := image.Rect(int(s.X), int(s.Y), int(s.X+s.Width), int(s.Y+s.Height))
	if !rect.In(image.Rectangle{Max: r.atlas}) {
		r.tb.Fatalf("source %v is outside the atlas of %v", rect, r.atlas)
	}
	first := r.owner[rect.Min.Div(grain)]
	r.eachGrain(rect, func(p image.Point) {
		if r.owner[p] != first || r.contents[first].rect != rect {
			r.tb.Fatalf("source %v was overwritten by %v", rect, r.contents[r.owner[p]].rect)
		}
	})
	return &r.contents[first].job
}

type member struct {
	Item
	clip    int
	seconds float64
}

// scene is a crowd and its planner.
type scene struct {
	*recorder
	planner *Planner
	model   *Model
	members []member
	camera  Camera
	queue   Queue
	paused  bool
}

var screen = image.Rect(0, 0, 1280, 720)

const pitch = 0.6

func defaults() Options {
	return Options{Directions: 32, FrameRate: 30, Budget: 1, Memory: 32 << 20, MaxImageSize: 4096, AutoLOD: true, OutlineWidth: 1}
}

// newScene strews characters of the given height over the screen, on the clips in turn.
func newScene(tb testing.TB, options Options, count int, pixels float32, clips ...int) *scene {
	tb.Helper()
	s := &scene{recorder: &recorder{tb: tb, owner: map[image.Point]int{}, contents: []content{{}}}, planner: NewPlanner(options), model: squire(tb)}
	s.zoom(pixels)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		m := member{clip: clips[i%len(clips)], seconds: 2 * random.Float64()}
		m.Item = Item{
			Position: s.ground(40+1200*random.Float32(), 60+650*random.Float32()), Yaw: 7 * random.Float32(),
			Scale: 1, Identity: uint32(i + 1), LOD: AutoLOD, ID: i,
		}
		// The tests tell quads apart by this.
		m.Style.Color[0] = float32(i)
		s.members = append(s.members, m)
	}
	return s
}

func (s *scene) zoom(pixels float32) {
	scale := pixels / s.model.extent
	s.camera = Camera{
		Matrix: sockets.View2D(pitch, float64(scale)).Matrix, Viewport: screen,
		Sprite: Affine{X: mgl32.Vec2{1, 0}, Y: mgl32.Vec2{0, 1}}, PixelsPerMeter: scale,
	}
}

func (s *scene) ground(x, y float32) mgl32.Vec3 {
	sin, _ := sincos(pitch)
	return mgl32.Vec3{x, 0, y / sin}.Mul(1 / s.camera.PixelsPerMeter)
}

func (s *scene) fill() {
	s.queue.Reset()
	s.queue.Models = append(s.queue.Models, s.model)
	for i := range s.members {
		m := &s.members[i]
		if !s.paused {
			m.seconds += 1.0 / 60
		}
		for duration := s.model.Data.Clips[m.clip].Duration; m.seconds > duration; {
			m.seconds -= duration
		}
		pose := graph.ClipPose(m.clip, m.seconds)
		item := s.queue.Add(&pose)
		m.first, m.count = item.first, item.count
		*item = m.Item
	}
}

func (s *scene) plan() Stats {
	s.jobs, s.drawn, s.calls, s.shadows, s.flushes = s.jobs[:0], s.drawn[:0], s.calls[:0], 0, 0
	s.planner.Draw(s.recorder, &s.queue, &s.camera)
	return s.planner.Stats()
}

// frame steps and draws the crowd, and fails if anyone in view is missing.
func (s *scene) frame() Stats {
	s.tb.Helper()
	s.fill()
	stats := s.plan()
	seen := map[float32]bool{}
	for _, d := range s.drawn {
		seen[d.Style.Color[0]] = true
	}
	if stats.Culled+stats.Exact+stats.Shared+stats.Substituted != len(s.members) || len(seen) < stats.Shared+stats.Substituted {
		s.tb.Fatalf("%d of %d characters were drawn, with %+v", len(seen), len(s.members), stats)
	}
	return stats
}

// frames returns the statistics of the last of n frames.
func (s *scene) frames(n int) (stats Stats) {
	s.tb.Helper()
	for range n {
		stats = s.frame()
	}
	return stats
}

// seconds returns the time that a job shows, in the clip that its frames are of.
func (s *scene) seconds(job *Job) (clip int, seconds float64) {
	for _, f := range job.Pose.Frames {
		for clip = 0; f.Index >= s.model.firstFrames[clip+1]; {
			clip++
		}
		c := &s.model.Data.Clips[clip]
		seconds += float64(f.Weight) * min(float64(f.Index-s.model.firstFrames[clip])/c.Rate, c.Duration)
	}
	return clip, seconds
}

// yaw returns how far a job's model is turned from facing the viewer.
func yaw(job *Job) float32 { return atan2(job.Rows[0][2], job.Rows[0][0]) }
