package main

import (
	"fmt"
	"slices"
	"strings"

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
	mixed    bool
	features features
}

var varieties = []variety{
	{name: "mixed", count: 500, pixels: 64, clips: 4, outfits: 1, mixed: true},
	{name: "uniform", count: 500, pixels: 64, clips: 1, outfits: 1},
	{name: "eight-clips", count: 200, pixels: 64, clips: 8, outfits: 1},
	{name: "large", count: 100, pixels: 128, clips: 4, outfits: 1},
	{name: "outfits", count: 1000, pixels: 48, clips: 1, outfits: 32},
	{name: "sun", count: 500, pixels: 64, clips: 4, outfits: 1, features: movingSun},
	{name: "perspective", count: 1000, pixels: 48, clips: 4, outfits: 1, features: circling},
}

// settlingFrames is how long a varied crowd or a demo plays before it is judged: ten seconds.
const settlingFrames = 600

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

// crowd returns one whose members also turn, and may differ in size.
func (v *variety) crowd(s *stage, cast []*subject) *crowd {
	// A set budget gives the same pictures on every machine.
	c := s.newCrowd(cast[0], v.count, v.pixels, &ebitenvat.RendererOptions{Budget: 1})
	c.features = v.features
	for n, subject := range cast {
		size, moves := s.newCrowd(subject, 1, v.pixels, nil).scale/c.scale, subject.moves(v.clips)
		for i := n; i < v.count; i += len(cast) {
			m := &c.members[i]
			m.animator = ebitenvat.NewAnimator(subject.model, nil)
			m.animator.Play(moves[c.random.IntN(len(moves))], &ebitenvat.PlayOptions{Offset: c.random.Float64()})
			outfit := c.random.IntN(v.outfits)
			for bit, part := range subject.model.Info().Parts {
				m.animator.SetPartVisible(part.Name, outfit>>bit&1 == 0)
			}
			if m.size, m.turn = size, (c.random.Float64()-0.5)/100; v.mixed {
				m.size *= 0.8 + 0.4*c.random.Float64()
				m.animator.SetSpeed(0.8 + 0.4*c.random.Float64())
			}
		}
	}
	return c
}

func (v *variety) run(s *stage, cast []*subject) error {
	c, exact := v.crowd(s, cast), ebitenvat.NewRenderer(&ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact})
	defer exact.Deallocate()
	for range settlingFrames {
		s.frame(c.draw)
	}
	t := s.compare(*frames, c.draw, c.drawSprites)
	drawExact := func(screen *ebiten.Image) {
		c.add(exact)
		exact.Draw(screen, c.camera)
	}
	difference, sharpness := likeness(s.picture(c.draw), s.picture(drawExact))
	s.printRow(c, t[0], "exact", s.compare(1, drawExact)[0], fmt.Sprintf("difference %.1f, sharpness %.2f", difference, sharpness))
	s.printRow(c, t[0], "sprites", t[1], describe(c.renderer, t[0]))
	return nil
}
