package gltf

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// readSprings takes a VRM avatar's springs and their colliders. The avatar can do without them, so damaged ones are no error.
func (im *importer) readSprings() {
	var current springBone
	var old struct{ SecondaryAnimation secondaryAnimation }
	err := abort.Try(func() {
		if !extension(im.doc.Extensions, extSpringBone, &current) {
			extension(im.doc.Extensions, extVRM0, &old)
		}
	})
	if err != nil {
		im.warn("its springs are damaged, and are left out")
		return
	}
	r := springReader{importer: im, taken: map[int]bool{}}
	r.readCurrent(&current) // one of the two is empty
	r.readOld(&old.SecondaryAnimation)
}

type springReader struct {
	*importer
	groups [][]int      // the scene's colliders in each of the file's groups
	taken  map[int]bool // the nodes that already swing
}

// springBone is the extension of VRM 1.0.
type springBone struct {
	Colliders []struct {
		Node  *int
		Shape struct {
			Sphere, Capsule *struct {
				Offset, Tail mgl64.Vec3
				Radius       float64
			}
		}
	}
	ColliderGroups []struct{ Colliders []int }
	Springs        []struct {
		Name           string
		Center         *int
		ColliderGroups []int
		Joints         []struct {
			Node                    *int
			HitRadius, GravityPower float64
			Stiffness, DragForce    *float64
			GravityDir              *mgl64.Vec3
		}
	}
}

func (r *springReader) readCurrent(ext *springBone) {
	colliders := make([][]int, len(ext.Colliders))
	for i, c := range ext.Colliders {
		if s := c.Shape.Sphere; s != nil {
			colliders[i] = r.addCollider(c.Node, s.Offset, s.Offset, s.Radius)
		} else if s := c.Shape.Capsule; s != nil {
			colliders[i] = r.addCollider(c.Node, s.Offset, s.Tail, s.Radius)
		}
	}
	for _, group := range ext.ColliderGroups {
		r.groups = append(r.groups, r.union(colliders, group.Colliders))
	}
	for _, s := range ext.Springs {
		spring := scene.Spring{Name: s.Name, Center: r.tree.find(s.Center), Colliders: r.union(r.groups, s.ColliderGroups)}
		// The last joint only marks the tail of the one before.
		for i := 0; i+1 < len(s.Joints); i++ {
			j := s.Joints[i]
			node, next := r.tree.find(j.Node), r.tree.find(s.Joints[i+1].Node)
			if node < 0 || !r.isBelow(next, node) || r.taken[node] {
				r.warn("spring %.100q has a joint that is missing, out of order or in another spring, and ends there", s.Name)
				break
			}
			r.taken[node] = true
			spring.Joints = append(spring.Joints, scene.SpringJoint{
				Node: node, Tail: r.inSpaceOf(node, r.position(next)), Radius: max(j.HitRadius, 0),
				Stiffness: max(*cmp.Or(j.Stiffness, new(1.0)), 0), Drag: mgl64.Clamp(*cmp.Or(j.DragForce, new(0.5)), 0, 1),
				Gravity: cmp.Or(j.GravityDir, &mgl64.Vec3{0, -1, 0}).Mul(j.GravityPower),
			})
		}
		if len(spring.Joints) > 0 {
			r.out.Springs = append(r.out.Springs, spring)
		}
	}
}

// secondaryAnimation is the springs of VRM 0.x.
type secondaryAnimation struct {
	BoneGroups []struct {
		Comment                            string
		Stiffness                          float64 `json:"stiffiness"` // the format's own spelling
		GravityPower, DragForce, HitRadius float64
		GravityDir                         unityVector
		Center                             *int
		Bones, ColliderGroups              []int
	}
	ColliderGroups []struct {
		Node      *int
		Colliders []struct {
			Offset unityVector
			Radius float64
		}
	}
}

// unityVector is left-handed, unlike the rest of its file.
type unityVector struct{ X, Y, Z float64 }

func (v unityVector) vec3() mgl64.Vec3 { return mgl64.Vec3{v.X, v.Y, -v.Z} }

// readOld makes chains of each listed bone and all that hangs from it. A bone points at its first child.
func (r *springReader) readOld(ext *secondaryAnimation) {
	for _, group := range ext.ColliderGroups {
		var colliders []int
		for _, c := range group.Colliders {
			colliders = append(colliders, r.addCollider(group.Node, c.Offset.vec3(), c.Offset.vec3(), c.Radius)...)
		}
		r.groups = append(r.groups, colliders)
	}
	for _, g := range ext.BoneGroups {
		colliders := r.union(r.groups, g.ColliderGroups)
		for starts := slices.Clone(g.Bones); len(starts) > 0; starts = starts[1:] {
			spring := scene.Spring{Name: g.Comment, Center: r.tree.find(g.Center), Colliders: colliders}
			for node := r.tree.find(&starts[0]); node >= 0 && !r.taken[node]; {
				next, tail := -1, r.leafTail(node)
				if children := r.doc.Nodes[r.tree.order[node]].Children; len(children) > 0 {
					next, starts = r.tree.place[children[0]], append(starts, children[1:]...)
					tail = r.position(next)
				}
				spring.Joints = append(spring.Joints, scene.SpringJoint{
					Node: node, Tail: r.inSpaceOf(node, tail), Radius: max(g.HitRadius, 0), Stiffness: max(g.Stiffness, 0),
					Drag: mgl64.Clamp(g.DragForce, 0, 1), Gravity: g.GravityDir.vec3().Mul(g.GravityPower),
				})
				r.taken[node], node = true, next
			}
			if len(spring.Joints) > 0 {
				r.out.Springs = append(r.out.Springs, spring)
			}
		}
	}
}

// leafTail returns where VRM 0.x puts the tail of a bone without children: 7 cm farther along the bone before it.
func (r *springReader) leafTail(node int) mgl64.Vec3 {
	const length = 0.07
	along := mgl64.Vec3{0, -1, 0}
	if parent := r.out.Nodes[node].Parent; parent >= 0 && r.position(parent) != r.position(node) {
		along = r.position(node).Sub(r.position(parent)).Normalize()
	}
	return r.position(node).Add(along.Mul(length))
}

// addCollider returns the new collider's index, or none if its node is missing.
func (r *springReader) addCollider(node *int, from, to mgl64.Vec3, radius float64) []int {
	if r.tree.find(node) < 0 {
		r.warn("a collider of its springs has no node, and is left out")
		return nil
	}
	r.out.Colliders = append(r.out.Colliders, scene.Collider{Node: r.tree.find(node), From: from, To: to, Radius: max(radius, 0)})
	return []int{len(r.out.Colliders) - 1}
}

// union joins the chosen lists, as far as they exist.
func (r *springReader) union(lists [][]int, chosen []int) (all []int) {
	const cost = 256 // far more than an index takes, since each is also sorted
	for _, i := range chosen {
		if i >= 0 && i < len(lists) {
			r.spend(len(lists[i]), cost)
			all = append(all, lists[i]...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// isBelow looks only a short way up, as a chain may skip a few nodes.
func (r *springReader) isBelow(node, ancestor int) bool {
	const mostSkipped = 64
	for i := 0; i < mostSkipped && node >= 0; i++ {
		if node = r.out.Nodes[node].Parent; node == ancestor {
			return true
		}
	}
	return false
}

func (r *springReader) position(node int) mgl64.Vec3 { return r.out.Rest.World[node].Col(3).Vec3() }

func (r *springReader) inSpaceOf(node int, point mgl64.Vec3) mgl64.Vec3 {
	return r.out.Rest.World[node].Inv().Mul4x1(point.Vec4(1)).Vec3()
}
