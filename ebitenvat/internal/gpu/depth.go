package gpu

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// blendMultiply multiplies each channel by the source's.
var blendMultiply = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorZero, BlendFactorSourceAlpha: ebiten.BlendFactorZero,
	BlendFactorDestinationRGB: ebiten.BlendFactorSourceColor, BlendFactorDestinationAlpha: ebiten.BlendFactorSourceAlpha,
}

// drawHiders draws those of a step's quads that hide others and reach into the patch.
func (s *screen) drawHiders(step *compose.Step, p pass) {
	area := geom.RectOf(s.patch.Inset(-compose.FilterReach))
	s.drawQuads(step.Span, p, func(q *compose.Quad) bool { return s.solidOf(q).Hides && q.Bounds().Overlaps(area) })
}

// addDepth runs the two passes of kage/buffer.kage, a band at a time so that the first needs only a small image.
func (s *screen) addDepth(step *compose.Step) {
	ring, buffer := s.layout.Ring, s.options.Images[3]
	s.highest.reserve(image.Pt(ring.X, min(ring.Y, compose.BandHeight)), false)
	for top := 0; top < ring.Y; top += compose.BandHeight {
		for p := firstDigits; p <= secondDigits; p++ {
			if s.scene.mode[0] = passModes[p]; step.Keeps {
				s.scene.mode[0] |= keepsEdges
			}
			for _, patch := range s.list.Patches[step.Patches.From:step.Patches.To] {
				if patch.To.Y < top || patch.To.Y >= top+compose.BandHeight {
					continue
				}
				inBand := compose.Patch{Rectangle: patch.Rectangle, To: patch.To.Sub(image.Pt(0, top))}
				from, at, blend := buffer, patch.To, ebiten.BlendCopy
				if s.aim(s.highest.image, inBand); p == secondDigits {
					s.aim(buffer, patch)
					from, at, blend = s.highest.image, inBand.To, blendMultiply
				}
				if s.options.Images = [4]*ebiten.Image{0: from, 3: from}; step.Fresh {
					s.clear()
					s.importDepth()
				} else {
					s.add(patch.Rectangle, at, &attributes{one(p == secondDigits)})
					s.paint("depth-carry", blend)
				}
				s.drawHiders(step, p)
			}
		}
	}
}

func (s *screen) importDepth() {
	for _, in := range s.f.Queue.DepthInputs {
		if img := s.objects.Depths[in.Source]; in.Layer == s.layer.Number {
			s.options.Images[0] = img
			s.stretch(s.f.Lens.Viewport, geom.RectOf(img.Bounds()), &attributes{in.Near, in.Far})
			s.paint("depth-import", blendMax)
		}
	}
}

func (s *screen) exportDepth() {
	for _, out := range s.f.Queue.DepthOutputs {
		if img := s.objects.Depths[out.Source]; out.Layer == s.layer.Number {
			s.aimAtWhole(img)
			s.stretch(geom.RectOf(img.Bounds()), geom.Rect{Hi: s.pixel(s.f.Lens.Viewport.Hi)}, &attributes{out.Near, out.Far})
			s.paint("depth-export", ebiten.BlendCopy)
		}
	}
}

// keepScenery draws scenery whose depths are in the buffer. Its edges come last, over all that is behind them.
func (s *screen) keepScenery(step *compose.Step) {
	slot, patches := &s.slots[s.layer.Slot], s.list.Patches[step.Patches.From:step.Patches.To]
	slot.color.reserve(s.layout.Ring, false)
	for _, patch := range patches {
		if s.aim(slot.color.image, patch); step.Fresh {
			s.clear()
		}
		s.drawHiders(step, keptInsides)
		s.drawHiders(step, keptEdges)
	}
	for i := 0; i < len(patches) && s.layer.Matte; i++ {
		slot.matte.reserve(s.layout.Ring, false)
		s.aim(slot.matte.image, patches[i])
		s.drawHiders(step, matte)
	}
}

// layScenery draws the kept scenery in this frame's lights and shadows.
func (s *screen) layScenery(tiles []compose.Tile) {
	slot, shaders := &s.slots[s.layer.Slot], [...]string{"cell", "lay-lit"}
	if m := &s.layer.Shadows; !m.Used.Empty() {
		if shaders = [...]string{"lay-shadowed", "lay-lit-shadowed"}; m.Smooth || m.Perspective {
			shaders[1] = "lay-lit-smooth"
		}
	}
	s.options.Images[0], s.options.Images[1] = slot.color.image, slot.matte.image
	for lit, shader := range shaders {
		for i := range tiles {
			if t := &tiles[i]; min(int(t.Lights[0]), 1) == lit {
				a := tileAttributes(t, [4]float32{1, 1, 1, 1}, 0)
				for k, v := 0, s.add(t.Rectangle, t.To, &a); k < len(v) && shader != "cell"; k++ {
					pixel := s.pixel(mgl32.Vec2{v[k].DstX, v[k].DstY}).Vec3(0)
					ray, texel := s.scene.axes.Mul3x1(pixel), s.scene.shadowOfRay.Mul4x1(pixel.Vec4(1))
					v[k].ColorR, v[k].ColorG, v[k].ColorB, v[k].ColorA, v[k].Custom3 = ray[0], ray[1], ray[2], texel[0], texel[1]
				}
			}
		}
		s.paint(shader, ebiten.BlendSourceOver)
	}
}
