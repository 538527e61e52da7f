package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
)

func (r *materialReader) readMaps(m *scene.Material, maps *textures, use *materialUse) {
	for i, info := range maps {
		if info == nil {
			continue
		}
		ext := struct {
			Offset, Scale [2]float64
			Rotation      float64
			TexCoord      int
		}{Scale: [2]float64{1, 1}, TexCoord: info.TexCoord}
		extension(info.Extensions, extTextureTransform, &ext)
		slot, ok := use.claim(ext.TexCoord)
		if !ok {
			r.warn("material %q: the texture on TEXCOORD_%d is left out, as a material has two UV sets at most", m.Name, ext.TexCoord)
			continue
		}
		sin, cos := math.Sincos(ext.Rotation)
		m.Maps[i].UVSet, m.Maps[i].Transform = slot, [6]float32{
			float32(cos * ext.Scale[0]), float32(sin * ext.Scale[1]), float32(ext.Offset[0]),
			float32(-sin * ext.Scale[0]), float32(cos * ext.Scale[1]), float32(ext.Offset[1]),
		}
		r.readTexture(&m.Maps[i], info.Index)
	}
}

// claim returns which of the mesh's two UV sets is to hold one of the file's.
func (u *materialUse) claim(set int) (slot uint8, ok bool) {
	for slot := range uint8(2) {
		if u.uvSets[slot] == set {
			u.needsUVs[slot] = true
			return slot, true
		}
	}
	for slot := range uint8(2) {
		if !u.needsUVs[slot] {
			u.uvSets[slot], u.needsUVs[slot] = set, true
			return slot, true
		}
	}
	return 0, false
}

var wraps = [...]baked.Wrap{gltf.WrapRepeat: baked.Repeat, gltf.WrapClampToEdge: baked.Clamp, gltf.WrapMirroredRepeat: baked.Mirror}

func (r *materialReader) readTexture(m *baked.Map, index int) {
	t := element("texture", r.doc.Textures, index)
	if t.Sampler != nil {
		s := element("sampler", r.doc.Samplers, *t.Sampler)
		m.WrapU, m.WrapV, m.Nearest = wraps[s.WrapS], wraps[s.WrapT], s.MagFilter == gltf.MagNearest
	}
	var webP, ktx2 struct{ Source *int }
	extension(t.Extensions, extWebP, &webP)
	extension(t.Extensions, extKTX2, &ktx2)
	// The plain image comes first, as it is the least compressed.
	for _, source := range []*int{t.Source, webP.Source, ktx2.Source} {
		if source != nil && (m.Texture < 0 || r.out.Images[m.Texture].Err != nil) {
			m.Texture = r.image(*source)
		}
	}
	if m.Texture < 0 {
		r.warn("%s has no PNG, JPEG, WebP or KTX2 image, so the plain color is used", label{"texture", index, t.Name})
	}
}

// image returns the scene's index of an image. One that cannot be read is no
// error: the baker warns of it, if it wants that image at all.
func (r *materialReader) image(index int) int {
	if at, ok := r.images[index]; ok {
		return at
	}
	source := element("image", r.doc.Images, index)
	image := scene.Image{Name: cmp.Or(source.Name, fmt.Sprint("image", index))}
	switch {
	case source.BufferView != nil:
		defer abort.Wrap("%s", label{"image", index, source.Name})
		image.Data = r.view(*source.BufferView)
	case source.URI == "":
		image.Err = errors.New("it has no data")
	default:
		if !isData(source.URI) {
			image.Name = unescape(source.URI)
		}
		image.Err = abort.Try(func() { image.Data = r.readURI(source.URI) })
		r.spend(0, 0) // passing the limit is still an error
	}
	r.images[index], r.out.Images = len(r.out.Images), append(r.out.Images, image)
	return r.images[index]
}
