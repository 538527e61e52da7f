package baked_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/baked/bakedtest"
)

func TestGoodDataIsValidWithOrWithoutPages(t *testing.T) {
	bakedtest.Each(t, func(t *testing.T, d *baked.Data) {
		if err := d.Validate(); err != nil {
			t.Error(err)
		}
		d.Texels, d.Textures[0].Pix = nil, nil
		if err := d.Validate(); err != nil {
			t.Error(err)
		}
	})
}

func TestValidateNamesEachFault(t *testing.T) {
	nan := float32(math.NaN())
	for want, spoil := range map[string]func(*baked.Data){
		"unknown storage":          func(d *baked.Data) { d.Normals = 3 },
		"page size 0":              func(d *baked.Data) { d.PageSize = 0 },
		"page size 24":             func(d *baked.Data) { d.PageSize = 24 },
		"0 LODs":                   func(d *baked.Data) { d.LODs = nil },
		"0 clips":                  func(d *baked.Data) { d.Clips = nil },
		"-1 bones":                 func(d *baked.Data) { d.Bones = -1 },
		"two parts":                func(d *baked.Data) { d.Parts[1].Name = "body" },
		"point 1 refers to part":   func(d *baked.Data) { d.Points[1].Part = 2 },
		"point 1 refers to bone":   func(d *baked.Data) { d.Points[1].Bones[3] = 2 },
		"point 2 has weights":      func(d *baked.Data) { d.Points[2].Weights[1]++ },
		"point 3 has weights":      func(d *baked.Data) { slices.Reverse(d.Points[3].Weights[:]) },
		"refers to point 6":        func(d *baked.Data) { d.Vertices[0].Point = 6 },
		"refers to material 1":     func(d *baked.Data) { d.Vertices[0].Material = 1 },
		"UV of vertex 5":           func(d *baked.Data) { d.Vertices[5].UV[1][1] = nan },
		"vertex 4294967295":        func(d *baked.Data) { d.LODs[1].Triangles[0][2] = math.MaxUint32 },
		"spans parts":              func(d *baked.Data) { d.LODs[0].Triangles[0][2] = 3 },
		"0 triangles":              func(d *baked.Data) { d.LODs[1].Triangles = nil },
		"LOD 1 has an error":       func(d *baked.Data) { d.LODs[0].Error = 1 },
		"unknown shading":          func(d *baked.Data) { d.Materials[0].Shading = baked.Toon + 1 },
		`material "default" hold`:  func(d *baked.Data) { d.Materials[0].Roughness = nan },
		"refers to texture 1":      func(d *baked.Data) { d.Materials[0].Maps[2].Texture = 1 },
		"bad UV set":               func(d *baked.Data) { d.Materials[0].Maps[0].UVSet = 2 },
		"texture 0 is -2x1":        func(d *baked.Data) { d.Textures[0].Width = -2 },
		"texture 0 has 12 bytes":   func(d *baked.Data) { d.Textures[0].Height = 2 },
		"more than the limit":      func(d *baked.Data) { d.Textures[0] = baked.Texture{Width: 16384, Height: 16384} },
		"skin 0 refers to texture": func(d *baked.Data) { d.Skins = []baked.Skin{{Name: "a", Maps: []baked.SkinMap{{Texture: 9}}}} },
		"table of 4096":            func(d *baked.Data) { d.LODs[1].Triangles = make([][3]uint32, 1<<20) },
		"cannot last 3.1536e+07":   func(d *baked.Data) { d.Clips[0].Duration = 365 * 86400 },
		"at 0 frames a second":     func(d *baked.Data) { d.Clips[2].Rate = 0 },
		"go beyond the 8":          func(d *baked.Data) { d.Clips[0].Duration = 100 },
		"have 7 frames":            func(d *baked.Data) { d.Clips[0].Duration = 0.5 },
		"two clips":                func(d *baked.Data) { d.Clips[2].Name = "Turn" },
		`event "step"`:             func(d *baked.Data) { d.Clips[0].Events[0].Time = 2 },
		"root motion has 1":        func(d *baked.Data) { d.Clips[0].RootMotion = make([]mgl32.Vec3, 1) },
		"root motion at frame 0":   func(d *baked.Data) { d.Clips[2].RootMotion = []mgl32.Vec3{{nan}} },
		"frame 3 has center":       func(d *baked.Data) { d.Frames[3].Scale = 0 },
		"group 1 refers":           func(d *baked.Data) { d.Groups[1] = 2 },
		"15 boxes":                 func(d *baked.Data) { d.Boxes = d.Boxes[1:] },
		"inside out":               func(d *baked.Data) { d.Boxes[0].Min[1] = 127 },
		"two sockets":              func(d *baked.Data) { d.Sockets = append(d.Sockets, d.Sockets...) },
		"has no name":              func(d *baked.Data) { d.Sockets[0].Name = "" },
		"has 2 clips":              func(d *baked.Data) { d.Sockets[0].Clips = d.Sockets[0].Clips[:2] },
		"has 3 frames in clip":     func(d *baked.Data) { d.Sockets[0].Clips[1] = d.Sockets[0].Clips[0] },
		"at frame 1 of clip":       func(d *baked.Data) { d.Sockets[0].Clips[1][1][15] = 1e30 },
		`"Nowhere"`:                func(d *baked.Data) { d.Graph.Default = "Nowhere" },
		"the pages have":           func(d *baked.Data) { d.Texels = d.Texels[4:] },
	} {
		d := bakedtest.Model(baked.BoneMode, baked.Half, baked.PackedNormals)
		spoil(d)
		if err := d.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryNumberInAFrameIsChecked(t *testing.T) {
	bakedtest.Each(t, func(t *testing.T, d *baked.Data) {
		frame := d.Texels[4*7*d.FrameTexels():]
		for i := range 3 * d.Vectors() {
			for x, valid := range map[float64]bool{-65504: true, math.NaN(): false, math.Inf(-1): false, 1e19: false} {
				var v mgl32.Vec3
				v[i%3] = float32(x)
				at := frame[4*d.Precision.Texels()*(i/3):]
				d.Precision.Put(at, v)
				if err := d.Validate(); (err == nil) != valid {
					t.Fatalf("number %d as %v: %v", i, x, err)
				}
				d.Precision.Put(at, mgl32.Vec3{})
			}
		}
	})
}
