package graph_test

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// figure is a skeleton that holds its rest pose in every clip.
type figure struct {
	joints []pose.Joint
	rig    *pose.Rig
	*graph.Skeleton
}

// newFigure is in centimeters under a root that turns Z up into Y up, as many
// exports are. It faces +Z, with a bent arm and a straight leg. scaleX may mirror it.
func newFigure(scaleX float32) *figure {
	f := &figure{}
	add := func(name string, parent int, x, y, z float32) {
		f.joints = append(f.joints, pose.Joint{Name: name, Parent: parent, Rest: pose.Transform{
			Translation: [3]float32{x, y, z}, Rotation: [4]float32{3: 1}, Scale: [3]float32{1, 1, 1},
		}})
	}
	add("root", -1, 0, 0, 0)
	add("hips", 0, 0, 0, 100)
	add("spine", 1, 0, 0, 20)
	add("neck", 2, 0, -3, 30)
	add("head", 3, 0, 0, 10)
	add("arm", 2, 20, 0, 25)
	add("forearm", 5, 30, 5, 0)
	add("wrist", 6, 20, -5, 0)
	add("hand", 7, 5, 0, 0)
	add("thigh", 1, 10, 0, 0)
	add("shin", 9, 0, 0, -50)
	add("foot", 10, 0, 0, -45)
	f.joints[0].Rest.Rotation = [4]float32{-math.Sqrt2 / 2, 0, 0, math.Sqrt2 / 2}
	f.joints[0].Rest.Scale = [3]float32{0.01 * scaleX, 0.01, 0.01}
	f.joints[4].Rest.Rotation = [4]float32{0.5, 0.5, 0.5, 0.5}
	f.joints[6].Rest.Rotation = [4]float32{0.6, 0, 0, 0.8}
	f.bind("blink", "smile")
	return f
}

func (f *figure) bind(morphs ...string) {
	s := &pose.Skeleton{Joints: f.joints, Fine: true}
	for _, name := range morphs {
		s.Morphs = append(s.Morphs, pose.Morph{Name: name})
	}
	// No joint moves, so the clips need no frames. Some tests add a clip.
	f.rig = pose.NewRig(s, pose.NewTimeline(make([]pose.Timing, len(testClips())+1)))
	f.Skeleton = (*graph.Skeleton)(f.rig.Handle())
}

func quat(q [4]float32) mgl32.Quat { return mgl32.Quat{W: q[3], V: mgl32.Vec3(q[:3])} }

func content(p *graph.Player) *pose.Pose {
	var out graph.Pose
	p.Pose(&out)
	return pose.Of(&out)
}

// matrix returns a joint's transform in model space, by mathgl.
func (f *figure) matrix(p *graph.Player, name string) mgl32.Mat4 {
	m, turns := mgl32.Ident4(), content(p).Turns()
	for joint := f.rig.JointByName[name]; joint >= 0; joint = f.joints[joint].Parent {
		rest := f.joints[joint].Rest
		q, t, s := quat(rest.Rotation), rest.Translation, rest.Scale
		for _, turn := range turns {
			if int(turn.Joint) == joint {
				q = quat(turn.Rotation).Mul(q)
			}
		}
		m = mgl32.Translate3D(t[0], t[1], t[2]).Mul4(q.Mat4()).Mul4(mgl32.Scale3D(s[0], s[1], s[2])).Mul4(m)
	}
	return m
}

func (f *figure) position(p *graph.Player, name string) mgl32.Vec3 {
	return f.matrix(p, name).Col(3).Vec3()
}

// direction returns where a joint has taken what was a direction of the model at rest.
func (f *figure) direction(p *graph.Player, name string, atRest mgl32.Vec3) mgl32.Vec3 {
	rest := *p
	rest.ClearAims()
	in := func(p *graph.Player) mgl32.Mat3 { return f.matrix(p, name).Mat3().Mul(100) }
	return in(p).Mul3(in(&rest).Inv()).Mul3x1(atRest).Normalize()
}

func (f *figure) player(t failer, def *graph.Definition) graph.Player {
	t.Helper()
	g, err := graph.New(def, testClips(), f.Skeleton)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return graph.NewPlayer(g)
}

// archer is knight with a layer in place of its attack.
func archer() *graph.Definition {
	def := knight()
	def.Transitions = def.Transitions[:1]
	def.Layers = []graph.LayerDefinition{{
		Name: "Upper", Joints: []string{"spine"}, Default: "None",
		States: []graph.StateDefinition{{Name: "None"}, {Name: "Chop", Clip: "attack"}},
		Transitions: []graph.Transition{
			{From: "None", To: "Chop", When: when("attack"), Duration: 0.1},
			{From: "Chop", To: "None", ExitTime: 0.9, Duration: 0.2},
		},
	}}
	return def
}
