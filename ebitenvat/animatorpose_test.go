package ebitenvat_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/graph"
)

// symmetricSquire lacks what the squire has on one side only.
var symmetricSquire = once(func(t testing.TB) *ebitenvat.Model {
	return bakeModel(t, ownSource(t, "squire"), &bake.Options{Clips: clips("attack", "run"), DropParts: []string{"Sword", "Shield"}, NoLODs: true})
})

// silhouette drops the light, which is not mirrored with a clip.
func silhouette(p *image.RGBA) *image.RGBA {
	return painted(p.Rect, func(x, y int) color.RGBA { return color.RGBA{A: p.RGBAAt(x, y).A} })
}

func TestAMirroredClipIsDrawnAsItsMirrorImage(t *testing.T) {
	m, s := symmetricSquire(t), flatStage(120, 110, 0.3, 50, 60, 100)
	plain, other := posed(m, "attack", 0.3, 0), posed(m, "run", 0, 0)
	other.Play("attack", &ebitenvat.PlayOptions{Mirror: true})
	other.Advance(0.3)
	s.check(t, other)
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		// With one renderer, the second would show the first one's cell if that were shared.
		want := silhouette(s.settle(t, r, plain))
		got := silhouette(s.settle(t, r, other))
		wantUnlike(t, got, want)
		wantAlike(t, got, mirrored(want))
	})
}

func TestLayersInModelSpaceAndWithReferencesAreDrawn(t *testing.T) {
	m, s := symmetricSquire(t), flatStage(120, 110, 0.3, 50, 60, 100)
	layered := func(layer graph.LayerDefinition, base string) *actor {
		a := posed(m, "", 0, 0.8)
		layer.Name = "Top"
		a.Animator = ebitenvat.NewAnimator(m, &ebitenvat.AnimatorOptions{Graph: must(m.NewGraph(&graph.Definition{Layers: []graph.LayerDefinition{layer}}))(t)})
		a.Play(base, nil)
		a.Animator.Layer("Top").Play("attack", nil)
		a.Animator.Layer("Top").SetProgress(0.375)
		return a
	}
	var pictures []*image.RGBA
	for _, layer := range []graph.LayerDefinition{
		{Joints: []string{"arm.r"}}, {Joints: []string{"arm.r"}, ModelSpace: true}, {Additive: true}, {Additive: true, ReferenceRest: true},
	} {
		got := s.check(t, layered(layer, "run"))
		for _, earlier := range pictures {
			wantUnlike(t, got, earlier)
		}
		pictures = append(pictures, got)
	}
	// The first frame of the run, plus the attack's difference from that, is the attack.
	wantAlike(t, s.check(t, layered(graph.LayerDefinition{Additive: true, ReferenceClip: "run"}, "run")), s.expect(posed(m, "attack", 0.3, 0.8)))
}
