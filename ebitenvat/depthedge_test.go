package ebitenvat_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat"
)

func TestARiderKeepsItsAntialiasingAgainstItsMount(t *testing.T) {
	// The mount is sorted nearer, and is no scenery, so it is drawn after its rider.
	mount, rider := standing(squireModel(t), "run", 0, 0, 0, 0), standing(squireModel(t), "run", 1, 0, 3.6, -0.05)
	mount.Scale, mount.Transform = 4, new(mgl32.Scale3D(3, 0.5, 6))
	s, sorted := flatStage(700, 700, isometric, 20, 350, 400), renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact})
	want := layered(s.draw(sorted, mount), s.draw(sorted, rider))
	r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, DepthTest: true})
	around := rider.Bounds(s.camera, s.Bounds, &rider.DrawOptions)
	wantWithin(t, s.draw(r, mount, rider).SubImage(around).(*image.RGBA), want.SubImage(around).(*image.RGBA), 4, 0.005)
}
