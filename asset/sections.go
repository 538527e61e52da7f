package asset

import (
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// layout is a section that describes the model. What a released version stores must
// not change, so a field that is added is read and written only from its own version on.
type layout struct {
	tag  string
	code func(*codec, *baked.Data)
	// optional says that a model with nothing to put in the section lacks it.
	optional bool
}

// layouts are in file order. The two sections of raw texels follow them.
var layouts = []layout{
	{"MESH", codeMesh, false},
	{"MATS", codeMaterials, false},
	{"CLIP", codeClips, false},
	{"SOCK", codeSockets, false},
	{"GRPH", codeGraph, false},
	{skeletonTag, codeSkeleton, true},
}

const (
	// With a skeleton, the pages hold its keys, which even a server needs.
	skeletonTag = "SKEL"
	texturesTag = "TEXS"
	pagesTag    = "PAGE"
)

func codeMesh(c *codec, d *baked.Data) {
	c.fields(&d.Mode, &d.Precision, &d.Normals, &d.PageSize, &d.Bones)
	list(c, &d.Parts, func(c *codec, p *baked.Part) { c.fields(&p.Name, &p.Hidden) })
	pointRecord.list(c, &d.Points)
	vertexRecord.list(c, &d.Vertices)
	list(c, &d.LODs, func(c *codec, lod *baked.LOD) {
		c.fields(&lod.Error)
		triangleRecord.list(c, &lod.Triangles)
	})
	c.fields(&d.Groups)
	if c.version >= 3 {
		codeStance(c, d)
		codeInfluences(c, d)
	}
}

func codeStance(c *codec, d *baked.Data) { c.fields(&d.Stance.Size, &d.Stance.Yaw, d.Stance.Axes[:]) }

func codeInfluences(c *codec, d *baked.Data) { influenceRecord.each(c, d.Points) }

func codeMaterials(c *codec, d *baked.Data) {
	list(c, &d.Materials, func(c *codec, m *baked.Material) {
		if c.reading {
			*m = baked.DefaultMaterial()
		}
		shading := uint8(m.Shading.Code())
		if c.fields(&m.Name, &shading); c.reading {
			m.Shading = baked.ShadingOf(shading)
		}
		c.fields(m.BaseColor[:], m.Emission[:], m.Specular[:], &m.Metallic, &m.Roughness, &m.Shininess)
		c.fields(&m.NormalScale, &m.OcclusionStrength, &m.AlphaCutoff, &m.DoubleSided, &m.Team)
		codeMaps(c, m.Maps[:baked.CoreMaps])
		if c.version >= 3 {
			codeMaterialExtensions(c, m)
		}
	})
	list(c, &d.Textures, func(c *codec, t *baked.Texture) { c.fields(&t.Width, &t.Height) })
	if c.version >= 3 {
		codeSkins(c, d)
	}
}

func codeMaterialExtensions(c *codec, m *baked.Material) {
	c.fields(&m.Blended, m.Reflectance[:], &m.SpecularStrength)
	codeMaps(c, m.Maps[baked.CoreMaps:])
}

func codeMaps(c *codec, maps []baked.Map) {
	for i := range maps {
		use := &maps[i]
		c.fields(&use.Texture, &use.UVSet, use.Transform[:], &use.WrapU, &use.WrapV, &use.Nearest)
	}
}

func codeSkins(c *codec, d *baked.Data) {
	list(c, &d.Skins, func(c *codec, s *baked.Skin) {
		c.fields(&s.Name)
		list(c, &s.Maps, func(c *codec, m *baked.SkinMap) { c.fields(&m.Material, &m.Texture) })
	})
}

func codeClips(c *codec, d *baked.Data) {
	list(c, &d.Clips, func(c *codec, clip *graph.Clip) {
		c.fields(&clip.Name, &clip.Duration, &clip.Rate, &clip.Loop)
		list(c, &clip.Events, func(c *codec, e *graph.Event) {
			c.fields(&e.Name, &e.Time)
			c.since(3, &e.Duration)
		})
		vectorRecord.list(c, &clip.RootMotion)
		c.since(3, &clip.Empty, &clip.Steps, &clip.Default, &clip.Speed, &clip.RootRotation, &clip.UnkeyedMorphs)
	})
	frameRecord.list(c, &d.Frames)
	boxRecord.list(c, &d.Boxes)
}

func codeSockets(c *codec, d *baked.Data) {
	list(c, &d.Sockets, func(c *codec, t *pose.Track) {
		c.fields(&t.Name)
		list(c, &t.Clips, matrixRecord.list)
	})
}

func codeSkeleton(c *codec, d *baked.Data) {
	if c.reading {
		d.Skeleton = new(pose.Skeleton)
	}
	s := d.Skeleton
	c.fields(&s.Fine)
	list(c, &s.Joints, func(c *codec, j *pose.Joint) {
		c.fields(&j.Name, &j.Parent, j.Rest.Translation[:], j.Rest.Rotation[:], j.Rest.Scale[:], &j.Moves)
	})
	list(c, &s.Bones, func(c *codec, b *pose.Bone) { c.fields(&b.Joint, b.Bind[:]) })
	list(c, &s.Sockets, func(c *codec, s *pose.Socket) { c.fields(&s.Name, &s.Joint, s.Bind[:]) })
	c.fields(&s.Strays)
	list(c, &s.Morphs, func(c *codec, m *pose.Morph) { c.fields(&m.Name, &m.Joint, &m.Rest, &m.Moves) })
	c.fields(&s.OffsetUnit)
	if offsetRecord.list(c, &s.Offsets); len(s.Offsets) > 0 {
		pointRunRecord.each(c, d.Points)
		vertexRunRecord.each(c, d.Vertices)
	}
	if c.version >= 3 {
		list(c, &s.Capsules, func(c *codec, k *pose.Capsule) {
			c.fields(&k.Joint, k.From[:], k.To[:], &k.Radius, &k.SpringsOnly)
		})
		list(c, &s.Springs, func(c *codec, s *pose.Spring) {
			c.fields(&s.Joint, s.Tail[:], &s.Stiffness, &s.Damping, s.Gravity[:], &s.Radius, &s.Colliders)
		})
	}
}
