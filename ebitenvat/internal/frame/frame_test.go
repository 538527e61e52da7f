package frame

import (
	"image"
	"math"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/ebitenvat/internal/bounds"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
	"github.com/ebitenvat/vat/sockets"
)

func squire(t *testing.T) (*Model, *pose.Mounts) {
	t.Helper()
	a, err := asset.Load(os.DirFS("../../../examples/assets"), "squire.vat", nil)
	if err != nil {
		t.Fatal(err)
	}
	return NewModel(baked.Of(a)), (*pose.Mounts)(a.Sockets())
}

func TestWhatCannotBeSeenIsCulled(t *testing.T) {
	m, mounts := squire(t)
	q, nan := Queue{Models: []*Model{m}}, float32(math.NaN())
	body := Body{Pose: q.Keep(new(graph.ClipPose(1, 0.1)))}
	q.Props = []Prop{{Socket: mounts.Find("head"), Offset: mgl32.Translate3D(20, 0, 0), Body: body}}
	// The view is from the side, and 40 by 20 m.
	cases := []struct {
		name         string
		item         Item
		seen, shadow bool
	}{
		{"in the middle", Item{Position: mgl32.Vec3{20, -10, 0}, Scale: 1, Ground: -10}, true, true},
		{"with only its head in view", Item{Position: mgl32.Vec3{20, -21, 0}, Scale: 1, NoShadow: true}, true, false},
		{"with only its prop in view", Item{Position: mgl32.Vec3{-15, -10, 0}, Scale: 1, Props: 1, NoShadow: true}, true, false},
		{"with only its shadow in view", Item{Position: mgl32.Vec3{45, 5, 0}, Scale: 1, Ground: -10}, false, true},
		{"to the left", Item{Position: mgl32.Vec3{-15, -10, 0}, Scale: 1, Ground: -10}, false, false},
		{"nowhere", Item{Position: mgl32.Vec3{nan, 0, 0}, Scale: 1}, false, false},
		{"of no size", Item{Position: mgl32.Vec3{20, -10, 0}, Scale: nan}, false, false},
	}
	f, camera := Frame{Options: Options{CastShadows: true}}, Camera{Matrix: sockets.View2D(0, 10).Matrix, Viewport: image.Rect(0, 0, 400, 200)}
	for _, c := range cases {
		c.item.Body = body
		q.Items = []Item{c.item}
		f.Begin(&q, &camera, &Lighting{Sun: mgl32.Vec3{0.6, 0.8, 0}})
		new(Culler).Cull(&f)
		seen, shadow := f.Culled == 0, len(f.Choices) > 0 && f.Choices[len(f.Choices)-1].Shadow
		if seen != c.seen || shadow != c.shadow {
			t.Errorf("%s, it is seen: %v, and its shadow: %v", c.name, seen, shadow)
		}
	}
	if f.Begin(&q, &Camera{Viewport: camera.Viewport}, &Lighting{}) {
		t.Error("the zero camera sees")
	}
}

func TestAQueueKeepsAllOfAPose(t *testing.T) {
	var unseen, mirrored, given graph.Pose
	// Without a tree's unseen clips, a joint might be drawn the other way round from its socket.
	pose.Of(&unseen).Add(pose.Entry{Clip: 1, Seconds: 0.2, Weight: 1})
	*pose.Of(&unseen).AddUnseen() = pose.Entry{Clip: 2, Seconds: 0.4}
	pose.Of(&mirrored).SetEntry(pose.Entry{Clip: 1, Mirror: true})
	joints := []pose.Transform{{Translation: mgl32.Vec3{1, 2, 3}}}
	pose.Of(&given).SetClip(0, 0)
	pose.Of(&given).SetJoints(joints)

	var q Queue
	var ref PoseRef
	for _, p := range []*graph.Pose{&unseen, &mirrored, &given} {
		if ref = q.Keep(p); !q.Pose(ref, new(graph.Pose)).Equal(p) {
			t.Errorf("%+v has changed", pose.Of(p).WithUnseen())
		}
	}
	if joints[0].Translation[0] = 9; pose.Of(q.Pose(ref, nil)).Joints()[0].Translation[0] != 1 {
		t.Error("the queue's joints follow the game's")
	}
}

func TestEqualSetsOfPartsHaveOneNumber(t *testing.T) {
	m, _ := squire(t)
	a, b := m.Hide(m.Hide(0, 1, true), 4, true), m.Hide(m.Hide(0, 4, true), 1, true)
	if a != b || !bounds.IsHidden(m.Hidden(a), 4) || bounds.IsHidden(m.Hidden(a), 2) || m.Hide(m.Hide(a, 1, false), 4, false) != 0 {
		t.Errorf("sets %d and %d hide %b and %b", a, b, m.Hidden(a), m.Hidden(b))
	}
}
