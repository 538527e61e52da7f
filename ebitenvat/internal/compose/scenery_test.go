package compose

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

func walls(random *rand.Rand, count int) (things []thing) {
	for range count {
		things = append(things, wallAt(float32(random.IntN(60)-30), float32(random.IntN(60)-30)))
	}
	return things
}

func TestSceneryIsKeptWhileTheCameraScrolls(t *testing.T) {
	s, things := newScene(frame.Options{}), append(walls(rand.New(rand.NewPCG(1, 2)), 1500), at(0, 0, 0))
	s.play(things...)
	if ops := opsOf(s.play(things...)); !slices.Equal(ops, []Op{Render, LayScenery, Draw}) {
		t.Errorf("a second frame has the steps %v", ops)
	}
	const frames = 100
	redrawn := 0
	for n := range frames {
		s.camera = flatCamera(320+3*n, 180-n)
		for _, p := range patchesOf(s.play(things...), KeepScenery) {
			redrawn += p.Dx() * p.Dy()
		}
	}
	if share := float64(redrawn) / frames / float64(screen.Dx()*screen.Dy()); share > 0.1 {
		t.Errorf("a frame redraws %.2f of the screen", share)
	}
}

// TestKeptTilesAreNeverStale plays random games on a ring in which each tile says what was drawn on it.
func TestKeptTilesAreNeverStale(t *testing.T) {
	for seed := range uint64(5) {
		random, s := rand.New(rand.NewPCG(seed, 4)), newScene(frame.Options{})
		things, ring, x, y := walls(random, 300), map[image.Point]string{}, 0, 0
		for range 60 {
			x, y = x+random.IntN(81)-40, y+random.IntN(81)-40
			s.camera = flatCamera(x, y)
			things[random.IntN(len(things))].Position[0]++
			things[random.IntN(len(things))].stamp++
			l := s.play(things...)
			content := func(tile image.Rectangle) (all string) {
				for _, p := range s.Parts {
					if p.Bounds().Overlaps(geom.RectOf(tile)) {
						all += fmt.Sprint(p.Source, p.Stamp, p.At.Sub(geom.RectOf(tile).Lo))
					}
				}
				return all
			}
			side := image.Pt(l.Layout.Side, l.Layout.Side)
			for _, p := range patchesOf(l, KeepScenery) {
				if !p.Sub(p.Min).Add(p.To).In(image.Rectangle{Max: l.Layout.Ring}) {
					t.Fatalf("seed %d: %v leaves the ring", seed, p)
				}
				for dy := 0; dy < p.Dy(); dy += side.Y {
					for dx := 0; dx < p.Dx(); dx += side.X {
						ring[p.To.Add(image.Pt(dx, dy))] = content(image.Rectangle{Max: side}.Add(p.Min).Add(image.Pt(dx, dy)))
					}
				}
			}
			for _, tile := range l.Tiles {
				corner := tile.To.Div(side.X).Mul(side.X)
				for at := corner; at.X < tile.To.X+tile.Dx(); at.X += side.X {
					if got, want := ring[at], content(image.Rectangle{Max: side}.Add(tile.Min).Add(at.Sub(tile.To))); got != want {
						t.Fatalf("seed %d: the tile at %v has %q, want %q", seed, at, got, want)
					}
				}
			}
		}
	}
}

func TestLevelsTellApartWhatIsAPixelApart(t *testing.T) {
	for name, camera := range map[string]frame.Camera{"2D": flatCamera(320, 180), "3D": deepCamera(mgl32.Vec3{0, 2, 32})} {
		s := newScene(frame.Options{})
		s.camera = camera
		layer := s.play(append(walls(rand.New(rand.NewPCG(1, 2)), 100), wallAt(0, -400))...).Layers[0]
		level := func(depth float32) float32 { return layer.Levels[0] + layer.Levels[1]/(depth+layer.Levels[2]) }
		for _, c := range s.Choices {
			if near, far := level(c.Depth), level(c.Depth+1/c.Scale); c.Depth > 1 && (near > NearestLevel || far < FarthestLevel || near-far < 1) {
				t.Errorf("%s: the levels at the depth %v are %v and %v", name, c.Depth, near, far)
			}
		}
	}
}

func TestTheShadowMapHasATexelForEachRay(t *testing.T) {
	for name, camera := range map[string]frame.Camera{"2D": flatCamera(320, 180), "high": deepCamera(mgl32.Vec3{5, 9, 9}), "low": deepCamera(mgl32.Vec3{0, 1, 9})} {
		s := newScene(frame.Options{CastShadows: true})
		s.camera = camera
		things := []thing{wallAt(-2, 1), at(1, 0, 2), at(0, 0, -3)}
		l := s.play(things...)
		m := &l.Layers[0].Shadows
		texel := func(p mgl32.Vec3) mgl32.Vec2 {
			w := geom.Apply(&m.Depth, &p)
			return m.ToTexels.Apply(geom.Apply(&m.X, &p)/w, geom.Apply(&m.Y, &p)/w)
		}
		for _, thing := range things {
			foot := texel(thing.Position)
			along, beside := texel(thing.Position.Add(s.Sun)), texel(thing.Position.Add(mgl32.Vec3{1, 0, 0}))
			pixels := s.Lens.Locate(&thing.Position).Scale
			if !image.Pt(int(foot[0]), int(foot[1])).In(m.Used) || !m.Used.In(l.Layout.Map) || along.Sub(foot).Len() > 0.01 || beside.Sub(foot).Len() < pixels/3 {
				t.Errorf("%s: %v is at %v of %v, its ray goes to %v, and a meter to %v", name, thing.Position, foot, m.Used, along, beside)
			}
		}
	}
}
