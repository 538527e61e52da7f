package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/internal/baked"
)

// Warm has the driver compile every shader that the frame's models may need for their cells.
// It draws a pixel with each, and with the one blend that all passes use.
func (c *Canvas) Warm() {
	names := map[string]bool{}
	for _, m := range c.frame.Models {
		m.Upload()
		m.eachShader(c.shading.override, func(name string) { names[name] = true })
	}
	aside, src := newImage(image.Pt(1, 1)), newImage(image.Pt(1, 1))
	defer aside.Deallocate()
	defer src.Deallocate()
	c.work.options.Images = [4]*ebiten.Image{src, src, src, src}
	for name := range names {
		c.work.add(aside.Bounds(), image.Point{}, &attributes{})
		c.work.fill(aside, name)
	}
	c.work.options.Images = [4]*ebiten.Image{}
	c.work.add(aside.Bounds(), image.Point{}, &unscaled)
	c.work.copy(aside, src)
}

// eachShader visits those that the model's cells may need under any camera, lights and materials.
func (m *Model) eachShader(override int, visit func(name string)) {
	d := m.Data
	for _, name := range [...]string{"store", "fill", "bound", "front", "merge", "bin", "join", "relight"} {
		visit(name)
	}
	if len(m.pages) > 1 {
		visit("gather")
	}
	if d.Skeleton != nil {
		visit("joints")
		visit("joints-given")
		visit("chains")
	}
	if d.Mode == baked.BoneMode {
		visit(m.poser())
	}
	for _, morphed := range [...]bool{false, d.Skeleton != nil && len(d.Skeleton.Morphs) > 0} {
		deform, orient := m.movers(morphed)
		if d.Normals == baked.NoNormals {
			orient = "face"
		}
		visit(deform)
		visit(orient)
	}
	// SetMaterial may give a model holes or a glow, and may take them away.
	const cutout, glowing, coarse, dense, ways = 1, 2, 4, 8, 16
	changed, s := *m, &shading{override: override}
	for way := range ways {
		changed.cutout, changed.glows, changed.classic = way&cutout != 0, way&glowing != 0, false
		for lod := range m.lods {
			kind := jobKind{model: &changed, lod: lod, planes: len(planes{}), coarse: way&coarse != 0 && lod > 0, dense: way&dense != 0}
			for plane := range hitsPlane + 1 {
				visit(kind.shader(plane, s))
			}
		}
	}
}
