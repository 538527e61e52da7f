package asset

import (
	"slices"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// meshInfluences is how many of a point's bones section MESH has room for.
const meshInfluences = 4

// skeletonTag is the section after which the pages hold keys, which even a server needs.
const skeletonTag = "SKEL"

func hasStance(d *baked.Data) bool { return d.Stance != baked.Stance{} }

func codeStance(c *codec, d *baked.Data) {
	c.float32(&d.Stance.Size)
	c.float32(&d.Stance.Yaw)
	c.float32s(d.Stance.Axes[:])
}

func hasMoreInfluences(d *baked.Data) bool {
	return slices.ContainsFunc(d.Points, func(p baked.Point) bool {
		return slices.Max(p.Weights[meshInfluences:]) != 0 || slices.Max(p.Bones[meshInfluences:]) != 0
	})
}

func codeMoreInfluences(c *codec, d *baked.Data) {
	influenceRecord.each(c, d.Points)
}

func hasSkeleton(d *baked.Data) bool { return d.Skeleton != nil }

func codeSkeleton(c *codec, d *baked.Data) {
	if c.reading {
		d.Skeleton = new(pose.Skeleton)
	}
	s := d.Skeleton
	c.bool(&s.Fine)
	list(c, &s.Joints, func(c *codec, j *pose.Joint) {
		c.string(&j.Name)
		c.int(&j.Parent)
		c.float32s(j.Rest.Translation[:])
		c.float32s(j.Rest.Rotation[:])
		c.float32s(j.Rest.Scale[:])
		enum(c, &j.Moves)
	})
	list(c, &s.Bones, codeBone)
	list(c, &s.Sockets, func(c *codec, socket *pose.Socket) {
		c.string(&socket.Name)
		codeBone(c, &socket.Bone)
	})
	list(c, &s.Strays, (*codec).float32)
	list(c, &s.Morphs, func(c *codec, m *pose.Morph) {
		c.string(&m.Name)
		c.int(&m.Joint)
		c.float32(&m.Rest)
		c.bool(&m.Moves)
	})
	c.float32(&s.OffsetUnit)
	if offsetRecord.list(c, &s.Offsets); len(s.Offsets) > 0 {
		pointRunRecord.each(c, d.Points)
		vertexRunRecord.each(c, d.Vertices)
	}
}

func codeBone(c *codec, b *pose.Bone) {
	c.int(&b.Joint)
	c.float32s(b.Bind[:])
}

var (
	influenceRecord = record[baked.Point]{
		size: 16,
		put: func(b []byte, p *baked.Point) {
			putShorts(b, p.Bones[meshInfluences:])
			putShorts(b[8:], p.Weights[meshInfluences:])
		},
		get: func(b []byte, p *baked.Point) {
			getShorts(b, p.Bones[meshInfluences:])
			getShorts(b[8:], p.Weights[meshInfluences:])
		},
	}
	offsetRecord = record[pose.Offset]{
		size: 9,
		put: func(b []byte, o *pose.Offset) {
			putShorts(b, []uint16{o.Morph, uint16(o.By[0]), uint16(o.By[1]), uint16(o.By[2])})
			if b[8] = 0; o.Last {
				b[8] = 1
			}
		},
		get: func(b []byte, o *pose.Offset) {
			o.Morph, o.Last = le.Uint16(b), b[8] != 0
			o.By = [3]int16{int16(le.Uint16(b[2:])), int16(le.Uint16(b[4:])), int16(le.Uint16(b[6:]))}
		},
	}
	pointRunRecord = record[baked.Point]{
		size: 4,
		put:  func(b []byte, p *baked.Point) { le.PutUint32(b, p.Morphs) },
		get:  func(b []byte, p *baked.Point) { p.Morphs = le.Uint32(b) },
	}
	vertexRunRecord = record[baked.Vertex]{
		size: 4,
		put:  func(b []byte, v *baked.Vertex) { le.PutUint32(b, v.Morphs) },
		get:  func(b []byte, v *baked.Vertex) { v.Morphs = le.Uint32(b) },
	}
)
