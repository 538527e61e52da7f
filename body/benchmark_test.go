package body_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
	"github.com/ebitenvat/vat/sockets"
)

// BenchmarkKnight compares hits with a socket on the hand, between two frames of a run and in a fade.
func BenchmarkKnight(b *testing.B) {
	a, world := knight(b), sockets.Placement(mgl32.Vec3{3, 0, 2}, 1, 1)
	shape, hand := must(body.NewShape(a)), must(a.Sockets().Socket("handslot.r"))
	for _, fade := range []float64{0, 1} {
		player := playing(a, nil, "1H_Melee_Attack_Chop", nil)
		player.Play("Running_A", &graph.PlayOptions{Fade: fade})
		player.Advance(0.31)
		p, blade := poseOf(player), body.Blade{Base: mgl32.Vec3{3, 1, 3}, Tip: mgl32.Vec3{4, 1, 3}}
		for _, c := range []struct {
			name string
			run  func() bool
		}{
			{"socket", func() bool { _, ok := hand.World(p, world); return ok }},
			{"ray", func() bool { _, ok := shape.Raycast(p, world, mgl32.Vec3{3, 1, 9}, mgl32.Vec3{0, 0, -1}); return ok }},
			{"miss", func() bool { _, ok := shape.Raycast(p, world, mgl32.Vec3{6, 1, 9}, mgl32.Vec3{0, 0, -1}); return !ok }},
			{"sphere", func() bool { _, ok := shape.Overlap(p, world, mgl32.Vec3{3, 1, 2}, 0.3); return ok }},
			{"blade", func() bool {
				_, ok := shape.Sweep(p, world, blade, body.Blade{Base: blade.Base, Tip: mgl32.Vec3{3, 1, 2}})
				return ok
			}},
		} {
			b.Run(fmt.Sprintf("fade=%v/%s", fade, c.name), func(b *testing.B) {
				for b.Loop() {
					if !c.run() {
						b.Fatal("wrong answer")
					}
				}
			})
		}
	}
}

// BenchmarkSprings is a tick of a running Knight with a cape of 30 joints, each of which collides with his whole body.
func BenchmarkSprings(b *testing.B) {
	data := *baked.Of(knight(b))
	s := *data.Skeleton
	s.Joints, data.Skeleton = append([]pose.Joint(nil), s.Joints...), &s
	chest := data.Rig().JointByName["chest"]
	for i := range 30 {
		j := pose.Joint{Name: fmt.Sprint("cape", i), Parent: len(s.Joints) - 1, Rest: pose.Transform{
			Translation: [3]float32{0, -0.15, 0}, Rotation: [4]float32{3: 1}, Scale: [3]float32{1, 1, 1},
		}}
		spring := pose.Spring{Joint: len(s.Joints), Tail: j.Rest.Translation, Stiffness: 40, Damping: 4, Gravity: [3]float32{0, -9.8, 0}, Radius: 0.02}
		if i%6 == 0 {
			j.Parent, j.Rest.Translation = chest, [3]float32{float32(i-12) / 40, 0.1, -0.35}
		}
		for k := range s.Capsules {
			spring.Colliders = append(spring.Colliders, uint16(k))
		}
		s.Joints, s.Springs = append(s.Joints, j), append(s.Springs, spring)
	}
	a := baked.New[asset.Asset](&data)
	caped, player, p := must(body.New(a)), playing(a, nil, "Running_A", nil), new(graph.Pose)
	for i := 0; b.Loop(); i++ {
		player.Advance(1.0 / 60)
		player.Pose(p)
		caped.SetPose(p)
		caped.Advance(1.0/60, sockets.Placement(mgl32.Vec3{0, 0, float32(i%6000) / 30}, 0, 1))
	}
}
