//go:build unix

// Player is the program that resolvetime builds against each revision, and so uses
// only what the first release has. It bakes the model that its argument names.
// Then for each line of input, which has a number of characters and their size in
// pixels, it draws a frame and prints the nanoseconds of processor time that took.
package main

import (
	"context"
	"fmt"
	"image"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"syscall"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
)

const width, height, pitch = 1280, 720, 0.6

type player struct {
	model    *ebitenvat.Model
	clip     string
	renderer *ebitenvat.Renderer
	screen   *ebiten.Image
	span     float64 // of a character on screen, in meters
	frame    int
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: player MODEL")
	}
	p, err := load(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowSize(16, 16)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGame(p); err != nil {
		log.Fatal(err)
	}
}

func load(path string) (*player, error) {
	source, err := bake.Open(path, nil)
	if err != nil {
		return nil, err
	}
	baked, _, err := source.Bake(context.Background(), nil)
	if err != nil {
		return nil, err
	}
	clips := baked.Info().Clips
	p := &player{clip: clips[0].Name, renderer: ebitenvat.NewRenderer(&ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact})}
	for _, c := range clips {
		if strings.Contains(strings.ToLower(c.Name), "walk") {
			p.clip = c.Name
			break
		}
	}
	p.model, err = ebitenvat.NewModel(baked)
	return p, err
}

func (p *player) Update() error {
	if p.screen == nil {
		p.screen = ebiten.NewImageWithOptions(image.Rect(0, 0, width, height), &ebiten.NewImageOptions{Unmanaged: true})
		p.measure()
	}
	var count int
	var pixels float64
	if _, err := fmt.Scanln(&count, &pixels); err != nil {
		return ebiten.Termination
	}
	p.frame++
	p.screen.Clear()
	p.finish()
	start := processorTime()
	p.draw(count, pixels/p.span, pixels)
	p.finish()
	fmt.Println(processorTime() - start)
	return p.renderer.Err()
}

// measure finds the span from pictures, because each revision's bounds are loose in their own way.
func (p *player) measure() {
	a := ebitenvat.NewAnimator(p.model, nil)
	a.Play(p.clip, nil)
	const probe, pixels = 1000, 200
	bounds := a.Bounds(ebitenvat.Camera2D(pitch, probe), p.screen.Bounds(), nil)
	scale := probe * pixels / float64(max(bounds.Dx(), bounds.Dy()))
	camera := ebitenvat.Camera2D(pitch, scale)
	p.renderer.Add(&a, &ebitenvat.DrawOptions{Position: camera.Ground(width/2, height/2), Yaw: 1})
	p.renderer.Draw(p.screen, camera)
	picture := image.NewRGBA(p.screen.Bounds())
	p.screen.ReadPixels(picture.Pix)
	var seen image.Rectangle
	for i := range width * height {
		if x, y := i%width, i/width; picture.Pix[4*i+3] != 0 {
			seen = seen.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	p.span = float64(seen.Dy()) / scale
}

// draw puts characters in a grid, each at its own yaw and in a pose that is new to the renderer.
func (p *player) draw(count int, scale, pixels float64) {
	camera, random := ebitenvat.Camera2D(pitch, scale), rand.New(rand.NewPCG(1, 2))
	columns := int(math.Ceil(math.Sqrt(float64(count) * width / height)))
	rows := (count + columns - 1) / columns
	animators := make([]ebitenvat.Animator, count)
	for i := range animators {
		a := &animators[i]
		*a = ebitenvat.NewAnimator(p.model, nil)
		a.Play(p.clip, &ebitenvat.PlayOptions{Offset: random.Float64()})
		a.Advance(float64(p.frame) / 60)
		x, y := (float64(i%columns)+0.5)*width/float64(columns), (float64(i/columns)+0.5)*height/float64(rows)
		p.renderer.Add(a, &ebitenvat.DrawOptions{Position: camera.Ground(x, y+0.4*pixels), Yaw: 2 * math.Pi * random.Float64()})
	}
	p.renderer.Draw(p.screen, camera)
}

// finish waits until the screen is drawn.
func (p *player) finish() {
	var pixel [4]byte
	p.screen.SubImage(image.Rect(0, 0, 1, 1)).(*ebiten.Image).ReadPixels(pixel[:])
}

func processorTime() int64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return usage.Utime.Nano() + usage.Stime.Nano()
}

func (*player) Draw(*ebiten.Image) {}

func (*player) Layout(int, int) (int, int) { return 16, 16 }
