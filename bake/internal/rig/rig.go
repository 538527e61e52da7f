// Package rig turns skins and rigid parts into the bones of bone mode.
package rig

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/baked"
)

// Rig is the bones that move a pool.
type Rig struct {
	// Bones are those that some point uses. They are filled in by Bind.
	Bones []scene.Bone
	// MostInfluences is the most joints with a say in one point.
	MostInfluences int
	// DualQuaternion says whether some point is not skinned linearly.
	DualQuaternion bool

	pool   *surface.Pool
	source []scene.Bone // as they act on the source's positions
	boneOf [][]int      // of each joint of each piece
	owner  []int        // the first piece to use each bone
	// Pieces that share a bone must share its rest space. Following the links leads to the first of them.
	link  []int
	units []float64 // the length of 1 in each piece's rest space
}

// negligible is a weight that moves a point by less than rounding does.
const negligible = 1.0 / baked.FullWeight

// New finds the bones of a pool.
func New(pool *surface.Pool) *Rig {
	r := &Rig{pool: pool}
	index := map[scene.Bone]int{}
	for i, piece := range pool.Pieces {
		r.link = append(r.link, i)
		bones := make([]int, piece.Bones(pool.Scene))
		for joint, used := range r.usedJoints(piece) {
			if !used {
				continue
			}
			bone := piece.Bone(pool.Scene, joint)
			if _, ok := index[bone]; !ok {
				index[bone] = len(r.source)
				r.source, r.owner = append(r.source, bone), append(r.owner, i)
			}
			bones[joint] = index[bone]
			a, b := r.space(i), r.space(r.owner[bones[joint]])
			r.link[max(a, b)] = min(a, b)
		}
		r.boneOf = append(r.boneOf, bones)
	}
	r.Bones = make([]scene.Bone, len(r.source))
	return r
}

func (r *Rig) usedJoints(piece *surface.Piece) []bool {
	used := make([]bool, piece.Bones(r.pool.Scene))
	for _, v := range piece.Points {
		count := 0
		for i, in := range piece.Influences(v) {
			used[in.Joint] = used[in.Joint] || i < baked.Influences
			if in.Weight > negligible {
				count++
			}
		}
		r.MostInfluences = max(r.MostInfluences, count)
		r.DualQuaternion = r.DualQuaternion || count > 1 && piece.Mesh.DualQuaternion != nil && piece.Mesh.DualQuaternion[v] > 0
	}
	return used
}

func (r *Rig) space(piece int) int {
	for r.link[piece] != piece {
		piece = r.link[piece]
	}
	return piece
}

// Bind fills in the bone-mode fields of the pool's points and vertices, with the
// morph targets frozen at the given weights, and makes the bones act on them.
func (r *Rig) Bind(weights []float64, normals baked.Normals, points []baked.Point, vertices []baked.Vertex) {
	rest := make([]mgl64.Vec3, r.pool.Points)
	bounds := make([]surface.Bounds, len(r.pool.Pieces))
	for i, piece := range r.pool.Pieces {
		own := rest[piece.FirstPoint:][:len(piece.Points)]
		morph(piece, weights, normals, own, vertices[piece.FirstVertex:])
		bounds[i] = surface.BoundsOf(own)
		bounds[r.space(i)] = bounds[r.space(i)].Union(bounds[i])
	}
	r.units = r.units[:0]
	for i, piece := range r.pool.Pieces {
		center, reach := restSpace(bounds[r.space(i)])
		r.units = append(r.units, reach)
		for j, v := range piece.Points {
			p := &points[piece.FirstPoint+j]
			*p = baked.Point{Part: p.Part}
			for axis, x := range rest[piece.FirstPoint+j].Sub(center) {
				p.Rest[axis] = uint16(math.Round(mgl64.Clamp(x/reach+1, 0, 2) * math.MaxUint16 / 2))
			}
			influences := piece.Influences(v)
			weigh(p, influences[:min(len(influences), baked.Influences)], r.boneOf[i])
		}
	}
	for i, bone := range r.source {
		center, reach := restSpace(bounds[r.space(r.owner[i])])
		r.Bones[i] = scene.Bone{Node: bone.Node, Bind: bone.Bind.Mul4(mgl64.Translate3D(center.Elem())).Mul4(mgl64.Scale3D(reach, reach, reach))}
	}
}

// restSpace has one scale for all axes, so that it leaves normals alone.
func restSpace(b surface.Bounds) (center mgl64.Vec3, reach float64) {
	return b.Center(), max(b.Reach(b.Center()), 1e-12)
}

// morph writes a piece's points and bases as they are after morph targets and before bones.
func morph(piece *surface.Piece, weights []float64, normals baked.Normals, points []mgl64.Vec3, vertices []baked.Vertex) {
	for v := range piece.Point {
		vertices[v].Morphs = 0
	}
	var d scene.Deformer
	unskinned := scene.Part{Mesh: piece.Mesh, Skin: -1, Offset: mgl64.Ident4(), FirstWeight: piece.FirstWeight}
	d.Set(nil, &unskinned, &scene.Pose{World: []mgl64.Mat4{mgl64.Ident4()}, Weights: weights})
	d.Deform(piece.Points, scene.Vertices{Positions: points})
	if normals != baked.NoNormals {
		piece.Bases(&d, &scene.Vertices{}, func(v int, b baked.Basis) { normals.Put(vertices[v].Basis[:], b) })
	}
}

// weigh rounds the lighter weights down and gives the remainder to the heaviest, so that it stays the heaviest.
func weigh(p *baked.Point, influences []scene.Influence, boneOf []int) {
	var sum float64
	for _, in := range influences {
		sum += float64(in.Weight)
	}
	p.Bones[0], p.Weights[0] = uint16(boneOf[influences[0].Joint]), baked.FullWeight
	for i := 1; i < len(influences); i++ {
		p.Bones[i] = uint16(boneOf[influences[i].Joint])
		p.Weights[i] = uint16(float64(influences[i].Weight) / sum * baked.FullWeight)
		p.Weights[0] -= p.Weights[i]
	}
}
