package gpu

import (
	"image"
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/internal/baked"
)

// table is a material table: the image that shaders read materials and textures
// from. A shader has room for only one, so skins that have a texture in common,
// of any models, move into one table and hold it once.
type table struct {
	skins    []*skin
	textures map[textureKey]*span
	texels   int // in use

	image   *ebiten.Image
	end     int  // of the texels given out, of which some may no longer be in use
	changed bool // since the image was written
	counted bool // by Bytes, while it runs
}

// textureKey tells textures apart by their content.
type textureKey struct {
	hash          uint64 // of all levels, also those that a small device does without
	width, height int
}

// span is the place of a texture, or of a skin's records, in a table.
type span struct {
	address int // -1 until it is written
	users   int
}

// tables lists those in use. Its lock guards them, and the skins' places in them.
var tables struct {
	sync.Mutex
	list []*table
}

// negligibleShare is how many times larger than a common texture a skin may be,
// and still join a table for it. Unrelated avatars have a black pixel in common,
// and would pile up in one image that is uploaded again whenever it doubles.
const negligibleShare = 256

// join puts s in a table of at most room texels: that of sibling, which may be
// nil, or one that has some of its textures. It merges those that fit together.
func (s *skin) join(sibling *table, room int) {
	var home *table
	for _, t := range slices.Clone(tables.list) {
		own := s.texels(nil)
		if t != sibling && own-s.texels(t) <= own/negligibleShare {
			continue
		}
		if home == nil && t.texels+s.texels(t) <= room {
			home = t
			home.add(s)
		} else if home != nil && home.texels+t.texels <= room {
			for len(t.skins) > 0 {
				moved := t.skins[0]
				moved.leave()
				home.add(moved)
			}
		}
	}
	if home == nil {
		home = &table{textures: map[textureKey]*span{}}
		tables.list = append(tables.list, home)
		home.add(s)
	}
}

// texels returns what s would add to t, which may be nil.
func (s *skin) texels(t *table) int {
	n := baked.MaterialTexels * len(s.materials)
	for key, texture := range s.textures {
		if t == nil || t.textures[key] == nil {
			n += texture.Texels()
		}
	}
	return n
}

func (t *table) add(s *skin) {
	t.skins, t.texels, t.changed = append(t.skins, s), t.texels+s.texels(t), true
	for key := range s.textures {
		if t.textures[key] == nil {
			t.textures[key] = &span{address: -1}
		}
		t.textures[key].users++
	}
	s.table, s.records, s.stale = t, span{address: -1}, true
}

// leave takes s out of its table, if it has one, and frees a table that is then empty.
func (s *skin) leave() {
	t := s.table
	if t == nil {
		return
	}
	for key := range s.textures {
		if t.textures[key].users--; t.textures[key].users == 0 {
			delete(t.textures, key)
		}
	}
	t.skins = slices.DeleteFunc(t.skins, func(other *skin) bool { return other == s })
	t.texels, t.changed, s.table = t.texels-s.texels(t), true, nil
	if len(t.skins) > 0 {
		return
	}
	t.image = resized(t.image, image.Point{}, false)
	tables.list = slices.DeleteFunc(tables.list, func(other *table) bool { return other == t })
}

// size returns the size that the image has once it is uploaded. It takes all the
// rows that the engine would allocate anyway, so that it can be added to.
func (t *table) size() image.Point { return baked.AllocatedSize(baked.ImageSize(t.texels)) }

// upload writes what the image lacks.
func (t *table) upload() {
	if !t.changed {
		return
	}
	t.changed = false
	if sizeOf(t.image) == t.size() && t.writeMissing() {
		return
	}
	t.image, t.end = resized(t.image, t.size(), false), 0
	for _, s := range t.skins {
		s.records.address, s.stale = -1, true
	}
	for _, place := range t.textures {
		place.address = -1
	}
	t.writeMissing()
}

// writeMissing reports false if the gaps that others left leave too little room.
// Records come first, so that no texture has the address 0.
func (t *table) writeMissing() bool {
	size := t.image.Bounds().Size()
	give := func(place *span, texels int) bool {
		place.address, t.end = t.end, t.end+texels
		return t.end <= size.X*size.Y
	}
	for _, s := range t.skins {
		if s.records.address < 0 && !give(&s.records, baked.MaterialTexels*len(s.materials)) {
			return false
		}
		if !s.stale {
			continue
		}
		for key, texture := range s.textures {
			if place := t.textures[key]; place.address < 0 {
				if !give(place, texture.Texels()) {
					return false
				}
				writeTexels(t.image, place.address, texture.Pix)
			}
		}
		writeTexels(t.image, s.records.address, s.encode())
		s.stale = false
	}
	return true
}

// Bytes returns the GPU memory of the models' images. An image that several share counts once.
func Bytes(models []*Model) (n int64) {
	tables.Lock()
	defer tables.Unlock()
	for _, m := range models {
		m.skins.place()
	}
	for _, m := range models {
		n += m.bytes
		for _, s := range m.skins.list {
			if !s.table.counted {
				n, s.table.counted = n+baked.ImageBytes(s.table.size()), true
			}
		}
	}
	for _, t := range tables.list {
		t.counted = false
	}
	return n
}
