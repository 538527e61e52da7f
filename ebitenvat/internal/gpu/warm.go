package gpu

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/baked"
)

// Warm has the driver compile every shader that frames like this one may need, for their
// models' cells and on the screen. It draws a pixel with each, and with each of its blends.
func (c *Canvas) Warm(f *frame.Frame) {
	s, aside, src := &c.screen, newImage(image.Pt(1, 1)), newImage(image.Pt(1, 1))
	defer aside.Deallocate()
	defer src.Deallocate()
	s.f, s.options.Images = f, [4]*ebiten.Image{src, src, src, src}
	s.aimAtWhole(aside)
	s.add(aside.Bounds(), image.Point{}, &unscaled)
	s.copy(aside, src)
	warm := func(needed bool, blend ebiten.Blend, names ...string) {
		for i := 0; needed && i < len(names); i++ {
			s.add(aside.Bounds(), image.Point{}, &attributes{})
			s.paint(names[i], blend)
		}
	}
	var passes []string
	for _, m := range c.frame.Models {
		m.Upload()
		passes = m.appendShaders(passes, c.shading.override)
	}
	slices.Sort(passes)
	warm(true, ebiten.BlendCopy, slices.Compact(passes)...)

	deep, lit, shadows := f.List.Planes >= frame.WithDepth || f.DepthTest, f.List.Planes >= frame.WithBase || len(f.Queue.Lights) > 0, f.CastShadows
	over, overwrite := ebiten.BlendSourceOver, ebiten.BlendCopy
	warm(true, over, "cell", "cell-tinted", "cell-smooth", "cell-smooth-tinted", "sprite", "blob")
	for _, blend := range [...]ebiten.Blend{blendMax, ebiten.BlendDestinationOver} {
		warm(true, blend, "cell-tinted", "sprite")
		warm(deep, blend, "actor-smooth")
	}
	warm(deep, over, "actor-tested", "drop")
	warm(deep || shadows, over, "actor-smooth")
	warm(deep, blendMax, "depth", "depth-smooth")
	warm(deep, overwrite, "depth-carry", "stage")
	warm(deep, blendMultiply, "depth-carry")
	warm(deep, ebiten.BlendDestinationOut, "cut")
	warm(len(f.Queue.DepthInputs) > 0, blendMax, "depth-import")
	warm(len(f.Queue.DepthOutputs) > 0, overwrite, "depth-export")
	warm(deep && (lit || shadows), overwrite, "matte")
	warm(lit, over, "actor-lit", "actor-smooth-lit", "crowd", "lay-lit")
	warm(shadows, blendMax, "cast", "cast-smooth")
	warm(shadows, over, "actor-shadowed", "lay-shadowed", "ground", "ground-smooth")
	warm(lit && shadows, over, "lay-lit-shadowed", "lay-lit-smooth")
	warm(len(f.Queue.Grounds) > 0, overwrite, "ground-light")
	warm(len(f.Queue.Grounds) > 0, BlendLight, "enlarge")
	for _, effect := range c.frame.Effects {
		s.add(aside.Bounds(), image.Point{}, &attributes{})
		effect.paint(s)
	}
}

// appendShaders appends those that the model's cells may need under any camera, lights and materials.
func (m *Model) appendShaders(names []string, override int) []string {
	d := m.Data
	names = append(names, "store", "fill", "bound", "front", "merge", "bin", "join", "relight")
	if len(m.pages) > 1 {
		names = append(names, "gather")
	}
	if d.Skeleton != nil {
		names = append(names, "joints", "joints-given", "chains")
	}
	if d.Mode == baked.BoneMode {
		names = append(names, m.poser())
	}
	for _, morphed := range [...]bool{false, d.Skeleton != nil && len(d.Skeleton.Morphs) > 0} {
		deform, orient := m.movers(morphed)
		if d.Normals == baked.NoNormals {
			orient = "face"
		}
		names = append(names, deform, orient)
	}
	// SetMaterial may give a model holes or a glow, and may take them away.
	const cutout, glowing, coarse, dense, ways = 1, 2, 4, 8, 16
	changed, s := *m, &shading{override: override}
	for way := range ways {
		changed.cutout, changed.glows, changed.classic = way&cutout != 0, way&glowing != 0, false
		for lod := range m.lods {
			kind := jobKind{model: &changed, lod: lod, planes: len(planes{}), coarse: way&coarse != 0 && lod > 0, dense: way&dense != 0}
			for plane := range hitsPlane + 1 {
				names = append(names, kind.shader(plane, s))
			}
		}
	}
	return names
}
