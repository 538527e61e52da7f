package plan

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/pose"
)

// Whatever a game does, each quad shows an intact cell of its own character, and nobody stays left out.
func TestAGameThatDoesEverythingIsDrawnRight(t *testing.T) {
	for seed := range 12 + *moreGames {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(seed, 7))
			o := withMemory(pick[int64](r, 64<<10, 256<<10, 1<<20, 4<<20, 16<<20, 128<<20))
			if r.IntN(4) == 0 {
				o.Directions, o.FrameRate, o.Stylized = pick(r, 1, 3, 8, 12, 255, 256), pick[float32](r, 1, 8, 60), true
			}
			o.CastShadows, o.PixelArt, o.DepthTest = r.IntN(3) == 0, r.IntN(6) == 0, r.IntN(5) == 0
			pixels, leftOut := pick[float32](r, 16, 40, 90), 0
			g := &game{scene: newScene(t, o, pick(r, 5, 40, 120), pixels, allClips...)}
			g.random, g.now.Lighting.Sun, g.now.Budget = r, mgl32.Vec3{0.6, 0.8, 0}, pick[float32](r, 0.02, 0.25, 1, 4)
			g.extras = []frame.Extra{
				{Effect: 1}, {Clipped: true}, {Transformed: true, Transform: mgl32.Rotate3DX(0.7)},
				{Transformed: true, Transform: mgl32.Diag3(mgl32.Vec3{1, 1.4, 1})}, {Transformed: true, Transform: mgl32.Diag3(mgl32.Vec3{-1, 1, 1})},
			}
			for n := range 400 {
				if g.doAnything(pixels); g.perspective {
					g.orbit(float32(g.now.Tick) / 100)
				}
				g.each(func(_ int, m *member) {
					if m.speed < 0 && m.seconds < 0.02 {
						m.seconds = g.models[m.Model].Data.Clips[m.clip].Duration * 0.999
					}
				})
				// A memory of a few cells cannot hold even the coarsest pictures of such a crowd.
				stats := g.step()
				if leftOut = (leftOut + 1) * int(bit(stats.Deferred > 0 && o.Memory > 1<<20)); leftOut == 30 {
					t.Fatalf("frame %d: some have been left out for half a second: %+v", n, stats)
				}
				for _, part := range g.f.Parts {
					if sum := float64(part.At.Len() + part.X.Len() + part.Y.Len() + part.Depths[0] + part.Step); math.IsNaN(sum) || math.IsInf(sum, 0) {
						t.Fatalf("frame %d has the part %+v", n, part)
					}
				}
				for _, i := range g.seen() {
					m, d := &g.members[i], &g.drawn[i]
					if !slices.Equal(d.Hidden, g.models[m.Model].Hidden(m.Parts)) || m.decorate == nil && len(d.Pose.Joints) > 0 && d.Use != frame.Substituted {
						t.Fatalf("frame %d: member %d has another's parts or layers", n, i)
					}
				}
			}
		})
	}
}

// doAnything changes the game in about one frame of five.
func (g *game) doAnything(pixels float32) {
	s, r := g.scene, g.random
	some := func(change func(m *member)) {
		share := pick(r, 0.03, 0.3, 1)
		s.each(func(_ int, m *member) {
			if r.Float64() < share {
				change(m)
			}
		})
	}
	switch event := r.IntN(150); event {
	case 0, 1:
		for range r.IntN(30) {
			s.spawn(squire, r.IntN(6)).Identity = r.Uint32()
		}
	case 2:
		s.addWalls(r.IntN(8), pick[float32](r, 30, 120, 400))
	case 3:
		s.members = slices.DeleteFunc(s.members, func(member) bool { return r.IntN(4) == 0 })
	case 4:
		r.Shuffle(len(s.members), func(i, j int) { s.members[i], s.members[j] = s.members[j], s.members[i] })
	case 5:
		some(func(m *member) { m.Position = s.ground(1500*r.Float32()-100, 900*r.Float32()-100) })
	case 6, 7:
		speed := pick(r, 0, 0, 1, 1, -1, 0.1, 0.01, 5)
		some(func(m *member) { m.speed, m.spin = speed, 0 })
	case 8:
		some(func(m *member) { m.spin = 0.1 * (r.Float32() - 0.5) })
	case 9, 10:
		some(func(m *member) {
			if m.offsets = nil; m.Model == squire {
				for k := range r.IntN(4) {
					m.offsets = append(m.offsets, mgl32.Translate3D(0.1*float32(k), pick(r, 0, 0, r.Float32()), 0))
				}
			}
		})
	case 11, 12:
		d := pick(r, nil, nil, fade, aim(1, 0.6), func(p *pose.Pose) {
			p.AddLayer(nil, 0.5, false, pose.Entry{Clip: attack, Seconds: float32(s.now.Tick%40) / 60, Weight: 1})
		})
		some(func(m *member) {
			if m.Model == squire {
				m.decorate = d
			}
		})
	case 17:
		e := uint32(r.IntN(len(s.extras) + 1))
		some(func(m *member) { m.Extra = e })
	case 21, 22, 23:
		some(func(m *member) {
			if m.Model == squire {
				m.clip, m.seconds = r.IntN(6), 0
			}
		})
	case 24:
		q := frame.Quality(r.IntN(3))
		some(func(m *member) { m.Quality = q })
	case 25:
		some(func(m *member) {
			if m.Model == squire {
				m.Scale, m.Parts = 0.5+r.Float32(), s.models[squire].Hide(0, r.IntN(3), true)
			}
		})
	case 26:
		some(func(m *member) { m.Flip, m.LOD = r.IntN(2) == 0, int8(r.IntN(3)-1) })
	default:
		g.changeTheView(event, pixels)
	}
}

func (g *game) changeTheView(event int, pixels float32) {
	s, r := g.scene, g.random
	switch event {
	case 13:
		g.perspective = false
		s.zoom(pixels * (0.5 + 1.5*r.Float32()))
	case 14:
		g.perspective = r.IntN(2) == 0
		s.orbit(float32(s.now.Tick) / 100)
	case 15:
		s.now.Lighting.Travel++
		s.now.Lighting.Sun = mgl32.Vec3{r.Float32(), r.Float32(), r.Float32()}.Normalize()
	case 16:
		s.models[r.IntN(2)].Invalidate()
	case 18:
		for range 1 + r.IntN(20) {
			if done := s.prewarm(r.IntN(6)); !(done >= 0 && done <= 1) {
				s.tb.Fatalf("frame %d: the progress is %v", s.f.Number, done)
			}
		}
	case 19:
		all := s.members
		s.members = nil
		s.steps(1 + r.IntN(40))
		s.members = all
	case 20:
		camera := s.now.Camera
		s.now.Camera = frame.Camera{}
		s.steps(1 + r.IntN(3))
		s.now.Camera = camera
	case 27:
		s.now.Quiet, s.now.Bursts, s.now.Room = r.IntN(4) == 0, r.IntN(2) == 0, pick(r, 0, 0, 1000, 1<<20)
	case 28:
		s.scroll(40*r.Float32()-20, 3.3)
	}
}
