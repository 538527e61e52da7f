package main

import (
	"fmt"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
)

const crowdSize, crowdPixels = 10_000, 32

var cases = []struct {
	name string
	run  func(s *stage, subject *subject) error
}{
	{"crowd", warmCrowd(false)},
	{"graph", warmCrowd(true)},
	{"step", stepping},
	{"step-layer", layeredStep},
	{"trees", trees},
	{"100k", hundredThousand},
	{"first", firstFrame},
	{"zoom", zoom},
	{"orbit", orbit},
	{"spawn", spawn},
	{"exact", exact(100, 48, ebitenvat.RendererOptions{DisableAntialiasing: true})},
	{"exact-lod", exact(100, 48, ebitenvat.RendererOptions{DisableAntialiasing: true, LODBySize: true})},
	{"exact-1000", exact(1000, 48, ebitenvat.RendererOptions{DisableAntialiasing: true})},
	{"smooth-64", exact(96, 64, ebitenvat.RendererOptions{})},
	{"smooth-128", exact(24, 128, ebitenvat.RendererOptions{})},
	{"smooth-500", exact(3, 500, ebitenvat.RendererOptions{})},
	{"layered-1000", layered(1000)},
	{"maps", allMaps},
	{"scene-props", withFeatures(props)},
	{"scene-depth", withFeatures(depthTest)},
	{"scene-sun", withFeatures(movingSun)},
	{"scene-torches", withFeatures(torches)},
	{"scene-shadows", withFeatures(castShadows)},
	{"scene-effect", withFeatures(effectOnATenth)},
	{"scene-all", withFeatures(sceneFeatures)},
}

func describe(r *ebitenvat.Renderer, t timing) string {
	s := r.Stats()
	return fmt.Sprintf("%d allocations, %d draws, %d MiB of cells, %d new, limit %v", t.allocs, s.DrawCalls, s.CellBytes>>20, s.CellsRendered, s.Limit)
}

func warmCrowd(onGraph bool) func(*stage, *subject) error {
	return func(s *stage, subject *subject) error {
		c := s.newCrowd(subject, crowdSize, crowdPixels, nil)
		if onGraph {
			c.steer()
		}
		c.settle(s)
		substituted := 0
		t := s.compare(*frames, func(screen *ebiten.Image) {
			c.draw(screen)
			substituted = max(substituted, c.renderer.Stats().Substituted)
		}, c.drawSprites)
		s.printRow(c, t[0], "sprites", t[1], fmt.Sprintf("%s, at most %.2f%% substituted", describe(c.renderer, t[0]), 100*float64(substituted)/crowdSize))
		return nil
	}
}

// stepping times the graph alone: characters in a 1D blend tree, between two clips.
func stepping(s *stage, subject *subject) error {
	c := s.newCrowd(subject, crowdSize, crowdPixels, nil)
	c.steer()
	for i := range c.members {
		c.members[i].animator.SetFloat("speed", 4*c.random.Float64())
	}
	t := s.compare(*frames, c.update, c.drawSprites)
	s.printRow(c, t[0], "sprites", t[1], fmt.Sprintf("%d allocations", t[0].allocs))
	return nil
}

func trees(s *stage, subject *subject) error {
	c := s.newCrowd(subject, crowdSize, crowdPixels, nil)
	var kinds [4]*ebiten.Image
	for i := range kinds {
		kinds[i] = ebiten.NewImage(32, 48)
		kinds[i].Fill(color.RGBA{0, uint8(100 + 30*i), 0, 255})
	}
	c.settle(s)
	t := s.compare(*frames, c.draw, func(screen *ebiten.Image) {
		for i := range 500 {
			c.renderer.AddSprite(kinds[i%len(kinds)], &ebitenvat.SpriteOptions{Position: c.ground.Ground(float64(i*739%width), float64(i*457%height))})
		}
		c.draw(screen)
	})
	s.printRow(c, t[1], "no trees", t[0], describe(c.renderer, t[1]))
	return nil
}

func hundredThousand(s *stage, subject *subject) error {
	few, many := s.newCrowd(subject, crowdSize, crowdPixels, nil), s.newCrowd(subject, 10*crowdSize, crowdPixels, nil)
	for _, c := range []*crowd{few, many} {
		c.prewarm(s)
	}
	t := s.compare(*frames/2+1, many.draw, few.draw, many.drawSprites)
	s.printRow(many, t[0], "10,000", t[1], describe(many.renderer, t[0]))
	s.printRow(many, t[0], "sprites", t[2], "")
	return nil
}

// disturb times an event of some frames and its aftermath. It prints the worst
// frame against a warm one, and how long the crowd took to settle afterwards.
func disturb(s *stage, c *crowd, length int, event func(frame int)) error {
	c.settle(s)
	warm := s.compare(*frames/2+1, c.draw)[0]
	var worst timing
	settled, missing := 0, 0
	for frame := range length + 90 {
		if frame < length {
			event(frame)
		}
		t := s.frame(c.draw)
		worst.thread, worst.whole = max(worst.thread, t.thread), max(worst.whole, t.whole)
		stats := c.renderer.Stats()
		drawn := stats.Exact + stats.Shared + stats.Substituted - stats.Deferred
		missing = max(missing, len(c.members)-stats.Culled-drawn)
		if 100*stats.Substituted >= drawn {
			settled = max(frame+2-length, 0)
		}
	}
	s.printRow(c, worst, "warm frame", warm, fmt.Sprintf("worst frame; settled in %d frames, %d missing, coarseness %d", settled, missing, c.renderer.Stats().Coarseness))
	return nil
}

// firstFrame starts with a new renderer and nothing on the GPU but compiled shaders.
func firstFrame(s *stage, subject *subject) error {
	c := s.newCrowd(subject, crowdSize, crowdPixels, nil)
	return disturb(s, c, 1, func(int) {
		c.renderer.Deallocate()
		subject.model.Deallocate()
		c.renderer = ebitenvat.NewRenderer(nil)
	})
}

// zoom triples the size in a third of a second.
func zoom(s *stage, subject *subject) error {
	c := s.newCrowd(subject, crowdSize, crowdPixels, nil)
	return disturb(s, c, 20, func(frame int) {
		k := math.Pow(3, float64(frame+1)/20)
		c.camera.GeoM.Reset()
		c.camera.GeoM.Translate(-width/2, -height/2)
		c.camera.GeoM.Scale(k, k)
		c.camera.GeoM.Translate(width/2, height/2)
	})
}

// orbit takes a perspective camera half way around in a second.
func orbit(s *stage, subject *subject) error {
	c := s.newCrowd(subject, crowdSize, crowdPixels, nil)
	c.orbit(0)
	return disturb(s, c, 60, func(frame int) { c.orbit(math.Pi * float64(frame+1) / 60) })
}

// spawn adds characters that play a clip with no cells yet.
func spawn(s *stage, subject *subject) error {
	c := s.newCrowd(subject, crowdSize, crowdPixels, nil)
	return disturb(s, c, 1, func(int) { c.spawn(2000, subject.run) })
}

// exact times characters that are each rendered in their own pose.
func exact(count int, pixels float64, options ebitenvat.RendererOptions) func(*stage, *subject) error {
	options.Quality = ebitenvat.QualityExact
	return func(s *stage, subject *subject) error {
		c := s.newCrowd(subject, count, pixels, &options)
		t := s.compare(max(*frames*50/max(count, 100), 5), c.draw, c.deformed(), c.drawSprites)
		s.printRow(c, t[0], "CPU-deformed", t[1], describe(c.renderer, t[0]))
		s.printRow(c, t[0], "sprites", t[2], "")
		return nil
	}
}
