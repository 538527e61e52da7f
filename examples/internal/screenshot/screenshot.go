// Package screenshot saves what a game has drawn.
package screenshot

import (
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/internal/atomicfile"
	"github.com/ebitenvat/vat/internal/dev/script"
)

// Take opens the window, calls draw once in each of some frames, and saves what the last call drew.
func Take(path string, width, height, frames int, draw func(canvas *ebiten.Image) error) error {
	canvas := ebiten.NewImage(width, height)
	return script.Run(func(nextFrame func()) error {
		for range frames {
			nextFrame()
			if err := draw(canvas); err != nil {
				return err
			}
		}
		return Save(canvas, path)
	}, func(screen *ebiten.Image) { screen.DrawImage(canvas, nil) })
}

// Save writes an image as a JPEG if the path ends so, and otherwise as a PNG.
func Save(src *ebiten.Image, path string) error {
	img := image.NewRGBA(src.Bounds())
	src.ReadPixels(img.Pix)
	return atomicfile.Write(path, func(w io.Writer) error {
		if ext := strings.ToLower(filepath.Ext(path)); ext == ".jpg" || ext == ".jpeg" {
			return jpeg.Encode(w, img, &jpeg.Options{Quality: 90})
		}
		return png.Encode(w, img)
	})
}
