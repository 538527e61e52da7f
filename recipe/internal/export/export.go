// Package export writes a skeleton's matrices for other engines, as an EXR
// image and the JSON that describes it.
package export

import (
	"encoding/json"
	"io"
	"regexp"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/recipe/internal/exr"
)

// Export is a skeleton, and the file name of its image.
type Export struct {
	Skeleton *bake.Skeleton
	Image    string
}

func (e *Export) size() (width, height int) {
	bones := len(e.Skeleton.Bones)
	return 4 * bones, len(e.Skeleton.Matrices) / max(bones, 1)
}

// WriteImage writes a row for each frame, and in it a pixel for each column of each bone's matrix.
func (e *Export) WriteImage(w io.Writer) error {
	width, height := e.size()
	return exr.Encode(w, width, height, func(x, y int) [4]float32 {
		return e.Skeleton.Matrices[y*len(e.Skeleton.Bones)+x/4].Col(x % 4)
	})
}

type description struct {
	Image         string   `json:"image"`
	TextureWidth  int      `json:"textureWidth"`
	TextureHeight int      `json:"textureHeight"`
	BoneCount     int      `json:"boneCount"`
	Bones         []string `json:"bones"`
	Parts         []part   `json:"parts"`
	Actions       []action `json:"actions"`
}

type part struct {
	Name  string `json:"name"`
	Bones []int  `json:"bones"`
}

type action struct {
	Name       string  `json:"name"`
	StartRow   int     `json:"startRow"`
	FrameCount int     `json:"frameCount"`
	Rate       float64 `json:"rate"`
	Duration   float64 `json:"duration"`
	Loop       bool    `json:"loop"`
}

// WriteJSON writes what the image's rows and columns mean.
func (e *Export) WriteJSON(w io.Writer) error {
	s := e.Skeleton
	d := description{Image: e.Image, BoneCount: len(s.Bones), Bones: s.Bones}
	d.TextureWidth, d.TextureHeight = e.size()
	for _, p := range s.Parts {
		d.Parts = append(d.Parts, part(p))
	}
	for _, c := range s.Clips {
		d.Actions = append(d.Actions, action{c.Name, c.FirstRow, c.Frames, c.Rate, c.Duration, c.Loop})
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(d)
}

var descriptionStart = regexp.MustCompile(`^\{\s*"image": ".*",\s*"textureWidth": \d+,\s*"textureHeight": \d+,\s*"boneCount"`)

// Describes reports whether a file that starts with these bytes came from [Export.WriteJSON].
func Describes(start []byte) bool { return descriptionStart.Match(start) }
