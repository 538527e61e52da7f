package ebitenvat

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/mip"
	"github.com/ebitenvat/vat/internal/names"
)

// Skin is one of a model's sets of base color maps. The zero value is the
// model's own, and the others count from 1 in the order of [Model.Skins].
type Skin int

// Skins returns the names of the model's skins: those that were baked, then those that were added.
func (m *Model) Skins() []string { return slices.Clone(m.skins) }

// Skin returns the named skin.
func (m *Model) Skin(name string) (Skin, error) {
	if i := slices.Index(m.skins, name); i >= 0 {
		return Skin(i + 1), nil
	}
	if len(m.skins) == 0 {
		return 0, fmt.Errorf("%s: no skin %q, as it has none; list skins in its recipe, or call AddSkin", m.name, name)
	}
	return 0, fmt.Errorf("%s: no skin %q%s", m.name, name, names.Hint(name, m.skins))
}

// AddSkin makes a skin of images, by the names of their materials. Each takes
// the place of its material's base color map, and the other materials keep theirs.
// A skin of the same name is replaced. A model can have 255.
//
// It copies the images and makes their mip levels, which is work for a loading
// screen. An [ebiten.Image] can be read only once the game runs. AddSkin must not
// be called while the model's skins are looked up or drawn.
func (m *Model) AddSkin(name string, images map[string]image.Image) (Skin, error) {
	index := slices.Index(m.skins, name)
	if index < 0 && len(m.skins) == baked.MaxSkins {
		return 0, fmt.Errorf("%s: skin %q: it has %d skins already; replace one by using its name", m.name, name, baked.MaxSkins)
	}
	textures := map[int]baked.Texture{}
	for _, material := range slices.Sorted(maps.Keys(images)) {
		i, err := m.materialIndex(material)
		if err != nil {
			return 0, err
		}
		if textures[i], err = skinTexture(&m.gpu.Materials[i], images[material]); err != nil {
			return 0, fmt.Errorf("%s: skin %q: material %q: %w", m.name, name, material, err)
		}
	}
	if index < 0 {
		index, m.skins = len(m.skins), append(m.skins, name)
	}
	m.gpu.SetSkin(index+1, textures)
	return Skin(index + 1), nil
}

func skinTexture(material *baked.Material, img image.Image) (baked.Texture, error) {
	if material.Maps[baked.BaseColorMap].Texture < 0 {
		return baked.Texture{}, errors.New("it has no base color map to replace; bake it with one, from --texture")
	}
	if onGPU, ok := img.(*ebiten.Image); img == nil || ok && onGPU == nil || img.Bounds().Empty() {
		return baked.Texture{}, errors.New("the image is nil or empty")
	} else if ok && ebiten.MaxImageSize() == 0 {
		return baked.Texture{}, errors.New("an ebiten.Image cannot be read before the game starts; give the decoded image itself")
	}
	size := img.Bounds().Size()
	if max(size.X, size.Y) > baked.MaxTextureSize {
		return baked.Texture{}, fmt.Errorf("the image is %dx%d, but no side may be longer than %d", size.X, size.Y, baked.MaxTextureSize)
	}
	return mip.Make(img, size, mip.UseOf(material, baked.BaseColorMap)), nil
}

// skinOf returns the number by which the planner knows a skin. One that the
// model lacks is reported, and gives way to the model's own.
func (r *Renderer) skinOf(m *Model, skin Skin) uint8 {
	if uint(skin) > uint(len(m.skins)) {
		r.failSkin(m, skin)
		return 0
	}
	return uint8(skin)
}

// failSkin makes its error once, since it may be called for every character of every frame.
func (r *Renderer) failSkin(m *Model, skin Skin) {
	if last, ok := r.err.(*skinError); !ok || last.model != m { //nolint:errorlint // It is never wrapped.
		r.fail(&skinError{m, skin, len(m.skins)})
	}
}

type skinError struct {
	model *Model
	skin  Skin
	count int
}

func (e *skinError) Error() string {
	return fmt.Sprintf("%s: no skin %d, as it has %d beside its own; get one from its Skin or AddSkin", e.model.name, e.skin, e.count)
}
