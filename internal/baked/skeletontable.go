package baked

import "github.com/ebitenvat/vat/internal/pose"

// The records of a skeleton in a mesh table, which joints.kage, chains.kage and
// offset.kage read.
const (
	// A joint begins with its keys at rest, as a frame would hold them. For each
	// channel comes 1 more than its place in a frame, or 0 if it stays at rest. The
	// last word is 1 more than its parent.
	JointRotation    = 0
	JointTranslation = 2
	JointScale       = 5
	JointPlaces      = 8
	JointParent      = 11
	JointTexels      = 12

	// A bone is its joint, and then the twelve numbers of its Bind.
	BoneTexels = 13

	// An offset is three signed 16-bit numbers, and then its morph target, doubled,
	// plus 1 if it ends its run.
	OffsetTexels = 2
)

// SkeletonLayout locates a skeleton in a mesh table.
type SkeletonLayout struct {
	// Joints counts those that move bones, which alone are in the table.
	Joints            int
	JointsAt, BonesAt int
	// PointRunsAt and NormalRunsAt have, for each point and vertex, the address of
	// its run of offsets. Those with none share a run of one offset of zeros at
	// OffsetsAt. All three are 0 without morph targets.
	PointRunsAt, NormalRunsAt, OffsetsAt int
}

func (d *Data) layOutSkeleton(l *MeshLayout, add func(texels int) int) {
	s := d.Skeleton
	if s == nil {
		return
	}
	l.Joints = s.Posed()
	l.JointsAt, l.BonesAt = add(JointTexels*l.Joints), add(BoneTexels*len(s.Bones))
	if len(s.Morphs) == 0 {
		return
	}
	l.PointRunsAt, l.NormalRunsAt, l.OffsetsAt = add(l.Points), add(l.Vertices), add(OffsetTexels)
	d.eachRun(l, func(_ int, run []pose.Offset) { add(OffsetTexels * len(run)) })
}

// eachRun visits the run of each point and vertex, with the word that holds its address.
func (d *Data) eachRun(l *MeshLayout, visit func(at int, run []pose.Offset)) {
	for i, p := range l.points {
		visit(l.PointRunsAt+i, d.Skeleton.Run(d.Points[p].Morphs))
	}
	for i, v := range l.vertices {
		visit(l.NormalRunsAt+i, d.Skeleton.Run(d.Vertices[v].Morphs))
	}
}

func (d *Data) putSkeleton(t table, l *MeshLayout) {
	s := d.Skeleton
	if s == nil {
		return
	}
	for i, places := range s.Layout().Joints[:l.Joints] {
		j, record := &s.Joints[i], t[4*(l.JointsAt+i*JointTexels):]
		pose.PutRotation(record[4*JointRotation:], j.Rest.Rotation, false)
		pose.PutNumbers(record[4*JointTranslation:], j.Rest.Translation[:]...)
		pose.PutNumbers(record[4*JointScale:], j.Rest.Scale[:]...)
		for k, at := range [...]int{places.Rotation, places.Translation, places.Scale} {
			record.put(JointPlaces+k, uint32(at+1))
		}
		record.put(JointParent, uint32(j.Parent+1))
	}
	for i := range s.Bones {
		record := t[4*(l.BonesAt+i*BoneTexels):]
		record.put(0, uint32(s.Bones[i].Joint))
		pose.PutNumbers(record[4:], s.Bones[i].Bind[:]...)
	}
	if len(s.Morphs) == 0 {
		return
	}
	t.putOffset(l.OffsetsAt, pose.Offset{Last: true})
	next := l.OffsetsAt + OffsetTexels
	d.eachRun(l, func(at int, run []pose.Offset) {
		if t.put(at, uint32(next)); len(run) == 0 {
			t.put(at, uint32(l.OffsetsAt))
		}
		for _, o := range run {
			t.putOffset(next, o)
			next += OffsetTexels
		}
	})
}

func (t table) putOffset(at int, o pose.Offset) {
	t.put(at, uint32(uint16(o.By[0]))|uint32(uint16(o.By[1]))<<16)
	t.put(at+1, uint32(uint16(o.By[2]))|(uint32(o.Morph)<<1|bit(o.Last))<<16)
}
