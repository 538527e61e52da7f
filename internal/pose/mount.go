package pose

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/names"
)

// Track is the baked motion of one socket.
type Track struct {
	Name string
	// Clips holds, for each clip, the socket's model-space matrix at each frame.
	// A clip that was baked without the socket is nil.
	Clips [][]mgl32.Mat4
}

// Mounts is the sockets of a model, ready to be posed: those that were baked,
// and then its joints. It is safe for concurrent use.
type Mounts struct {
	list   []Mount
	baked  int
	byName map[string]*Mount
	// unknown spares a game that repeats a mistake on every tick the allocation.
	unknown atomic.Pointer[unknownMountError]
}

// Mount is one of a model's sockets. A nil Mount is always absent.
type Mount struct {
	name     string
	index    int
	timeline *Timeline
	frames   [][]mgl32.Mat4 // nil for a joint that was not baked as a socket
	meters   float32        // undoes the scale that it usually has

	// A mount blends the joints above its bone or, if it has none, its own keys.
	rig  *Rig
	bone *Bone
	keys [][]mountKey

	measured     sync.Once
	reach, scale float32
}

// NewMounts keeps the tracks, which must be valid. The rig may be nil.
func NewMounts(timeline Timeline, tracks []Track, rig *Rig) *Mounts {
	s := &Mounts{baked: len(tracks), byName: map[string]*Mount{}}
	var joints []Joint
	bones := map[string]*Bone{}
	if rig != nil {
		joints = rig.Joints
		for i := range rig.Sockets {
			bones[rig.Sockets[i].Name] = &rig.Sockets[i].Bone
		}
	}
	s.list = make([]Mount, 0, len(tracks)+len(joints))
	add := func(name string, bone *Bone, meters float32) *Mount {
		s.list = append(s.list, Mount{name: name, index: len(s.list), timeline: &timeline, rig: rig, bone: bone, meters: meters})
		s.byName[name] = &s.list[len(s.list)-1]
		return s.byName[name]
	}
	for _, t := range tracks {
		m := add(t.Name, bones[t.Name], 1/medianScale(t.Clips))
		m.frames = t.Clips
		if m.bone == nil {
			m.keys = lists.Map(t.Clips, mountKeys)
		}
	}
	for i, unit := range RestUnits(joints) {
		if s.byName[joints[i].Name] == nil {
			add(joints[i].Name, BoneOn(i), 1/unit)
		}
	}
	return s
}

// BoneOn returns the bone that is a joint itself.
func BoneOn(joint int) *Bone { return &Bone{Joint: joint, Bind: [12]float32{0: 1, 4: 1, 8: 1}} }

// negligibleScale is a scale that hides a joint, and says nothing of its unit.
const negligibleScale = 1e-12

// medianScale samples a few frames of each clip.
func medianScale(clips [][]mgl32.Mat4) float32 {
	var scales []float32
	for _, frames := range clips {
		for i := 0; i < len(frames); i += len(frames)/8 + 1 {
			if m := Affine(&frames[i]); m.MeanScale() > negligibleScale {
				scales = append(scales, m.MeanScale())
			}
		}
	}
	if len(scales) == 0 {
		return 1
	}
	slices.Sort(scales)
	return scales[len(scales)/2]
}

// RestUnits returns the meters that a length of 1 in each joint's space has at rest.
func RestUnits(joints []Joint) []float32 {
	units := make([]float32, len(joints))
	for i := range joints {
		above, m := float32(1), joints[i].Rest.Matrix()
		if parent := joints[i].Parent; parent >= 0 {
			above = units[parent]
		}
		if units[i] = above * m.MeanScale(); !(units[i] > negligibleScale && units[i] < finite.Largest) {
			units[i] = above
		}
	}
	return units
}

// Find returns nil if there is no such socket or joint.
func (s *Mounts) Find(name string) *Mount { return s.byName[name] }

// Unknown returns the error for a name that Find does not know.
func (s *Mounts) Unknown(name string) error {
	err := s.unknown.Load()
	if err == nil || err.name != name {
		err = &unknownMountError{name, s}
		s.unknown.Store(err)
	}
	return err
}

type unknownMountError struct {
	name string
	in   *Mounts
}

func (e *unknownMountError) Error() string {
	valid, _ := e.in.Names()
	switch {
	case len(valid) == 0:
		return fmt.Sprintf("no socket %q: the model has none; rebake with --socket %[1]q", e.name)
	case e.in.list[0].rig == nil:
		return fmt.Sprintf("no socket %q%s; without a skeleton a joint is a socket only if baked with --socket", e.name, names.Hint(e.name, valid))
	}
	return fmt.Sprintf("no socket %q%s", e.name, names.Hint(e.name, valid))
}

// Names returns the names of all, and how many of them, from the first, were baked as sockets.
func (s *Mounts) Names() (all []string, baked int) {
	for i := range s.list {
		all = append(all, s.list[i].name)
	}
	return all, s.baked
}

// Name returns the socket's name.
func (m *Mount) Name() string { return m.name }

// Index tells a mount from the others of its model.
func (m *Mount) Index() int { return m.index }

// Unit returns the scale that the socket usually has in its source file, which Model leaves out.
func (m *Mount) Unit() float32 { return 1 / m.meters }

// Model returns the socket's transform in model space, without the scale that it usually has.
// It returns the identity and false if the pose is empty, or has a clip that lacks the socket.
func (m *Mount) Model(p *Pose) (mgl32.Mat4, bool) {
	if m == nil || !m.present(p) {
		return mgl32.Ident4(), false
	}
	matrix := m.locate(p)
	matrix.ScaleAxes(m.meters)
	return matrix.Mat4(), true
}

func (m *Mount) present(p *Pose) bool {
	entries := p.Entries()
	for i := range entries {
		if clip := int(entries[i].Clip); clip < 0 || clip >= len(m.timeline.Clips) || m.frames != nil && len(m.frames[clip]) == 0 {
			return false
		}
	}
	if len(entries) == 1 && len(p.Unseen()) == 0 && p.Plain() {
		return true
	}
	_, ok := m.timeline.Check(p)
	return ok && len(entries) > 0 && (p.Joints() == nil || m.rig != nil && len(p.Joints()) == len(m.rig.Joints))
}

func (m *Mount) locate(p *Pose) Matrix {
	entries, t := p.Entries(), m.timeline
	if e := &entries[0]; m.frames != nil && len(entries) == 1 && p.Plain() {
		if at := t.Locate(int(e.Clip), e.Seconds); at.Fraction == 0 {
			return Affine(&m.frames[e.Clip][at.Frame-t.First[e.Clip]])
		}
	}
	if m.bone != nil {
		var blend Blend
		blend.Set(m.rig, p)
		return blend.Chain(m.bone)
	}
	// The position moves in a straight line, as the points of a model without a skeleton do.
	var sum mountKey
	for _, e := range entries {
		at, keys, first := t.Locate(int(e.Clip), e.Seconds), m.keys[e.Clip], t.First[e.Clip]
		sum.include(&keys[at.Frame-first], &keys[at.Next-first], at.Fraction, e.Weight)
	}
	return sum.matrix()
}

// Extent returns the farthest that the socket gets from the model's origin in any
// frame, and the most that it enlarges what it carries.
func (m *Mount) Extent() (reach, scale float32) {
	m.measured.Do(func() {
		var p Pose
		for clip, timing := range m.timeline.Clips {
			for frame := range timing.Frames() {
				p.SetClip(clip, float32(float64(frame)/cmp.Or(timing.Rate, 1)))
				if m.present(&p) {
					at := m.locate(&p)
					m.reach, m.scale = max(m.reach, at.Origin.Length()), max(m.scale, at.Stretch()*m.meters)
				}
			}
		}
	})
	return m.reach, m.scale
}
