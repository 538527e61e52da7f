package plan

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// These tests play random games, and hold the planner to what must be true at any memory.

var moreGames = flag.Uint64("games", 0, "how many more random games to play")

// game is a random scene: its memory, its camera, and a crowd of some size, variety and speed, with walls and props.
type game struct {
	*scene
	perspective bool
}

func pick[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

// forGames runs a test on some games, which are the same each time. The last three have far too little memory.
func forGames(t *testing.T, test func(t *testing.T, g *game)) {
	seeds := []uint64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 20, 43, 201}
	for seed := range *moreGames {
		seeds = append(seeds, 100+seed)
	}
	for _, seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 19))
			options := withMemory([]int64{256 << 10, 2 << 20, 16 << 20, 64 << 20, 256 << 20, 8 << 20}[seed%6])
			if seed >= 100 {
				options.Memory = 256 << 10 << (seed % 11)
			}
			count, pixels, clips, outfits := pick(random, 40, 150, 400), pick[float32](random, 24, 48, 80), allClips[random.IntN(3):][:1+random.IntN(4)], pick(random, 1, 1, 4)
			options.CastShadows = seed%4 == 1
			g := &game{scene: newScene(t, options, count, pixels, clips...), perspective: seed%5 == 2}
			g.random, g.now.Lighting.Sun, g.now.Lighting.Fixed = random, mgl32.Vec3{0.6, 0.8, 0}, options.CastShadows
			varied, turning, armed := random.IntN(2) == 0, random.IntN(3) > 0, random.IntN(3) == 0
			g.each(func(i int, m *member) {
				if m.Parts = g.models[squire].Hide(0, i%outfits, i%outfits > 0); varied {
					m.Scale, m.speed = 0.8+0.4*random.Float32(), 0.8+0.4*random.Float64()
				}
				if turning {
					m.spin = 0.02 * (random.Float32() - 0.5)
				}
				if armed && i%2 == 0 {
					m.offsets = []mgl32.Mat4{mgl32.Ident4()}
				}
			})
			walls := pick(random, 0, 20, 60) * int(bit(options.Memory >= 16<<20))
			if g.addWalls(walls, 1.5*pixels); g.perspective {
				g.orbit(0)
			}
			t.Logf("%d KiB; %d of %v px on %v in %d outfits, and %d walls; varied %v, turning %v, armed %v, shadows %v, perspective %v",
				options.Memory>>10, count, pixels, clips, outfits, walls, varied, turning, armed, options.CastShadows, g.perspective)
			test(t, g)
		})
	}
}

func TestASteadyCrowdStopsRenderingWhateverItsMemory(t *testing.T) {
	forGames(t, func(_ *testing.T, g *game) { g.settle(900) })
}

func TestNoOldPictureIsDrawnHalfASecondAfterAChangeAndNobodyGoesBackToOne(t *testing.T) {
	forGames(t, func(t *testing.T, g *game) {
		g.steps(30 + g.random.IntN(150))
		for range 3 {
			switch g.random.IntN(4) {
			case 0:
				g.models[squire].Invalidate()
			case 1:
				g.models[axe].Invalidate()
			default:
				g.now.Lighting.Travel++
			}
			old := func(c *content) bool {
				changes := g.models[c.Model].Changes
				if c.props > 0 {
					changes += g.models[axe].Changes
				}
				return c.light != g.now.Lighting.Travel || c.changes != changes
			}
			renewed := make([]bool, len(g.members))
			for n := range 30 + g.random.IntN(130) {
				if stats := g.step(); stats.Deferred > 0 {
					t.Fatalf("%d frames after a change: %+v", n, stats)
				}
				for _, i := range g.seen() {
					if old(g.drawn[i].content) && (renewed[i] || n >= 29) {
						t.Fatalf("%d frames after a change, member %d is old; it had been new: %v", n, i, renewed[i])
					}
					renewed[i] = !old(g.drawn[i].content)
				}
			}
		}
	})
}

func TestNobodyWhoMovesFreezesAndAPausedSceneRendersNothing(t *testing.T) {
	forGames(t, func(t *testing.T, g *game) {
		last, held := make([]float64, len(g.members)), make([]int, len(g.members))
		for n := range 300 {
			if n == 150 {
				g.now.Lighting.Travel++
			}
			g.step()
			for _, i := range g.seen() {
				m := &g.members[i]
				if held[i]++; g.drawn[i].seconds != last[i] || m.Model == axe {
					last[i], held[i] = g.drawn[i].seconds, 0
				}
				// Even the least memory leaves a clip three pictures.
				if float64(held[i])/60*m.speed > 0.55*g.models[m.Model].Data.Clips[m.clip].Duration && m.Model != axe {
					t.Fatalf("frame %d: member %d has shown %.2f s of clip %d for %d frames, at %.2f s: %+v", n, i, last[i], m.clip, held[i], m.seconds, g.planner.Stats())
				}
			}
		}
		g.pause()
		g.settle(90)
	})
}

func TestNobodyIsLeftOutForWhatItCarries(t *testing.T) {
	forGames(t, func(t *testing.T, g *game) {
		recolors := g.random.IntN(2) == 0
		for n := range 90 {
			g.each(func(i int, m *member) {
				if m.Model == squire {
					m.offsets = []mgl32.Mat4{mgl32.Translate3D(0, 0.5+0.1*float32(math.Sin(float64(i)+float64(n)/10)), 0)}
				}
			})
			if recolors {
				g.models[axe].Invalidate()
			}
			stats := g.step()
			for _, i := range g.seen() {
				if d := &g.drawn[i]; n >= 10 && g.members[i].Model == squire && d.Rounded() && d.props+len(d.loose) != 1 {
					t.Fatalf("frame %d: member %d has %d joined props and %d loose ones", n, i, d.props, len(d.loose))
				}
			}
			if n >= 10 && stats.Deferred > 0 {
				t.Fatalf("frame %d: %+v", n, stats)
			}
		}
	})
}

func TestTimeNeverStepsBackward(t *testing.T) {
	forGames(t, func(t *testing.T, g *game) {
		last := make([]float64, len(g.members)) // how far each picture was ahead
		was := make([]bool, len(g.members))
		for n := range 300 {
			switch n {
			case 100:
				g.now.Lighting.Travel++
			case 180:
				g.each(func(_ int, m *member) { m.speed /= 10 })
			}
			g.step()
			for i := range g.members {
				m, d := &g.members[i], &g.drawn[i]
				if d.content == nil || m.Model == axe {
					was[i] = false
					continue
				}
				// A clip that does not loop jumps back to its start, as the game asked.
				duration := g.models[squire].Data.Clips[m.clip].Duration
				ahead, restarts := g.late(i), m.seconds < m.speed/60+1e-6 && !g.models[squire].Motions[m.clip].Closed
				if !g.models[squire].Motions[m.clip].Closed {
					ahead = d.seconds - m.seconds
				}
				if step := ahead - last[i] + m.speed/60; was[i] && !restarts && step < -1e-3 && step > -duration/2 {
					t.Fatalf("frame %d: member %d steps back by %.3f s of clip %d, as %v", n, i, -step, m.clip, d.Use)
				}
				last[i], was[i] = ahead, true
			}
		}
	})
}

func TestDirectionsDoNotFlipBackAndForth(t *testing.T) {
	forGames(t, func(t *testing.T, g *game) {
		if g.perspective {
			g.each(func(_ int, m *member) { m.spin = 0 })
		}
		const frames = 600
		last, way, flips := make([]float32, len(g.members)), make([]float32, len(g.members)), 0
		for n := range 240 + frames {
			if g.perspective {
				g.orbit(float32(n) / 300)
			}
			g.step()
			for i := range g.members {
				d := &g.drawn[i]
				if d.content == nil || d.Use == frame.UseExact || g.members[i].Model == axe {
					last[i], way[i] = 0, 0
					continue
				}
				if by := wrap(d.yaw()-last[i], 2*math.Pi); last[i] != 0 && by*by > 1e-6 {
					flips, way[i] = flips+int(bit(by*way[i] < 0 && n >= 240)), by
				}
				last[i] = d.yaw()
			}
		}
		// One that goes over to a series with other directions may step back once.
		if each := float64(flips) / float64(len(g.members)) * 3600 / frames; each > 3 {
			t.Errorf("each turns back %.1f times a minute", each)
		}
	})
}

func TestSettledPicturesDoNotChangeBetweenTwoTicks(t *testing.T) {
	forGames(t, func(t *testing.T, g *game) {
		g.steps(2 * claimFrames)
		g.settle(900)
		// A game may have no ticks of the engine's, and move its characters on every so many frames.
		draws, ticking := pick(g.random, 2, 8, 16), g.random.IntN(2) == 0
		for n := range 30 {
			g.step()
			first := append([]drawn(nil), g.drawn...)
			for range draws - 1 {
				g.now.Tick += int64(bit(!ticking))
				stats := g.draw()
				for _, i := range g.seen() {
					// The first such pause cannot be told from a real one, and unsettles the crowd.
					if (ticking || n > 20) && (g.drawn[i].content != first[i].content || stats.Work > 0) {
						t.Fatalf("at %d draws a tick, member %d went from %v to %v in tick %d: %+v", draws, i, first[i].Use, g.drawn[i].Use, n, stats)
					}
				}
			}
		}
	})
}

func TestTheLimitIsTrue(t *testing.T) {
	forGames(t, func(t *testing.T, g *game) {
		for n := range 200 {
			stats, list := g.step(), &g.f.List
			if used := int64(4 * list.Atlas.X * list.Atlas.Y * list.Planes.Count()); stats.Limit == MemoryLimit && 4*used < g.f.Memory || stats.Limit == NoLimit && stats.Coarseness > 0 {
				t.Fatalf("frame %d takes %d of %d bytes, with %+v", n, used, g.f.Memory, stats)
			}
		}
	})
}
