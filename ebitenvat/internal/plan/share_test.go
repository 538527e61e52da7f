package plan

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/sockets"
)

func TestAColdCrowdIsAllVisibleAndHasItsOwnCellsWithinASecond(t *testing.T) {
	t.Parallel()
	for _, clips := range [][]int{{walk}, allClips} {
		s := newScene(t, defaults(), 10000, 32, clips...)
		if first := s.step(); first.Culled+first.Exact+first.Deferred > 0 || first.Limit != BudgetLimit {
			t.Errorf("first frame: %+v", first)
		}
		if last := s.steps(59); last.Substituted >= 100 {
			t.Errorf("after 60 frames: %+v", last)
		}
	}
}

func TestAFrameThatWantsMoreSpendsItsBudgetAndLittleMore(t *testing.T) {
	t.Parallel()
	for _, budget := range []float32{0.25, 0.5, 2} {
		s := newScene(t, defaults(), 3000, 64, allClips...)
		s.now.Budget = budget
		s.steps(10) // the first frames may borrow, so that nobody is missing
		for range 30 {
			if work := s.step().Work; work > 1.2*budget || work < 0.8*budget {
				t.Fatalf("a frame took %v of a budget of %v", work, budget)
			}
		}
	}
}

func TestTheBudgetCountsEveryPlane(t *testing.T) {
	t.Parallel()
	cells := func(moving bool) int {
		s := newScene(t, defaults(), 1000, 64, allClips...)
		s.now.Lighting.Moving = moving
		return s.steps(10).CellsRendered
	}
	if one, four := cells(false), cells(true); 3*four > 2*one {
		t.Errorf("a frame renders %d cells of one plane, and %d of four", one, four)
	}
}

func TestTheSameFramesGiveTheSamePlans(t *testing.T) {
	t.Parallel()
	a, b := newScene(t, defaults(), 600, 64, allClips...), newScene(t, defaults(), 600, 64, allClips...)
	for frame := range 40 {
		if a.step() != b.step() || !reflect.DeepEqual(a.f.Parts, b.f.Parts) {
			t.Fatalf("frame %d differs", frame)
		}
	}
}

func TestCellsAreWithinHalfAStepOfTheTruePose(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		directions int
		rate       float32
	}{{32, 30}, {8, 12}, {6, 10}, {1, 1}} {
		s := newScene(t, stylized(c.directions, c.rate), 500, 32, walk, attack)
		s.now.Budget = 100
		turns := map[int]bool{}
		for range 10 {
			s.step()
			for i, d := range s.drawn {
				if f := s.faultOf(i); d.clip != s.members[i].clip || f.seconds > 0.501/float64(c.rate) || f.radians > 1.001*math.Pi/float64(c.directions) {
					t.Fatalf("%+v: a character is drawn on clip %d, and out by %+v", c, d.clip, f)
				}
				turns[(int(geom.Round(d.yaw()*float32(c.directions)/(2*math.Pi)))+c.directions)%c.directions] = true
			}
		}
		if len(turns) != c.directions {
			t.Errorf("%+v: %d directions were drawn", c, len(turns))
		}
	}
}

func TestAVariedCrowdIsSharpFromTheStartAndKeepsImproving(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 200, 64, allClips...)
	s.steps(5)
	last := s.mean()
	for range 3 {
		for range 60 {
			if s.step(); s.worst().magnified > 1 {
				t.Fatalf("frame %d: a character is out by %+v", s.f.Number, s.worst())
			}
		}
		now := s.mean()
		if now.radians > 1.1*last.radians || now.seconds > 1.1*last.seconds {
			t.Errorf("frame %d: the crowd is out by %+v, after %+v", s.f.Number, now, last)
		}
		last = now
	}
	// That is what 15 frames a second and 32 directions would give.
	if last.seconds > 1.0/15/4 || last.radians > 2*math.Pi/32/4 {
		t.Errorf("the crowd is out by %+v", last)
	}
}

func TestAWaveringYawOrSizeDoesNotFlicker(t *testing.T) {
	t.Parallel()
	s := newScene(t, stylized(32, 30), 200, 32, walk)
	s.now.Budget = 100
	s.each(func(i int, m *member) { m.Scale, m.speed = 1+float32(i)/200, 0 })
	changes, last := map[int]int{}, map[int]*content{}
	for frame := range 40 {
		sign := float32(1 - 2*(frame%2))
		s.each(func(_ int, m *member) { m.Yaw, m.Scale = m.Yaw+0.015*sign, m.Scale+0.02*sign })
		s.step()
		for i, d := range s.drawn {
			if last[i] != d.content {
				if last[i], changes[i] = d.content, changes[i]+1; changes[i] > 2 {
					t.Fatalf("character %d changed cell %d times by frame %d", i, changes[i], frame)
				}
			}
		}
	}
}

func TestScrollingAndStylesNeedNoNewCells(t *testing.T) {
	t.Parallel()
	s := newScene(t, stylized(32, 30), 2000, 32, run)
	s.settle(60)
	s.each(func(_ int, m *member) {
		m.Flip, m.Shadow, m.Outline.A, m.Style.Flash, m.Style.Team.A = true, 0.5, 255, 0.5, 255
	})
	s.scroll(13.3, -7.7)
	if stats := s.settle(0); stats.Shared != 2000 {
		t.Errorf("%+v", stats)
	}
}

func TestLightThatNeverRestsRendersNoCellAgain(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 1000, 32, run)
	for range 200 {
		s.now.Lighting.Travel += 0.05
		s.step()
	}
	if f := s.worst(); len(s.f.List.Jobs) > 0 || len(s.f.List.Relights) == 0 || f.seconds > 1.0/30 {
		t.Errorf("%d jobs and %d cells lit again; the worst character is out by %+v", len(s.f.List.Jobs), len(s.f.List.Relights), f)
	}
}

func TestTwoHundredModelsStayWithinTwiceTheBudget(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 0, 48)
	s.addModels(200, 5)
	for frame := range 60 {
		stats, batches := s.step(), map[[2]int]bool{}
		for _, j := range s.f.List.Jobs {
			batches[[2]int{j.Model, j.LOD}] = true
		}
		if stats.Work > 2.1 || len(batches) > 50 || frame >= 10 && stats.Deferred > 0 {
			t.Fatalf("frame %d has %d batches, with %+v", frame, len(batches), stats)
		}
	}
}

func TestAnOrbitInPerspectiveSettles(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 2000, 32, walk)
	for frame := range 60 {
		s.orbit(float32(frame) / 20)
		s.step()
	}
	if stats := s.settle(300); stats.Shared < 1000 || 20*stats.Substituted > stats.Shared || s.mean().magnified > 1.1 {
		t.Errorf("%+v; out by %+v", stats, s.mean())
	}
}

func TestACorpseAmongColdWalkersNeverStandsUp(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 2000, 48, walk, walk, walk, death)
	corpse, end := s.spawn(squire, death), s.models[squire].Data.Clips[death].Duration
	corpse.seconds, corpse.speed = end, 0
	for frame := range 20 {
		if s.step(); s.drawn[2000].clip != death || s.drawn[2000].seconds < 0.9*end {
			t.Fatalf("frame %d shows the corpse at %.2f s of clip %d", frame, s.drawn[2000].seconds, s.drawn[2000].clip)
		}
	}
}

func TestCopiesOfOneAnimatorKeepTheirOwnDirectionWhenTheOrderShifts(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 2000, 32, walk)
	s.each(func(_ int, m *member) { m.Identity = 7 })
	s.settle(90)
	for frame := range 20 {
		s.members = s.members[frame:]
		if s.step(); s.worst().radians > 2*math.Pi/32 {
			t.Fatalf("frame %d: a character is out by %+v", frame, s.worst())
		}
	}
}

func TestSlowMotionIsSmooth(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		slowed int
		speed  float64
		memory int64
	}{{500, 0.1, 256}, {1, 0.1, 256}, {500, 0.3, 256}, {100, 0.03, 256}, {30, 0.1, 2}} {
		s := newScene(t, withMemory(c.memory<<20), 500, 48, run)
		s.steps(60)
		for i := range c.slowed {
			s.members[i].speed = c.speed
		}
		s.steps(120)
		pictures, last := make([]int, c.slowed), slices.Clone(s.drawn)
		for range 60 {
			s.step()
			for i := range pictures {
				pictures[i], last[i] = pictures[i]+int(bit(s.drawn[i].content != last[i].content)), s.drawn[i]
			}
		}
		if least := slices.Min(pictures); least < 12 {
			t.Errorf("%+v: a runner gets %d pictures a second", c, least)
		}
	}
}

func TestWhoSharesFollowsTheCameraEvenIfItsOldCellsAreFiner(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 300, 48, walk)
	s.settle(300)
	const steeper = pitch + 0.5
	s.now.Budget, s.now.Camera.Matrix = 1.0/128, sockets.View2D(steeper, float64(s.now.Camera.PixelsPerMeter)).Matrix
	s.steps(300)
	for _, i := range s.seen() {
		if _, shown := geom.Angles(s.drawn[i].Rows[2].Vec3().Mul(-1)); geom.Abs(shown-steeper) > 0.01 {
			t.Fatalf("member %d is seen from %v, and not from %v", i, shown, steeper)
		}
	}
}

func TestACrowdThatChangesClipAtOnceLeavesNoGap(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 0, 48)
	s.addModels(300, 1)
	s.steps(30)
	s.each(func(_ int, m *member) { m.clip, m.seconds = attack, 0 })
	if stats := s.step(); stats.Deferred > 0 || !slices.ContainsFunc(s.drawn, func(d drawn) bool { return d.clip == walk }) {
		t.Errorf("%+v", stats)
	}
}

func TestAClipThatHardlySeemsToMoveStillHasAQuarterOfTheFrameRate(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 100, 32, idleClip)
	s.models[squire].Motions[idleClip].Speed = 1e-3 // as for a wheel, whose box stays as it is
	if s.settle(120); s.worst().seconds > 4.01/30/2 {
		t.Errorf("the worst is out by %+v", s.worst())
	}
}

func TestAClipThatHadToWaitForItsFirstCellIsNotSkipped(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 0, 48)
	s.addModels(300, 1)
	s.steps(30)
	s.each(func(_ int, m *member) { m.clip, m.seconds = death, 0 })
	s.steps(10)
	for _, i := range s.seen() {
		if d := &s.drawn[i]; d.clip == death && d.seconds > 0.75 {
			t.Fatalf("member %d shows %.2f s of its death at %.2f s", i, d.seconds, s.members[i].seconds)
		}
	}
}

func TestNothingIsRenderedAheadForASizeThatSoonPasses(t *testing.T) {
	options := defaults()
	options.Quality = frame.Shared
	s, cells := newScene(t, options, 4, 20, walk), 0
	s.each(func(i int, m *member) { m.Position, m.spin = s.ground(float32(40+20*i), 60), 0.01 })
	for n := range 60 {
		s.zoom(20 + float32(n))
		cells += s.step().CellsRendered
	}
	if cells > 4*60 {
		t.Errorf("four characters took %d cells in a second of zooming", cells)
	}
}
