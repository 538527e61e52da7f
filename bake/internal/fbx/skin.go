package fbx

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// skin is the joints of a mesh, before any one instance's transform.
type skin struct {
	clusters []cluster
	// hasLoose means that some vertices have no weights. They follow one more
	// joint, which is the instance's own node.
	hasLoose bool
}

type cluster struct {
	node int
	// toJoint leads from the mesh's node to the joint, as they were when bound.
	// It is zero if the file leaves it out.
	toJoint mgl64.Mat4
}

const (
	influenceCost = 32
	jointCost     = 256
)

// readSkin gives m its influences, or returns nil if g has no joints. points has
// the control point of each vertex.
func (im *importer) readSkin(g *geometry, points []int32, m *scene.Mesh) *skin {
	var deformer *object
	for o := range g.from("Deformer", "Skin") {
		if deformer == nil && o.first("Deformer", "Cluster") != nil {
			deformer = o
		} else if deformer != nil && o != deformer {
			im.warn("mesh %.80q has several skins; only the first is used", g.owner)
		}
	}
	s := &skin{}
	var weighted []int32 // the control point of each influence
	var influences []scene.Influence
	for o := range deformer.from("Deformer", "Cluster") {
		joint := o.first("Model", "")
		if joint == nil {
			im.warn("weights of mesh %.80q whose joint is not in the file are ignored", g.owner)
			continue
		}
		if o.child("Mode").text(0) == "Additive" {
			im.warn("the additive weights of mesh %.80q are normalized like any others", g.owner)
		}
		indices, weights := g.readWeights(o, "Weights")
		for i, weight := range weights {
			if float32(weight) > 0 {
				weighted = append(weighted, indices[i])
				influences = append(influences, scene.Influence{Joint: uint32(len(s.clusters)), Weight: float32(weight)})
			}
		}
		s.clusters = append(s.clusters, cluster{im.nodeIndex[joint], readMatrix(o.child("Transform"))})
	}
	if len(s.clusters) == 0 {
		return nil
	}
	im.spend(len(s.clusters), jointCost)
	s.distribute(g, groupBy(weighted, g.pointCount()), influences, points, m)
	m.DualQuaternion = g.readDualQuaternion(deformer, points)
	return s
}

// readWeights returns the control points that o lists, and a weight for each.
func (g *geometry) readWeights(o *object, name string) ([]int32, []float64) {
	list := o.child("Indexes")
	indices, weights := list.ints(), o.child(name).floats()
	if len(indices) != len(weights) {
		o.damaged("%.80q has %d indices but %d weights", o.label, len(indices), len(weights))
	}
	g.checkPoints(list, indices)
	g.file.spend(len(indices), influenceCost)
	return indices, weights
}

func readMatrix(r *record) (m mgl64.Mat4) {
	if values := r.floats(); len(values) == len(m) {
		m = mgl64.Mat4(values)
		m.SetRow(3, mgl64.Vec4{0, 0, 0, 1})
	} else if r != nil {
		r.damaged("a matrix has %d values", len(values))
	}
	return m
}

// distribute gives each vertex the influences of its control point.
func (s *skin) distribute(g *geometry, byPoint buckets, influences []scene.Influence, points []int32, m *scene.Mesh) {
	total := 0
	for _, point := range points {
		n := max(len(byPoint.of(point)), 1)
		g.file.spend(n, 8)
		total += n
	}
	m.InfluenceStart, m.Influences = make([]uint32, 0, len(points)+1), make([]scene.Influence, 0, total)
	var raw []scene.Influence
	for _, point := range points {
		raw = raw[:0]
		for _, i := range byPoint.of(point) {
			raw = append(raw, influences[i])
		}
		if !m.AppendInfluences(raw, uint32(len(s.clusters))) {
			s.hasLoose = true
		}
	}
}

// readDualQuaternion returns nil for a skin that comes to linear skinning.
func (g *geometry) readDualQuaternion(deformer *object, points []int32) []float32 {
	switch deformer.child("SkinningType").text(0) {
	case "DualQuaternion":
		return slices.Repeat([]float32{1}, len(points))
	case "Blend":
		if deformer.child("BlendWeights") == nil {
			return nil
		}
		indices, weights := g.readWeights(deformer, "BlendWeights")
		if !slices.ContainsFunc(weights, func(w float64) bool { return w > 0 }) {
			return nil
		}
		byPoint, blend := make([]float32, g.pointCount()), make([]float32, len(points))
		for i, point := range indices {
			byPoint[point] = clampWeight(weights[i])
		}
		for i, point := range points {
			blend[i] = byPoint[point]
		}
		return blend
	}
	return nil
}

// addSkin adds the skin of the instance at a node, and returns its index.
func (im *importer) addSkin(s *skin, node int, geometric mgl64.Mat4) int {
	im.spend(len(s.clusters), jointCost)
	out := scene.Skin{Joints: make([]int, 0, len(s.clusters)+1), InverseBind: make([]mgl64.Mat4, 0, len(s.clusters)+1)}
	for _, c := range s.clusters {
		if c.toJoint == (mgl64.Mat4{}) {
			// It is taken to have been bound in the pose that the file stores.
			c.toJoint = im.scene.Rest.World[c.node].Inv().Mul4(im.scene.Rest.World[node])
		}
		out.Joints, out.InverseBind = append(out.Joints, c.node), append(out.InverseBind, c.toJoint.Mul4(geometric))
	}
	if s.hasLoose {
		out.Joints, out.InverseBind = append(out.Joints, node), append(out.InverseBind, geometric)
	}
	im.scene.Skins = append(im.scene.Skins, out)
	return len(im.scene.Skins) - 1
}
