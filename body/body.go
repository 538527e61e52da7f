package body

import (
	"errors"
	"fmt"
	"math"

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
// a copy, use [Body.CopyFrom] and not an assignment.
type Body struct {
	asset *asset.Asset
	rig   *pose.Rig
	units []float32 // the meters in a length of 1 in each joint's space, at rest

	locals []pose.Transform
	// placed holds the joints in model space. Those from stale on are out of date.
	placed []pose.Matrix
	stale  int
	pose   graph.Pose // has locals for its joints

	springs springs
	err     error
}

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
	b := &Body{asset: a, rig: rig, units: pose.RestUnits(rig.Joints), placed: make([]pose.Matrix, len(rig.Joints))}
	for i := range rig.Joints {
		b.locals = append(b.locals, rig.Joints[i].Rest)
	}
	b.springs = newSprings(rig, b.locals)
	b.setBase(&graph.Pose{})
	return b, nil
}

// Asset returns the model that the body was made for, which is nil for the zero Body.
func (b *Body) Asset() *asset.Asset { return b.asset }

// setBase keeps a pose for its morph weights, and gives it the body's joints.
func (b *Body) setBase(p *graph.Pose) {
	if b.pose = *p; p.Len() == 0 {
		b.pose = graph.ClipPose(0, 0)
	}
	pose.Of(&b.pose).SetJoints(b.locals)
}

// check returns ok, and sets the body's error if that is false.
func (b *Body) check(ok bool, err error) bool {
	if !ok {
		b.err = err
	}
	return ok
}

func (b *Body) made() bool { return b.check(b.rig != nil, errNotMade) }

func (b *Body) has(joint int) bool { return b.check(joint >= 0 && joint < len(b.locals), errNoJoint) }

// Err returns why a call was refused, or nil. It stays until ClearErr, so one check can cover many calls.
func (b *Body) Err() error { return b.err }

// ClearErr makes [Body.Err] nil again.
func (b *Body) ClearErr() { b.err = nil }

// Joints returns a new list of the joints. A parent comes before its children.
func (b *Body) Joints() (list []Joint) {
	if !b.made() {
		return nil
	}
	for i, j := range b.rig.Joints {
		list = append(list, Joint{j.Name, j.Parent, transformOf(&j.Rest), b.springs.onJoint[i] >= 0})
	}
	return list
}

// Find returns the number of the named joint. For an unknown name it returns -1, and an error with the nearest valid one.
func (b *Body) Find(name string) (int, error) {
	if !b.made() {
		return -1, errNotMade
	}
	if i, ok := b.rig.JointByName[name]; ok {
		return i, nil
	}
	return -1, fmt.Errorf("body: no joint %.80q%s", name, names.Hint(name, b.asset.Graph().Skeleton().Joints()))
}

// SetPose sets every joint and morph weight from a pose of the body's model, such as a
// player's. The springs go on from where they were at the next [Body.Advance].
func (b *Body) SetPose(p *graph.Pose) {
	if b.made() && b.check(p != nil && b.rig.Takes(pose.Of(p)), errOtherPose) {
		var blend pose.Blend
		blend.Set(b.rig, pose.Of(p))
		blend.Locals(b.locals)
		b.stale = 0
		b.springs.keepAnimated()
		b.setBase(p)
	}
}

// Pose returns the body's pose, for sockets, hits and meshes. The pose, and any copy
// of it, refers to the body's joints. To keep one, copy the body.
func (b *Body) Pose() *graph.Pose { return &b.pose }

// Local returns a joint's transform relative to its parent.
func (b *Body) Local(joint int) Transform {
	if !b.has(joint) {
		return Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
	}
	return transformOf(&b.locals[joint])
}

// SetLocal sets a joint's transform relative to its parent. The joints below it go with it.
func (b *Body) SetLocal(joint int, t Transform) {
	if !b.has(joint) {
		return
	}
	rotation := [4]float32(t.Rotation.V.Vec4(t.Rotation.W))
	q := pose.QuaternionOf(&rotation)
	square := q.Dot(q)
	if !b.check(square > 1e-30 && finite.Usable(square) && finite.Usable(t.Translation[:]...) && finite.Usable(t.Scale[:]...), errTransform) {
		return
	}
	if mgl32.Abs(square-1) > 1e-6 { // so that writing back what was read changes nothing
		rotation = q.Unit().Array()
	}
	b.locals[joint], b.stale = pose.Transform{Translation: t.Translation, Rotation: rotation, Scale: t.Scale}, min(b.stale, joint)
	if spring := b.springs.onJoint[joint]; spring >= 0 {
		b.springs.weights[spring].animated = rotation
	}
}

// place returns a joint's matrix in model space, or the identity for -1.
func (b *Body) place(joint int) *pose.Matrix {
	if joint < 0 {
		return &pose.UnitMatrix
	}
	for ; b.stale <= joint; b.stale++ {
		b.placed[b.stale] = b.place(b.rig.Joints[b.stale].Parent).Child(b.locals[b.stale].Matrix())
	}
	return &b.placed[joint]
}

// Model returns a joint's transform in model space, as a socket on it gives it: in
// meters, whatever the units of the source file.
func (b *Body) Model(joint int) mgl32.Mat4 {
	if !b.has(joint) {
		return mgl32.Ident4()
	}
	m := *b.place(joint)
	m.ScaleAxes(1 / b.units[joint])
	return m.Mat4()
}

// SetModel sets a joint's transform in model space. The joints below it go with
// it, so to place several, as a ragdoll does, set each parent before its children.
// A joint has no shear, so it comes as near to m as it can without.
func (b *Body) SetModel(joint int, m mgl32.Mat4) {
	if !b.has(joint) || !b.check(finite.All(m[:]...), errTransform) {
		return
	}
	local := pose.Affine(&m)
	local.ScaleAxes(b.units[joint])
	local = b.place(b.rig.Joints[joint].Parent).PullMatrix(local)
	// The joint keeps the axes that it is mirrored in, where it can.
	sign := func(x float32) float32 { return float32(math.Copysign(1, float64(x))) }
	y, z := sign(b.locals[joint].Scale[1]), sign(b.locals[joint].Scale[2])
	b.SetLocal(joint, transformOf(&pose.Transform{
		Translation: local.Origin.Vec3(), Rotation: pose.RotationOfAxes(local.Y.Times(y), local.Z.Times(z)).Array(),
		Scale: [3]float32{sign(local.Volume()) * y * z * local.X.Length(), y * local.Y.Length(), z * local.Z.Length()},
	}))
}

// Advance moves the springs on by some seconds, and turns their joints. world is the
// character's matrix in the world, as from sockets.Placement: the springs answer its changes.
//
// They keep their shape through a teleport or a sudden turn, and when seconds is 0.
func (b *Body) Advance(seconds float64, world mgl32.Mat4) {
	if b.made() && b.check(seconds >= 0 && finite.All(seconds) && finite.All(world[:]...), errStep) && len(b.springs.weights) > 0 {
		b.springs.advance(seconds, pose.Affine(&world))
		b.stale = min(b.stale, b.springs.swinging[0])
	}
}

// ResetSprings stops the springs, and puts their joints back in the animated pose.
func (b *Body) ResetSprings() {
	b.springs.reset()
	b.stale = 0
}

// AppendSprings appends the springs as they are now, in model space, for a game or a tool to
// show. Each goes from its joint to the weight on its end, which keeps its Radius from the body.
func (b *Body) AppendSprings(dst []Capsule) []Capsule {
	for i := range b.springs.weights {
		s := &b.rig.Springs[i]
		m := b.place(s.Joint)
		dst = append(dst, Capsule{b.rig.Joints[s.Joint].Name, m.Origin.Vec3(), m.Point(pose.VectorOf(s.Tail)).Vec3(), float64(s.Radius)})
	}
	return dst
}

// CopyFrom makes b go on as another body of the same model would. It allocates
// only if b is the zero Body.
func (b *Body) CopyFrom(src *Body) {
	if !b.check(src != nil && src.rig != nil, errNotMade) {
		return
	}
	if b.rig == nil {
		made, _ := New(src.asset) // as src was
		*b = *made
	}
	if b.check(b.rig.Like(src.rig), errOtherBody) {
		copy(b.locals, src.locals)
		copy(b.springs.weights, src.springs.weights)
		b.springs.motion, b.stale = src.springs.motion, 0
		b.setBase(&src.pose)
	}
}
