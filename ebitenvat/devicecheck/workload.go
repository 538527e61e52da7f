package main

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/devicecheck/internal/report"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// workload is a number of running squires, timed beside as many sprites of their size.
type workload struct {
	count, pixels int
	quality       ebitenvat.Quality
}

var workloads = []workload{
	{3, 400, ebitenvat.QualityExact},
	{48, 96, ebitenvat.QualityExact},
	{2000, 48, ebitenvat.QualityShared},
}

const (
	screenWidth, screenHeight = 1280, 720
	squireHeight              = 1.7 // in meters

	// timeLimit ends a crowd's timing early on a slow device.
	timeLimit = 3 * time.Second
)

func (w workload) String() string {
	how := "exact"
	if w.quality == ebitenvat.QualityShared {
		how = "shared"
	}
	return fmt.Sprintf("%d %s of %d px", w.count, how, w.pixels)
}

func (w workload) time(squire *ebitenvat.Model, frames int, nextFrame func()) (report.Times, error) {
	screen := ebiten.NewImageWithOptions(image.Rect(0, 0, screenWidth, screenHeight), &ebiten.NewImageOptions{Unmanaged: true})
	defer screen.Deallocate()
	// A fixed budget gives every device the same work.
	r := ebitenvat.NewRenderer(&ebitenvat.RendererOptions{Quality: w.quality, LODBySize: true, Budget: 1})
	defer r.Deallocate()

	camera := ebitenvat.Camera2D(pitch, float64(w.pixels)/squireHeight)
	random := rand.New(rand.NewPCG(1, 1))
	actors, feet := make([]*actor, w.count), make([]image.Point, w.count)
	for i := range actors {
		feet[i] = image.Pt(w.pixels/2+random.IntN(screenWidth-w.pixels), w.pixels+random.IntN(screenHeight-w.pixels))
		actors[i] = posed(squire, "run", random.Float64(), 2*math.Pi*random.Float64())
		actors[i].Position, actors[i].FixedLOD = camera.Ground(float64(feet[i].X), float64(feet[i].Y)), false
	}
	drawCharacters := func() {
		for _, a := range actors {
			r.Add(&a.Animator, &a.DrawOptions)
		}
		r.Draw(screen, camera)
	}
	sprite := w.sprite(squire)
	defer sprite.Deallocate()
	drawSprites := func() {
		var options ebiten.DrawImageOptions
		for _, p := range feet {
			options.GeoM.Reset()
			options.GeoM.Translate(float64(p.X-sprite.Bounds().Dx()/2), float64(p.Y-sprite.Bounds().Dy()))
			screen.DrawImage(sprite, &options)
		}
	}

	// Totals, since a browser's clock may tick only once a millisecond.
	play := func(frames int) (t report.Times) {
		for t.Frames < frames && t.Characters+t.Sprites < timeLimit {
			nextFrame()
			for _, a := range actors {
				a.Advance(1.0 / 60)
			}
			t.Characters += timeFrame(screen, drawCharacters)
			t.Sprites += timeFrame(screen, drawSprites)
			t.Empty += timeFrame(screen, func() {})
			t.Frames++
		}
		return t
	}
	play(2) // compiles the shaders
	if w.quality == ebitenvat.QualityShared {
		play(3 * frames) // fills the cells
	}
	t := play(frames)
	return t, r.Err()
}

// sprite returns a picture of one of the crowd, with no margin.
func (w workload) sprite(squire *ebitenvat.Model) *ebiten.Image {
	size := 2 * w.pixels
	s := scene{
		view:    flatView(size, size, float64(w.pixels)/squireHeight, 0.75*float64(size)),
		options: ebitenvat.RendererOptions{DisableAntialiasing: true},
		actors:  []*actor{posed(squire, "run", 0.1, 0.8)},
	}
	picture := s.rasterize()
	return ebiten.NewImageFromImage(picture.SubImage(oracle.Extent(picture)))
}

// timeFrame times drawing until the GPU has finished. Ebitengine has no GPU
// timer, but reading a pixel back waits for it.
func timeFrame(screen *ebiten.Image, draw func()) time.Duration {
	var pixel [4]byte
	corner := screen.SubImage(image.Rect(0, 0, 1, 1)).(*ebiten.Image)
	corner.ReadPixels(pixel[:])
	start := time.Now()
	screen.Clear()
	draw()
	corner.ReadPixels(pixel[:])
	return time.Since(start)
}
