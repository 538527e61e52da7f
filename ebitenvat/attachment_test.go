package ebitenvat_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// held returns a model where a bearer's socket puts it, for the oracle.
func held(t *testing.T, bearer *actor, socket string, m *ebitenvat.Model, offset mgl32.Mat4) *actor {
	at, ok := bearer.Socket(socket)
	if !ok {
		t.Fatalf("no socket %q", socket)
	}
	a := still(m)
	a.Transform = new(narrowed(bearer.world()).Mul4(at).Mul4(offset))
	return a
}

func TestAttachedModelStaysInTheHand(t *testing.T) {
	a, offset := fading(squireModel(t), "run", "attack"), mgl32.Translate3D(0, 0.1, 0.05).Mul4(mgl32.HomogRotate3DX(0.4))
	a.Scale, a.Position = 1.2, mgl32.Vec3{0.2, 0, -0.1}
	axe := held(t, a, "hand.r", axeModel(t), offset)
	for _, s := range []stage{flatStage(160, 140, 0.3, 50, 70, 128), perspectiveStage(150, 150, mgl64.Vec3{-1, 1.5, 3}, mgl64.Vec3{0, 1, 0}, 0.1)} {
		for side, order := range map[ebitenvat.Side][]*actor{ebitenvat.SideFront: {a, axe}, ebitenvat.SideBehind: {axe, a}} {
			a.Attachments = []ebitenvat.Attachment{{Socket: "hand.r", Animator: &axe.Animator, Offset: &offset, Side: side}}
			r := crisp(t, ebitenvat.QualityExact)
			wantAlike(t, s.draw(r, a), s.expect(order...))
			if stats := r.Stats(); stats.Exact != 1 {
				t.Errorf("an attachment is no character: %+v", stats)
			}
		}
	}
}

func TestAttachedSpriteGoesBehindWhenItIsFarther(t *testing.T) {
	s, img := flatStage(130, 110, 0.2, 50, 65, 100), filled(60, 30, green)
	// The right hand is on the side of -X.
	for yaw, side := range map[float64]ebitenvat.Side{math.Pi / 2: ebitenvat.SideFront, -math.Pi / 2: ebitenvat.SideBehind} {
		a, r := posed(squireModel(t), "idle", 0, yaw), crisp(t, ebitenvat.QualityExact)
		a.Attachments = []ebitenvat.Attachment{{Socket: "hand.r", Image: img, Upright: true}}
		got := s.draw(r, a)
		a.Attachments[0].Side = side
		wantRedrawn(t, got, s.draw(r, a))
	}
}

// beadModel is a small green ball at its origin.
var beadModel = once(func(t testing.TB) *ebitenvat.Model {
	return figureModel(t, figure.Part{Name: "bead", Columns: 12, Rows: 6, Material: plain(green), Surface: figure.Surface(figure.Sphere).With(
		func(p *figure.Vertex, _, _ float64) { p.Position = p.Position.Mul(0.12) })})
})

func TestAttachmentsFollowThePoseThatIsDrawn(t *testing.T) {
	dot := ebitenvat.Attachment{Image: filled(10, 10, green), PixelsPerMeter: 40, Upright: true, Filter: ebiten.FilterLinear}
	dot.GeoM.Translate(0, 5)
	for name, attachment := range map[string]ebitenvat.Attachment{"model": {Animator: &still(beadModel(t)).Animator}, "sprite": dot} {
		for view, s := range map[string]stage{
			"2D":          flatStage(160, 120, 0.4, 60, 80.4, 90.3),
			"perspective": perspectiveStage(200, 160, mgl64.Vec3{1, 1.5, 3}, mgl64.Vec3{0.5, 0.5, 0}, 0.1),
		} {
			t.Run(name+"-"+view, func(t *testing.T) {
				// So coarse a rounding puts the dial's red dot, where its socket is, far from its own pose.
				r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 4, FrameRate: 2})
				attachment.Socket = "hinge"
				for i := range 8 {
					a := posed(dialModel(t), "", 0.13*float64(i), 0.9*float64(i))
					a.Flip = i%3 == 2
					a.SetPartVisible("yaw", false)
					a.SetPartVisible("origin", false)
					want := centroid(s.settle(t, r, a), 0)
					a.Attachments = []ebitenvat.Attachment{attachment}
					a.Attachments[0].Side = ebitenvat.SideFront
					if got := centroid(s.draw(r, a), 1); !(got.Sub(want).Len() <= 1) || r.Stats().Shared != 1 {
						t.Errorf("pose %d: it is at %.1f, and its socket is drawn at %.1f: %+v", i, got, want, r.Stats())
					}
				}
			})
		}
	}
}

func TestAttachedSpriteIsWhereItsAnchorPutsIt(t *testing.T) {
	img := mosaic(6, 14)
	for _, s := range []stage{flatStage(200, 160, 0.3, 50, 100, 140), perspectiveStage(200, 160, mgl64.Vec3{1, 1.5, 3}, mgl64.Vec3{0, 1, 0}, 0.1)} {
		for _, flip := range []bool{false, true} {
			a, r := posed(squireModel(t), "attack", 0.2, 0.9), crisp(t, ebitenvat.QualityExact)
			a.Flip, a.Scale = flip, 1.1
			anchor, ok := a.Anchor("hand.r", s.camera, s.Bounds, &a.DrawOptions)
			if !ok {
				t.Fatal("no anchor")
			}
			want := ebiten.NewImage(200, 160)
			s.drawOn(want, r, []*actor{a})
			op := ebiten.DrawImageOptions{}
			if flip {
				op.GeoM.Scale(-1, 1)
				op.GeoM.Translate(6, 0)
			}
			op.GeoM.Concat(anchor.GeoM(3, 14, 16))
			want.DrawImage(img, &op)

			a.Attachments = []ebitenvat.Attachment{{Socket: "hand.r", Image: img, PixelsPerMeter: 16, Side: ebitenvat.SideFront}}
			// Ebitengine snaps the corners of what DrawImage draws, which moves a few texels' edges.
			wantWithin(t, s.draw(r, a), pixelsOf(want), 64, 0.02)
		}
	}
}

func TestAttachmentTakesItsBearersStyle(t *testing.T) {
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		for _, attachment := range []ebitenvat.Attachment{{Animator: &still(beadModel(t)).Animator}, {Image: filled(300, 300, green), PixelsPerMeter: 1200}} {
			a, s := still(dialModel(t)), flatStage(60, 80, 0, 40, 30, 70)
			a.Flash, a.Outline, attachment.Socket, attachment.Side = 1, blue, "hinge", ebitenvat.SideFront
			a.ColorScale.Scale(1, 0, 0, 1)
			a.Attachments = []ebitenvat.Attachment{attachment}
			picture := s.settle(t, r, a)
			top := oracle.Extent(picture).Min.Y
			wantPixel(t, picture, 30, top, blue)
			wantPixel(t, picture, 30, top+2, red)
		}
	})
}

func TestAttachmentIsDrawnWhenItsBearerIsOutOfView(t *testing.T) {
	for name, attachment := range map[string]ebitenvat.Attachment{
		"model":  {Animator: &still(beadModel(t)).Animator, Offset: new(mgl32.Translate3D(0, 5, 0))},
		"sprite": {Image: filled(10, 240, green)},
	} {
		t.Run(name, func(t *testing.T) {
			a := still(dialModel(t))
			attachment.Socket = "hinge"
			a.Attachments = []ebitenvat.Attachment{attachment}
			wantPixel(t, flatStage(40, 40, 0, 40, 20, 260).draw(crisp(t, ebitenvat.QualityAuto), a), 20, 20, green)
		})
	}
}

func TestAttachmentKeepsItsSizeOnARigInCentimetres(t *testing.T) {
	source := sharedSource(t, "fbx/Quaternius_Robot.fbx")
	a := still(bakeModel(t, source, &bake.Options{Clips: clips("0"), Rate: 1, NoLODs: true, Sockets: []bake.Socket{{Node: "Hips"}}}))
	a.Attachments = []ebitenvat.Attachment{{Socket: "Hips", Animator: &still(beadModel(t)).Animator}}
	for _, part := range a.Model().Asset().Info().Parts {
		a.SetPartVisible(part.Name, false)
	}
	if got := oracle.Extent(flatStage(200, 300, 0, 100, 100, 290).draw(crisp(t, ebitenvat.QualityExact), a)); got.Dx() < 22 || got.Dx() > 25 {
		t.Errorf("a bead of 24 cm covers %v at a pixel to the centimetre", got)
	}
}

func TestAttachmentWaitsWhileItsSocketIsAbsent(t *testing.T) {
	source := figureSource(t, figure.Part{Name: "square", Surface: figure.Square, Material: plain(white)})
	m := must(ebitenvat.NewModel(must(asset.Combine(
		bakeAsset(t, source, &bake.Options{Mode: bake.ModeVertex, Clips: clips("bend"), Sockets: []bake.Socket{{Node: "hinge"}}}),
		bakeAsset(t, source, &bake.Options{Mode: bake.ModeVertex, Clips: clips("roll")}),
	))(t)))(t)
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		for clip, present := range map[string]bool{"bend": true, "roll": false} {
			a := posed(m, clip, 0, 0)
			a.Attachments = []ebitenvat.Attachment{{Socket: "hinge", Image: filled(8, 8, green), Side: ebitenvat.SideFront}}
			_, ok := a.Socket("hinge")
			if drawn := posterStage(32).draw(r, a).RGBAAt(16, 12) == green; ok != present || drawn != present || a.Err() != nil {
				t.Errorf("in %s the socket is present: %t, and drawn: %t; error %v", clip, ok, drawn, a.Err())
			}
		}
	})
}

func TestAnchorIsWhereTheSocketIsSeen(t *testing.T) {
	const seconds = 0.5
	a := posed(dialModel(t), "", seconds, 0.3)
	a.Position, a.Scale = mgl32.Vec3{0.4, 0.1, -0.5}, 1.5
	up := mgl64.Vec3{-math.Sin(seconds), math.Cos(seconds), 0}
	var zoom ebiten.GeoM
	zoom.Scale(1.5, 1.5)
	zoom.Rotate(0.2)
	window := spaceStage(image.Rect(30, 40, 230, 190), mgl64.Vec3{2, 3, 5}, mgl64.Vec3{}, mgl64.Perspective(1, 4.0/3, 0.1, 20))
	for _, s := range []stage{flatStage(200, 200, 0.5, 30, 100, 100).then(zoom), window} {
		x, y := s.pixel(mgl64.TransformCoordinate(up, a.world()))
		tipX, tipY := s.pixel(mgl64.TransformCoordinate(up.Mul(1.001), a.world()))
		anchor, ok := a.Anchor("hinge", s.camera, s.Bounds, &a.DrawOptions)
		if angle := math.Atan2(tipX-x, y-tipY); !ok || math.Hypot(anchor.X-x, anchor.Y-y) > 0.05 || math.Abs(anchor.Angle-angle) > 0.01 {
			t.Errorf("the anchor is %+v, %t; want it at (%.2f, %.2f) and turned by %.2f", anchor, ok, x, y, angle)
		}
		g := anchor.GeoM(4, 30, 20)
		if gripX, gripY := g.Apply(4, 30); math.Hypot(gripX-x, gripY-y) > 0.05 {
			t.Errorf("the grip is at (%.2f, %.2f), want (%.2f, %.2f)", gripX, gripY, x, y)
		}
		if endX, endY := g.Apply(4, 10); math.Abs(math.Hypot(endX-x, endY-y)-anchor.Scale) > 0.1 {
			t.Errorf("a metre of the sprite ends at (%.2f, %.2f), not %.2f pixels away", endX, endY, anchor.Scale)
		}
	}
	world, ok := a.WorldSocket("hinge", &a.DrawOptions)
	if want := mgl64.TransformCoordinate(up, a.world()); !ok || oracle.Widen(world.Col(3).Vec3()).Sub(want).Len() > 1e-3 {
		t.Errorf("in the world it is at %v, want %v", world.Col(3), want)
	}
	a.Position = mgl32.Vec3{4, 6, 10}
	if _, ok := a.Anchor("hinge", window.camera, window.Bounds, &a.DrawOptions); ok {
		t.Error("a socket behind the camera has an anchor")
	}
}
