package crowd

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/sockets"
)

func TestAColdCrowdIsAllVisibleAndSettlesWithinASecond(t *testing.T) {
	for name, clips := range map[string][]int{"one clip": {walk}, "all clips": {idle, walk, run, attack, death, cheer}} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, defaults(), 10000, 32, clips...)
			if first := s.frame(); first.Culled+first.Exact > 0 || first.Substituted == 0 {
				t.Errorf("first frame: %+v", first)
			}
			if last := s.frames(59); last.Substituted >= 100 {
				t.Errorf("after 60 frames: %+v", last)
			}
		})
	}
}

func TestAFrameKeepsToItsBudget(t *testing.T) {
	rendered := func(budget float32) int {
		options := defaults()
		options.Budget, options.Directions, options.FrameRate = budget, 16, 15
		s := newScene(t, options, 3000, 32, walk)
		s.frame() // this one also makes the fallbacks
		return s.frame().CellsRendered
	}
	if half, quarter := rendered(0.5), rendered(0.25); quarter == 0 || half < 2*quarter-2 || half > 2*quarter+2 {
		t.Errorf("half the budget renders %d cells, and a quarter %d", half, quarter)
	}
}

func TestCellsAreWithinHalfAStepOfTheTruePose(t *testing.T) {
	for _, c := range []struct {
		directions int
		rate       float32
	}{{32, 30}, {8, 12}, {6, 10}, {1, 1}} {
		options := defaults()
		options.Directions, options.FrameRate, options.Budget = c.directions, c.rate, 100
		s := newScene(t, options, 500, 32, walk, attack)
		s.planner.options.Quality = Shared
		turns := map[int]bool{}
		for range 10 {
			s.frame()
			for _, d := range s.drawn {
				m := &s.members[int(d.Style.Color[0])]
				clip, seconds := s.seconds(d.job)
				if clip != m.clip || math.Abs(seconds-m.seconds) > 0.501/float64(c.rate) {
					t.Fatalf("%+v: clip %d at %.3f s is drawn as clip %d at %.3f s", c, m.clip, m.seconds, clip, seconds)
				}
				if off := math.Remainder(float64(yaw(d.job)-m.Yaw), 2*math.Pi); math.Abs(off) > 1.001*math.Pi/float64(c.directions) {
					t.Fatalf("%+v: yaw %.3f is drawn as %.3f", c, m.Yaw, yaw(d.job))
				}
				turns[int(round(yaw(d.job)*180/math.Pi)+360)%360] = true
			}
		}
		if len(turns) != c.directions {
			t.Errorf("%+v: %d directions were drawn", c, len(turns))
		}
	}
}

func TestAWaveringYawOrSizeDoesNotFlicker(t *testing.T) {
	options := defaults()
	options.Quality, options.Budget = Shared, 100
	s := newScene(t, options, 200, 32, walk)
	s.paused = true
	for i := range s.members {
		s.members[i].Scale = 1 + float32(i)/200
	}
	changes := map[float32]int{}
	last := map[float32]Source{}
	for frame := range 40 {
		sign := float32(1 - 2*(frame%2))
		for i := range s.members {
			s.members[i].Yaw += 0.015 * sign
			s.members[i].Scale += 0.02 * sign
		}
		s.frame()
		for _, d := range s.drawn {
			if who := d.Style.Color[0]; last[who] != d.Source {
				last[who] = d.Source
				if changes[who]++; changes[who] > 2 {
					t.Fatalf("character %v changed cell %d times by frame %d", who, changes[who], frame)
				}
			}
		}
	}
}

func TestAWaveringSizeAtTheLargestCellDoesNotFlicker(t *testing.T) {
	k := &kind{anchor: sizeOf(20), limit: sizeOf(20) + 3*octave + 20}
	was := k.limit
	for _, factor := range []float32{0.99, 1.01, 0.98, 1.02} {
		if got := k.size(factor*k.limit.scale(), was, octave/2); got != was {
			t.Errorf("at %v of the largest size, the cell's went from %v to %v", factor, was.scale(), got.scale())
		}
	}
}

func TestScrollingAndStylesNeedNoNewCells(t *testing.T) {
	s := newScene(t, defaults(), 2000, 32, run)
	s.paused = true
	s.frames(30)
	for i := range s.members {
		m := &s.members[i]
		m.Flip, m.Shadow, m.Outline.A, m.Style.Flash, m.Style.Team.A = true, 0.5, 255, 0.5, 255
	}
	s.camera.Matrix = mgl32.Translate3D(13.3, -7.7, 0).Mul4(s.camera.Matrix)
	if stats := s.frames(10); len(s.jobs) > 0 || stats.Shared != 2000 || s.shadows != 2000 || len(s.drawn) != 9*2000 {
		t.Errorf("%d jobs, %d shadows, %d quads and %+v", len(s.jobs), s.shadows, len(s.drawn), stats)
	}
}

func TestNewLightOrMaterialRendersEveryCellAgain(t *testing.T) {
	for name, change := range map[string]func(*scene){
		"light":    func(s *scene) { s.planner.Relight(false) },
		"material": func(s *scene) { s.model.Invalidate() },
	} {
		s := newScene(t, defaults(), 2000, 32, run)
		s.paused = true
		s.frames(30)
		stale := len(s.contents)
		change(s)
		s.frames(30)
		for _, d := range s.drawn {
			if s.owner[d.job.Cell.Min.Div(grain)] < stale {
				t.Fatalf("%s: a cell from before the change is still drawn", name)
			}
		}
	}
}

func TestLightThatNeverRestsStillLetsTheCrowdMove(t *testing.T) {
	s := newScene(t, defaults(), 3000, 32, run)
	s.frames(40)
	for range 100 {
		s.planner.Relight(false)
		s.frame()
	}
	late := 0
	for _, d := range s.drawn {
		if _, seconds := s.seconds(d.job); math.Abs(math.Remainder(seconds-s.members[int(d.Style.Color[0])].seconds, 0.6)) > 0.15 {
			late++
		}
	}
	if late > 300 {
		t.Errorf("%d of 3000 characters are frozen", late)
	}
}

func TestACacheFarTooSmallShowsEveryoneAndStaysUnderItsCap(t *testing.T) {
	for _, memory := range []int64{1, 64 << 10, 300 << 10, 1 << 20} {
		options := defaults()
		options.Memory = memory
		s := newScene(t, options, 1500, 32, idle, walk, run, attack, death, cheer)
		coarseness := 0
		for frame := range 150 {
			stats := s.frame()
			if bytes := int64(4 * s.atlas.X * s.atlas.Y); bytes > max(memory, 32<<10) {
				t.Fatalf("the atlas has %d bytes under a cap of %d", bytes, memory)
			}
			if stats.Coarseness < coarseness {
				t.Fatalf("cap %d, frame %d: the rounding went back from level %d to %d", memory, frame, coarseness, stats.Coarseness)
			}
			coarseness = stats.Coarseness
		}
		if stats := s.frame(); coarseness == 0 || memory >= 300<<10 && stats.Substituted > 75 {
			t.Errorf("cap %d: %+v", memory, stats)
		}
	}
}

func TestRoundingRefinesOnceThePressureIsGone(t *testing.T) {
	options := defaults()
	options.Memory = 8 << 20
	s := newScene(t, options, 2500, 32, idle, walk, run, attack, death, cheer)
	pressed := s.frames(80).Coarseness
	for i := range s.members {
		s.members[i].clip, s.members[i].Yaw = run, 0
	}
	if eased := s.frames(700); pressed == 0 || eased.Coarseness != 0 || eased.Substituted > 0 {
		t.Errorf("level %d under pressure, and then %+v", pressed, eased)
	}
}

func TestZoomingInAndOutEvictsOldSizesAndEndsSharp(t *testing.T) {
	options := defaults()
	options.Memory = 8 << 20
	s := newScene(t, options, 3000, 32, run)
	for _, pixels := range []float32{32, 37, 25, 30, 22, 35, 27, 32} {
		s.zoom(pixels)
		if stats := s.frames(45); stats.Substituted > 30 || stats.Coarseness > 1 {
			t.Fatalf("at %v px: %+v", pixels, stats)
		}
		filtered := 0
		for _, d := range s.drawn {
			if d.Filtered {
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
	look := func(azimuth float32) {
		eye := center.Add(mgl32.Rotate3DY(azimuth).Mul3x1(mgl32.Vec3{0, 26, 38}))
		view := sockets.View3D(mgl32.LookAtV(eye, center, mgl32.Vec3{0, 1, 0}), mgl32.Perspective(0.8, 16.0/9, 0.5, 500), screen)
		s.camera = Camera{Matrix: view.Matrix, Viewport: screen, Clipped: true}
	}
	for frame := range 60 {
		look(float32(frame) / 20)
		s.frame()
	}
	if stats := s.frames(60); stats.Shared < 1000 || 100*stats.Substituted > stats.Shared {
		t.Errorf("%+v", stats)
	}
}

func TestPrewarmOfASampleLeavesNothingToRender(t *testing.T) {
	s := newScene(t, defaults(), 3000, 32, walk)
	s.fill()
	s.queue.Items = s.queue.Items[:1]
	s.planner.Prewarm(s.recorder, &s.queue, &s.camera, [][]int{{attack}})
	if len(s.drawn) > 0 {
		t.Errorf("Prewarm drew %d quads", len(s.drawn))
	}
	for frame := range 60 {
		s.members[frame].clip, s.members[frame].Yaw = attack, float32(frame)
		if stats := s.frame(); stats.Shared != 3000 || stats.CellsRendered > 0 {
			t.Fatalf("frame %d: %+v", frame, stats)
		}
	}
}

func TestCopiesOfOneAnimatorAreToldApart(t *testing.T) {
	s := newScene(t, defaults(), 3000, 32, walk)
	for i := range s.members {
		s.members[i].Identity = 7
	}
	s.frames(40)
	s.planner.Relight(false)
	s.frame()
	for _, d := range s.drawn {
		if m := &s.members[int(d.Style.Color[0])]; math.Abs(math.Remainder(float64(yaw(d.job)-m.Yaw), 2*math.Pi)) > 0.25 {
			t.Fatalf("yaw %.2f is drawn as %.2f", m.Yaw, yaw(d.job))
		}
	}
}

func TestTiltsRoundToNearRotations(t *testing.T) {
	for i := range 500 {
		axis := mgl32.Vec3{float32(i%7) - 3.1, float32(i%5) - 2, float32(i%3) - 1}.Normalize()
		m := mgl32.HomogRotate3D(float32(i)*0.37, axis).Mat3().Mul(float32(1 - 2*(i%2)))
		got := tiltOf(m, 32, 1).matrix(32)
		// The trace of the rotation between them is 1 + 2 cos(angle).
		if angle := math.Acos(min(float64(got.Transpose().Mul3(m).Trace()-1)/2, 1)); !(angle < 0.3) {
			t.Fatalf("%v rounds to %v, %.2f radians away", m, got, angle)
		}
	}
}
