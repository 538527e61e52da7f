package fbx

import (
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// rig turns the values of all animatable properties into a pose.
type rig struct {
	space mgl64.Mat3 // from the file's axes and unit to the scene's
	// rest has one slot for each property: nodeSlots for each node, then one
	// for each blend channel, which uses only X.
	rest     []mgl64.Vec3
	nodes    []node
	channels []channelUse
	weights  int // the length of Pose.Weights
	scratch  sync.Pool
}

// The slots of one node.
const (
	translationSlot = iota
	rotationSlot
	scalingSlot
	preRotationSlot
	postRotationSlot
	rotationOffsetSlot
	rotationPivotSlot
	scalingOffsetSlot
	scalingPivotSlot
	nodeSlots
)

var nodeProperties = [nodeSlots]string{
	"Lcl Translation", "Lcl Rotation", "Lcl Scaling", "PreRotation", "PostRotation",
	"RotationOffset", "RotationPivot", "ScalingOffset", "ScalingPivot",
}

type node struct {
	parent   int
	order    rotationOrder
	inherit  inheritance
	oriented bool // uses its pre- and post-rotation
}

// inheritance is what a parent's scale does to a child. The comments give FBX's
// names, which list the parent's (capital) and the child's rotation and scale.
type inheritance int

const (
	inheritScaleByAxis inheritance = iota // RrSs: along the child's own axes, so without shear
	inheritMatrix                         // RSrs: the plain product
	inheritNoScale                        // Rrs: Maya's segment scale compensation
)

// frame is a node's world transform, with the scale kept apart for its children.
type frame struct {
	axes      mgl64.Mat3
	origin    mgl64.Vec3
	inherited mgl64.Vec3 // the part of scale that came from above
	scale     mgl64.Vec3 // along axes
}

// workspace is the memory that one call of Sample needs.
type workspace struct {
	values []mgl64.Vec3
	frames []frame
}

// borrow returns a workspace that holds the stored values.
func (r *rig) borrow() *workspace {
	w, ok := r.scratch.Get().(*workspace)
	if !ok {
		w = &workspace{frames: make([]frame, len(r.nodes))}
	}
	w.values = append(w.values[:0], r.rest...)
	return w
}

var one = mgl64.Vec3{1, 1, 1}

func (r *rig) pose(w *workspace, p *scene.Pose) {
	root := frame{axes: r.space, inherited: one, scale: one}
	for i, n := range r.nodes {
		parent, f := &root, &w.frames[i]
		if n.parent >= 0 {
			parent = &w.frames[n.parent]
		}
		values := (*[nodeSlots]mgl64.Vec3)(w.values[i*nodeSlots:])
		translation, rotation := n.local(values)
		f.origin = parent.origin.Add(parent.axes.Mul3x1(times(parent.scale, translation)))
		switch n.inherit {
		case inheritScaleByAxis:
			f.axes, f.inherited = parent.axes.Mul3(rotation), parent.scale
		case inheritNoScale:
			f.axes, f.inherited = parent.axes.Mul3(rotation), parent.inherited
		default:
			f.axes, f.inherited = scaled(parent.axes, parent.scale).Mul3(rotation), one
		}
		f.scale = times(f.inherited, values[scalingSlot])
		p.World[i] = affine(scaled(f.axes, f.scale), f.origin)
	}
	for _, c := range r.channels {
		c.resolve(w.values[c.slot][0], p.Weights[c.firstWeight:])
	}
}

// local reduces FBX's chain, T Roff Rp Rpre R Rpost⁻¹ Rp⁻¹ Soff Sp S Sp⁻¹, to a
// translation and a rotation that follow S.
func (n node) local(v *[nodeSlots]mgl64.Vec3) (mgl64.Vec3, mgl64.Mat3) {
	rotation := n.order.matrix(v[rotationSlot])
	if pre := v[preRotationSlot]; n.oriented && pre != (mgl64.Vec3{}) {
		rotation = orderXYZ.matrix(pre).Mul3(rotation)
	}
	if post := v[postRotationSlot]; n.oriented && post != (mgl64.Vec3{}) {
		rotation = rotation.Mul3(orderXYZ.matrix(post).Transpose())
	}
	before := v[scalingOffsetSlot].Add(times(v[scalingPivotSlot], one.Sub(v[scalingSlot]))).Sub(v[rotationPivotSlot])
	after := v[translationSlot].Add(v[rotationOffsetSlot]).Add(v[rotationPivotSlot])
	return after.Add(rotation.Mul3x1(before)), rotation
}

func times(a, b mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

// scaled returns m times the diagonal matrix of s.
func scaled(m mgl64.Mat3, s mgl64.Vec3) mgl64.Mat3 {
	return mgl64.Mat3{
		m[0] * s[0], m[1] * s[0], m[2] * s[0],
		m[3] * s[1], m[4] * s[1], m[5] * s[1],
		m[6] * s[2], m[7] * s[2], m[8] * s[2],
	}
}

func affine(m mgl64.Mat3, t mgl64.Vec3) mgl64.Mat4 {
	return mgl64.Mat4{m[0], m[1], m[2], 0, m[3], m[4], m[5], 0, m[6], m[7], m[8], 0, t[0], t[1], t[2], 1}
}
