package pose

import (
	"fmt"
	"hash/fnv"
	"sync"
)

// Hierarchy is the underlying type of graph.Skeleton: what layers, aims and morph
// weights need to know of a model. It never changes.
type Hierarchy struct {
	joints []Joint
	morphs []string
	local  func(p Pose, joint int) Transform
	mirror func() *Mirror // may be nil

	jointByName, morphByName map[string]int
	fingerprint              uint32
	facings                  []facing
	middles                  func() []int
}

// Joint is a node of a skeleton.
type Joint struct {
	Name   string
	Parent int // less than the joint's own index; -1 for a root, which is in model space
	// Rest is the joint's transform in the pose that the model was made in, which
	// says which way it faces.
	Rest Transform
	// Moves are the channels that the frames hold. The others stay at Rest.
	Moves Channels
}

// Transform places a joint in its parent: it scales, then rotates, then translates.
type Transform struct {
	Translation [3]float32
	Rotation    [4]float32 // a unit quaternion: x, y, z, w
	Scale       [3]float32
}

// NewHierarchy keeps joints and morphs, the names of the morph targets. Of two
// with one name, the first is found.
//
// local returns a joint's transform in a pose, with its layers and turns. It
// takes the pose by value, since a pointer would move every Pose to the heap.
func NewHierarchy(joints []Joint, morphs []string, local func(p Pose, joint int) Transform) *Hierarchy {
	s := &Hierarchy{joints: joints, morphs: morphs, local: local, jointByName: map[string]int{}, morphByName: map[string]int{}}
	h := fnv.New32a()
	for i := len(joints) - 1; i >= 0; i-- {
		s.jointByName[joints[i].Name] = i
		_, _ = fmt.Fprintf(h, "%q%d", joints[i].Name, joints[i].Parent) // a hash never fails
	}
	for i := len(morphs) - 1; i >= 0; i-- {
		s.morphByName[morphs[i]] = i
		_, _ = fmt.Fprintf(h, "%q", morphs[i])
	}
	s.fingerprint, s.facings = h.Sum32()|1, restFacings(joints)
	s.middles = sync.OnceValue(func() []int { return findMiddles(joints) })
	return s
}

// Joints returns the joints, which the caller must not change.
func (s *Hierarchy) Joints() []Joint { return s.joints }

// Morphs returns the names of the morph targets, which the caller must not change.
func (s *Hierarchy) Morphs() []string { return s.morphs }

// Mirror is [Rig.Mirror].
func (s *Hierarchy) Mirror() *Mirror {
	if s.mirror == nil {
		return nil
	}
	return s.mirror()
}

// FindJoint returns the index of the named joint.
func (s *Hierarchy) FindJoint(name string) (int, bool) {
	i, ok := s.jointByName[name]
	return i, ok
}

// FindMorph returns the index of the named morph target.
func (s *Hierarchy) FindMorph(name string) (int, bool) {
	i, ok := s.morphByName[name]
	return i, ok
}

// Fingerprint identifies what the indices of joints and morph targets mean. It is never 0.
func (s *Hierarchy) Fingerprint() uint32 { return s.fingerprint }

// Mask is a set of joints. It never changes.
type Mask struct {
	bits []uint64
	hash uint64
}

// NewMask returns the set of the given joints and all below them.
func (s *Skeleton) NewMask(tops ...int) *Mask { return (&Hierarchy{joints: s.Joints}).NewMask(tops...) }

// NewMask is [Skeleton.NewMask].
func (s *Hierarchy) NewMask(tops ...int) *Mask {
	m := &Mask{bits: make([]uint64, (len(s.joints)+63)/64)}
	for _, joint := range tops {
		m.bits[joint/64] |= 1 << (joint % 64)
	}
	for i, joint := range s.joints {
		if joint.Parent >= 0 && m.Has(joint.Parent) {
			m.bits[i/64] |= 1 << (i % 64)
		}
	}
	h := hash(1)
	for _, word := range m.bits {
		h = h.add(word)
	}
	m.hash = uint64(h)
	return m
}

// Has reports whether the mask holds a joint. A nil mask holds all.
func (m *Mask) Has(joint int) bool {
	return m == nil || uint(joint/64) < uint(len(m.bits)) && m.bits[joint/64]>>(joint%64)&1 != 0
}

// Hash is equal for masks of the same joints, and 0 for nil.
func (m *Mask) Hash() uint64 {
	if m == nil {
		return 0
	}
	return m.hash
}
