package main

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

const width, height = 1280, 720

// stage is where a case makes its crowds, times them, and prints its rows.
type stage struct {
	name      string // of the case
	screen    *ebiten.Image
	nextFrame func()
	crowds    []*crowd
}

// close frees the case's crowds, and returns what went wrong in drawing them.
func (s *stage) close() (err error) {
	for _, c := range s.crowds {
		err = errors.Join(err, c.renderer.Err())
		c.renderer.Deallocate()
	}
	return err
}

// timing is the cost of one frame.
type timing struct {
	thread time.Duration // until draw returns
	whole  time.Duration // until a pixel of the result has been read back
	allocs uint64        // during draw
}

// finish waits until the screen is drawn.
func (s *stage) finish() {
	var pixel [4]byte
	s.screen.SubImage(image.Rect(0, 0, 1, 1)).(*ebiten.Image).ReadPixels(pixel[:])
}

// frame times a drawing in a frame of its own.
func (s *stage) frame(draw func(*ebiten.Image)) (t timing) {
	s.nextFrame()
	s.screen.Clear()
	s.finish()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start, cpu := time.Now(), cpuTime()
	draw(s.screen)
	t.thread = time.Since(start)
	runtime.ReadMemStats(&after)
	start = time.Now()
	s.finish()
	t.whole, t.allocs = t.thread+time.Since(start), after.Mallocs-before.Mallocs
	if *useCPU {
		t.whole = cpuTime() - cpu
	}
	return t
}

// compare times the scenes in turns, so that a drift in the machine's speed
// falls on all alike, and returns the medians of each.
func (s *stage) compare(frames int, scenes ...func(*ebiten.Image)) []timing {
	const warmUp = 2
	samples := make([][]timing, len(scenes))
	for range warmUp + frames {
		for i, scene := range scenes {
			samples[i] = append(samples[i], s.frame(scene))
		}
	}
	medians := make([]timing, len(scenes))
	for i, all := range samples {
		all = all[warmUp:]
		medians[i] = timing{
			median(all, func(t timing) time.Duration { return t.thread }),
			median(all, func(t timing) time.Duration { return t.whole }),
			median(all, func(t timing) uint64 { return t.allocs }),
		}
	}
	return medians
}

func median[T time.Duration | uint64](all []timing, of func(timing) T) T {
	values := make([]T, len(all))
	for i, t := range all {
		values[i] = of(t)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func printHeader() {
	fmt.Printf("%-28s %7s %4s  %-15s %8s %8s %7s  %8s %8s %7s  %s\n",
		"case", "count", "px", "baseline", "thread", "baseline", "ratio", "whole", "baseline", "ratio", "notes")
}

func (s *stage) printRow(c *crowd, t timing, baselineName string, baseline timing, notes string) {
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	fmt.Printf("%-28s %7d %4.0f  %-15s %8.3f %8.3f %7.4g  %8.1f %8.1f %7.2f  %s\n", s.name, len(c.members), c.pixels, baselineName,
		ms(t.thread), ms(baseline.thread), float64(t.thread*10000/max(baseline.thread, 1))/10000,
		ms(t.whole), ms(baseline.whole), ms(t.whole)/ms(baseline.whole), notes)
}
