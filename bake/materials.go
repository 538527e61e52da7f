package bake

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake/internal/material"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
)

// palette is the baked materials, with the parts that use them.
type palette struct {
	*material.Set
	scene *scene.Scene
	parts []part // whose slots index the set, with -1 for one that no triangle uses
	log   *notes
}

// chooseMaterials returns the baked materials, and the figure's parts with their slots pointing at those.
func chooseMaterials(m *Model, f *figure, o *Options, log *notes) (*material.Set, []part, error) {
	p := &palette{material.NewSet(f.scene, m.limits.TexturePixels), f.scene, slices.Clone(f.parts), log}
	for i := range p.parts {
		part := &p.parts[i]
		slots := slices.Repeat([]int{-1}, len(part.Materials))
		for _, t := range part.Mesh.Triangles {
			if slots[t.Slot] >= 0 {
				continue
			}
			source := part.Materials[t.Slot]
			if o.Materials.Off {
				source = -1
			}
			slots[t.Slot] = p.Use(source)
		}
		part.Materials = slots
	}
	if err := p.markTeam(o.Materials.Team); err != nil {
		return nil, nil, err
	}
	if err := p.giveImages(&o.Materials); err != nil {
		return nil, nil, err
	}
	if !o.Materials.Off && !o.AsIs {
		p.GiveUnlinked(func(material, file string) {
			log.correct(CorrectionTexture, material, "material %q links no texture, so it takes %q from beside the model", material, file)
		})
		p.warnOfUnlinkedTextures(m)
	}
	p.Link()
	for i := 0; o.Materials.Shading != asset.ShadingAuto && i < len(p.Materials); i++ {
		p.Materials[i].Shading = baked.Shading(o.Materials.Shading)
	}
	for i := range p.parts {
		p.parts[i].Materials = lists.Map(p.parts[i].Materials, func(material int) int { return max(material, 0) })
	}
	return p.Set, p.parts, nil
}

// decodeTextures fills in the textures' texels, unless that has been done.
func decodeTextures(ctx context.Context, d *baked.Data, set *material.Set) error {
	if len(set.Textures) > 0 && set.Textures[0].Pix != nil {
		return nil
	}
	err := set.Decode(ctx)
	d.Textures = set.Textures
	return err
}

func (p *palette) markTeam(team []string) error {
	for _, name := range team {
		found, err := p.findMaterials("team material", name)
		if err != nil {
			return err
		}
		for _, i := range found {
			p.Materials[i].Team = true
		}
	}
	return nil
}

// findMaterials returns the baked materials of a name, and warns if the model's is not baked.
// There are two if a file has a "default" and also parts without a material.
func (p *palette) findMaterials(what, name string) ([]int, error) {
	all := p.bakedMaterialNames()
	if first := indexOf(all, name); first >= 0 {
		return lists.Indices(len(all), func(i int) bool { return all[i] == all[first] }), nil
	}
	if _, err := find("material", name, distinct(append(materialNames(p.scene), all...))); err != nil {
		return nil, fmt.Errorf("%s %q: %w", what, name, err)
	}
	p.log.warn(WarningMaterial, name, "%s %q is not baked, as no part uses it or materials are off", what, name)
	return nil, nil
}

func (p *palette) bakedMaterialNames() []string {
	return lists.Map(p.Materials, func(m baked.Material) string { return m.Name })
}

// ownMaterials returns the baked materials of the model's own parts, and not those that only added parts have.
func (p *palette) ownMaterials() (own []int) {
	for _, part := range p.parts {
		if !part.Added {
			own = append(own, part.Materials...)
		}
	}
	slices.Sort(own)
	return slices.DeleteFunc(slices.Compact(own), func(i int) bool { return i < 0 })
}

// giveImages hands the options' textures and skins to the materials.
func (p *palette) giveImages(o *MaterialOptions) error {
	if o.Off {
		if len(o.Textures)+len(o.Skins) > 0 {
			p.log.warn(WarningMaterial, "", "the textures and skins that are given are not baked, as materials are off")
		}
		return nil
	}
	images := map[*Image]*scene.Image{} // so that one that is given twice is baked once
	each := func(name string, image *Image, give func(material int, image *scene.Image) error) error {
		if images[image] == nil {
			images[image] = &scene.Image{Name: image.Name, Data: image.Data}
		}
		found, err := p.materialsToPaint(name)
		for i := 0; err == nil && i < len(found); i++ {
			err = give(found[i], images[image])
		}
		return err
	}
	for _, t := range o.Textures {
		for which, image := range t.maps() {
			if image == nil {
				continue
			}
			if err := each(t.Material, image, func(i int, image *scene.Image) error { return p.Give(i, material.Map(which), image) }); err != nil {
				return fmt.Errorf("texture: %w", err)
			}
		}
	}
	for _, s := range o.Skins {
		err := errors.New("it needs a name and an image")
		if s.Name != "" && s.BaseColor != nil {
			err = each(s.Material, s.BaseColor, func(i int, image *scene.Image) error { return p.Skin(s.Name, i, image) })
		}
		if err != nil {
			return fmt.Errorf("skin %q: %w", s.Name, err)
		}
	}
	return nil
}

// materialsToPaint returns the baked materials that an image is for, and warns of parts that could not show it.
func (p *palette) materialsToPaint(name string) ([]int, error) {
	if name == "" {
		own := p.ownMaterials()
		if len(own) > 1 {
			own = slices.DeleteFunc(own, func(i int) bool { return !p.Mapped(i) })
		}
		if len(own) != 1 {
			return nil, fmt.Errorf("say which material it is for: %s", quoted(p.bakedMaterialNames()))
		}
		name = p.Materials[own[0]].Name
	}
	found, err := p.findMaterials("material", name)
	for _, part := range p.parts {
		if part.Mesh.UVs[0] == nil && slices.ContainsFunc(found, func(i int) bool { return slices.Contains(part.Materials, i) }) {
			w := newWarning(WarningMaterial, name, "part %q has no UVs, so it shows one texel of the maps of %q; unwrap it", part.Name, name)
			if !slices.Contains(p.log.warnings, w) {
				p.log.warnings = append(p.log.warnings, w)
			}
		}
	}
	return found, err
}

// quoted lists the first few names.
func quoted(names []string) string {
	const most = 6
	list := strings.Join(lists.Map(names[:min(len(names), most)], func(name string) string { return `"` + name + `"` }), ", ")
	if len(names) > most {
		list += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return list
}
