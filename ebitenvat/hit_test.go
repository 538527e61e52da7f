package ebitenvat_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

func TestRaysHitWhereTheCharacterIsDrawn(t *testing.T) {
	const size, pixelsPerMeter = 96, 36
	s, r := flatStage(size, size, 0, pixelsPerMeter, 30, 90), crisp(t, ebitenvat.QualityExact)
	for _, flip := range []bool{false, true} {
		a := posed(squireModel(t), "attack", 0.4, 1.2)
		a.Position, a.Scale, a.Flip = mgl32.Vec3{0.5, 0.1, 3}, 1.2, flip
		for _, part := range []string{"Sword", "Shield", "Cape"} {
			a.SetPartVisible(part, false)
		}
		picture := s.draw(r, a)
		var both, either float64
		for i := range size * size {
			x, y := i%size, i/size
			hit, ok := a.Raycast(s.camera.Ground(float64(x)-29.5, float64(y)-89.5).Add(mgl32.Vec3{0, 0, 10}), mgl32.Vec3{0, 0, -2}, &a.DrawOptions)
			if drawn := picture.RGBAAt(x, y).A > 0; drawn && ok {
				both++
			} else if drawn || ok {
				either++
			}
			if ok && math.Abs(hit.Distance-7) > 1 {
				t.Fatalf("a ray from 7 m away gives %+v", hit)
			}
		}
		if share := both / (both + either); !(share > 0.75) || a.Err() != nil {
			t.Errorf("with Flip %v, the rays and the picture agree on %.0f%% of him: %v", flip, 100*share, a.Err())
		}
	}
}

func TestSocketsTargetsAndHitsFollowFlip(t *testing.T) {
	s, a := flatStage(64, 64, 0.5, 20, 3, 40), posed(squireModel(t), "attack", 0.4, 1.2)
	a.Position = mgl32.Vec3{4, 1, -2}
	plain, _ := a.WorldSocket("hand.r", &a.DrawOptions)
	a.Flip = true
	flipped, _ := a.WorldSocket("hand.r", &a.DrawOptions)
	hand, mirror := flipped.Col(3).Vec3(), mgl32.Translate3D(8, 0, 0).Mul4(mgl32.Scale3D(-1, 1, 1))
	for i := range 4 {
		wantNear(t, "a column of the socket", flipped.Col(i).Vec3(), mirror.Mul4(plain).Col(i).Vec3())
	}
	anchor, _ := a.Anchor("hand.r", s.camera, s.Bounds, &a.DrawOptions)
	x, y := s.pixel(oracle.Widen(hand))
	wantNear(t, "the anchor", mgl32.Vec3{float32(anchor.X), float32(anchor.Y)}, mgl32.Vec3{float32(x), float32(y)})
	wantNear(t, "the hand in model space", a.ToModel(hand), socketOf(t, &a.Animator, "hand.r").Col(3).Vec3())

	ball := func(x float32) body.Blade {
		return body.Blade{Base: hand.Add(mgl32.Vec3{x}), Tip: hand.Add(mgl32.Vec3{x}), Radius: 0.01}
	}
	touched, _ := a.Overlap(hand, 0.01, &a.DrawOptions)
	swept, _ := a.Sweep(ball(-2), ball(0), &a.DrawOptions)
	if _, behind := a.Overlap(plain.Col(3).Vec3(), 0.01, &a.DrawOptions); touched.Joint != "hand.r" || swept.Joint != "hand.r" || behind {
		t.Errorf("at his hand are %+v and %+v, and behind him %v", touched, swept, behind)
	}
}

func TestBoundsHoldARiderAndWhatHeCarries(t *testing.T) {
	s, r := flatStage(160, 160, 0.3, 28, 80, 150), crisp(t, ebitenvat.QualityExact)
	rider, axe := posed(squireModel(t), "attack", 0.37, 0), still(axeModel(t))
	for _, flip := range []bool{false, true} {
		a := posed(squireModel(t), "run", 0.1, 1.4)
		a.Flip, a.Attachments = flip, []ebitenvat.Attachment{
			{Socket: "head", Animator: &rider.Animator, Offset: new(mgl32.Translate3D(0, 0.7, 0.3))},
			{Socket: "hand.r", On: &rider.Animator, Animator: &axe.Animator, Offset: new(mgl32.Scale3D(2, 2, 2))},
		}
		drawn, bounds := oracle.Extent(s.draw(r, a)), a.Bounds(s.camera, s.Bounds, &a.DrawOptions)
		if !drawn.In(bounds) || !bounds.In(drawn.Inset(-8)) {
			t.Errorf("with Flip %v, the bounds are %v around pixels in %v", flip, bounds, drawn)
		}
	}
}

func TestHitsAndBodiesSayWhatIsMissing(t *testing.T) {
	a := still(bakeModel(t, ownSource(t, "squire"), &bake.Options{Clips: clips("idle"), Mode: bake.ModeVertex, NoLODs: true, Rate: 2}))
	ray := func() bool {
		_, ok := a.Raycast(mgl32.Vec3{0, 1, 5}, mgl32.Vec3{0, 0, -1}, &a.DrawOptions)
		return ok
	}
	if ray() {
		t.Error("a model without a skeleton is hit")
	}
	wantError(t, a.Err(), "no skeleton", "--mode bone")
	if allocs := testing.AllocsPerRun(10, func() { ray() }); allocs != 0 {
		t.Errorf("repeating the mistake makes %v allocations", allocs)
	}

	a = still(squireModel(t))
	a.UpdateBody(nil)
	wantError(t, a.Err(), "no Body", "body.New")
	for _, a.Body = range []*body.Body{new(body.Body), must(body.New(jointedKnight(t).Asset()))(t)} {
		if a.ClearErr(); ray() {
			t.Error("the body of another model is hit")
		}
		wantError(t, a.Err(), "not of this model")
	}
	var zero ebitenvat.Animator
	zero.UpdateBody(&a.DrawOptions)
	if _, ok := zero.Raycast(mgl32.Vec3{}, mgl32.Vec3{1}, &a.DrawOptions); ok {
		t.Error("the zero Animator is hit")
	}
}

// BenchmarkRaycast is beside a socket of the same Knight, which is between two frames.
func BenchmarkRaycast(b *testing.B) {
	a := posed(jointedKnight(b), "Running_A", 0.31, 1)
	for name, query := range map[string]func(){
		"socket": func() { a.Socket("hand.r") },
		"hit":    func() { a.Raycast(mgl32.Vec3{0, 1, 9}, mgl32.Vec3{0, 0, -1}, &a.DrawOptions) },
		"miss":   func() { a.Raycast(mgl32.Vec3{3, 1, 9}, mgl32.Vec3{0, 0, -1}, &a.DrawOptions) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				query()
			}
		})
	}
}
