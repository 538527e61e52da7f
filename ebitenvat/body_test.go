package ebitenvat_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

var capedModel = once(func(t testing.TB) *ebitenvat.Model {
	springs := []bake.Spring{{Joint: "cape", Stiffness: new(0.5), Gravity: 3}}
	return bakeModel(t, ownSource(t, "squire"), &bake.Options{Clips: clips("idle", "run"), Springs: springs, NoLODs: true})
})

// caped returns a squire with a body, who has been rushing to the right until he is at the origin.
func caped(t *testing.T) *actor {
	a := posed(capedModel(t), "idle", 0, 1.5)
	a.Body = must(body.New(a.Model().Asset()))(t)
	for i := range 31 {
		a.Position[0] = float32(i-30) / 10
		a.Update()
		a.UpdateBody(&a.DrawOptions)
	}
	return a
}

func (s stage) expectBody(a *actor) *image.RGBA {
	c := a.character()
	c.Pose = *a.Body.Pose()
	return oracle.Render(c, s.View, s.lights())
}

func TestACapeIsDrawnAndFoundWhereItsSpringsPutIt(t *testing.T) {
	s, a := flatStage(110, 100, 0.2, 50, 70, 92), caped(t)
	hem, _ := a.WorldSocket("cape.hem", &a.DrawOptions)
	if hanging := socketOf(t, &a.Animator, "cape.hem"); hem.Col(3).Y() < hanging.Col(3).Y()+0.1 {
		t.Errorf("the hem flies at %v, and hangs at %v", hem.Col(3), hanging.Col(3))
	}
	wantAlike(t, s.draw(crisp(t, ebitenvat.QualityAuto), a), s.expectBody(a))

	a.SetPaused(true)
	a.UpdateBody(&a.DrawOptions)
	paused, _ := a.WorldSocket("cape.hem", &a.DrawOptions)
	wantNear(t, "the hem in a pause", paused.Col(3).Vec3(), hem.Col(3).Vec3())
	if allocs := testing.AllocsPerRun(10, func() {
		a.UpdateBody(&a.DrawOptions)
		a.Raycast(mgl32.Vec3{0, 1, 5}, mgl32.Vec3{0, 0, -1}, &a.DrawOptions)
		a.Bounds(s.camera, s.Bounds, &a.DrawOptions)
	}); allocs != 0 || a.Err() != nil {
		t.Errorf("%v allocations: %v", allocs, a.Err())
	}
}

// His Position is far out of view, as a ragdoll's may be.
func TestABodyIsDrawnWhereverItsJointsAre(t *testing.T) {
	s, a, r := flatStage(110, 100, 0.2, 50, 30, 60), caped(t), crisp(t, ebitenvat.QualityAuto)
	a.Position, a.Yaw = mgl32.Vec3{-20, 0, 0}, 0
	a.Body.SetModel(0, mgl32.Translate3D(20, 0, 0).Mul4(mgl32.HomogRotate3DZ(-1.4)))
	head := must(a.Body.Find("head"))(t)
	grown := a.Body.Local(head)
	grown.Scale, grown.Translation = mgl32.Vec3{0.6, 1.2, 1}, grown.Translation.Mul(1.5)
	a.Body.SetLocal(head, grown)
	want, bounds := s.expectBody(a), a.Bounds(s.camera, s.Bounds, &a.DrawOptions)

	// Add copies the pose.
	r.Add(&a.Animator, &a.DrawOptions)
	a.UpdateBody(&a.DrawOptions)
	got := s.draw(r)
	if wantAlike(t, got, want); !oracle.Extent(got).In(bounds) {
		t.Errorf("the bounds are %v around pixels in %v", bounds, oracle.Extent(got))
	}
}

func TestAnyJointCarriesAnAttachment(t *testing.T) {
	s, axe := flatStage(110, 110, 0.2, 45, 55, 100), still(axeModel(t))
	onSocket, onJoint := posed(squireModel(t), "run", 0.2, 1), posed(capedModel(t), "run", 0.2, 1)
	r := crisp(t, ebitenvat.QualityExact)
	onSocket.Attachments = []ebitenvat.Attachment{{Socket: "hand.r", Animator: &axe.Animator}}
	onJoint.Attachments = onSocket.Attachments
	wantAlike(t, s.draw(r, onJoint), s.draw(r, onSocket))
}
