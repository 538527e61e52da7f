package asset

import (
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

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
	if c.version >= 3 {
		list(c, &s.Capsules, codeCapsule)
		list(c, &s.Springs, codeSpring)
	}
}

func codeBone(c *codec, b *pose.Bone) {
	c.int(&b.Joint)
	c.float32s(b.Bind[:])
}

func codeCapsule(c *codec, capsule *pose.Capsule) {
	c.int(&capsule.Joint)
	c.float32s(capsule.From[:])
	c.float32s(capsule.To[:])
	c.float32(&capsule.Radius)
	c.bool(&capsule.SpringsOnly)
}

func codeSpring(c *codec, s *pose.Spring) {
	c.int(&s.Joint)
	c.float32s(s.Tail[:])
	c.float32(&s.Stiffness)
	c.float32(&s.Damping)
	c.float32s(s.Gravity[:])
	c.float32(&s.Radius)
	indexRecord.list(c, &s.Colliders)
}
