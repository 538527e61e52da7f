package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
)

// addBorder adds quads that erase the texels around a cell, which filtering reads.
func (s *screen) addBorder(cell image.Rectangle) {
	in, out := cell, cell.Inset(-1)
	for _, r := range [...]image.Rectangle{
		{out.Min, image.Pt(out.Max.X, in.Min.Y)}, {image.Pt(out.Min.X, in.Max.Y), out.Max},
		{out.Min, image.Pt(in.Min.X, out.Max.Y)}, {image.Pt(in.Max.X, out.Min.Y), out.Max},
	} {
		s.add(r, image.Point{}, &attributes{})
	}
}

func (s *screen) copySprites(copies []compose.Copy) {
	s.options.Images = [4]*ebiten.Image{}
	for _, c := range copies {
		s.addBorder(c.To)
	}
	s.fill(s.atlas[colorPlane], "fill")
	for _, c := range copies {
		s.add(c.To, s.objects.Sprites[c.Source].Bounds().Min, &unscaled)
		s.copy(s.atlas[colorPlane], s.objects.Sprites[c.Source])
	}
}

// stage makes the cells that single characters have of shared ones. An image cannot be drawn on itself,
// so each cell goes to the bench, with its other planes to its right, and from there back to the atlas.
func (s *screen) stage(stages []compose.Stage) {
	deep := s.layer.Tested || !s.layer.Shadows.Used.Empty()
	has := func(c *compose.Stage, plane int) bool {
		return plane == colorPlane || !c.Shadow && (c.Effect != 0 || plane == shapePlane && deep)
	}
	placed := func(c *compose.Stage, at image.Point, plane int) image.Rectangle {
		return image.Rectangle{Max: c.Quad.Source.Rect().Size()}.Add(at).Add(image.Pt(plane*compose.BenchWidth, 0))
	}
	var all image.Rectangle
	for i := range stages {
		c := &stages[i]
		all = all.Union(placed(c, c.Work, int(one(has(c, shapePlane))+one(has(c, basePlane)))))
		v := s.add(placed(c, c.Work, colorPlane), c.Quad.Source.Rect().Min, &attributes{})
		s.encodeSolid(v, &c.Quad, &c.Solid, false)
		for k := range v {
			at := s.pixel(c.Quad.Apply(float32(k&1), float32(k>>1)))
			v[k].ColorB, v[k].ColorA, v[k].Custom3 = at[0], at[1], c.Floor-s.scene.origin[1]
		}
	}
	s.bench.reserve(all.Max, false)
	bench := s.bench.image
	s.options.Images = [4]*ebiten.Image{s.atlas[colorPlane], s.atlas[shapePlane], s.atlas[basePlane]}
	s.aimAtWhole(bench)
	s.paint("stage", ebiten.BlendCopy)
	for i := range stages {
		if c := &stages[i]; c.Bearer != nil {
			encodeCut(s.add(placed(c, c.Work, colorPlane), c.Quad.Source.Rect().Min, &attributes{}), c)
		}
	}
	s.paint("cut", ebiten.BlendDestinationOut)
	for plane := shapePlane; plane <= basePlane; plane++ {
		for i := range stages {
			if c := &stages[i]; has(c, plane) {
				s.add(placed(c, c.Work, plane), c.Quad.Source.Rect().Min, &unscaled)
			}
		}
		s.copy(bench, s.atlas[plane])
	}

	s.options.Images = [4]*ebiten.Image{bench}
	s.aimAtWhole(s.atlas[colorPlane])
	for i := range stages {
		s.addBorder(placed(&stages[i], stages[i].To, 0))
	}
	s.paint("fill", ebiten.BlendCopy)
	for n, effect := range s.objects.Effects {
		for i := range stages {
			if c := &stages[i]; int(c.Effect) == n+1 {
				encodeEffect(s.add(placed(c, c.To, 0), c.Work, &attributes{}), c)
			}
		}
		effect.paint(s)
	}
	for plane := colorPlane; plane <= shapePlane; plane++ {
		for i := range stages {
			if c := &stages[i]; plane == colorPlane && c.Effect == 0 || plane == shapePlane && deep && !c.Shadow {
				s.add(placed(c, c.To, 0), placed(c, c.Work, plane).Min, &unscaled)
			}
		}
		s.copy(s.atlas[plane], bench)
	}
}

// encodeCut writes the attributes of kage/cut.kage.
func encodeCut(v *[4]ebiten.Vertex, c *compose.Stage) {
	b, back := c.Bearer, c.Bearer.Inverse()
	for i := range v {
		pixel := c.Quad.Apply(float32(i&1), float32(i>>1))
		in := back.Apply(pixel[0], pixel[1])
		depth := b.Depths[0] + in[0]*(b.Depths[1]-b.Depths[0]) + in[1]*(b.Depths[2]-b.Depths[0])
		setAttributes(&v[i], attributes{v[i].SrcX, v[i].SrcY, c.Solid.Depths[i] - depth, c.Solid.Step, b.Step, one(b.Masked), in[0], in[1]})
		v[i].SrcX, v[i].SrcY = float32(b.Source.X)+in[0]*float32(b.Source.Width), float32(b.Source.Y)+in[1]*float32(b.Source.Height)
	}
}
