package plan

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/pose"
)

func TestArrowsAtTheirOwnOffsetsCostNoCellsOfTheBearers(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 300, 48, walk)
	s.each(func(_ int, m *member) { m.offsets = []mgl32.Mat4{mgl32.Ident4()} })
	s.settle(300)
	for n := range 200 {
		m := &s.members[s.random.IntN(len(s.members))]
		turn := mgl32.HomogRotate3D(7*s.random.Float32(), mgl32.Vec3{s.random.Float32(), 0.1, s.random.Float32()}.Normalize())
		m.offsets = append(m.offsets, mgl32.Translate3D(0, -s.random.Float32(), 0).Mul4(turn))
		s.step()
		if slices.ContainsFunc(s.f.List.Jobs, func(j frame.Render) bool { return j.Model == squire }) {
			t.Fatalf("frame %d renders a bearer", n)
		}
		for i, d := range s.drawn {
			if d.props != 1 || len(d.loose) != len(s.members[i].offsets)-1 {
				t.Fatalf("frame %d: of %d props, %d are joined and %d loose", n, len(s.members[i].offsets), d.props, len(d.loose))
			}
		}
	}
}

func TestAPropThatManyCarryIsJoinedAndStaysSoWhileTheirNumberWavers(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 2000, 24, walk)
	for n := range 12 {
		bearers := manyBearers + 40 - n%2*70
		s.each(func(i int, m *member) { m.offsets = []mgl32.Mat4{mgl32.Ident4()}[:bit(i < bearers)] })
		if s.step(); s.drawn[0].props != 1 {
			t.Fatalf("in frame %d, the prop of %d bearers is loose", n, bearers)
		}
	}
}

func TestACrowdWithALayerShowsItAndSettles(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 300, 32, walk)
	s.each(func(_ int, m *member) {
		start := s.random.Float64()
		m.decorate = func(p *pose.Pose) {
			seconds := math.Mod(start+float64(s.now.Tick)/60, s.models[squire].Data.Clips[attack].Duration)
			p.AddLayer(nil, 0.5, false, pose.Entry{Clip: attack, Seconds: float32(seconds), Weight: 1})
		}
	})
	if stats := s.settle(900); stats.Shared < 290 || slices.ContainsFunc(s.drawn, func(d drawn) bool { return len(d.Pose.Joints) == 0 }) {
		t.Errorf("some are drawn without their layer: %+v", stats)
	}
}

func TestANumberOfVariantsThatWaversDoesNotChangeWhatCellsShow(t *testing.T) {
	t.Parallel()
	options := defaults()
	options.Quality = frame.Shared
	s, changes, last := newScene(t, options, 200, 24, walk), 0, true
	for n := range 20 * varietyFrames {
		steps := 24 + n/varietyFrames%2*12
		s.each(func(i int, m *member) {
			m.decorate = func(p *pose.Pose) {
				p.AddLayer(nil, 0.5, false, pose.Entry{Clip: cheer, Seconds: float32(i%steps%18) / 15, Weight: 1})
				p.Layers()[0].Weight = 0.5 + float32(i%steps/18)/2
			}
		})
		s.step()
		whole := s.planner.history.users[0].detail <= 1
		changes, last = changes+int(bit(whole != last)), whole
	}
	if changes != 1 {
		t.Errorf("the detail changed %d times", changes)
	}
}

func TestABlendThatWaversAroundEvenKeepsItsClip(t *testing.T) {
	s := newScene(t, stylized(8, 12), 1, 32, walk)
	for n := range 20 {
		s.members[0].decorate = func(p *pose.Pose) {
			p.Entries()[0].Weight = 0.52 - 0.04*float32(n%2)
			p.Add(pose.Entry{Clip: run, Weight: 1 - p.Entries()[0].Weight})
		}
		if s.step(); s.drawn[0].clip != walk {
			t.Fatalf("frame %d shows clip %d", n, s.drawn[0].clip)
		}
	}
}

func TestNobodyIsDrawnWithAnothersPartsSkinOrClip(t *testing.T) {
	t.Parallel()
	for _, budget := range []float32{0.01, 1} {
		s := newScene(t, defaults(), 2000, 48, allClips...)
		s.now.Budget = budget
		model := s.models[squire]
		s.members[0].Parts, s.members[1].Skin = model.Hide(0, 0, true), 1
		substituted := 0
		for frame := range 40 {
			changing := &s.members[10+frame]
			changing.clip, changing.seconds, changing.Parts = frame%6, 0, model.Hide(0, frame%3, true)
			substituted += s.step().Substituted
			for i, d := range s.drawn {
				if m := &s.members[i]; d.clip != m.clip || d.Skin != m.Skin || !slices.Equal(d.Hidden, model.Hidden(m.Parts)) {
					t.Fatalf("frame %d: %+v is drawn on clip %d in skin %d, without parts %b", frame, m, d.clip, d.Skin, d.Hidden)
				}
			}
		}
		if substituted == 0 {
			t.Errorf("a budget of %v called for no stand-in", budget)
		}
	}
}

func TestOnesLayerIsNotPaintedOntoOthers(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 300, 48, walk)
	s.members[0].Quality = frame.Shared
	s.members[0].decorate = func(p *pose.Pose) { p.AddLayer(nil, 1, false, pose.Entry{Clip: attack, Seconds: 0.3, Weight: 1}) }
	// This one has no such clip.
	turning := s.spawn(axe, 0)
	turning.spin, turning.Quality = 0.1, frame.Shared
	s.steps(100)
	for _, i := range s.seen() {
		if layered := len(s.drawn[i].Pose.Joints) > 0; layered != (i == 0) {
			t.Fatalf("member %d is drawn with a layer: %v", i, layered)
		}
	}
}

func TestPropsThatCompeteToBeJoinedAreAllDrawn(t *testing.T) {
	a, b, c := mgl32.Translate3D(0, 0.1, 0), mgl32.Translate3D(0, 0.2, 0), mgl32.Translate3D(0, 0.3, 0)
	for _, loads := range [][][]mgl32.Mat4{{{a, a, a}}, {{a, b, c}, {b, c, a}, {c, a, b}}} {
		s := newScene(t, defaults(), 30, 48, walk)
		for i, load := range loads {
			s.members[i].offsets = load
		}
		if s.steps(3); s.drawn[0].props+len(s.drawn[0].loose) != 3 {
			t.Errorf("of three props, %d are joined and %d loose", s.drawn[0].props, len(s.drawn[0].loose))
		}
	}
}
