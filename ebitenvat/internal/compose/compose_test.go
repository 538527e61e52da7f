package compose

import (
	"cmp"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

func crowd(random *rand.Rand, count int) (things []thing) {
	for range count {
		things = append(things, at(float32(random.IntN(80)-40)/4, 0, float32(random.IntN(64)-30)/4))
	}
	return things
}

func TestTheOrderIsByLayerAndThenFromBackToFront(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 2)), newScene(frame.Options{})
	things := crowd(random, 500)
	for i := range things {
		things[i].Layer, things[i].Position[1] = []int8{-128, 0, 0, 127}[random.IntN(4)], float32(random.IntN(3))
	}
	s.play(things...)
	want := slices.Sorted(slices.Values(s.order))
	slices.SortStableFunc(want, func(i, j int32) int {
		a, b := &things[s.Choices[i].Item], &things[s.Choices[j].Item]
		return cmp.Or(cmp.Compare(a.Layer, b.Layer), cmp.Compare(a.Position[2], b.Position[2]), cmp.Compare(a.Position[1], b.Position[1]))
	})
	if len(want) < 400 || !slices.Equal(s.order, want) {
		t.Errorf("the order is %v, want %v", s.order, want)
	}
}

func TestUnderTheDepthTestWhatIsFadedWaitsForTheNextCallback(t *testing.T) {
	things := []thing{at(0, 0, 0), at(0, 0, 1), at(0, 0, 2), at(0, 0, 3), at(0, 0, 4)}
	things[0].Style.Color[3], things[2].Kind, things[3].Style.Color[3] = 0.5, frame.Callback, 0.5
	s := newScene(frame.Options{DepthTest: true})
	if s.play(things...); !slices.Equal(s.order, []int32{1, 0, 2, 4, 3}) {
		t.Errorf("the order is %v", s.order)
	}
}

func TestAPlainCrowdPaysForNoScene(t *testing.T) {
	l := newScene(frame.Options{}).play(crowd(rand.New(rand.NewPCG(1, 2)), 100)...)
	if !slices.Equal(opsOf(l), []Op{Render, Draw}) || len(l.Quads) != 100 || len(l.Solids) > 0 || l.Layout.Ring != (image.Point{}) || !l.Layout.Map.Empty() {
		t.Errorf("it has the steps %v, %d quads, %d solids and the layout %+v", l.Steps, len(l.Quads), len(l.Solids), l.Layout)
	}
}

// TestEveryQuadIsDrawnWhileItsCellIsThere plays the steps on an atlas that knows whose each cell is.
func TestEveryQuadIsDrawnWhileItsCellIsThere(t *testing.T) {
	for seed := range uint64(20) {
		random, s := rand.New(rand.NewPCG(seed, 3)), newScene(frame.Options{DepthTest: seed%2 == 0})
		things := crowd(random, 200)
		slices.SortFunc(things, func(a, b thing) int { return cmp.Compare(a.Position[2], b.Position[2]) })
		for i := range things {
			things[i].round, things[i].Style.Flash = uint16(i/70), float32(i)/256 // which tells its quads from others'
			things[i].extra.Clipped = random.IntN(2) == 0
		}
		l, round, staged, drawn := s.play(things...), -1, map[image.Rectangle]frame.Source{}, 0
		for _, step := range l.Steps {
			for n := step.From; step.Op == StageCells && n < step.To; n++ {
				c := &l.Stages[n]
				to := image.Rect(0, 0, 30, 60).Add(c.To)
				for other := range staged {
					if other.Overlaps(to.Inset(-1)) {
						delete(staged, other)
					}
				}
				staged[to] = c.Quad.Source
			}
			for n := step.From; step.Op == Draw && n < step.To; n++ {
				source, i := l.Quads[n].Source, int(256*l.Quads[n].Style.Flash)
				if things[i].extra.Clipped {
					source = staged[source.Rect()]
				}
				if drawn++; source != sourceOf(i) || int(things[i].round) != round {
					t.Fatalf("seed %d: thing %d is drawn from %v in round %d", seed, i, source, round)
				}
			}
			if step.Op == Render {
				round = step.From
			}
		}
		if drawn != len(things) || s.Composer.Room() < 30*60*len(l.Stages) {
			t.Fatalf("seed %d: %d are drawn, and %d pixels wanted", seed, drawn, s.Composer.Room())
		}
	}
}

func TestHalfTransparentOutlinesShareOneSheet(t *testing.T) {
	things := crowd(rand.New(rand.NewPCG(1, 2)), 30)
	for i := range things {
		things[i].Outline = color.RGBA{R: 100, A: 100}
	}
	l := newScene(frame.Options{}).play(things...)
	if !slices.Equal(opsOf(l), []Op{Render, DrawAside, Draw}) {
		t.Errorf("the steps are %v", opsOf(l))
	}
	patches := patchesOf(l, DrawAside)
	for i, a := range patches {
		for _, b := range patches[:i] {
			if a.Sub(a.Min).Add(a.To).Overlaps(b.Sub(b.Min).Add(b.To)) {
				t.Fatalf("%v and %v overlap on the sheet", a, b)
			}
		}
	}
}

func TestAQuadTakesTheStrongestLightsThatReachIt(t *testing.T) {
	s := newScene(frame.Options{})
	for _, x := range []float32{9, 3, 1.5, 4, 1, 2} {
		s.lights = append(s.lights, frame.PointLight{Position: mgl32.Vec3{x, 1, 0}, Color: mgl32.Vec3{1, 1, 1}, Range: 5})
	}
	l := s.play(at(0, 0, 0), at(-8, 0, 1))
	if got := l.Solids[l.Quads[0].Solid-1].Lights; got != [...]uint8{5, 3, 6, 2} || l.Quads[1].Solid != 0 {
		t.Errorf("one has the lights %v, and one in the dark the solid %d", got, l.Quads[1].Solid)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	s, things := newScene(frame.Options{DepthTest: true, CastShadows: true}), crowd(rand.New(rand.NewPCG(1, 2)), 50)
	things[0].scenery, things[1].extra.Effect, things[2].Outline, things[3].Shadow = true, 1, color.RGBA{A: 9}, 1
	s.lights = []frame.PointLight{{Color: mgl32.Vec3{1, 1, 1}, Range: 5}}
	if n := testing.AllocsPerRun(5, func() { s.play(things...) }); n > 0 {
		t.Errorf("a frame allocates %v objects", n)
	}
}

func BenchmarkTenThousand(b *testing.B) {
	s := newScene(frame.Options{})
	s.fill(crowd(rand.New(rand.NewPCG(1, 2)), 10000))
	for b.Loop() {
		s.Sort(&s.Frame)
		s.Compose(&s.Frame)
	}
}
