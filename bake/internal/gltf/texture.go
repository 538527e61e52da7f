package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
)

func (r *materialReader) readMaps(m *scene.Material, maps *textures, use *materialUse) error {
	for i, info := range maps {
		if info == nil {
			continue
		}
		ext := struct {
			Offset, Scale [2]float64
			Rotation      float64
			TexCoord      int
		}{Scale: [2]float64{1, 1}, TexCoord: info.TexCoord}
		if _, err := extension(info.Extensions, extTextureTransform, &ext); err != nil {
			return err
		}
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
		if err := r.readTexture(&m.Maps[i], info.Index); err != nil {
			return err
		}
	}
	return nil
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

func (r *materialReader) readTexture(m *baked.Map, index int) error {
	t, err := element("texture", r.doc.Textures, index)
	if err != nil {
		return err
	}
	if t.Sampler != nil {
		s, err := element("sampler", r.doc.Samplers, *t.Sampler)
		if err != nil {
			return err
		}
		m.WrapU, m.WrapV, m.Nearest = wraps[s.WrapS], wraps[s.WrapT], s.MagFilter == gltf.MagNearest
	}
	// The plain image comes first, as it is the least compressed.
	sources := []*int{t.Source}
	for _, name := range []string{extWebP, extKTX2} {
		var ext struct{ Source *int }
		if _, err := extension(t.Extensions, name, &ext); err != nil {
			return err
		}
		sources = append(sources, ext.Source)
	}
	for _, source := range sources {
		if source != nil && (m.Texture < 0 || r.out.Images[m.Texture].Err != nil) {
			if m.Texture, err = r.image(*source); err != nil {
				return err
			}
		}
	}
	if m.Texture < 0 {
		r.warn("%s has no PNG, JPEG, WebP or KTX2 image, so the plain color is used", label("texture", index, t.Name))
	}
	return nil
}

// image returns the scene's index of an image. One that cannot be read is no
// error: the baker warns of it, if it wants that image at all.
func (r *materialReader) image(index int) (int, error) {
	if at, ok := r.images[index]; ok {
		return at, nil
	}
	source, err := element("image", r.doc.Images, index)
	if err != nil {
		return 0, err
	}
	image := scene.Image{Name: cmp.Or(source.Name, fmt.Sprint("image", index))}
	switch {
	case source.BufferView != nil:
		if image.Data, _, err = r.view(*source.BufferView); err != nil {
			return 0, fmt.Errorf("%s: %w", label("image", index, source.Name), err)
		}
	case source.URI == "":
		image.Err = errors.New("it has no data")
	default:
		if !isData(source.URI) {
			image.Name = unescape(source.URI)
		}
		if image.Data, image.Err = r.readURI(source.URI); image.Err != nil {
			image.Data = nil
		}
		if err := r.spend(0, 0); err != nil {
			return 0, err
		}
	}
	r.images[index], r.out.Images = len(r.out.Images), append(r.out.Images, image)
	return r.images[index], nil
}
