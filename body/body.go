package body

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/names"
	"github.com/ebitenvat/vat/internal/pose"
)

// Body is every joint of one character. On each tick, give it the animated pose,
// change any joints, and advance its springs.
//
// Joints are numbered as [Body.Joints] lists them. A call that is refused changes
// nothing, and [Body.Err] says why. A Body is not safe for concurrent use. To keep
// a copy, use [Body.Clone] or [Body.CopyFrom] and not an assignment.
type Body struct {
	bodyHandle
	pose graph.Pose
	err  error
}

type bodyHandle = pose.BodyHandle

// Joint describes a joint of a skeleton.
type Joint struct {
	Name string
	// Parent is the number of an earlier joint, or -1 for a joint that is placed in model space.
	Parent int
	// Rest is its transform in the pose that the model was made in.
	Rest Transform
	// Spring says that it swings.
	Spring bool
}

// Transform places a joint in its parent: it scales, then rotates, then translates.
// It is in the parent's own units, which need not be meters.
type Transform struct {
	Translation mgl32.Vec3
	Rotation    mgl32.Quat
	Scale       mgl32.Vec3
}

func transformOf(t *pose.Transform) Transform {
	return Transform{t.Translation, mgl32.Quat{V: mgl32.Vec3(t.Rotation[:3]), W: t.Rotation[3]}, t.Scale}
}

var (
	errEmpty      = errors.New("body: the asset is empty; load or bake one first")
	errNoSkeleton = errors.New("body: the model has no skeleton; rebake it in bone mode, with --mode bone")
	errNotMade    = errors.New("body: the body has no model; make it with New, and check the error")
	errOtherPose  = errors.New("body: the pose is of another model")
	errOtherBody  = errors.New("body: the two bodies are of different models")
	errNoJoint    = errors.New("body: no joint has that number; check the error from Find")
	errTransform  = errors.New("body: a joint's transform is not finite, or its rotation is zero")
	errStep       = errors.New("body: Advance needs a time that is not negative, and a finite matrix")
)

func rigOf(a *asset.Asset) (*pose.Rig, error) {
	switch {
	case a == nil || baked.Of(a) == nil:
		return nil, errEmpty
	case baked.RigOf(a) == nil:
		return nil, errNoSkeleton
	}
	return baked.RigOf(a), nil
}

// New returns a body of a model, in its rest pose. The model needs a skeleton, but no pages.
func New(a *asset.Asset) (*Body, error) {
	rig, err := rigOf(a)
	if err != nil {
		return nil, err
	}
	b := new(Body)
	b.joints().Init(rig)
	b.setBase(&graph.Pose{})
	return b, nil
}

// setBase keeps a pose for its morph weights, and gives it the body's joints.
func (b *Body) setBase(p *graph.Pose) {
	if b.pose = *p; p.Len() == 0 {
		b.pose = graph.ClipPose(0, 0)
	}
	pose.Of(&b.pose).SetJoints(b.joints().Locals())
}

func (b *Body) joints() *pose.Body { return pose.BodyOf(b) }

// check returns ok, and sets the body's error if that is false.
func (b *Body) check(ok bool, err error) bool {
	if !ok {
		b.err = err
	}
	return ok
}

func (b *Body) made() bool { return b.check(b.joints().Rig() != nil, errNotMade) }

func (b *Body) has(joint int) bool {
	return b.check(joint >= 0 && joint < len(b.joints().Locals()), errNoJoint)
}

// Err returns why a call was refused, or nil. It stays until ClearErr, so one check can cover many calls.
func (b *Body) Err() error { return b.err }

// ClearErr makes [Body.Err] nil again.
func (b *Body) ClearErr() { b.err = nil }

// Joints returns a new list of the joints. A parent comes before its children.
func (b *Body) Joints() (list []Joint) {
	if !b.made() {
		return nil
	}
	rig := b.joints().Rig()
	for _, j := range rig.Joints {
		list = append(list, Joint{Name: j.Name, Parent: j.Parent, Rest: transformOf(&j.Rest)})
	}
	for _, s := range rig.Springs {
		list[s.Joint].Spring = true
	}
	return list
}

// Find returns the number of the named joint. For an unknown name it returns -1, and an error with the nearest valid one.
func (b *Body) Find(name string) (int, error) {
	if !b.made() {
		return -1, errNotMade
	}
	joints := b.joints().Rig().Joints
	if i := slices.IndexFunc(joints, func(j pose.Joint) bool { return j.Name == name }); i >= 0 {
		return i, nil
	}
	var valid []string
	for _, j := range joints {
		valid = append(valid, j.Name)
	}
	return -1, fmt.Errorf("body: no joint %.80q%s", name, names.Hint(name, valid))
}

// SetPose sets every joint and morph weight from a pose of the body's model, such as a
// player's. The springs go on from where they were at the next [Body.Advance].
func (b *Body) SetPose(p *graph.Pose) {
	if b.made() && b.check(p != nil && b.joints().Rig().Takes(pose.Of(p)), errOtherPose) {
		b.joints().SetPose(pose.Of(p))
		b.setBase(p)
	}
}

// Pose returns the body's pose, for sockets, hits and meshes. It belongs to the
// body, and it changes when the body does. So does any copy of it.
func (b *Body) Pose() *graph.Pose { return &b.pose }

// Local returns a joint's transform relative to its parent.
func (b *Body) Local(joint int) Transform {
	if !b.has(joint) {
		return Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
	}
	return transformOf(&b.joints().Locals()[joint])
}

// SetLocal sets a joint's transform relative to its parent. The joints below it go with it.
func (b *Body) SetLocal(joint int, t Transform) {
	if b.has(joint) {
		local := pose.Transform{Translation: t.Translation, Rotation: t.Rotation.V.Vec4(t.Rotation.W), Scale: t.Scale}
		b.check(b.joints().SetLocal(joint, local), errTransform)
	}
}

// Model returns a joint's transform in model space, as a socket on it gives it: in
// meters, whatever the units of the source file.
func (b *Body) Model(joint int) mgl32.Mat4 {
	if !b.has(joint) {
		return mgl32.Ident4()
	}
	m := b.joints().Model(joint)
	return m.Mat4()
}

// SetModel sets a joint's transform in model space. The joints below it go with
// it, so to place several, as a ragdoll does, set each parent before its children.
func (b *Body) SetModel(joint int, m mgl32.Mat4) {
	if b.has(joint) {
		b.check(finite.All(m[:]...) && b.joints().SetModel(joint, pose.Affine(&m)), errTransform)
	}
}

// Advance moves the springs on by some seconds, and turns their joints. world is the
// character's matrix in the world, as from sockets.Placement: the springs answer its changes.
//
// They keep their shape through a teleport or a sudden turn, and when seconds is 0.
func (b *Body) Advance(seconds float64, world mgl32.Mat4) {
	if b.made() && b.check(seconds >= 0 && finite.All(seconds) && finite.All(world[:]...), errStep) {
		m := pose.Affine(&world)
		b.joints().Advance(seconds, &m)
	}
}

// ResetSprings stops the springs, and puts their joints back in the animated pose.
func (b *Body) ResetSprings() { b.joints().ResetSprings() }

// Spring is a joint that swings, in model space.
type Spring struct {
	Joint string
	// From is the joint, and To the weight on its end.
	From, To mgl32.Vec3
	// Radius is how far the weight keeps from the body.
	Radius float64
}

// AppendSprings appends the springs as they are now, for a game or a tool to show.
func (b *Body) AppendSprings(dst []Spring) []Spring {
	if b.made() {
		b.joints().EachSpring(func(joint int, s pose.Solid) { dst = append(dst, Spring(capsuleOf(b.joints().Rig(), joint, s))) })
	}
	return dst
}

// Clone returns a new body that goes on as b would.
func (b *Body) Clone() *Body {
	clone := new(Body)
	clone.CopyFrom(b)
	return clone
}

// CopyFrom makes b go on as another body of the same model would, without
// allocating. The zero Body becomes a clone.
func (b *Body) CopyFrom(src *Body) {
	if !b.check(src != nil && src.joints().Rig() != nil, errNotMade) {
		return
	}
	if b.joints().Rig() == nil {
		b.joints().Init(src.joints().Rig())
	}
	if b.check(b.joints().Rig().Like(src.joints().Rig()), errOtherBody) {
		b.joints().CopyFrom(src.joints())
		b.setBase(&src.pose)
	}
}

// AppendBinary appends a snapshot of the joints and the springs. It leaves out
// the morph weights, which come with the next [Body.SetPose].
func (b *Body) AppendBinary(dst []byte) ([]byte, error) {
	if !b.made() {
		return dst, errNotMade
	}
	return b.joints().AppendSnapshot(dst), nil
}

// MarshalBinary returns the snapshot of [Body.AppendBinary].
func (b *Body) MarshalBinary() ([]byte, error) { return b.AppendBinary(nil) }

// UnmarshalBinary restores a snapshot into a body of the same model, or else changes nothing.
func (b *Body) UnmarshalBinary(data []byte) error {
	if !b.made() {
		return errNotMade
	}
	if err := b.joints().Restore(data); err != nil {
		return fmt.Errorf("body: %w", err)
	}
	return nil
}
