// Package export writes a skeleton's matrices for other engines, as an EXR
// image and the JSON that describes it.
package export

import (
	"encoding/json"
	"io"
	"regexp"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/internal/lists"
)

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
	Name     string  `json:"name"`
	FirstRow int     `json:"startRow"`
	Frames   int     `json:"frameCount"`
	Rate     float64 `json:"rate"`
	Duration float64 `json:"duration"`
	Loop     bool    `json:"loop"`
}

// WriteJSON writes what the rows and columns mean in the image of a file name.
func WriteJSON(w io.Writer, s *bake.Skeleton, image string) error {
	d := description{Image: image, BoneCount: len(s.Bones), Bones: s.Bones}
	d.TextureWidth, d.TextureHeight = size(s)
	d.Parts = lists.Map(s.Parts, func(p bake.SkeletonPart) part { return part(p) })
	d.Actions = lists.Map(s.Clips, func(c bake.SkeletonClip) action { return action(c) })
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(d)
}

var descriptionStart = regexp.MustCompile(`^\{\s*"image": ".*",\s*"textureWidth": \d+,\s*"textureHeight": \d+,\s*"boneCount"`)

// Describes reports whether a file that starts with these bytes came from [WriteJSON].
func Describes(start []byte) bool { return descriptionStart.Match(start) }
