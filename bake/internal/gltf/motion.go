package gltf

import (
	"sort"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// rig is what all clips start from, in the order of the scene's nodes.
type rig struct {
	nodes   []rigNode
	weights []float64
}

type rigNode struct {
	parent int
	rest   transform
	matrix mgl64.Mat4
}

type motion struct {
	rig        *rig
	transforms []channel // sorted by node
	weights    []channel
}

type channel struct {
	at   int // the node, or the first weight
	path gltf.TRSProperty
	track
}

// Sample implements scene.Motion.
func (m *motion) Sample(seconds float64, p *scene.Pose) {
	channels := m.transforms
	for i := range m.rig.nodes {
		n := &m.rig.nodes[i]
		local := n.matrix
		if len(channels) > 0 && channels[0].at == i {
			t := n.rest
			for ; len(channels) > 0 && channels[0].at == i; channels = channels[1:] {
				channels[0].apply(seconds, &t)
			}
			local = t.matrix()
		}
		if p.World[i] = local; n.parent >= 0 {
			p.World[i] = p.World[n.parent].Mul4(local)
		}
	}
	copy(p.Weights, m.rig.weights)
	for i := range m.weights {
		c := &m.weights[i]
		c.sample(seconds, p.Weights[c.at:][:c.width], false)
	}
}

func (c *channel) apply(seconds float64, t *transform) {
	switch c.path {
	case gltf.TRSTranslation:
		c.sample(seconds, t.translation[:], false)
	case gltf.TRSRotation:
		c.sample(seconds, t.rotation[:], true)
	default:
		c.sample(seconds, t.scale[:], false)
	}
}

// track is a curve through keys.
type track struct {
	times         []float32
	values        []float32 // of a cubic key: in-tangent, value, out-tangent
	width         int
	interpolation gltf.Interpolation
}

// keySlack is the relative error of a key's time: two roundings to single
// precision. Without it, a step on a frame would as often come a frame late.
const keySlack = 2.5e-7

func (t *track) keySize() int {
	if t.interpolation == gltf.InterpolationCubicSpline {
		return 3 * t.width
	}
	return t.width
}

func (t *track) value(key int) []float32 {
	size := t.keySize()
	return t.values[key*size+(size-t.width)/2:]
}

func (t *track) sample(seconds float64, dst []float64, rotation bool) {
	reached := seconds * (1 + keySlack)
	next := sort.Search(len(t.times), func(k int) bool { return float64(t.times[k]) > reached })
	key := max(next-1, 0)
	start := float64(t.times[key])
	if next == 0 || next == len(t.times) || seconds <= start || t.interpolation == gltf.InterpolationStep {
		widen(dst, t.value(key))
		return
	}
	length := float64(t.times[next]) - start
	u, a, b := (seconds-start)/length, t.value(key), t.value(next)
	switch {
	case t.interpolation == gltf.InterpolationCubicSpline:
		out, in := a[t.width:], a[2*t.width:]
		wb, wOut, wIn := u*u*(3-2*u), length*u*(1-u)*(1-u), length*u*u*(u-1)
		for i := range dst {
			dst[i] = (1-wb)*float64(a[i]) + wb*float64(b[i]) + wOut*float64(out[i]) + wIn*float64(in[i])
		}
	case rotation:
		var from, to mgl64.Vec4
		widen(from[:], a)
		widen(to[:], b)
		q := slerp(from, to, u)
		copy(dst, q[:])
	default:
		for i := range dst {
			dst[i] = float64(a[i]) + u*(float64(b[i])-float64(a[i]))
		}
	}
}
