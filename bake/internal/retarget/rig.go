package retarget

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// pose is the world matrix of each node.
type pose []mgl64.Mat4

func (p pose) at(node int) mgl64.Vec3 { return position(p[node]) }

func (p pose) bone(from, to int) mgl64.Vec3 { return p.at(to).Sub(p.at(from)) }

func (p pose) between(a, b int) mgl64.Vec3 { return p.at(a).Add(p.at(b)).Mul(0.5) }

// local returns a node's matrix in the space of another, or of the world for -1.
func (p pose) local(parent, node int) mgl64.Mat4 { return motion.Local(p, parent, node) }

// world is the reverse of local.
func (p pose) world(parent int, local mgl64.Mat4) mgl64.Mat4 {
	if parent < 0 {
		return local
	}
	return p[parent].Mul4(local)
}

func (p pose) placed(m mgl64.Mat4) pose {
	p = slices.Clone(p)
	motion.Place(&scene.Pose{World: p}, m)
	return p
}

// Rig is what can be told of one file's skeleton by itself. It never changes.
type Rig struct {
	scene *scene.Scene
	// carries says which nodes have the most weight in some vertex, and inBody which
	// have an ancestor that does. The rest, such as a root and the hips, may go anywhere.
	carries, inBody []bool
	// props are the nodes that only hold a rigid mesh on a skinned model, such as a sword.
	props []bool
	// A node's descendants are those whose entry is from its own up to its exit.
	entry, exit []int
	// neutral is the pose that the mesh was bound in. Without a skin it is the
	// stored pose, and bound is false.
	neutral pose
	bound   bool

	byName, byBareName map[string]int
	ownNames           []string      // of each node, without its skeleton's name
	labels             []label       // of each node
	twins              func() []bool // whether each has one on the other side
}

// NewRig studies a scene's skeleton.
func NewRig(s *scene.Scene) *Rig {
	n := len(s.Nodes)
	r := &Rig{scene: s, carries: carriers(s), inBody: make([]bool, n), entry: make([]int, n), exit: make([]int, n)}
	sizes := make([]int, n)
	for node, n := range slices.Backward(s.Nodes) {
		if sizes[node]++; n.Parent >= 0 {
			sizes[n.Parent] += sizes[node]
		}
	}
	roots := 0
	for node, n := range s.Nodes {
		next := &roots
		if n.Parent >= 0 {
			next, r.inBody[node] = &r.exit[n.Parent], r.carries[n.Parent] || r.inBody[n.Parent]
		}
		r.entry[node], r.exit[node] = *next, *next+1
		*next += sizes[node]
	}
	r.props = make([]bool, n)
	for _, part := range s.Parts {
		r.props[part.Node] = len(s.Skins) > 0 && part.Skin < 0 && sizes[part.Node] == 1
	}
	r.ownNames = ownNames(s.Nodes)
	r.byName, r.byBareName, r.labels = make(map[string]int, n), make(map[string]int, n), labelsOf(r.ownNames, s.Humanoid)
	for node, n := range slices.Backward(s.Nodes) {
		r.byName[n.Name], r.byBareName[bare(n.Name)] = node, node
	}
	r.twins = sync.OnceValue(func() []bool { return findTwins(r.ownNames) })
	r.neutral, r.bound = r.bindPose()
	return r
}

func (r *Rig) name(node int) string { return r.scene.Nodes[node].Name }

func (r *Rig) parent(node int) int { return r.scene.Nodes[node].Parent }

func (r *Rig) rest() pose { return r.scene.Rest.World }

// holds reports whether a node is the ancestor itself, or below it.
func (r *Rig) holds(ancestor, node int) bool {
	return ancestor >= 0 && node >= 0 && r.entry[ancestor] <= r.entry[node] && r.entry[node] < r.exit[ancestor]
}

// fork returns the lowest node that holds both, or -1.
func (r *Rig) fork(a, b int) int {
	for a >= 0 && !r.holds(a, b) {
		a = r.parent(a)
	}
	return a
}

func carriers(s *scene.Scene) []bool {
	carries := make([]bool, len(s.Nodes))
	for _, part := range s.Parts {
		if part.Skin < 0 {
			// A rigid mesh often has a node of its own, which hangs from the joint.
			carries[part.Node] = true
			if parent := s.Nodes[part.Node].Parent; parent >= 0 && s.Nodes[parent].Parent >= 0 {
				carries[parent] = true
			}
			continue
		}
		for v := range part.Mesh.Positions {
			carries[part.Bone(s, part.MainBone(uint32(v))).Node] = true
		}
	}
	return carries
}

// bindPose reports false if no skin covers most of what moves vertices.
func (r *Rig) bindPose() (pose, bool) {
	// sameAngle allows for the rounding of exporters.
	const sameAngle = 0.5 * degree
	rest := r.rest()
	bind, known := r.skinPoses()
	covered, total := 0, 0
	for node, carries := range r.carries {
		if carries {
			total++
		}
		if known[node] && carries {
			covered++
		}
	}
	if 3*covered <= total {
		return rest, false
	}
	// The skin gives the angles, but the nodes give the bones' lengths.
	neutral, posed := make(pose, len(rest)), false
	for node, n := range r.scene.Nodes {
		m := neutral.world(n.Parent, rest.local(n.Parent, node))
		if known[node] {
			turn := rotationOf(bind[node]).Mul(rotationOf(m).Conjugate())
			posed = posed || angleOf(turn) > sameAngle
			if m = about(turn, position(m)).Mul4(m); !r.inBody[node] {
				m = movedTo(m, bind.at(node))
			}
		}
		neutral[node] = m
	}
	if !posed {
		return rest, true
	}
	return neutral, true
}

// skinPoses returns where the skins say that their joints were. Each skin has a
// space of its own, so the smaller ones are placed by a joint that they share.
func (r *Rig) skinPoses() (bind pose, known []bool) {
	s := r.scene
	bind, known = make(pose, len(s.Nodes)), make([]bool, len(s.Nodes))
	parts := slices.DeleteFunc(slices.Clone(s.Parts), func(p scene.Part) bool { return p.Skin < 0 })
	slices.SortStableFunc(parts, func(a, b scene.Part) int {
		return cmp.Compare(len(s.Skins[b.Skin].Joints), len(s.Skins[a.Skin].Joints))
	})
	seen := make([]bool, len(s.Skins))
	for i, part := range parts {
		if seen[part.Skin] {
			continue
		}
		seen[part.Skin] = true
		skin := &s.Skins[part.Skin]
		var space mgl64.Mat4
		if shared := slices.IndexFunc(skin.Joints, func(node int) bool { return known[node] }); shared >= 0 {
			space = bind[skin.Joints[shared]].Mul4(skin.InverseBind[shared])
		} else if i == 0 {
			space = r.skinSpace(skin, &part)
		} else {
			continue
		}
		for j, node := range skin.Joints {
			// Exporters write any matrix for a joint that moves no vertex.
			placeholder := !r.carries[node] && skin.InverseBind[j] == mgl64.Ident4()
			if m := space.Mul4(skin.InverseBind[j].Inv()); !known[node] && !placeholder && scaleOf(m) > 0 {
				bind[node], known[node] = m, true
			}
		}
	}
	return bind, known
}

// skinSpace returns where a skin's mesh stood when it was bound: at its node or at the origin if either fits the
// joints, and otherwise where its top joint implies. That comes last because the joint may be posed.
func (r *Rig) skinSpace(skin *scene.Skin, part *scene.Part) mgl64.Mat4 {
	// sameScale tells rounding from a change of unit, and a guess must fit half as well as the top joint's.
	const sameScale, worstFit = 0.05, 4
	top := 0
	for j, node := range skin.Joints {
		if r.carries[node] && (!r.carries[skin.Joints[top]] || node < skin.Joints[top]) {
			top = j
		}
	}
	misfit := func(space mgl64.Mat4) (sum float64) {
		for j, node := range skin.Joints {
			if r.carries[node] {
				sum += position(space.Mul4(skin.InverseBind[j].Inv())).Sub(r.rest().at(node)).Len()
			}
		}
		return sum
	}
	best := r.rest()[skin.Joints[top]].Mul4(skin.InverseBind[top])
	scale, least := scaleOf(best), worstFit*misfit(best)
	for _, space := range []mgl64.Mat4{r.rest()[part.Node].Mul4(part.Offset), mgl64.Ident4()} {
		if fit := misfit(space); math.Abs(scaleOf(space)/scale-1) < sameScale && fit < least {
			best, least = space, fit
		}
	}
	return best
}

// samples returns some poses of the rig's clips, the first frame of each among them.
func (r *Rig) samples() (first, all []pose) {
	// These bound the work, whatever the file holds.
	const mostClips, mostSamples, mostMatrices = 100, 200, 1 << 20
	clips := r.scene.Clips[:min(len(r.scene.Clips), mostClips)]
	steps := min(max(mostSamples/max(len(clips), 1), 4), 30)
	for _, c := range clips {
		for i := 0; i <= steps && len(all)*len(r.scene.Nodes) < mostMatrices; i++ {
			p := motion.At(r.scene, c, c.Duration*float64(i)/float64(steps)).World
			if all = append(all, p); i == 0 {
				first = append(first, p)
			}
		}
	}
	return first, all
}
