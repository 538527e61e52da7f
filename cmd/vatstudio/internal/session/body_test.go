package session

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/merge"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe"
)

func TestATreeHasOnlyTheChosenNodes(t *testing.T) {
	nodes := []string{"scene", "hips", "mesh", "spine", "leg", "helper", "head"}
	tree := NewTree(nodes, []int{-1, 0, 0, 1, 1, 3, 5}, []string{"hips", "spine", "leg", "head"})
	equal(t, "tree", fmt.Sprint(tree), "[{hips 0 false} {spine 1 false} {head 2 true} {leg 1 true}]")
	equal(t, "mask of the spine", fmt.Sprint(tree.Mask([]string{"spine"})), "map[head:true hips:false leg:false spine:true]")
	equal(t, "mask of no joint", fmt.Sprint(tree.Mask(nil)), "map[head:true hips:true leg:true spine:true]")
}

// bakedSocket returns a socket's transform at the start of the preview.
func (b *bench) bakedSocket(m *Model, name string) mgl32.Mat4 {
	b.previewed(m)
	socket, err := m.Preview.Sockets().Model(name, new(graph.ClipPose(0, 0)))
	equal(b.t, "error", err, nil)
	return socket
}

func TestAMovedSocketIsShownWhereItWillBeBaked(t *testing.T) {
	for _, aligned := range []bool{false, true} {
		b := newBench(t)
		m := b.openText(walker + fmt.Sprintf("scale = 3\nsockets = [{ node = 'hand.r', offset = [0.1, 0, 0], rotation_degrees = [10, 20, 30], aligned = %t }]", aligned))
		before := b.bakedSocket(m, "hand.r")
		b.Edit(m, func(r *recipe.Model) {
			r.Sockets[0].Offset, r.Sockets[0].RotationDegrees = [3]float64{0, 0.4, -0.2}, [3]float64{-70, 45, 100}
		})
		shift, _ := m.SocketShift("hand.r", &m.Previewed)
		if got, want := before.Mul4(shift), b.bakedSocket(m, "hand.r"); !got.ApproxFuncEqual(want, func(a, b float32) bool { return mgl32.Abs(a-b) < 0.005 }) {
			t.Errorf("shown at\n%v\nbut baked at\n%v", got, want)
		}
	}
}

func TestAPropTakesItsBearersScale(t *testing.T) {
	b := newBench(t)
	m := b.openText(walker + "scale = 3\nsockets = ['head', 'hand.r']\n")
	axe := b.open("axe.glb")
	own := axe.Estimate.Size
	b.Edit(m, func(r *recipe.Model) {
		SetProp(r, "head", b.at("hat.glb"))
		SetProp(r, "hand.r", b.at("axe.glb"))
	})
	for _, prop := range m.Settings.Studio.Props {
		b.ScaleProp(m, prop, true)
	}
	b.settle()
	equal(t, "the hat, which is only previewed", fmt.Sprint(b.PropScale(m, m.Settings.Studio.Props[0])), "true 3")
	equal(t, "the axe, which is baked", fmt.Sprint(b.PropScale(m, m.Settings.Studio.Props[1])), "true 1")
	equal(t, "the axe's scale", math.Round(axe.Estimate.Size/own), 3)
	b.Edit(m, func(r *recipe.Model) { r.Scale = 5 })
	b.settle()
	equal(t, "the axe's scale after its bearer's has changed", math.Round(axe.Estimate.Size/own), 5)
}

func TestAStaleCopyChangesOnlyWhatWasEditedInIt(t *testing.T) {
	b := newBench(t)
	m := b.openText(commented)
	before, edited := m.Settings, setting.Clone(m.Settings)
	theirs := strings.Replace(commented, "rate = 10", "rate = 20", 1)
	b.put("recipe.toml", theirs)
	b.settle()
	edited.Graph.States[0].Mirror = true
	b.Merge(m, before, edited, merge.Mine)
	edited.Graph.States[0].Name = "changed afterwards"
	b.Save()
	equal(t, "recipe", read(t, b.Path), theirs+"mirror = true\n")
}

// The baker is the judge of what the entries mean.
func TestCapsulesAreShownAsTheyWillBeBaked(t *testing.T) {
	b := newBench(t)
	m := b.openText(walker)
	baked := func() []body.Capsule {
		b.previewed(m)
		rest, err := body.New(m.Preview)
		equal(t, "error", err, nil)
		shape, _ := body.NewShape(m.Preview)
		head, _ := rest.Find("head")
		toHead := mgl32.Translate3D(rest.Model(head).Col(3).Vec3().Mul(-1).Elem())
		return lists.Filter(shape.AppendCapsules(nil, rest.Pose(), toHead), func(c body.Capsule) bool { return c.Joint == "head" })
	}
	fitted, end := baked(), &[3]float64{0.1, 0.2, 0.3}
	for _, entries := range [][]recipe.Capsule{
		{{Joint: "head", Radius: 0.5}},
		{{Joint: "head", To: end}, {Joint: "head", From: end, Radius: 0.1}},
		{{Joint: "head", Off: true}},
		{{Joint: "head", Off: true}, {Joint: "head", To: end, Radius: 0.1}},
	} {
		b.SetCapsules(m, "head", entries)
		if shown, want := m.Capsules("head", fitted), new(Model).Capsules("head", baked()); !merge.Alike(shown, want) {
			t.Errorf("%+v is shown as %+v, but baked as %+v", entries, shown, want)
		}
	}
	b.FitCapsules(m, "head")
	equal(t, "modified once it is fitted again", b.Modified(), false)
}

func TestASpringLeavesThoseBelowItAlone(t *testing.T) {
	b := newBench(t)
	m := b.openText(walker + "springs = ['plume', 'cape.hem']")
	r := setting.Clone(m.Settings)
	m.ToggleSpring(&r, "cape", false)
	m.ToggleSpring(&r, "plume", true)
	equal(t, "springs", fmt.Sprint(lists.Map(r.Springs, func(s recipe.Spring) string { return s.Joint })), "[cape cape.hem]")
}
