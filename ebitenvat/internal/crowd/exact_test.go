package crowd

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestAFewCharactersAreExactUnlessTheGameChoseARounding(t *testing.T) {
	if stats := newScene(t, defaults(), 5, 32, walk).frame(); stats.Exact != 5 {
		t.Errorf("by default: %+v", stats)
	}
	options := defaults()
	options.Stylized = true
	if stats := newScene(t, options, 5, 32, walk).frame(); stats.Shared != 5 {
		t.Errorf("stylized: %+v", stats)
	}
}

func TestHeroesAreExactAmongASharedCrowd(t *testing.T) {
	s := newScene(t, defaults(), 5000, 32, walk)
	for i := range 3 {
		s.members[i].Scale, s.members[i].Position = 10, s.ground(float32(300*i+300), 500)
	}
	if stats := s.frames(60); stats.Exact != 3 || stats.Substituted > 50 {
		t.Fatalf("%+v", stats)
	}
	for _, d := range s.drawn {
		if who := int(d.Style.Color[0]); who < 3 {
			if _, seconds := s.seconds(d.job); math.Abs(seconds-s.members[who].seconds) > 1e-4 {
				t.Errorf("a hero at %.4f s is drawn at %.4f s", s.members[who].seconds, seconds)
			}
		}
	}
}

func TestTheLargestComeFirstWhenNotAllCanBeExact(t *testing.T) {
	s := newScene(t, defaults(), 400, 32, walk)
	for i := range s.members {
		s.members[i].Scale = 2.5 + 6*float32(math.Pow(float64(i)/400, 60))
	}
	exactOnes := s.frame().Exact
	if exactOnes == 0 || exactOnes > 100 {
		t.Fatalf("%d are exact", exactOnes)
	}
	for i := range s.members {
		if got := s.planner.placings[i].outcome == exact; got != (i >= 400-exactOnes) {
			t.Fatalf("character %d of 400 by size: exact is %v", i, got)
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
			now := [2]int{s.frame().Exact}
			for _, d := range s.drawn {
				if d.Style.Color[0] == 0 && now[0] > 0 {
					now[1] = d.job.LOD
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
		options.Quality, options.AutoLOD = Exact, bySize
		s := newScene(t, options, 1, pixels, walk)
		s.members[0].LOD = asked
		s.frame()
		return s.jobs[0].LOD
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

func TestTilesCoverALargeCharacterOnceEvenInATinyAtlas(t *testing.T) {
	options := defaults()
	options.Quality, options.Memory = Exact, 128<<10
	s := newScene(t, options, 1, 600, walk)
	s.members[0].Position = s.ground(640, 650)
	s.frame()
	var whole image.Rectangle
	area := 0
	for _, d := range s.drawn {
		r := d.bounds().pixels()
		whole, area = whole.Union(r), area+r.Dx()*r.Dy()
	}
	if s.flushes < 2 || whole.Dy() < 450 || area != whole.Dx()*whole.Dy() {
		t.Errorf("%d flushes drew %d pixels within %v", s.flushes, area, whole)
	}
}

func TestWhatCannotBeSeenIsCulled(t *testing.T) {
	s := newScene(t, defaults(), 6, 32, walk)
	nan := float32(math.NaN())
	s.members[0].Position = s.ground(-100, 300)
	s.members[1].Position = s.ground(600, 900)
	s.members[2].Position = mgl32.Vec3{nan, 0, 0}
	s.members[3].Scale = nan
	s.members[4].Position = s.ground(600, 735) // its head is in view
	if stats := s.frame(); stats.Culled != 4 || len(s.drawn) != 2 {
		t.Errorf("%d quads, and %+v", len(s.drawn), stats)
	}
	s.camera = Camera{Viewport: screen}
	if stats := s.frame(); stats.Culled != 6 {
		t.Errorf("with the zero camera: %+v", stats)
	}
}
