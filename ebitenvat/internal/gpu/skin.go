package gpu

import (
	"hash/maphash"
	"maps"
	"math"
	"slices"

	"github.com/ebitenvat/vat/internal/baked"
)

// skins are a model's materials and textures, once for each of its skins. They
// do not point to the model, so that the tables do not keep it from being collected.
type skins struct {
	list []*skin // the model's own first
	side int     // of the device's largest image
}

// skin is the materials as one skin has them, and their place on the GPU.
type skin struct {
	// sources stand for the numbers in the materials' maps. A skin changes only base color maps.
	sources   map[int]*source
	materials []baked.Material

	table    *table                       // nil until it is placed
	keys     map[int]textureKey           // of the sources, as the device has room for them
	textures map[textureKey]baked.Texture // the same, each once
	records  span
	stale    bool // its records are not yet written as they are now

	surface *surface
	serves  float32 // the largest scale for which the levels in the table are enough
	scale   float32 // the most pixels to a meter that it has been drawn at
}

// source is a texture with all its levels.
type source struct {
	baked.Texture
	hash uint64 // 0 until it is needed
}

var textureSeed = maphash.MakeSeed()

func newSkins(d *baked.Data) *skins {
	all := make([]*source, len(d.Textures))
	for i, t := range d.Textures {
		all[i] = &source{Texture: t}
	}
	s, surface := &skins{side: d.TableSize()}, &surface{data: d}
	for _, stored := range append([]baked.Skin{{}}, d.Skins...) {
		s.list = append(s.list, newSkin(stored.Dress(d.Materials), surface, func(i int) *source { return all[i] }))
	}
	return s
}

func newSkin(materials []baked.Material, surface *surface, sourceOf func(texture int) *source) *skin {
	s := &skin{materials: materials, surface: surface, sources: map[int]*source{}}
	for i := range materials {
		for _, use := range &materials[i].Maps {
			if use.Texture >= 0 {
				s.sources[use.Texture] = sourceOf(use.Texture)
			}
		}
	}
	return s
}

// place finds a table for each skin that has none. The tables must be locked.
func (s *skins) place() {
	room := min(s.side, baked.MaxTextureSize) * min(s.side, baked.MaxTextureSize)
	var sibling *table
	for _, skin := range s.list {
		if skin.table == nil {
			skin.fit(room)
			skin.join(sibling, room)
		}
		sibling = skin.table
	}
}

// fit leaves out the finest levels of textures: those that its scale does not need, and
// those that a table of room texels could not hold.
func (s *skin) fit(room int) {
	numbers := slices.Sorted(maps.Keys(s.sources))
	textures := make([]baked.Texture, len(numbers))
	s.serves = math.MaxFloat32
	for i, number := range numbers {
		t, serves := s.needed(number)
		textures[i], s.serves = t, min(s.serves, serves)
	}
	baked.FitTextures(textures, room-baked.MaterialTexels*len(s.materials))
	s.keys, s.textures = map[int]textureKey{}, map[textureKey]baked.Texture{}
	for i, t := range textures {
		source := s.sources[numbers[i]]
		if source.hash == 0 {
			source.hash = maphash.Bytes(textureSeed, source.Pix)
		}
		key := textureKey{source.hash, t.Width, t.Height}
		s.keys[numbers[i]], s.textures[key] = key, t
	}
}

// encode returns the records, once the textures have their places.
func (s *skin) encode() (records []byte) {
	for i := range s.materials {
		records = s.materials[i].AppendRecord(records, func(texture int) baked.TexturePlace {
			key := s.keys[texture]
			return baked.TexturePlace{Address: s.table.textures[key].address, Width: key.width, Height: key.height}
		})
	}
	return records
}

func (s *skins) upload() {
	tables.Lock()
	defer tables.Unlock()
	s.place()
	for _, skin := range s.list {
		skin.table.upload()
	}
}

// release gives up the skins' places until they are next drawn.
func (s *skins) release() {
	tables.Lock()
	defer tables.Unlock()
	for _, skin := range s.list {
		skin.leave()
		skin.scale = 0
	}
}

// setMaterial changes all of a material but its maps.
func (s *skins) setMaterial(i int, material baked.Material) {
	tables.Lock()
	defer tables.Unlock()
	for _, skin := range s.list {
		material.Maps = skin.materials[i].Maps
		if skin.materials[i], skin.stale = material, true; skin.table != nil {
			skin.table.changed = true
		}
	}
}

// SetSkin replaces a skin, or adds one after the last. It takes textures by the
// index of their material, which must have a base color map.
func (m *Model) SetSkin(index int, textures map[int]baked.Texture) {
	var dress baked.Skin
	sources := maps.Clone(m.skins.list[0].sources)
	for material, t := range textures {
		number := len(m.Data.Textures) + material
		dress.Maps, sources[number] = append(dress.Maps, baked.SkinMap{Material: material, Texture: number}), &source{Texture: t}
	}
	s := newSkin(dress.Dress(m.Materials), m.skins.list[0].surface, func(i int) *source { return sources[i] })

	tables.Lock()
	defer tables.Unlock()
	if index == len(m.skins.list) {
		m.skins.list = append(m.skins.list, s)
		return
	}
	m.skins.list[index].leave()
	m.skins.list[index] = s
	m.Invalidate()
}

// bindSkin has the next draws read a skin's materials. The model must be uploaded.
func (p *passes) bindSkin(index uint8) {
	s := p.model.skins.list[index]
	p.quads.options.Images[3] = s.table.image
	p.shading.settings[0].set(tableSetting, widthBits(s.table.image))
	p.shading.recordsAt[0] = int32(s.records.address)
}
