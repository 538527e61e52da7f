package rig

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/pose"
)

// Local is a joint's transform relative to its parent.
type Local struct {
	pose.Transform
	// Lost are the channels that a scale of zero has erased. They are given as at rest.
	Lost pose.Channels
}

// vanishing is a length, relative to another, that is zero but for rounding.
const vanishing = 1e-9

// Local takes a joint's matrix apart. Any shear is lost.
func (t *Tree) Local(p *scene.Pose, joint int) Local {
	j, m := &t.Joints[joint], t.World(p, joint)
	axes, origin := m.Mat3(), m.Col(3).Vec3()
	if j.Parent >= 0 {
		above := t.World(p, j.Parent)
		inverse, ok := Invert(&above)
		if !ok || t.vanished(p, t.Nodes[j.Parent]) {
			return Local{j.Rest, pose.AllChannels}
		}
		axes, origin = inverse.Mul3(axes), inverse.Mul3x1(origin.Sub(axis(&above, 3)))
	}
	l := Local{Transform: pose.Transform{Translation: surface.Single(origin), Rotation: j.Rest.Rotation}}
	if t.vanished(p, t.Nodes[joint]) {
		l.Lost = pose.Rotation
		return l
	}
	rotation, scale := split(axes, quatOf(j.Rest.Rotation))
	l.Rotation = [4]float32{float32(rotation.V[0]), float32(rotation.V[1]), float32(rotation.V[2]), float32(rotation.W)}
	l.Scale = surface.Single(scale)
	return l
}

// AppendLocals appends the transform of every joint.
func (t *Tree) AppendLocals(dst []Local, p *scene.Pose) []Local {
	for joint := range t.Joints {
		dst = append(dst, t.Local(p, joint))
	}
	return dst
}

// Blend puts p's joints a fraction of the way between two sets of transforms, as playback
// does. It overwrites world, which has room for every joint.
func (t *Tree) Blend(p *scene.Pose, a, b []Local, fraction float64, world []mgl64.Mat4) {
	mix := func(from, to [3]float32) mgl64.Vec3 {
		return surface.Double(from).Mul(1 - fraction).Add(surface.Double(to).Mul(fraction))
	}
	for i, node := range t.Nodes {
		from, to := quatOf(a[i].Rotation), quatOf(b[i].Rotation)
		if from.Dot(to) < 0 {
			to = to.Scale(-1)
		}
		world[i] = compose(mix(a[i].Translation, b[i].Translation), mgl64.QuatNlerp(from, to, fraction), mix(a[i].Scale, b[i].Scale))
		if parent := t.Joints[i].Parent; parent >= 0 {
			world[i] = world[parent].Mul4(world[i])
		}
		p.World[node] = world[i]
	}
}

func compose(translation mgl64.Vec3, rotation mgl64.Quat, scale mgl64.Vec3) mgl64.Mat4 {
	m := rotation.Mat4()
	for i := range 12 {
		m[i] *= scale[i/4]
	}
	copy(m[12:], translation[:])
	return m
}

func quatOf(q [4]float32) mgl64.Quat {
	return mgl64.Quat{W: float64(q[3]), V: mgl64.Vec3{float64(q[0]), float64(q[1]), float64(q[2])}}.Normalize()
}

func axis(m *mgl64.Mat4, i int) mgl64.Vec3 { return mgl64.Vec3(m[4*i:]) }

func longest(m *mgl64.Mat4) float64 {
	return math.Sqrt(max(axis(m, 0).LenSqr(), axis(m, 1).LenSqr(), axis(m, 2).LenSqr()))
}

// vanished reports whether a pose scales a node to nothing.
func (t *Tree) vanished(p *scene.Pose, node int) bool {
	return longest(&p.World[node]) <= vanishing*longest(&t.rest.World[node])
}

// Invert returns the inverse of m's axes, however small they are, unless they are flat.
func Invert(m *mgl64.Mat4) (mgl64.Mat3, bool) {
	x, y, z, length := axis(m, 0), axis(m, 1), axis(m, 2), longest(m)
	volume := x.Dot(y.Cross(z))
	if !(math.Abs(volume) > vanishing*vanishing*length*length*length) {
		return mgl64.Mat3{}, false
	}
	return mgl64.Mat3FromRows(y.Cross(z), z.Cross(x), x.Cross(y)).Mul(1 / volume), true
}

// split returns the rotation and the scale of some axes. A mirror goes into X.
// If only one axis has a length, the rotation is the nearest to the usual one.
func split(m mgl64.Mat3, usual mgl64.Quat) (mgl64.Quat, mgl64.Vec3) {
	axes := [3]mgl64.Vec3{m.Col(0), m.Col(1), m.Col(2)}
	scale := mgl64.Vec3{axes[0].Len(), axes[1].Len(), axes[2].Len()}
	if m.Det() < -vanishing*scale[0]*scale[1]*scale[2] {
		scale[0] = -scale[0]
	}
	least, missing, present := vanishing*scale.Len(), []int(nil), 0
	for i := range axes {
		if math.Abs(scale[i]) > least {
			axes[i], present = axes[i].Mul(1/scale[i]), i
		} else {
			missing = append(missing, i)
		}
	}
	switch len(missing) {
	case 1:
		i := missing[0]
		axes[i] = axes[(i+1)%3].Cross(axes[(i+2)%3])
	case 2:
		return mgl64.QuatBetweenVectors(usual.Rotate(mgl64.Ident3().Col(present)), axes[present]).Mul(usual).Normalize(), scale
	case 3:
		return usual, scale
	}
	return mgl64.Mat4ToQuat(mgl64.Mat3FromCols(axes[0], axes[1], axes[2]).Mat4()).Normalize(), scale
}

// Changes returns the channels in which a joint's transform is not at rest. The
// precision is the share of the model's size by which a point may be off.
func (t *Tree) Changes(p *scene.Pose, joint int, l *Local, size, precision float64) (changes pose.Channels) {
	j := &t.Joints[joint]
	unit := 1.0 // meters
	if j.Parent >= 0 {
		unit = longest(&p.World[t.Nodes[j.Parent]])
	}
	q, rest := quatOf(l.Rotation), quatOf(j.Rest.Rotation)
	if !(2*rest.Conjugate().Mul(q).V.Len() <= precision) {
		changes |= pose.Rotation
	}
	if !(unit*distance(l.Translation, j.Rest.Translation) <= precision*size) {
		changes |= pose.Translation
	}
	if !(distance(l.Scale, j.Rest.Scale) <= precision*surface.Double(l.Scale).Len()) {
		changes |= pose.Scale
	}
	return changes
}

func distance(a, b [3]float32) float64 { return surface.Double(a).Sub(surface.Double(b)).Len() }

// Shear returns about how far the joints' transforms put a point from where the
// pose has it, in meters. It overwrites world, as Blend does.
func (t *Tree) Shear(p *scene.Pose, locals []Local, world []mgl64.Mat4) (meters float64) {
	for i, reach := range t.reach {
		l, exact, parent := &locals[i], &p.World[t.Nodes[i]], t.Joints[i].Parent
		m := compose(surface.Double(l.Translation), quatOf(l.Rotation), surface.Double(l.Scale))
		if parent >= 0 {
			m = world[parent].Mul4(m)
		} else {
			m.SetCol(3, exact.Col(3)) // or being far from the origin would pass for shear
		}
		world[i] = m
		if m = m.Sub(*exact); reach > 0 {
			meters = max(meters, reach*longest(&m)+axis(&m, 3).Len())
		}
	}
	return meters
}
