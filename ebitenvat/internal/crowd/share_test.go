package crowd

import (
	"math"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestAColdCrowdIsAllVisibleAndSettlesWithinASecond(t *testing.T) {
	for name, clips := range map[string][]int{"one clip": {walk}, "all clips": allClips} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, defaults(), 10000, 32, clips...)
			if first := s.step(); first.Culled+first.Exact+first.Deferred > 0 || first.Limit != BudgetLimit {
				t.Errorf("first frame: %+v", first)
			}
			if last := s.steps(59); last.Substituted >= 100 {
				t.Errorf("after 60 frames: %+v", last)
			}
		})
	}
}

func TestAFrameSpendsItsBudgetAndLittleMore(t *testing.T) {
	for _, budget := range []float32{0.25, 0.5, 2} {
		s := newScene(t, defaults(), 3000, 64, allClips...)
		s.now.Budget = budget
		s.steps(5) // the first frames may borrow, so that nobody is missing
		var sum float32
		for range 30 {
			work := s.step().Work
			if sum += work; work > 1.6*budget {
				t.Fatalf("a frame took %v of a budget of %v", work, budget)
			}
		}
		if mean := sum / 30; mean < 0.8*budget || mean > 1.1*budget {
			t.Errorf("frames took %v of a budget of %v on average", mean, budget)
		}
	}
}

func TestTheSameFramesGiveTheSamePlans(t *testing.T) {
	a, b := newScene(t, defaults(), 600, 64, allClips...), newScene(t, defaults(), 600, 64, allClips...)
	for frame := range 40 {
		if a.step() != b.step() || !reflect.DeepEqual(a.list.Quads, b.list.Quads) {
			t.Fatalf("frame %d differs", frame)
		}
	}
}

func TestCellsAreWithinHalfAStepOfTheTruePose(t *testing.T) {
	for _, c := range []struct {
		directions int
		rate       float32
	}{{32, 30}, {8, 12}, {6, 10}, {1, 1}} {
		s := newScene(t, stylized(c.directions, c.rate), 500, 32, walk, attack)
		s.now.Budget = 100
		turns := map[int]bool{}
		for range 10 {
			s.step()
			for _, d := range s.drawn {
				clip, _ := s.shown(&d)
				if f := s.faultOf(&d); clip != s.members[d.who()].clip || f.seconds > 0.501/float64(c.rate) || f.radians > 1.001*math.Pi/float64(c.directions) {
					t.Fatalf("%+v: a character is drawn on clip %d, and out by %+v", c, clip, f)
				}
				turns[(int(round(d.yaw()*float32(c.directions)/(2*math.Pi)))+c.directions)%c.directions] = true
			}
		}
		if len(turns) != c.directions {
			t.Errorf("%+v: %d directions were drawn", c, len(turns))
		}
	}
}

func TestAVariedCrowdIsSharpFromTheStartAndKeepsImproving(t *testing.T) {
	s := newScene(t, defaults(), 200, 64, allClips...)
	s.steps(5)
	last := s.meanFault()
	for range 3 {
		for range 60 {
			if s.step(); s.worstFault().magnified > 1 {
				t.Fatalf("frame %d: a character is out by %+v", s.frame, s.worstFault())
			}
		}
		now := s.meanFault()
		if now.radians > 1.1*last.radians || now.seconds > 1.1*last.seconds {
			t.Errorf("frame %d: the crowd is out by %+v, after %+v", s.frame, now, last)
		}
		last = now
	}
	// That is what 15 frames a second and 32 directions would give.
	if last.seconds > 1.0/15/4 || last.radians > 2*math.Pi/32/4 {
		t.Errorf("the crowd is out by %+v", last)
	}
}

func TestAWaveringYawOrSizeDoesNotFlicker(t *testing.T) {
	s := newScene(t, stylized(32, 30), 200, 32, walk)
	s.now.Budget = 100
	s.pause()
	for i := range s.members {
		s.members[i].Scale = 1 + float32(i)/200
	}
	changes, last := map[int]int{}, map[int]Source{}
	for frame := range 40 {
		sign := float32(1 - 2*(frame%2))
		for i := range s.members {
			s.members[i].Yaw += 0.015 * sign
			s.members[i].Scale += 0.02 * sign
		}
		s.step()
		for _, d := range s.drawn {
			if last[d.who()] != d.Source {
				last[d.who()] = d.Source
				if changes[d.who()]++; changes[d.who()] > 2 {
					t.Fatalf("character %d changed cell %d times by frame %d", d.who(), changes[d.who()], frame)
				}
			}
		}
	}
}

func TestWhoKeepsHisYawDoesNotWobbleWhileTheCrowdRefines(t *testing.T) {
	s := newScene(t, defaults(), 500, 64, idle, walk, run, attack)
	s.steps(30)
	const frames = 240
	last, worse := map[int]float64{}, 0
	for range frames {
		s.step()
		for _, d := range s.drawn {
			off := s.faultOf(&d).radians
			if was, ok := last[d.who()]; ok && off > was+0.02 {
				worse++
			}
			last[d.who()] = off
		}
	}
	if each := float64(worse) / 500 / (frames / 60); each > 0.25 {
		t.Errorf("a character turns away from its yaw %.2f times a second", each)
	}
}

func TestScrollingAndStylesNeedNoNewCells(t *testing.T) {
	s := newScene(t, stylized(32, 30), 2000, 32, run)
	s.pause()
	s.steps(60)
	for i := range s.members {
		m := &s.members[i]
		m.Flip, m.Shadow, m.Outline.A, m.Style.Flash, m.Style.Team.A = true, 0.5, 255, 0.5, 255
	}
	s.scroll(13.3, -7.7)
	// Each is a blob, eight quads of outline and itself.
	if stats := s.steps(10); len(s.list.Jobs) > 0 || stats.Shared != 2000 || len(s.list.Quads) != 10*2000 {
		t.Errorf("%d jobs, %d quads and %+v", len(s.list.Jobs), len(s.list.Quads), stats)
	}
}

func TestNewLightOrMaterialRendersEveryCellAgain(t *testing.T) {
	for name, change := range map[string]func(*scene){
		"light":    func(s *scene) { s.now.Lighting.Travel++ },
		"material": func(s *scene) { s.models[0].Invalidate() },
	} {
		s := newScene(t, defaults(), 2000, 32, run)
		s.steps(60)
		change(s)
		s.steps(120)
		for _, d := range s.drawn {
			if d.frame <= 60 {
				t.Fatalf("%s: a cell from before the change is still drawn", name)
			}
		}
	}
}

func TestLightThatNeverRestsRendersNoCellAgain(t *testing.T) {
	s := newScene(t, defaults(), 3000, 32, run)
	for range 200 {
		s.now.Lighting.Travel += 0.05
		s.step()
	}
	if f := s.worstFault(); len(s.list.Jobs) > 0 || len(s.list.Relights) == 0 || f.seconds > 1.0/30 {
		t.Errorf("%d jobs and %d cells lit again; the worst character is out by %+v", len(s.list.Jobs), len(s.list.Relights), f)
	}
}

func TestACacheFarTooSmallShowsEveryoneAndStaysUnderItsCap(t *testing.T) {
	for _, memory := range []int64{1, 64 << 10, 300 << 10, 1 << 20} {
		options := defaults()
		options.Memory = memory
		s := newScene(t, options, 1500, 32, allClips...)
		for frame := range 150 {
			stats := s.step()
			if bytes := int64(4 * s.list.Atlas.X * s.list.Atlas.Y); bytes > max(memory, 32<<10) || stats.Deferred > 0 {
				t.Fatalf("frame %d: the atlas has %d bytes under a cap of %d, with %+v", frame, bytes, memory, stats)
			}
		}
		if stats := s.step(); stats.Limit != MemoryLimit || stats.Coarseness == 0 || memory >= 300<<10 && stats.Substituted > 75 {
			t.Errorf("cap %d: %+v", memory, stats)
		}
	}
}

func TestTheLimitIsTheBudgetUntilTheAtlasIsFull(t *testing.T) {
	options := defaults()
	options.Memory = 16 << 20
	s := newScene(t, options, 1500, 48, allClips...)
	if first, last := s.step(), s.steps(150); first.Limit != BudgetLimit || last.Limit != MemoryLimit {
		t.Errorf("first %+v, and then %+v", first, last)
	}
}

func TestMemoryIsTakenOnlyAsNeeded(t *testing.T) {
	s := newScene(t, defaults(), 2000, 32, run)
	if stats := s.steps(200); stats.Limit != NoLimit || 4*s.list.Atlas.X*s.list.Atlas.Y > 8<<20 {
		t.Errorf("an atlas of %v, with %+v", s.list.Atlas, stats)
	}
}

func TestQualityRecoversWithinTwoSecondsOfABurstOfVariety(t *testing.T) {
	for _, memory := range []int64{8 << 20, 256 << 20} {
		options := defaults()
		options.Memory = memory
		s := newScene(t, options, 1000, 32, run)
		s.steps(120)
		calm := s.meanFault()
		for i := range 3000 {
			s.spawn(0, allClips[i%6]).Parts = s.models[0].Hide(0, i%5, true)
		}
		pressed := s.steps(90)
		s.members = s.members[:1000]
		eased, f := s.steps(120), s.meanFault()
		if pressed.Coarseness == 0 || eased.Coarseness != 0 || f.radians > 1.25*calm.radians || f.seconds > 1.25*calm.seconds {
			t.Errorf("%d MiB: %+v under pressure, and then %+v; out by %+v, and before by %+v", memory>>20, pressed, eased, f, calm)
		}
	}
}

func TestTwoHundredModelsStayWithinTwiceTheBudget(t *testing.T) {
	s := newScene(t, defaults(), 0, 48)
	for i := range 200 {
		s.models = append(s.models, squire(t))
		for range 5 {
			s.spawn(i+1, walk)
		}
	}
	for frame := range 60 {
		stats, batches := s.step(), map[[2]int]bool{}
		for _, j := range s.list.Jobs {
			batches[[2]int{j.Model, j.LOD}] = true
		}
		if stats.Work > 2.1 || len(batches) > 50 || frame >= 30 && stats.Deferred > 0 {
			t.Fatalf("frame %d has %d batches, with %+v", frame, len(batches), stats)
		}
	}
}

func TestZoomingInAndOutEvictsOldSizesAndEndsSharp(t *testing.T) {
	options := defaults()
	options.Memory = 8 << 20
	s := newScene(t, options, 3000, 32, run)
	for _, pixels := range []float32{32, 37, 25, 30, 22, 35, 27, 32} {
		s.zoom(pixels)
		if stats := s.steps(45); stats.Substituted > 30 || stats.Coarseness > 1 {
			t.Fatalf("at %v px: %+v", pixels, stats)
		}
		filtered := 0
		for _, d := range s.drawn {
			if d.Filter != Nearest {
				filtered++
			}
		}
		if filtered > 30 {
			t.Fatalf("at %v px, %d cells are scaled", pixels, filtered)
		}
	}
}

func TestAnOrbitInPerspectiveSettles(t *testing.T) {
	s := newScene(t, defaults(), 4000, 32, walk)
	center := s.ground(640, 360)
	for frame := range 60 {
		s.lookFrom(center.Add(mgl32.Rotate3DY(float32(frame)/20).Mul3x1(mgl32.Vec3{0, 26, 38})), center)
		s.step()
	}
	if stats := s.steps(60); stats.Shared < 1000 || 20*stats.Substituted > stats.Shared || s.meanFault().magnified > 1.1 {
		t.Errorf("%+v; out by %+v", stats, s.meanFault())
	}
}

func TestManyCellsInOneFrameAreMeasuredTruly(t *testing.T) {
	s := newScene(t, defaults(), 2000, 48, walk)
	s.now.Budget = 100
	s.steps(2)
	var sum, cells float32
	for i := range s.planner.cache.cells {
		if size := s.planner.cache.cells[i].source.Rect().Size(); size.X > 0 {
			sum, cells = sum+float32(padded(size).X*padded(size).Y), cells+1
		}
	}
	if got, want := s.planner.census.active[0].area, sum/cells; got < 0.9*want || got > 1.1*want {
		t.Errorf("a cell is taken to be %v pixels, and is %v on average", got, want)
	}
}
