package crowd

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// exactOnes returns the members that are drawn in their own pose and yaw.
func (s *scene) exactOnes() map[int]bool {
	found := map[int]bool{}
	for i := range s.drawn {
		if d := &s.drawn[i]; d.frame == s.frame && !d.Shared {
			found[d.who()] = true
		}
	}
	return found
}

func TestAFewCharactersAreExactUnlessTheGameChoseARounding(t *testing.T) {
	if stats := newScene(t, defaults(), 5, 32, walk).step(); stats.Exact != 5 {
		t.Errorf("by default: %+v", stats)
	}
	if stats := newScene(t, stylized(32, 30), 5, 32, walk).step(); stats.Shared != 5 {
		t.Errorf("stylized: %+v", stats)
	}
}

func TestHeroesAreExactAmongASharedCrowd(t *testing.T) {
	s := newScene(t, defaults(), 5000, 32, walk)
	for i := range 3 {
		s.members[i].Scale, s.members[i].Position = 10, s.ground(float32(300*i+300), 500)
	}
	if stats := s.steps(60); stats.Exact != 3 || stats.Substituted > 50 {
		t.Fatalf("%+v", stats)
	}
	for _, d := range s.drawn {
		if f := s.faultOf(&d); d.who() < 3 && (f.seconds > 1e-4 || f.radians > 1e-4 || f.magnified != 1) {
			t.Errorf("a hero is out by %+v", f)
		}
	}
}

func TestTheGameDecidesWhoIsExact(t *testing.T) {
	for _, renderer := range []Quality{Auto, Exact, Shared} {
		options := defaults()
		options.Quality = renderer
		s := newScene(t, options, 1000, 32, walk)
		small, large := &s.members[0], &s.members[1]
		small.Quality, small.Scale = Exact, 0.5
		large.Quality, large.Scale = Shared, 5
		if s.steps(3); !s.exactOnes()[0] || s.exactOnes()[1] {
			t.Errorf("under quality %d, exact are: the small one %v, the large one %v", renderer, s.exactOnes()[0], s.exactOnes()[1])
		}
	}
}

func TestTheLargestComeFirstWhenNotAllCanBeExact(t *testing.T) {
	s := newScene(t, defaults(), 400, 32, walk)
	for i := range s.members {
		s.members[i].Scale = 2.5 + 6*float32(math.Pow(float64(i)/400, 60))
	}
	s.step()
	exact := s.exactOnes()
	if !exact[399] || len(exact) > 100 {
		t.Fatalf("%d are exact; the largest: %v", len(exact), exact[399])
	}
	for who := range exact {
		for other := who; other < 400; other++ {
			// Heights are compared by the quarter of an octave.
			if !exact[other] && s.members[other].Scale > 1.25*s.members[who].Scale {
				t.Fatalf("a character of scale %v is exact, and one of %v is not", s.members[who].Scale, s.members[other].Scale)
			}
		}
	}
}

func TestOneMoreCharacterChangesFewOthers(t *testing.T) {
	for _, pixels := range []float32{48, 128, 200} {
		last := 0
		for count := 1; count <= 200; count++ {
			candidates := make([]candidate, count)
			for i := range candidates {
				candidates[i] = candidate{height: pixels, work: 150 * pixels * pixels, finestWork: 200 * pixels * pixels}
			}
			chooseExact(candidates, tally{}, frameWork)
			exact := 0
			for _, c := range candidates {
				if c.chosen {
					exact++
				}
			}
			if exact < last-2 || count == 1 && exact != 1 {
				t.Fatalf("%d of %d characters of %v px are exact, after %d of one fewer", exact, count, pixels, last)
			}
			last = exact
		}
	}
}

func TestAGrowingCastNeverBlurs(t *testing.T) {
	s := newScene(t, defaults(), 10, 128, walk)
	s.steps(5)
	for len(s.members) < 90 {
		s.spawn(0, walk)
		before := len(s.exactOnes())
		s.steps(2)
		if after, worst := len(s.exactOnes()), s.worstFault(); after < before-3 || worst.magnified > 1.25 {
			t.Fatalf("with %d characters, %d are exact after %d, and the worst is out by %+v", len(s.members), after, before, worst)
		}
	}
}

func TestScrollingChangesWhoIsExactOnlyALittle(t *testing.T) {
	s := newScene(t, defaults(), 60, 128, walk)
	s.steps(30)
	for frame := range 120 {
		before := s.exactOnes()
		s.scroll(float32(5-10*(frame/30%2)), 0)
		s.step()
		changed, after := 0, s.exactOnes()
		for who := range s.members {
			if before[who] != after[who] {
				changed++
			}
		}
		if changed > 6 {
			t.Fatalf("frame %d: %d of 60 characters changed", frame, changed)
		}
	}
}

func TestLargeCharactersGiveUpResolutionBeforeTheFrameIsLate(t *testing.T) {
	s := newScene(t, defaults(), 4, 900, walk)
	for i := range s.members {
		s.members[i].Position = s.ground(300*float32(i)+190, 700)
	}
	stats, worst := s.steps(3), s.worstFault()
	if stats.Exact != 4 || stats.Work > 3 || stats.Limit != BudgetLimit || worst.magnified <= 1 || worst.seconds > 1e-4 {
		t.Errorf("%+v; the worst is out by %+v", stats, worst)
	}
	s.now.Budget = 100
	if stats, worst = s.steps(3), s.worstFault(); stats.Limit != NoLimit || worst.magnified != 1 {
		t.Errorf("with room: %+v; the worst is out by %+v", stats, worst)
	}
}

func TestAStretchOfOverHalfAPixelIsDrawn(t *testing.T) {
	for squash, exact := range map[float32]bool{0.92: true, 0.98: true, 0.997: false} {
		s := newScene(t, defaults(), 2000, 48, walk)
		s.extras = []Extra{{Transformed: true, Transform: mgl32.Diag3(mgl32.Vec3{1, squash, 1})}}
		s.members[0].Extra = 1
		if s.steps(2); s.exactOnes()[0] != exact {
			t.Errorf("squashed to %v of 48 px, exact is %v", squash, !exact)
		}
	}
}

func TestASizeOnAThresholdChangesNothingTwice(t *testing.T) {
	s := newScene(t, defaults(), 300, 16, walk)
	hero := &s.members[0]
	hero.Position = s.ground(600, 500)
	for base := float32(2); base < 12; base *= 1.02 {
		changes, last := 0, [2]int{}
		for frame := range 6 {
			hero.Scale = base * (1 + 0.02*float32(frame%2))
			now := [2]int{s.step().Exact}
			for _, d := range s.drawn {
				if d.who() == 0 && now[0] > 0 {
					now[1] = d.LOD
				}
			}
			if frame > 0 && now != last {
				changes++
			}
			last = now
		}
		if changes > 1 {
			t.Fatalf("around a scale of %.2f, the hero changed %d times", base, changes)
		}
	}
}

func TestLODFollowsSizeUnlessTheGameChooses(t *testing.T) {
	lodAt := func(pixels float32, asked int8, bySize bool) int {
		options := defaults()
		options.Quality, options.LODBySize = Exact, bySize
		s := newScene(t, options, 1, pixels, walk)
		s.members[0].LOD = asked
		s.step()
		return s.list.Jobs[0].LOD
	}
	last := len(squire(t).Data.LODs) - 1
	for _, c := range []struct {
		pixels float32
		asked  int8
		bySize bool
		want   int
	}{{600, AutoLOD, true, 0}, {6, AutoLOD, true, last}, {6, AutoLOD, false, 0}, {6, 0, true, 0}, {600, 1, false, 1}, {600, 100, true, last}} {
		if got := lodAt(c.pixels, c.asked, c.bySize); got != c.want {
			t.Errorf("%+v: got LOD %d", c, got)
		}
	}
}

func TestLODZeroIsTakenWhenTheBudgetHasRoom(t *testing.T) {
	for _, count := range []int{3, 2000} {
		s := newScene(t, defaults(), count, 24, walk)
		if s.models[0].lod(s.now.Camera.PixelsPerMeter, AutoLOD) == 0 {
			t.Fatal("the size calls for LOD 0 anyway")
		}
		s.steps(150)
		for _, d := range s.drawn {
			if d.LOD != 0 {
				t.Fatalf("one of %d characters has LOD %d, with %+v", count, d.LOD, s.planner.Stats())
			}
		}
	}
}

func TestTilesCoverALargeCharacterOnceEvenInATinyAtlas(t *testing.T) {
	options := defaults()
	options.Quality, options.Memory = Exact, 128<<10
	s := newScene(t, options, 1, 600, walk)
	s.members[0].Position = s.ground(640, 650)
	s.step()
	var whole image.Rectangle
	area := 0
	for _, d := range s.drawn {
		r := d.bounds().pixels()
		whole, area = whole.Union(r), area+r.Dx()*r.Dy()
	}
	if len(s.list.Rounds) < 2 || whole.Dy() < 450 || area != whole.Dx()*whole.Dy() {
		t.Errorf("%d rounds drew %d pixels within %v", len(s.list.Rounds), area, whole)
	}
}
