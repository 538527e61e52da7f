package ebitenvat_test

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

var picturesFolder = flag.String("pictures", "", "a folder in which to save the pictures that differ")

func pixelsOf(img *ebiten.Image) *image.RGBA {
	picture := image.NewRGBA(img.Bounds())
	img.ReadPixels(picture.Pix)
	return picture
}

// wantAlike allows half a percent of the covered pixels to differ visibly, and no cracks.
func wantAlike(t *testing.T, got, want *image.RGBA) {
	t.Helper()
	wantWithin(t, got, want, oracle.Visible, 0.005)
}

// wantSame allows only rounding errors.
func wantSame(t *testing.T, got, want *image.RGBA) {
	t.Helper()
	wantWithin(t, got, want, 2, 0)
}

// edgeShare of the pixels may change when a cell is rendered at another place in
// the atlas. A GPU rounds vertex attributes differently there, which can move an
// edge across a sample.
const edgeShare = 0.002

// wantRedrawn compares two renderings of the same thing.
func wantRedrawn(t *testing.T, got, want *image.RGBA) {
	t.Helper()
	wantWithin(t, got, want, 2, edgeShare)
}

func wantWithin(t *testing.T, got, want *image.RGBA, tolerance int, share float64) {
	t.Helper()
	d := oracle.Compare(got, want, tolerance)
	if d.Covered >= 50 && d.Share() <= share && d.Cracks == 0 {
		t.Log(d)
		return
	}
	t.Errorf("%v; there it is %v, want %v", d, got.At(d.At.X, d.At.Y), want.At(d.At.X, d.At.Y))
	savePictures(t, got, want)
}

// wantUnlike shows that a comparison could have failed.
func wantUnlike(t *testing.T, a, b *image.RGBA) {
	t.Helper()
	if d := oracle.Compare(a, b, oracle.Visible); d.Share() < 0.02 {
		t.Errorf("the pictures should differ, but only %v", d)
		savePictures(t, a, b)
	}
}

func wantPixel(t *testing.T, picture *image.RGBA, x, y int, want color.RGBA) {
	t.Helper()
	if got := picture.RGBAAt(x, y); oracle.Distance(got, want) > 2 {
		t.Errorf("pixel (%d, %d) is %v, want %v", x, y, got, want)
		savePictures(t, picture, picture)
	}
}

func savePictures(t *testing.T, left, right *image.RGBA) {
	if *picturesFolder == "" {
		return
	}
	size := left.Rect.Size()
	both := image.NewRGBA(image.Rect(0, 0, 2*size.X, size.Y))
	draw.Draw(both, both.Rect, left, left.Rect.Min, draw.Src)
	draw.Draw(both, both.Rect.Add(image.Pt(size.X, 0)), right, right.Rect.Min, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, both); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(*picturesFolder, strings.ReplaceAll(t.Name(), "/", "-")+".png"), file.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

// painted returns a picture of a function.
func painted(bounds image.Rectangle, at func(x, y int) color.RGBA) *image.RGBA {
	picture := image.NewRGBA(bounds)
	for p := range oracle.Pixels(bounds) {
		picture.SetRGBA(p.X, p.Y, at(p.X, p.Y))
	}
	return picture
}

// layered returns pictures of one size, each over the one before.
func layered(pictures ...*image.RGBA) *image.RGBA {
	all := image.NewRGBA(pictures[0].Rect)
	for _, p := range pictures {
		draw.Draw(all, all.Rect, p, all.Rect.Min, draw.Over)
	}
	return all
}

// mirrored flips a picture about its middle.
func mirrored(p *image.RGBA) *image.RGBA {
	return painted(p.Rect, func(x, y int) color.RGBA { return p.RGBAAt(p.Rect.Min.X+p.Rect.Max.X-1-x, y) })
}

var (
	red   = color.RGBA{255, 0, 0, 255}
	green = color.RGBA{0, 255, 0, 255}
	blue  = color.RGBA{0, 0, 255, 255}
	white = color.RGBA{255, 255, 255, 255}
	empty = color.RGBA{}
)
