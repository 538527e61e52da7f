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
	"errors"
	"flag"
	"image"
	"image/color"
	"image/png"
	"io"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/devicecheck/internal/report"
	_ "github.com/ebitenvat/vat/ebitenvat/precompiled" // as a game would
	"github.com/ebitenvat/vat/internal/atomicfile"
	"github.com/ebitenvat/vat/internal/dev/script"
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
	v := &viewer{report: report.New(os.Stdout)}
	ebiten.SetWindowTitle("ebitenvat: device check")
	ebiten.SetWindowSize(1280, 480)
	err := script.Run(func(nextFrame func()) error { return check(v.report, frames, nextFrame) }, v.draw)
	if sheet := v.report.Sheet(); picture != "" && !sheet.Rect.Empty() {
		return errors.Join(err, atomicfile.Write(picture, func(w io.Writer) error { return png.Encode(w, sheet) }))
	}
	return err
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

// viewer shows the scenes so far.
type viewer struct {
	report *report.Report
	shown  image.Image
	sheet  *ebiten.Image
}

func (v *viewer) draw(screen *ebiten.Image) {
	screen.Fill(color.Gray{0x40})
	sheet := v.report.Sheet()
	if sheet.Rect.Empty() {
		return
	}
	if v.shown != sheet {
		v.shown, v.sheet = sheet, ebiten.NewImageFromImage(sheet)
	}
	scale := min(float64(screen.Bounds().Dx())/float64(sheet.Rect.Dx()), float64(screen.Bounds().Dy())/float64(sheet.Rect.Dy()))
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Scale(scale, scale)
	screen.DrawImage(v.sheet, &options)
}
