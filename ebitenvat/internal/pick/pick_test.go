package pick

import (
	"image"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/sockets"
)

func TestTheFrontmostThatMayBePickedIs(t *testing.T) {
	a, err := asset.Load(os.DirFS("../../../examples/assets"), "squire.vat", nil)
	if err != nil {
		t.Fatal(err)
	}
	q := frame.Queue{Models: []*frame.Model{frame.NewModel(baked.Of(a))}}
	for id, z := range []float32{1, 0} {
		q.Items = append(q.Items, frame.Item{Position: mgl32.Vec3{2, -3, z}, Scale: 1, ID: id, Body: frame.Body{Pose: q.Keep(new(graph.ClipPose(0, 0)))}})
	}
	var f frame.Frame
	var k Picker
	f.Begin(&q, &frame.Camera{Matrix: sockets.View2D(0, 50).Matrix, Viewport: image.Rect(0, 0, 200, 200)}, &frame.Lighting{})
	new(frame.Culler).Cull(&f)
	// The farther one is drawn last, as a bias would have it.
	order, chest := []int32{0, 1}, mgl32.Vec2{100, 110}
	want := func(why string, id int) {
		t.Helper()
		if got, ok := k.At(&f, order, chest); got != id || !ok {
			t.Errorf("%s, it picks %d, %v", why, got, ok)
		}
	}
	want("by the order", 1)
	f.DepthTest = true
	want("under the depth test", 0)
	q.Items[0].NoPick = true
	want("with NoPick on the nearer one", 1)

	if _, ok := k.At(&f, order, mgl32.Vec2{160, 110}); ok {
		t.Error("it picks someone a meter from both")
	}
	if ids := k.AppendInRect(nil, &f, order, image.Rect(0, 0, 200, 100)); !slices.Equal(ids, []int{1}) {
		t.Errorf("a rectangle over their heads holds %v", ids)
	}
}
