package bake

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/baked"
)

func TestPartsAreHiddenOrDropped(t *testing.T) {
	m := smallTube().withSword().model()
	d, _ := mustBake(t, m, &Options{HideParts: []string{"sword"}})
	if !slices.Equal(d.Parts, []baked.Part{{Name: "body"}, {Name: "sword", Hidden: true}}) {
		t.Errorf("got %v", d.Parts)
	}
	if _, r := mustBake(t, m, &Options{DropParts: []string{"body"}}); !slices.Equal(r.Parts, []string{"sword"}) || r.Triangles != 1 {
		t.Errorf("got %q with %d triangles", r.Parts, r.Triangles)
	}
}

func TestANameIsFoundHoweverItsAccentsAreEncoded(t *testing.T) {
	const composed, decomposed = "\u00e9p\u00e9e", "e\u0301pe\u0301e"
	model := smallTube().withSword().clip(composed, 1, bending)
	model.Parts[1].Name = composed
	d, _ := mustBake(t, model.model(), &Options{HideParts: []string{decomposed}, Clips: []Clip{{Source: decomposed}}})
	if !d.Parts[1].Hidden || d.Clips[0].Name != composed {
		t.Errorf("got %v and %q", d.Parts, d.Clips[0].Name)
	}
}

func TestHeightAndFacingApplyToEverything(t *testing.T) {
	m := smallTube().withSword().clip("walk", 1, walking).model()
	d, _ := mustBake(t, m, &Options{
		Height: 1, Yaw: math.Pi / 2, HideParts: []string{"sword"}, Sockets: []Socket{{Node: "hand"}},
		Clips: []Clip{{Source: "walk", RootMotion: RootMotionKeep}, {Source: "walk", Name: "extracted", RootMotion: RootMotionExtract}},
	})
	// The tube is halved, and +Z has turned to +X.
	wantPoint(t, pointsAt(d, 0, 1), mgl64.Vec3{1.55, 1, 0}, 1e-3)
	wantPoint(t, []mgl64.Vec3{socketAt(d, 0, 0, 1).Col(3).Vec3()}, mgl64.Vec3{1.5, 1, 0}, 1e-6)
	wantPoint(t, []mgl64.Vec3{surface.Double(d.Clips[1].RootMotion[30])}, mgl64.Vec3{1.5, 0, 0}, 1e-6)
}

func TestASocketsOffsetIsInMetresAlongItsNode(t *testing.T) {
	socket := Socket{Node: "hand", Name: "grip", Offset: mgl32.Vec3{0, 0.5, 0}, Rotation: mgl32.Vec3{math.Pi / 2, 0, math.Pi / 2}}
	d, r := mustBake(t, smallTube().clip("bend", 1, func(float64) stance { return bending(math.Pi / 2) }).model(), &Options{Scale: 10, Sockets: []Socket{socket}})
	want := mgl64.Mat4{-10, 0, 0, 0, 0, 0, 10, 0, 0, 10, 0, 0, -10.5, 10, 0, 1}
	if got := socketAt(d, 0, 0, 0); !got.ApproxFuncEqual(want, func(a, b float64) bool { return math.Abs(a-b) < 1e-5 }) || r.Sockets[0] != "grip" {
		t.Errorf("socket %q is\n%v", r.Sockets[0], got)
	}
}

func TestInfoDescribesTheModel(t *testing.T) {
	info := smallTube().withSword().withMorph().clip("bend", 1, bending).model().Info()
	if want := []PartInfo{{"body", 88, 160, 2, 1}, {"sword", 3, 1, 0, 0}}; !slices.Equal(info.Parts, want) {
		t.Errorf("got parts %v", info.Parts)
	}
	if !slices.Equal(info.Joints, []string{"hips", "elbow"}) || len(info.Nodes) != 3 || info.Max[1] != 3 || info.Clips[0].Frames(0) != 31 {
		t.Errorf("got %+v", info)
	}
}
