package bake

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
)

// The nodes of a tube.
const (
	hips = iota
	elbow
	hand
)

// tube is a model with poses in closed form: a cylinder of radius 0.1 from the
// origin up to y = 2, which bends about Z at y = 1.
type tube struct {
	*scene.Scene
}

// stance is a pose of a tube.
type stance struct {
	at    mgl64.Vec3
	bend  float64
	morph float64
}

func (s stance) worlds() []mgl64.Mat4 {
	root := mgl64.Translate3D(s.at.Elem())
	joint := root.Mul4(mgl64.Translate3D(0, 1, 0)).Mul4(mgl64.HomogRotate3DZ(s.bend))
	return []mgl64.Mat4{root, joint, joint.Mul4(mgl64.Translate3D(0, 1, 0))}
}

// tip is the middle of the tube's top.
func (s stance) tip() mgl64.Vec3 {
	return s.at.Add(mgl64.Vec3{-math.Sin(s.bend), 1 + math.Cos(s.bend), 0})
}

func newTube(rings, sides int) tube {
	m := &scene.Mesh{}
	for ring := range rings + 1 {
		y := 2 * float32(ring) / float32(rings)
		for side := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(side) / float64(sides))
			normal := mgl32.Vec3{float32(sin), 0, float32(cos)}
			m.Positions, m.Normals = append(m.Positions, normal.Mul(0.1).Add(mgl32.Vec3{0, y, 0})), append(m.Normals, normal)
			upper := mgl32.Clamp((y-0.8)/0.4, 0, 1)
			m.AppendInfluences([]scene.Influence{{Joint: hips, Weight: 1 - upper}, {Joint: elbow, Weight: upper}}, 0)
			if a, b, up := uint32(ring*sides+side), uint32(ring*sides+(side+1)%sides), uint32(sides); ring < rings {
				m.Triangles = append(m.Triangles, scene.Triangle{Vertices: [3]uint32{a, b, b + up}}, scene.Triangle{Vertices: [3]uint32{a, b + up, a + up}})
			}
		}
	}
	return tube{&scene.Scene{
		Nodes: []scene.Node{{Name: "hips", Parent: -1}, {Name: "elbow", Parent: hips}, {Name: "hand", Parent: elbow}},
		Parts: []scene.Part{{Name: "body", Mesh: m, Offset: mgl64.Ident4(), Materials: []int{-1}}},
		Skins: []scene.Skin{{Joints: []int{hips, elbow}, InverseBind: []mgl64.Mat4{mgl64.Ident4(), mgl64.Translate3D(0, -1, 0)}}},
		Rest:  scene.Pose{World: stance{}.worlds(), Weights: []float64{0}},
	}}
}

func smallTube() tube { return newTube(10, 8) }

func (t tube) clip(name string, duration float64, at func(seconds float64) stance) tube {
	t.Clips = append(t.Clips, scene.Clip{Name: name, Duration: duration, Animates: []bool{true}, Motion: motion.Func(func(seconds float64, p *scene.Pose) {
		s := at(seconds)
		copy(p.World, s.worlds())
		p.Weights[0] = s.morph
	})})
	return t
}

func bending(seconds float64) stance { return stance{bend: seconds} }

func walking(seconds float64) stance {
	return stance{at: mgl64.Vec3{0, 0.1 * math.Sin(math.Pi*seconds), 3 * seconds}}
}

// withMorph adds a target that moves the first vertex 0.5 along Z.
func (t tube) withMorph() tube {
	t.Parts[0].Mesh.Targets = []scene.Target{{Name: "spike", Vertices: []uint32{0}, Positions: []mgl32.Vec3{{0, 0, 0.5}}}}
	return t
}

// withSword adds a rigid triangle that reaches 1 beyond the hand.
func (t tube) withSword() tube {
	blade := &scene.Mesh{Positions: []mgl32.Vec3{{0, 0, 0}, {0.1, 0, 0}, {0, 1, 0}}, Triangles: []scene.Triangle{{Vertices: [3]uint32{0, 1, 2}}}}
	t.Parts = append(t.Parts, scene.Part{Name: "sword", Node: hand, Mesh: blade, Skin: -1, Offset: mgl64.Ident4(), Materials: []int{-1}})
	return t
}

func (t tube) model() *Model { return t.named("tube.glb") }

func (t tube) named(name string) *Model {
	return newModel(name, t.Scene, Limits{Bytes: 1 << 30, TexturePixels: 1 << 24})
}

func mustBake(tb testing.TB, m *Model, options *Options) (*baked.Data, *Report) {
	tb.Helper()
	a, report, err := m.Bake(tb.Context(), options)
	if err != nil {
		tb.Fatal(err)
	}
	return baked.Of(a), report
}

// pointsAt decodes a pose as a game would.
func pointsAt(d *baked.Data, clip int, seconds float64) []mgl64.Vec3 {
	pose := graph.ClipPose(clip, seconds)
	return lists.Map(baked.NewDecoder(d).AppendPositions(nil, &pose), surface.Double)
}

// socketAt returns a socket at the nearest frame.
func socketAt(d *baked.Data, socket, clip int, seconds float64) (m mgl64.Mat4) {
	frame, fraction := d.Clips[clip].Locate(seconds)
	for i, x := range d.Sockets[socket].Clips[clip][frame+int(fraction+0.5)] {
		m[i] = float64(x)
	}
	return m
}

// wantStance checks the rings at both ends of a baked tube.
func wantStance(t *testing.T, d *baked.Data, clip int, seconds float64, want stance) {
	t.Helper()
	points := pointsAt(d, clip, seconds)
	for _, end := range []mgl64.Vec3{want.at, want.tip()} {
		wantPoint(t, points, end.Add(mgl64.Vec3{0, 0, 0.1}), 3e-3)
		wantPoint(t, points, end.Add(mgl64.Vec3{0, 0, -0.1}), 3e-3)
	}
}

func wantPoint(t *testing.T, points []mgl64.Vec3, want mgl64.Vec3, tolerance float64) {
	t.Helper()
	if off := slices.Min(lists.Map(points, func(p mgl64.Vec3) float64 { return p.Sub(want).Len() })); !(off <= tolerance) {
		t.Errorf("the nearest point to %.4f is %.3g away", want, off)
	}
}

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

func wantWarning(t *testing.T, r *Report, words ...string) {
	t.Helper()
	if !slices.ContainsFunc(r.Warnings, func(w Warning) bool { return hasAll(w.Message, words) }) {
		t.Errorf("no warning has %q among %q", words, r.Warnings)
	}
}

// wantRefusal checks that a bake and its estimate both fail with some words.
func wantRefusal(t *testing.T, m *Model, options Options, words ...string) {
	t.Helper()
	_, _, bakeErr := m.Bake(t.Context(), &options)
	_, estimateErr := m.Estimate(t.Context(), &options)
	for _, err := range []error{bakeErr, estimateErr} {
		if err == nil || !strings.HasPrefix(err.Error(), m.name+": ") || !hasAll(err.Error(), words) {
			t.Errorf("got %v, want an error with %q", err, words)
		}
	}
}

func hasAll(text string, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}
