package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
)

// variety is a crowd as a game has it. Its picture is judged as well as its time.
type variety struct {
	name           string
	count          int
	pixels         float64
	clips, outfits int
	// mixed casts every model at once, in sizes and speeds from 0.8 to 1.2.
	mixed, sun, perspective bool
}

var varieties = []variety{
	{name: "mixed", count: 500, pixels: 64, clips: 4, outfits: 1, mixed: true},
	{name: "uniform", count: 500, pixels: 64, clips: 1, outfits: 1},
	{name: "eight-clips", count: 200, pixels: 64, clips: 8, outfits: 1},
	{name: "large", count: 100, pixels: 128, clips: 4, outfits: 1},
	{name: "outfits", count: 1000, pixels: 48, clips: 1, outfits: 32},
	{name: "sun", count: 500, pixels: 64, clips: 4, outfits: 1, sun: true},
	{name: "perspective", count: 1000, pixels: 48, clips: 4, outfits: 1, perspective: true},
}

// variedFrames is how long a varied crowd plays before it is judged: ten seconds.
const variedFrames = 600

// casts returns the sets of models to play a variety with.
func (v *variety) casts(subjects []*subject) [][]*subject {
	if v.mixed {
		return [][]*subject{subjects}
	}
	return slices.Collect(slices.Chunk(subjects, 1))
}

// moves returns up to count clips, one for each of the things that a crowd usually does.
func (s *subject) moves(count int) (names []string) {
	for _, word := range []string{"walk", "idle", "run", "attack", "punch", "cheer", "wave", "jump", "hit", "throw"} {
		best := ""
		for _, clip := range s.model.Info().Clips {
			if strings.Contains(strings.ToLower(clip.Name), word) && (best == "" || len(clip.Name) < len(best)) {
				best = clip.Name
			}
		}
		if best != "" && len(names) < count && !slices.Contains(names, best) {
			names = append(names, best)
		}
	}
	if len(names) == 0 {
		return []string{s.walk}
	}
	return names
}

// variedCrowd is a crowd whose members also turn, and differ in size.
type variedCrowd struct {
	*crowd
	*variety
	sizes, turns []float64
}

func newVariedCrowd(s *stage, v *variety, cast []*subject) *variedCrowd {
	// A set budget gives the same pictures on every machine.
	c := &variedCrowd{crowd: newCrowd(s, cast[0], v.count, v.pixels, &ebitenvat.RendererOptions{Budget: 1}), variety: v}
	c.sizes, c.turns = make([]float64, v.count), make([]float64, v.count)
	for n, subject := range cast {
		size, moves := newCrowd(s, subject, 1, v.pixels, nil).scale/c.scale, subject.moves(v.clips)
		for i := n; i < v.count; i += len(cast) {
			a := &c.members[i].animator
			*a = ebitenvat.NewAnimator(subject.model, nil)
			a.Play(moves[c.random.IntN(len(moves))], &ebitenvat.PlayOptions{Offset: c.random.Float64()})
			outfit := c.random.IntN(v.outfits)
			for bit, part := range subject.model.Info().Parts {
				a.SetPartVisible(part.Name, outfit>>bit&1 == 0)
			}
			if c.sizes[i], c.turns[i] = size, (c.random.Float64()-0.5)/100; v.mixed {
				c.sizes[i] *= 0.8 + 0.4*c.random.Float64()
				a.SetSpeed(0.8 + 0.4*c.random.Float64())
			}
		}
	}
	return c
}

// play steps the crowd, and draws it.
func (c *variedCrowd) play(screen *ebiten.Image) {
	c.ticks++
	for i := range c.members {
		c.members[i].animator.Advance(tick)
		c.members[i].yaw += c.turns[i]
	}
	if c.perspective {
		c.orbit(float64(c.ticks) / 600)
	}
	c.show(c.renderer, screen)
}

func (c *variedCrowd) show(r *ebitenvat.Renderer, screen *ebiten.Image) {
	if c.sun {
		lighting := ebitenvat.DefaultLighting()
		sin, cos := math.Sincos(float64(c.ticks) / 300)
		lighting.Lights[0].Direction = mgl32.Vec3{float32(sin), 0.7, float32(cos)}
		r.SetLighting(lighting)
	}
	for i := range c.members {
		m := &c.members[i]
		r.Add(&m.animator, &ebitenvat.DrawOptions{Position: c.ground.Ground(m.x, m.y), Yaw: m.yaw, Scale: c.sizes[i]})
	}
	r.Draw(screen, c.camera)
}

func (v *variety) run(s *stage, cast []*subject, name string) error {
	c, exact := newVariedCrowd(s, v, cast), ebitenvat.NewRenderer(&ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact})
	defer s.do(c.renderer.Deallocate)
	defer s.do(exact.Deallocate)
	for range variedFrames {
		s.frame(c.play)
	}
	t := s.compare(*frames, c.play, c.drawSprites)
	showExact := func(screen *ebiten.Image) { c.show(exact, screen) }
	difference, sharpness := likeness(s.picture(c.play), s.picture(showExact))
	stats := c.renderer.Stats()
	printRow(name, c.crowd, t[0], "exact", s.compare(1, showExact)[0], fmt.Sprintf("difference %.1f, sharpness %.2f", difference, sharpness))
	printRow(name, c.crowd, t[0], "sprites", t[1], fmt.Sprintf("%s, %d new cells, limit %v", describe(c.crowd, t[0]), stats.CellsRendered, stats.Limit))
	return c.renderer.Err()
}
