package plan

import (
	"image"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
	"github.com/ebitenvat/vat/sockets"
)

func example(name string) func(testing.TB) *asset.Asset {
	load := sync.OnceValues(func() (*asset.Asset, error) { return asset.Load(os.DirFS("../../../examples/assets"), name, nil) })
	return func(tb testing.TB) *asset.Asset {
		tb.Helper()
		a, err := load()
		if err != nil {
			tb.Fatal(err)
		}
		return a
	}
}

var squireAsset, axeAsset = example("squire.vat"), example("axe.vat")

// A scene's models. The axe has no motion, and so stands for scenery and for props.
const squire, axe = 0, 1

// The squire's clips.
const idleClip, walk, run, attack, death, cheer = 0, 1, 2, 3, 4, 5

var allClips = []int{idleClip, walk, run, attack, death, cheer}

// member is a character of a scene.
type member struct {
	frame.Item
	clip           int
	seconds, speed float64
	spin           float32 // radians in a tick
	// decorate, if not nil, changes its pose, and offsets has that of each axe on its head.
	decorate func(*pose.Pose)
	offsets  []mgl32.Mat4
}

// scene is a game, its planner, and a recorder in place of a GPU.
type scene struct {
	tb      testing.TB
	planner *Planner
	now     Conditions
	models  []*frame.Model
	head    *pose.Mount
	members []member
	extras  []frame.Extra
	queue   frame.Queue
	random  *rand.Rand
	order   []int32

	// contents is what each grain of the atlas holds, by row.
	contents [8192 / atlas.Grain][]*content
	// Of the last frame. drawn is by member.
	f     *frame.Frame
	drawn []drawn
}

// content is something that was rendered into the atlas.
type content struct {
	frame.Job
	clip    int
	seconds float64
	// It was rendered in a frame, with these materials, and last lit in this light.
	frame, changes uint32
	light          float64
	props          int
	damaged        bool // by a later one
}

// yaw returns how far the model is turned from facing the viewer.
func (c *content) yaw() float32 { return geom.Atan2(c.Rows[0][2], c.Rows[0][0]) }

// drawn is how a member was drawn. Its content is nil if it was not.
type drawn struct {
	*content
	frame.Choice
	part  frame.Part
	loose []*content
}

var screen = image.Rect(0, 0, 1280, 720)

const pitch = 0.6

func defaults() frame.Options {
	return frame.Options{Directions: 128, FrameRate: 30, Memory: 256 << 20, OutlineWidth: 1}
}

func withMemory(bytes int64) frame.Options {
	options := defaults()
	options.Memory = bytes
	return options
}

func stylized(directions int, rate float32) frame.Options {
	options := defaults()
	options.Directions, options.FrameRate, options.Stylized = directions, rate, true
	return options
}

// newScene strews squires of the given height over the screen, on the clips in turn.
func newScene(tb testing.TB, options frame.Options, count int, pixels float32, clips ...int) *scene {
	tb.Helper()
	s := &scene{
		tb: tb, planner: New(options), random: rand.New(rand.NewPCG(1, 2)), head: (*pose.Mounts)(squireAsset(tb).Sockets()).Find("head"),
		now:    Conditions{Budget: 1, MaxImageSize: 8192, TickSeconds: 1.0 / 60, FrameSeconds: 1.0 / 60},
		models: []*frame.Model{frame.NewModel(baked.Of(squireAsset(tb))), frame.NewModel(baked.Of(axeAsset(tb)))},
	}
	s.zoom(pixels)
	for i := range count {
		s.spawn(squire, clips[i%len(clips)])
	}
	return s
}

// spawn adds a member somewhere in view. The result is valid until the next call.
func (s *scene) spawn(model, clip int) *member {
	n := len(s.members)
	m := member{clip: clip, speed: 1, seconds: s.random.Float64() * s.models[model].Data.Clips[clip].Duration}
	m.Item = frame.Item{
		Position: s.ground(40+1200*s.random.Float32(), 60+650*s.random.Float32()), Yaw: 2 * math.Pi * s.random.Float32(),
		Scale: 1, Identity: uint32(n + 1), LOD: frame.AutoLOD,
	}
	m.Model = uint16(model)
	s.members = append(s.members, m)
	return &s.members[n]
}

// addWalls adds scenery of the given height.
func (s *scene) addWalls(count int, pixels float32) {
	for range count {
		s.spawn(axe, 0).Scale = pixels / s.now.Camera.PixelsPerMeter / s.models[axe].Extent
	}
}

// addModels adds copies of the squire that share no cells, each with some walking members.
func (s *scene) addModels(count, walkers int) {
	for range count {
		s.models = append(s.models, frame.NewModel(s.models[squire].Data))
		for range walkers {
			s.spawn(len(s.models)-1, walk)
		}
	}
}

func (s *scene) each(change func(i int, m *member)) {
	for i := range s.members {
		change(i, &s.members[i])
	}
}

func (s *scene) pause() { s.each(func(_ int, m *member) { m.speed, m.spin = 0, 0 }) }

// zoom sets an orthographic camera under which a squire has the given height.
func (s *scene) zoom(pixels float32) {
	scale := pixels / s.models[squire].Extent
	s.now.Camera = frame.Camera{Matrix: sockets.View2D(pitch, float64(scale)).Matrix, Viewport: screen, Sprite: paint.Scaling(1), PixelsPerMeter: scale}
}

func (s *scene) scroll(x, y float32) {
	s.now.Camera.Matrix = mgl32.Translate3D(x, y, 0).Mul4(s.now.Camera.Matrix)
}

// orbit sets a perspective camera that sees the crowd from an angle, at about the size that the first camera did.
func (s *scene) orbit(radians float32) {
	center, scale := s.ground(640, 360), s.now.Camera.PixelsPerMeter
	eye := center.Add(mgl32.Rotate3DY(radians).Mul3x1(mgl32.Vec3{0, 480, 700}.Mul(1 / scale)))
	view := sockets.View3D(mgl32.LookAtV(eye, center, mgl32.Vec3{0, 1, 0}), mgl32.Perspective(0.8, 16.0/9, 0.1, 500), screen)
	s.now.Camera = frame.Camera{Matrix: view.Matrix, Viewport: screen, Clipped: true, PixelsPerMeter: scale}
}

func (s *scene) ground(x, y float32) mgl32.Vec3 {
	return mgl32.Vec3{x, 0, y / float32(math.Sin(pitch))}.Mul(1 / s.now.Camera.PixelsPerMeter)
}

// tick moves the game on.
func (s *scene) tick() {
	s.now.Tick++
	s.each(func(_ int, m *member) {
		if duration := s.models[m.Model].Data.Clips[m.clip].Duration; m.speed != 0 && duration > 0 {
			m.seconds = math.Mod(m.seconds+m.speed/60, duration)
		}
		m.Yaw += m.spin
	})
}

func (s *scene) fill() {
	q := &s.queue
	q.Reset()
	q.Models, q.Extras = append(q.Models, s.models...), append(q.Extras, s.extras...)
	held := graph.ClipPose(0, 0)
	for i := range s.members {
		m := &s.members[i]
		p := graph.ClipPose(m.clip, m.seconds)
		if m.decorate != nil {
			decorated := p
			m.decorate(pose.Of(&decorated))
			p = decorated
		}
		m.Pose, m.Index, m.Props = q.Keep(&p), uint32(len(q.Props)), uint8(len(m.offsets))
		for _, offset := range m.offsets {
			q.Props = append(q.Props, frame.Prop{Socket: s.head, Offset: offset, Body: frame.Body{Pose: q.Keep(&held), Model: axe}})
		}
		q.Items = append(q.Items, m.Item)
	}
}

func (s *scene) plan() {
	s.f, s.order = s.planner.Plan(&s.queue, &s.now), s.order[:0]
	for i := range s.f.Choices {
		s.order = append(s.order, int32(i))
	}
	s.planner.Finish(s.order)
}

// draw plans a frame and records it. It fails if a part shows anything but one intact
// cell, if anyone is missing without being counted so, or if the atlas is over its cap.
func (s *scene) draw() Stats {
	s.tb.Helper()
	s.fill()
	s.plan()
	s.drawn = append(s.drawn[:0], make([]drawn, len(s.members))...)
	round := 0
	s.render(round)
	for _, exact := range []bool{false, true} {
		for i := range s.f.Choices {
			if c := &s.f.Choices[i]; (c.Use == frame.UseExact) == exact {
				s.look(c, &round)
			}
		}
	}
	stats, list := s.planner.Stats(), &s.f.List
	if stats.Culled+stats.Exact+stats.Shared+stats.Substituted != len(s.members) || int64(4*list.Atlas.X*list.Atlas.Y*list.Planes.Count()) > max(s.f.Memory, 32<<10) {
		s.tb.Fatalf("frame %d has an atlas of %v, and %+v", s.f.Number, list.Atlas, stats)
	}
	return stats
}

func (s *scene) look(c *frame.Choice, round *int) {
	d := drawn{Choice: *c}
	for _, part := range s.f.PartsOf(c) {
		for *round < int(part.Round) {
			*round++
			s.render(*round)
		}
		source := part.Source.Rect()
		if part.Apron {
			source = source.Inset(-1)
		}
		found := s.at(source.Min)
		if found == nil || found.damaged || found.Cell != source || !source.In(image.Rectangle{Max: s.f.List.Atlas}) {
			s.tb.Fatalf("frame %d: %v is no intact cell in the atlas of %v", s.f.Number, source, s.f.List.Atlas)
		}
		if found.Model != int(s.f.ItemOf(c).Model) {
			d.loose = append(d.loose, found)
		} else {
			d.content, d.part = found, part
		}
	}
	// An exact character near the edge may turn out to have no pixel in view.
	if d.content == nil && c.Rounded() {
		s.tb.Fatalf("frame %d: %+v has no part", s.f.Number, c)
	}
	if !c.Shadow {
		s.drawn[c.Item] = d
	}
}

func (s *scene) at(p image.Point) *content {
	if row := s.contents[p.Y/atlas.Grain]; row != nil {
		return row[p.X/atlas.Grain]
	}
	return nil
}

func (s *scene) render(round int) {
	list, done := &s.f.List, frame.Round{}
	if round > 0 {
		done = list.Rounds[round-1]
	} else {
		s.move(list.Moves)
	}
	for _, job := range list.Jobs[done.Jobs:list.Rounds[round].Jobs] {
		s.put(job.Job)
	}
	for _, merge := range list.Merges[done.Merges:list.Rounds[round].Merges] {
		c := s.at(merge.Cell.Min)
		c.props, c.changes = c.props+1, s.models[squire].Changes+s.models[axe].Changes
	}
	for _, again := range list.Relights[done.Relights:list.Rounds[round].Relights] {
		s.at(again.Cell.Min).light = s.now.Lighting.Travel
	}
}

func (s *scene) move(moves []frame.Move) {
	var moved []*content
	for _, m := range moves {
		c := s.at(m.Cell.Min)
		if c == nil || c.damaged || c.Cell != m.Cell {
			s.tb.Fatalf("frame %d moves %v, which is no intact cell", s.f.Number, m.Cell)
		}
		moved = append(moved, c)
		s.write(c.Cell, nil)
	}
	for i, c := range moved {
		c.Cell, c.damaged = c.Cell.Add(moves[i].To.Sub(c.Cell.Min)), false
		s.write(c.Cell, c)
	}
}

func (s *scene) put(job frame.Job) {
	m := s.models[job.Model]
	made := &content{Job: job, frame: s.f.Number, changes: m.Changes, light: s.now.Lighting.Travel}
	made.Pose.Joints = slices.Clone(job.Pose.Joints)
	first := m.Data.Timeline().First
	for _, f := range job.Pose.Frames {
		for made.clip = 0; f.Index >= first[made.clip+1]; {
			made.clip++
		}
		c := &m.Data.Clips[made.clip]
		made.seconds += float64(f.Weight) * min(float64(f.Index-first[made.clip])/c.Rate, c.Duration)
	}
	s.write(job.Cell, made)
}

func (s *scene) write(cell image.Rectangle, made *content) {
	for y := cell.Min.Y / atlas.Grain; y*atlas.Grain < cell.Max.Y; y++ {
		if s.contents[y] == nil {
			s.contents[y] = make([]*content, len(s.contents))
		}
		for x := cell.Min.X / atlas.Grain; x*atlas.Grain < cell.Max.X; x++ {
			if old := s.contents[y][x]; old != nil {
				old.damaged = true
			}
			s.contents[y][x] = made
		}
	}
}

// step plays a tick and draws it.
func (s *scene) step() Stats {
	s.tb.Helper()
	s.tick()
	return s.draw()
}

// steps returns the statistics of the last of n frames.
func (s *scene) steps(n int) (stats Stats) {
	s.tb.Helper()
	for range n {
		stats = s.step()
	}
	return stats
}

// settle plays until a second has rendered nothing, and fails if that takes over some frames.
func (s *scene) settle(most int) (stats Stats) {
	s.tb.Helper()
	for frame, calm := 0, 0; calm < 60; frame++ {
		if stats, calm = s.step(), calm+1; stats.Work > 0 {
			if calm = 0; frame > most {
				s.tb.Fatalf("after %d frames it still renders: %+v", frame, stats)
			}
		}
	}
	return stats
}

// late returns how many seconds a member's picture is ahead of it, the short way round its clip.
func (s *scene) late(i int) float64 {
	m := &s.members[i]
	return math.Remainder(s.drawn[i].seconds-m.seconds, max(s.models[m.Model].Data.Clips[m.clip].Duration, 1e-9))
}

// fault is how far a picture is from the truth.
type fault struct {
	seconds, radians, magnified float64
}

func (s *scene) faultOf(i int) fault {
	d := &s.drawn[i]
	return fault{
		math.Abs(s.late(i)), math.Abs(math.Remainder(float64(d.yaw()-s.members[i].Yaw), 2*math.Pi)),
		float64(d.part.X.Len()) / float64(d.part.Source.Width),
	}
}

// seen returns the members that were drawn.
func (s *scene) seen() (members []int) {
	for i := range s.drawn {
		if s.drawn[i].content != nil {
			members = append(members, i)
		}
	}
	return members
}

func (s *scene) faults() (mean, worst fault) {
	seen := s.seen()
	n := float64(len(seen))
	for _, i := range seen {
		f := s.faultOf(i)
		mean = fault{mean.seconds + f.seconds/n, mean.radians + f.radians/n, mean.magnified + f.magnified/n}
		worst = fault{max(worst.seconds, f.seconds), max(worst.radians, f.radians), max(worst.magnified, f.magnified)}
	}
	return mean, worst
}

func (s *scene) worst() fault {
	_, worst := s.faults()
	return worst
}

func (s *scene) mean() fault {
	mean, _ := s.faults()
	return mean
}

func (s *scene) isExact(i int) bool { return s.drawn[i].Use == frame.UseExact }

// prewarm takes a step of prewarming, with more clips for the squire.
func (s *scene) prewarm(more ...int) (progress float32) {
	s.fill()
	lists := make([][]int, len(s.models))
	lists[squire] = more
	s.f, progress = s.planner.Prewarm(&s.queue, &s.now, lists)
	s.render(0)
	return progress
}
