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
)

// chooseMaterials points the parts' slots at baked materials, and applies the options to those.
func (p *plan) chooseMaterials(context.Context) error {
	set := material.NewSet(p.scene, p.model.limits.TexturePixels)
	for i := range p.parts {
		part := &p.parts[i]
		slots := slices.Repeat([]int{-1}, len(part.Materials))
		for _, t := range part.Mesh.Triangles {
			if slots[t.Slot] >= 0 {
				continue
			}
			source := part.Materials[t.Slot]
			if p.Materials.Off {
				source = -1
			}
			slots[t.Slot] = set.Use(source)
		}
		part.Materials = slots
	}
	p.materials = set
	if err := p.markTeam(); err != nil {
		return err
	}
	if err := p.giveImages(); err != nil {
		return err
	}
	p.warnOfUnlinkedTextures()
	set.Link()
	for i := 0; p.Materials.Shading != asset.ShadingAuto && i < len(set.Materials); i++ {
		set.Materials[i].Shading = baked.Shading(p.Materials.Shading)
	}
	for i := range p.parts { // a slot that no triangle uses has had -1 until now
		p.parts[i].Materials = mapped(p.parts[i].Materials, func(material int) int { return max(material, 0) })
	}
	return nil
}

func (p *plan) markTeam() error {
	for _, name := range p.Materials.Team {
		found, err := p.findMaterials("team material", name)
		if err != nil {
			return err
		}
		for _, i := range found {
			p.materials.Materials[i].Team = true
		}
	}
	return nil
}

// findMaterials returns the baked materials of a name, and warns if the model's is not baked.
// There are two if a file has a "default" and also parts without a material.
func (p *plan) findMaterials(what, name string) (found []int, err error) {
	all := p.bakedMaterialNames()
	first := indexOf(all, name)
	for i := range all {
		if first >= 0 && all[i] == all[first] {
			found = append(found, i)
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	valid := materialNames(p.scene)
	for _, name := range all {
		if !slices.Contains(valid, name) {
			valid = append(valid, name)
		}
	}
	if _, err := find("material", name, valid); err != nil {
		return nil, fmt.Errorf("%s %q: %w", what, name, err)
	}
	p.warnOf(WarningMaterial, name, "%s %q is not baked, as no part uses it or materials are off", what, name)
	return nil, nil
}

func (p *plan) bakedMaterialNames() []string {
	return mapped(p.materials.Materials, func(m baked.Material) string { return m.Name })
}

// ownMaterials returns the baked materials of the model's own parts, and not those that only added parts have.
func (p *plan) ownMaterials() (own []int) {
	for _, part := range p.parts {
		if !part.Added {
			own = append(own, part.Materials...)
		}
	}
	slices.Sort(own)
	return slices.DeleteFunc(slices.Compact(own), func(i int) bool { return i < 0 })
}

// giveImages hands the options' textures and skins to the materials.
func (p *plan) giveImages() error {
	if p.Materials.Off {
		if len(p.Materials.Textures)+len(p.Materials.Skins) > 0 {
			p.warnOf(WarningMaterial, "", "the textures and skins that are given are not baked, as materials are off")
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
	for _, t := range p.Materials.Textures {
		for which, image := range t.maps() {
			if image == nil {
				continue
			}
			if err := each(t.Material, image, func(i int, image *scene.Image) error { return p.materials.Give(i, material.Map(which), image) }); err != nil {
				return fmt.Errorf("texture: %w", err)
			}
		}
	}
	for _, s := range p.Materials.Skins {
		err := errors.New("it needs a name and an image")
		if s.Name != "" && s.BaseColor != nil {
			err = each(s.Material, s.BaseColor, func(i int, image *scene.Image) error { return p.materials.Skin(s.Name, i, image) })
		}
		if err != nil {
			return fmt.Errorf("skin %q: %w", s.Name, err)
		}
	}
	return nil
}

// materialsToPaint returns the baked materials that an image is for, and warns of parts that could not show it.
func (p *plan) materialsToPaint(name string) ([]int, error) {
	if name == "" {
		own := p.ownMaterials()
		if len(own) > 1 {
			own = slices.DeleteFunc(own, func(i int) bool { return !p.materials.Mapped(i) })
		}
		if len(own) != 1 {
			return nil, fmt.Errorf("say which material it is for: %s", quoted(p.bakedMaterialNames()))
		}
		name = p.materials.Materials[own[0]].Name
	}
	found, err := p.findMaterials("material", name)
	for _, part := range p.parts {
		if part.Mesh.UVs[0] == nil && slices.ContainsFunc(found, func(i int) bool { return slices.Contains(part.Materials, i) }) {
			w := newWarning(WarningMaterial, name, "part %q has no UVs, so it shows one texel of the maps of %q; unwrap it", part.Name, name)
			if !slices.Contains(p.warnings, w) {
				p.warnings = append(p.warnings, w)
			}
		}
	}
	return found, err
}

// quoted lists the first few names.
func quoted(names []string) string {
	const most = 6
	list := strings.Join(mapped(names[:min(len(names), most)], func(name string) string { return `"` + name + `"` }), ", ")
	if len(names) > most {
		list += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return list
}
