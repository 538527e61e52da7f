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
)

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
