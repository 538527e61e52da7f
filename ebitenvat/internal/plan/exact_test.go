package plan

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/pose"
)

func (f fault) none() bool { return f.seconds < 1e-4 && f.radians < 1e-4 && f.magnified == 1 }

func TestAFewCharactersAreExactUnlessTheGameChoseARounding(t *testing.T) {
	if stats := newScene(t, defaults(), 5, 32, walk).step(); stats.Exact != 5 {
		t.Errorf("by default: %+v", stats)
	}
	if stats := newScene(t, stylized(32, 30), 5, 32, walk).step(); stats.Shared != 5 {
		t.Errorf("stylized: %+v", stats)
	}
}

func TestHeroesAreExactAmongASharedCrowd(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 3000, 32, walk)
	for i := range 3 {
		s.members[i].Scale, s.members[i].Position = float32(4+3*i), s.ground(float32(300*i+300), 500)
	}
	if stats := s.steps(60); stats.Exact != 3 || stats.Substituted > 50 || !s.faultOf(0).none() || !s.faultOf(2).none() {
		t.Errorf("%+v; a hero is out by %+v", stats, s.faultOf(0))
	}
}

func TestTheGameDecidesWhoIsExact(t *testing.T) {
	for _, renderer := range []frame.Quality{frame.Auto, frame.Exact, frame.Shared} {
		options := defaults()
		options.Quality = renderer
		s := newScene(t, options, 300, 32, walk)
		small, large := &s.members[0], &s.members[1]
		small.Quality, small.Scale, large.Quality, large.Scale = frame.Exact, 0.5, frame.Shared, 5
		if s.steps(3); !s.isExact(0) || s.isExact(1) {
			t.Errorf("under quality %d, exact are: the small one %v, the large one %v", renderer, s.isExact(0), s.isExact(1))
		}
	}
}

func TestTheLargestComeFirstWhenNotAllCanBeExact(t *testing.T) {
	s := newScene(t, defaults(), 400, 32, walk)
	s.each(func(i int, m *member) { m.Scale = 2.5 + 6*float32(math.Pow(float64(i)/400, 60)) })
	if stats := s.step(); !s.isExact(399) || stats.Exact > 20 {
		t.Fatalf("%+v; the largest is exact: %v", stats, s.isExact(399))
	}
	for i := range 399 {
		if s.isExact(i) && !s.isExact(i+1) && s.members[i+1].Scale > 1.25*s.members[i].Scale {
			t.Fatalf("a character of scale %v is exact, and one of %v is not", s.members[i].Scale, s.members[i+1].Scale)
		}
	}
}

func TestAGrowingCastNeverBlursOrJumps(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 10, 128, walk)
	for len(s.members) < 90 {
		s.spawn(squire, walk)
		if stats, worst := s.steps(2), s.worst(); stats.Deferred > 0 || worst.magnified > 1 || s.mean().radians > 0.25 {
			t.Fatalf("with %d characters the worst is out by %+v, and the average by %+v: %+v", len(s.members), worst, s.mean(), stats)
		}
	}
}

func TestACastOfAboutTheMostThatLeadDoesNotWaver(t *testing.T) {
	s := newScene(t, defaults(), fewRivals+2, 64, walk)
	all := s.members
	for frame := range 20 {
		s.members = all[:fewRivals+frame%3]
		if stats := s.step(); stats.Exact < fewRivals {
			t.Fatalf("frame %d: %+v", frame, stats)
		}
	}
}

func TestFadesAndAimsInACrowdAreSeenAsFarAsTheBudgetReaches(t *testing.T) {
	t.Parallel()
	for name, decorate := range map[string]func(i int) func(*pose.Pose){
		"fade": func(int) func(*pose.Pose) { return fade },
		"aim":  func(i int) func(*pose.Pose) { return aim(float32(i), 0.8+float32(i%7)/5) },
	} {
		for _, count := range []int{10, 300} {
			s := newScene(t, defaults(), 500, 64, walk)
			s.settle(300)
			for i := range count {
				s.members[i].decorate = decorate(i)
			}
			stats, shown := s.steps(20), 0
			for i, d := range s.drawn {
				if shown += int(bit(len(d.Pose.Joints) > 0)); i >= count && s.isExact(i) {
					t.Fatalf("%s: a plain walker is exact", name)
				}
			}
			if shown < min(count, 30) || stats.Work > 1.2 || count > shown && stats.Limit != BudgetLimit {
				t.Errorf("%s: %d of %d are shown, with %+v", name, shown, count, stats)
			}
		}
	}
}

func TestGivenJointsAreAlwaysShown(t *testing.T) {
	s := newScene(t, defaults(), 300, 32, walk)
	joints := make([]pose.Transform, len(s.models[squire].Data.Skeleton.Joints))
	for i := range joints {
		joints[i] = s.models[squire].Data.Skeleton.Joints[i].Rest
	}
	s.now.Budget, s.members[0].decorate = 0.01, func(p *pose.Pose) { p.SetJoints(joints) }
	if s.steps(3); !s.isExact(0) || len(s.drawn[0].Pose.Joints) == 0 {
		t.Errorf("it is drawn as %v", s.drawn[0].Use)
	}
}

func TestLargeCharactersGiveUpResolutionBeforeTheFrameIsLateAndAreSharpOnceTheyRest(t *testing.T) {
	s := newScene(t, defaults(), 4, 900, walk)
	s.each(func(i int, m *member) { m.Position = s.ground(300*float32(i)+190, 700) })
	stats, worst := s.steps(3), s.worst()
	if stats.Exact != 4 || stats.Work > 3 || stats.Limit != BudgetLimit || worst.magnified <= 1 || worst.seconds > 1e-4 {
		t.Errorf("%+v; the worst is out by %+v", stats, worst)
	}
	s.now.Budget = 100
	if stats = s.steps(3); stats.Limit != NoLimit || !s.worst().none() {
		t.Errorf("with room: %+v; the worst is out by %+v", stats, s.worst())
	}
	s.now.Budget = 1.0 / 32
	s.steps(3)
	s.pause()
	s.orbit(0)
	if stats = s.settle(200); stats.Still != 4-stats.Culled || s.worst().magnified != 1 {
		t.Errorf("at rest: %+v; the worst is out by %+v", stats, s.worst())
	}
}

func TestAStretchOfOverHalfAPixelIsDrawn(t *testing.T) {
	for squash, exact := range map[float32]bool{0.92: true, 0.98: true, 0.997: false} {
		s := newScene(t, defaults(), 200, 48, walk)
		s.extras, s.members[0].Extra = []frame.Extra{{Transformed: true, Transform: mgl32.Diag3(mgl32.Vec3{1, squash, 1})}}, 1
		if s.steps(2); s.isExact(0) != exact {
			t.Errorf("squashed to %v of 48 px, exact is %v", squash, !exact)
		}
	}
}

func TestASizeOnAThresholdChangesNothingTwice(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 300, 16, walk)
	hero := &s.members[0]
	hero.Position = s.ground(600, 500)
	for base := float32(1); base < 12; base *= 1.02 {
		changes, last := 0, -1
		for frame := range 6 {
			hero.Scale = base * (1 + 0.02*float32(frame%2))
			now := -1
			if s.step(); s.isExact(0) {
				now = s.drawn[0].LOD
			}
			changes, last = changes+int(bit(frame > 0 && now != last)), now
		}
		if changes > 1 {
			t.Fatalf("around a scale of %.2f, the hero changed %d times", base, changes)
		}
	}
}

func TestLODFollowsSizeUnlessTheGameChooses(t *testing.T) {
	const auto = frame.AutoLOD
	last := len(newScene(t, defaults(), 0, 1).models[squire].Data.LODs) - 1
	for _, c := range []struct {
		pixels float32
		asked  int8
		bySize bool
		want   int
	}{{600, auto, true, 0}, {6, auto, true, last}, {6, auto, false, 0}, {6, 0, true, 0}, {600, 1, false, 1}, {600, 100, true, last}} {
		options := defaults()
		options.Quality, options.LODBySize = frame.Exact, c.bySize
		s := newScene(t, options, 1, c.pixels, walk)
		s.members[0].LOD = c.asked
		if s.step(); s.f.List.Jobs[0].LOD != c.want {
			t.Errorf("%+v: got LOD %d", c, s.f.List.Jobs[0].LOD)
		}
	}
	s := newScene(t, defaults(), 3, 24, walk)
	if s.step(); s.drawn[0].LOD != 0 || s.models[squire].LOD(s.now.Camera.PixelsPerMeter, auto) == 0 {
		t.Errorf("a few small characters have LOD %d, although the budget has room", s.drawn[0].LOD)
	}
}

func TestTilesCoverALargeCharacterOnceEvenInATinyAtlas(t *testing.T) {
	options := withMemory(128 << 10)
	options.Quality = frame.Exact
	s := newScene(t, options, 1, 600, walk)
	s.members[0].Position = s.ground(640, 650)
	s.step()
	whole, area := image.Rectangle{}, 0
	for _, part := range s.f.Parts {
		r := part.Bounds().Pixels()
		whole, area = whole.Union(r), area+r.Dx()*r.Dy()
	}
	if len(s.f.List.Rounds) < 2 || whole.Dy() < 450 || area != whole.Dx()*whole.Dy() {
		t.Errorf("%d rounds drew %d pixels within %v", len(s.f.List.Rounds), area, whole)
	}
}

func TestAFewLargeCharactersAreExactOnAnyDevice(t *testing.T) {
	for _, c := range []struct {
		count  int
		budget float32
	}{{1, 1.0 / 32}, {12, 1}} {
		s := newScene(t, defaults(), c.count, 200, walk)
		s.now.Budget = c.budget
		if stats := s.steps(2); stats.Exact != c.count {
			t.Errorf("%+v: %+v", c, stats)
		}
	}
}
