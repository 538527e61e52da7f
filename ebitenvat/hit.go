package ebitenvat

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/graph"
)

// Hit is where a ray, a sphere or a blade meets a character, in the world.
type Hit = body.Hit

// Raycast returns the first place where a ray meets the capsules of the character that
// options place. Both are in the world, and the direction may have any length but 0.
//
// Like the other hit tests, it needs no display and no Draw. Nothing hits a model
// that has no skeleton or no capsules, and [Animator.Err] then says how to rebake it.
func (a *Animator) Raycast(origin, direction mgl32.Vec3, options *DrawOptions) (Hit, bool) {
	var p graph.Pose
	return a.shape(&p, options).Raycast(&p, options.World(), origin, direction)
}

// Overlap reports whether a sphere in the world touches the character. See [body.Shape.Overlap].
func (a *Animator) Overlap(center mgl32.Vec3, radius float64, options *DrawOptions) (Hit, bool) {
	var p graph.Pose
	return a.shape(&p, options).Overlap(&p, options.World(), center, radius)
}

// Sweep returns the first place where a blade touches the character, on its way from
// one place in the world to another. See [body.Shape.Sweep].
func (a *Animator) Sweep(from, to body.Blade, options *DrawOptions) (Hit, bool) {
	var p graph.Pose
	return a.shape(&p, options).Sweep(&p, options.World(), from, to)
}

// AppendCapsules appends the capsules that the hit tests meet, in the world.
func (a *Animator) AppendCapsules(dst []body.Capsule, options *DrawOptions) []body.Capsule {
	var p graph.Pose
	return a.shape(&p, options).AppendCapsules(dst, &p, options.World())
}

// shape writes the character's pose, and returns its shape. That is nil if there is nothing to hit.
func (a *Animator) shape(p *graph.Pose, options *DrawOptions) *body.Shape {
	if !a.shownPose(p, options.body()) {
		return nil
	}
	made := &a.model.hitShape
	if made.Do(func() { made.shape, made.err = body.NewShape(a.model.asset) }); made.err != nil {
		a.err = a.model.refusal(a.err, made.err)
	}
	return made.shape
}
