package viewer

import (
	"fmt"
	"image"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

// squire bakes idle, of 2 s, and walk, of 0.8 s, at 10 frames a second.
func squire(t *testing.T, def *graph.Definition) *asset.Asset {
	t.Helper()
	model, err := bake.Open("../../../../testdata/squire.glb", nil)
	if err != nil {
		t.Fatal(err)
	}
	a, _, err := model.Bake(t.Context(), &bake.Options{
		Rate: 10, Mode: bake.ModeBone, Precision: bake.PrecisionFloat, MaxSize: 32, NoLODs: true, Materials: bake.MaterialOptions{Off: true},
		Clips: []bake.Clip{{Source: "idle"}, {Source: "walk"}}, Sockets: []bake.Socket{{Node: "head"}}, Graph: def,
	})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func show(t *testing.T, v *Viewer, a *asset.Asset, same bool) *Viewer {
	t.Helper()
	if !same {
		equal(t, "error", v.Show(nil, nil), nil)
	}
	if err := v.Show(a, a.Graph().Definition()); err != nil {
		t.Fatal(err)
	}
	return v
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func at(v *Viewer) string {
	clip, frame := v.Frame()
	return fmt.Sprint(v.Info.Clips[clip].Name, " ", frame)
}

func TestAClipPlaysLoopsAndSteps(t *testing.T) {
	v := show(t, New(), squire(t, nil), false)
	equal(t, "an unknown clip plays", v.PlayClip("fly"), false)
	v.PlayClip("walk")
	v.Advance(1.1)
	equal(t, "looped", at(v), "walk 3")
	v.SetLoop(false)
	v.Advance(5)
	equal(t, "held", at(v), "walk 8")
	equal(t, "playing at the end", v.Playing(), false)
	v.SetPlaying(true)
	equal(t, "played again", at(v), "walk 0")

	v.SetLoop(true)
	v.Seek(0.5)
	v.Step(-1)
	v.Advance(1)
	equal(t, "scrubbed and stepped", at(v), "walk 3")
	v.Seek(1)
	v.Advance(1)
	equal(t, "scrubbed to the end", at(v), "walk 8")
}

var moves = &graph.Definition{
	Default: "idle",
	Parameters: []graph.Parameter{
		{Name: "speed", Type: graph.Float}, {Name: "speed2", Type: graph.Float}, {Name: "spare", Type: graph.Float}, {Name: "go", Type: graph.Bool},
	},
	States: []graph.StateDefinition{
		{Name: "idle", Clip: "walk"},
		{Name: "Move", Blend: []string{"speed"}, Motions: []graph.Motion{{Clip: "idle", At: []float64{-1}}, {Clip: "walk", At: []float64{2.5}}}},
	},
	Transitions: []graph.Transition{{From: "idle", To: "Move", When: []string{"go"}}, {From: "Move", To: "idle", When: []string{"speed2 >= 10"}}},
}

func TestTheGraphRunsAndItsClipsStillPlayAlone(t *testing.T) {
	v := show(t, New(), squire(t, moves), false)
	equal(t, "the state named idle", at(v), "walk 0")
	equal(t, "error", v.Show(v.asset, nil), nil)
	v.PlayClip("idle")
	equal(t, "the clip named idle", at(v), "idle 0")
	show(t, v, v.asset, true)
	v.SetPlaying(false)
	v.Animator.SetBool("go", true)
	v.Advance(1)
	equal(t, "state", v.Animator.Current(), "Move")
	for i, want := range []string{"-1 2.5", "0 15", "0 1"} {
		equal(t, "range of "+moves.Parameters[i].Name, fmt.Sprint(graphedit.Range(moves, moves.Parameters[i])), want)
	}
}

func TestANewBakeGoesOnFromTheLast(t *testing.T) {
	v := show(t, New(), squire(t, moves), false)
	v.Animator.SetFloat("speed", 2.5)
	v.Animator.Play("Move", nil)
	v.Seek(0.5)
	v.SetPartVisible("Cape", false)
	v.Orbit.Zoom(2)
	orbit, again := v.Orbit, squire(t, moves)

	show(t, v, again, true)
	equal(t, "pose", at(v), "walk 4")
	equal(t, "state", v.Animator.Current(), "Move")
	equal(t, "cape", v.Animator.PartVisible("Cape"), false)
	equal(t, "orbit", v.Orbit, orbit)

	show(t, v, again, false)
	equal(t, "another model's state", v.Animator.Current(), "idle")
	equal(t, "another model's cape", v.Animator.PartVisible("Cape"), true)
}

func TestTheCameraFramesTheModelFromAnySide(t *testing.T) {
	a := squire(t, nil)
	v := show(t, New(), a, false)
	mesh, err := a.NewMesh(0)
	if err != nil {
		t.Fatal(err)
	}
	for _, view := range []image.Rectangle{image.Rect(0, 0, 600, 300), image.Rect(0, 0, 200, 600)} {
		for range 8 {
			v.Orbit.Turn(image.Pt(90, 40))
			camera := v.Lens(view).camera()
			for _, p := range mesh.Positions {
				if x, y, ok := camera.Project(p, view); !ok || !image.Pt(int(x), int(y)).In(view) {
					t.Fatalf("%v is seen at (%g, %g), outside %v", p, x, y, view)
				}
			}
		}
	}
}

func TestMarksAreProjectedAsTheRendererDraws(t *testing.T) {
	v, view := show(t, New(), squire(t, nil), false), image.Rect(40, 70, 640, 370)
	v.Orbit.Turn(image.Pt(90, 40))
	lens, p := v.Lens(view), mgl32.Vec3{0.3, 0.9, -0.2}
	at, scale := lens.Project(p)
	for _, by := range []mgl32.Vec2{{0, 0}, {25, -60}} {
		x, y, _ := lens.camera().Project(p.Add(lens.Across(by, scale)), view)
		if got := at.Add(by); got.Sub(mgl32.Vec2{float32(x), float32(y)}).Len() > 0.01 {
			t.Errorf("a mark at %v is drawn at %g, %g", got, x, y)
		}
	}
}

func TestPanningFollowsTheCursor(t *testing.T) {
	v, view := show(t, New(), squire(t, nil), false), image.Rect(0, 0, 600, 300)
	v.Pan(image.Pt(40, -25), view)
	x, y, _ := v.Lens(view).camera().Project(v.subject.center, view)
	equal(t, "the model's middle", image.Pt(int(math.Round(x)), int(math.Round(y))), image.Pt(340, 125))
}

func TestAPageShowsItsOwnBytes(t *testing.T) {
	a := squire(t, nil)
	v, data := show(t, New(), a, false), baked.Of(a)
	// The page of 32 by 32 is 470 pixels wide, 15 from the edge.
	view, pixel := image.Rect(0, 0, 500, 500), image.Pt(15+470*5/32+7, 15+470*2/32+7)
	v.Page.Index = 1
	index := 32*32 + 2*32 + 5
	texel := data.Texels[4*index:][:4]
	c := v.pagePixels(view.Size()).RGBAAt(pixel.X, pixel.Y)
	equal(t, "color", [4]byte{c.R, c.G, c.B, c.A}, [4]byte{texel[0], texel[1], texel[2], 0xff})

	frame := index / (len(data.Texels) / 4 / len(data.Frames))
	want := fmt.Sprintf("5, 2:  % X  in frame %d of idle", texel, frame)
	equal(t, "description", v.DescribeTexel(view, pixel), want)
	v.Step(frame)
	rows, ok := v.FrameRows(view)
	equal(t, "the frame's rows hold it", ok && pixel.In(rows), true)
	v.MovePage(view, pixel, image.Point{}, 3)
	equal(t, "description after zooming", v.DescribeTexel(view, pixel), want)
}

func TestOnlyASlowMovingPictureLosesDetail(t *testing.T) {
	var p pace
	now := time.Unix(1, 0)
	run := func(ticks int, length time.Duration, moved bool) (d detail) {
		for range ticks {
			now = now.Add(length)
			d = p.detail(moved, now)
		}
		return d
	}
	const quick, slow = 16 * time.Millisecond, 200 * time.Millisecond
	run(3, time.Second, true)
	equal(t, "after a hitch", run(10, quick, true), full)
	equal(t, "slow", run(20, slow, true), halved)
	equal(t, "at rest", run(30, quick, false), full)
	equal(t, "moving again", run(1, quick, true), halved)
	equal(t, "quick for long", run(1000, quick, true), full)
}

func TestAnEditedGraphGoesOnAndOneWithAProblemIsNotRun(t *testing.T) {
	a := squire(t, nil)
	v := show(t, New(), a, false)
	edited := moves.Clone()
	edited.States[1].Speed = new(2.0)
	equal(t, "error", v.Show(a, moves), nil)
	v.Animator.SetBool("go", true)
	v.Advance(0.1)
	equal(t, "error", v.Show(a, edited), nil)
	equal(t, "state", v.Animator.Current(), "Move")
	equal(t, "outdated", v.Outdated(), false)
	equal(t, "error", v.Show(a, &graph.Definition{Default: "gone"}), nil)
	equal(t, "state with a problem", v.Animator.Current(), "Move")
	equal(t, "outdated with a problem", v.Outdated(), true)
	v.Restart()
	equal(t, "state once restarted", v.Animator.Current(), "idle")
}
