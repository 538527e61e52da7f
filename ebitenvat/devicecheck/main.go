// Devicecheck tells whether ebitenvat draws correctly on this device, and how
// fast. It compares scenes with a z-buffer rasterizer's pictures of them, times
// characters beside sprites, and prints a report to paste into a bug report.
//
//	go run ./ebitenvat/devicecheck
//	go run ./ebitenvat/devicecheck/serve -lan   # for a phone's browser
//
// It fails if a scene is drawn wrongly.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"iter"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/devicecheck/internal/report"
	_ "github.com/ebitenvat/vat/ebitenvat/precompiled" // as a game would
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("devicecheck: ")
	frames := flag.Int("frames", 60, "time at most this `many` frames of each crowd; 0 times nothing")
	picture := flag.String("picture", "", "save a PNG `file` of the scenes, each above its right picture")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; -help lists the flags", flag.Arg(0))
	}
	if *frames < 0 {
		log.Fatalf("-frames is %d, but must not be negative", *frames)
	}
	if err := run(*frames, *picture); err != nil {
		log.Fatal(err)
	}
}

func run(frames int, picture string) error {
	g := &game{report: report.New(os.Stdout), frames: frames, err: errors.New("the window was closed before the check ended")}
	ebiten.SetWindowTitle("ebitenvat: device check")
	ebiten.SetWindowSize(1280, 480)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGame(g); err != nil {
		return err
	}
	if picture != "" {
		return errors.Join(g.err, save(picture, g.report.Sheet()))
	}
	return g.err
}

// check writes the report. It runs inside Update, and nextFrame returns inside the next.
func check(r *report.Report, frames int, nextFrame func()) error {
	describeDevice(r)
	m, err := loadModels()
	if err != nil {
		return err
	}
	for _, s := range scenes(m) {
		r.Scene(s.name, func() (report.Pictures, error) { return s.pictures(nextFrame) })
		nextFrame()
	}
	if frames > 0 {
		for _, w := range workloads {
			r.Crowd(w.String(), func() (report.Times, error) { return w.time(m.squire, frames, nextFrame) })
		}
	}
	nextFrame()
	return r.Finish()
}

// game runs the check a frame at a time, and shows the scenes so far.
type game struct {
	report *report.Report
	frames int
	resume func() (struct{}, bool)
	err    error

	shown image.Image
	sheet *ebiten.Image
}

func (g *game) Update() error {
	if g.resume == nil {
		// A coroutine must be made on the goroutine that resumes it. It is never
		// stopped, since it could not draw its way to the end without a window.
		g.resume, _ = iter.Pull(func(yield func(struct{}) bool) {
			g.err = check(g.report, g.frames, func() { yield(struct{}{}) })
		})
	}
	if _, more := g.resume(); !more {
		return ebiten.Termination
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.Gray{0x40})
	sheet := g.report.Sheet()
	if sheet.Rect.Empty() {
		return
	}
	if g.shown != sheet {
		g.shown, g.sheet = sheet, ebiten.NewImageFromImage(sheet)
	}
	scale := min(float64(screen.Bounds().Dx())/float64(sheet.Rect.Dx()), float64(screen.Bounds().Dy())/float64(sheet.Rect.Dy()))
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Scale(scale, scale)
	screen.DrawImage(g.sheet, &options)
}

func (*game) Layout(width, height int) (int, int) { return width, height }

func save(name string, picture image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return os.WriteFile(name, file.Bytes(), 0o644)
}
