package plan

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/internal/pose"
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

func TestAnAtlasFarTooSmallShowsEveryone(t *testing.T) {
	t.Parallel()
	for _, memory := range []int64{1, 64 << 10, 300 << 10, 1 << 20} {
		s := newScene(t, withMemory(memory), 1500, 32, allClips...)
		for frame := range 150 {
			if stats := s.step(); stats.Deferred > 0 {
				t.Fatalf("cap %d, frame %d: %+v", memory, frame, stats)
			}
		}
		if stats := s.step(); stats.Limit != MemoryLimit || stats.Coarseness == 0 || memory >= 300<<10 && stats.Substituted > 75 {
			t.Errorf("cap %d: %+v", memory, stats)
		}
	}
}

func TestTheLimitIsTheBudgetUntilTheAtlasIsFull(t *testing.T) {
	t.Parallel()
	s := newScene(t, withMemory(16<<20), 1500, 48, allClips...)
	if first, last := s.step(), s.steps(150); first.Limit != BudgetLimit || last.Limit != MemoryLimit {
		t.Errorf("first %+v, and then %+v", first, last)
	}
}

func TestMemoryIsTakenOnlyAsNeeded(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 2000, 32, run)
	if stats := s.settle(60); stats.Limit != NoLimit || 4*s.f.List.Atlas.X*s.f.List.Atlas.Y > 8<<20 {
		t.Errorf("an atlas of %v, with %+v", s.f.List.Atlas, stats)
	}
}

func TestQualityRecoversAfterABurstOfVariety(t *testing.T) {
	t.Parallel()
	for _, memory := range []int64{8 << 20, 256 << 20} {
		s := newScene(t, withMemory(memory), 500, 32, run)
		s.steps(120)
		calm := s.mean()
		for i := range 1500 {
			s.spawn(squire, allClips[i%6]).Parts = s.models[squire].Hide(0, i%5, true)
		}
		pressed := s.steps(90)
		s.members = s.members[:500]
		eased, f := s.steps(120), s.mean()
		if pressed.Coarseness == 0 || eased.Coarseness != 0 || f.radians > 1.25*calm.radians || f.seconds > 1.25*calm.seconds {
			t.Errorf("%d MiB: %+v under pressure, and then %+v; out by %+v, and before by %+v", memory>>20, pressed, eased, f, calm)
		}
	}
}

func TestTwoHundredModelsStayWithinTwiceTheBudget(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 0, 48)
	for i := range 200 {
		s.models = append(s.models, frame.NewModel(s.models[squire].Data))
		for range 5 {
			s.spawn(i+2, walk)
		}
	}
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

func TestZoomingInAndOutEvictsOldSizesAndEndsSharp(t *testing.T) {
	t.Parallel()
	s := newScene(t, withMemory(8<<20), 2000, 32, run)
	for _, pixels := range []float32{32, 37, 25, 30, 22, 35, 27, 32} {
		s.zoom(pixels)
		stats, filtered := s.steps(45), 0
		for _, d := range s.drawn {
			filtered += int(bit(d.part.Filter != frame.Nearest))
		}
		if stats.Substituted > 30 || stats.Coarseness > 1 || filtered > 30 {
			t.Fatalf("at %v px, %d cells are scaled: %+v", pixels, filtered, stats)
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
	}{{500, 0.1}, {1, 0.1}, {500, 0.3}, {100, 0.03}} {
		s := newScene(t, defaults(), 500, 48, run)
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

func TestPrewarmOfASampleLeavesNothingToRender(t *testing.T) {
	t.Parallel()
	for _, budget := range []float32{1e9, 4} {
		s := newScene(t, defaults(), 2000, 32, walk)
		s.fill()
		s.queue.Items, s.now.Budget = s.queue.Items[:1], budget
		calls := 0
		for last := float32(0); last < 1; calls++ {
			var progress float32
			s.f, progress = s.planner.Prewarm(&s.queue, &s.now, [][]int{{attack}, nil})
			if s.render(0); len(s.f.Parts) > 0 || progress <= last || s.planner.Stats().Work > 1.1*budget {
				t.Fatalf("call %d went from %v to %v with %+v", calls, last, progress, s.planner.Stats())
			}
			last = progress
		}
		if spread := calls > 1; spread != (budget == 4) {
			t.Errorf("a budget of %v took %d calls", budget, calls)
		}
		s.now.Budget = 1
		for frame := range 60 {
			s.members[frame].clip, s.members[frame].seconds, s.members[frame].Yaw = attack, 0, float32(frame)
			if stats := s.step(); stats.Shared != 2000 || stats.CellsRendered > 0 {
				t.Fatalf("frame %d: %+v", frame, stats)
			}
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
	for i := range 300 {
		s.models = append(s.models, frame.NewModel(s.models[squire].Data))
		s.spawn(i+2, walk)
	}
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

func TestCellsOfAnOldMaterialSoonMakeWay(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 300, 32, walk)
	s.settle(120)
	before := s.f.List.Atlas
	for range 10 {
		s.models[squire].Invalidate()
		s.steps(50)
	}
	if after := s.f.List.Atlas; after.X*after.Y > 4*before.X*before.Y {
		t.Errorf("the atlas has grown from %v to %v", before, after)
	}
}

func TestCellsThatPackBadlyDoNotCostALaterCrowdItsMemory(t *testing.T) {
	t.Parallel()
	fresh, s := newScene(t, withMemory(16<<20), 500, 40, allClips...), newScene(t, withMemory(16<<20), 500, 140, allClips...)
	s.steps(200)
	if s.planner.goals.packing > 0.9*bestPacking {
		t.Fatalf("large cells fill %v of the atlas", s.planner.goals.packing)
	}
	s.members = nil
	s.steps(idleFrames + 100)
	s.zoom(40)
	s.members = slices.Clone(fresh.members)
	fresh.steps(200)
	if s.steps(200); s.mean().radians > 1.1*fresh.mean().radians || s.mean().seconds > 1.1*fresh.mean().seconds {
		t.Errorf("it is out by %+v, and in a new atlas by %+v", s.mean(), fresh.mean())
	}
}

func TestASlowDeviceUsesAllThatWasPrewarmed(t *testing.T) {
	t.Parallel()
	s := newScene(t, defaults(), 300, 32, walk, run)
	s.fill()
	s.now.Budget = 1e9
	s.f, _ = s.planner.Prewarm(&s.queue, &s.now, [][]int{nil, nil})
	s.render(0)
	s.now.Budget = 1.0 / 512
	if stats := s.steps(40); stats.Coarseness > 0 || stats.Work > 0 {
		t.Errorf("%+v", stats)
	}
}
