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
	enum(c, &d.Mode)
	enum(c, &d.Precision)
	enum(c, &d.Normals)
	c.int(&d.PageSize)
	c.int(&d.Bones)
	list(c, &d.Parts, func(c *codec, p *baked.Part) {
		c.string(&p.Name)
		c.bool(&p.Hidden)
	})
	pointRecord.list(c, &d.Points)
	vertexRecord.list(c, &d.Vertices)
	list(c, &d.LODs, func(c *codec, lod *baked.LOD) {
		c.float32(&lod.Error)
		triangleRecord.list(c, &lod.Triangles)
	})
	indexRecord.list(c, &d.Groups)
	if c.version >= 3 {
		codeStance(c, d)
		codeInfluences(c, d)
	}
}

func codeStance(c *codec, d *baked.Data) {
	c.float32(&d.Stance.Size)
	c.float32(&d.Stance.Yaw)
	c.float32s(d.Stance.Axes[:])
}

func codeInfluences(c *codec, d *baked.Data) { influenceRecord.each(c, d.Points) }

func codeMaterials(c *codec, d *baked.Data) {
	list(c, &d.Materials, func(c *codec, m *baked.Material) {
		if c.reading {
			*m = baked.DefaultMaterial()
		}
		c.string(&m.Name)
		shading := uint8(m.Shading.Code())
		if enum(c, &shading); c.reading {
			m.Shading = baked.ShadingOf(shading)
		}
		c.float32s(m.BaseColor[:])
		c.float32s(m.Emission[:])
		c.float32s(m.Specular[:])
		for _, v := range [...]*float32{&m.Metallic, &m.Roughness, &m.Shininess, &m.NormalScale, &m.OcclusionStrength, &m.AlphaCutoff} {
			c.float32(v)
		}
		c.bool(&m.DoubleSided)
		c.bool(&m.Team)
		codeMaps(c, m.Maps[:baked.CoreMaps])
		if c.version >= 3 {
			codeMaterialExtensions(c, m)
		}
	})
	list(c, &d.Textures, func(c *codec, t *baked.Texture) {
		c.int(&t.Width)
		c.int(&t.Height)
	})
	if c.version >= 3 {
		codeSkins(c, d)
	}
}

func codeMaterialExtensions(c *codec, m *baked.Material) {
	c.bool(&m.Blended)
	c.float32s(m.Reflectance[:])
	c.float32(&m.SpecularStrength)
	codeMaps(c, m.Maps[baked.CoreMaps:])
}

func codeMaps(c *codec, maps []baked.Map) {
	for i := range maps {
		use := &maps[i]
		c.int(&use.Texture)
		enum(c, &use.UVSet)
		c.float32s(use.Transform[:])
		enum(c, &use.WrapU)
		enum(c, &use.WrapV)
		c.bool(&use.Nearest)
	}
}

func codeSkins(c *codec, d *baked.Data) {
	list(c, &d.Skins, func(c *codec, s *baked.Skin) {
		c.string(&s.Name)
		list(c, &s.Maps, func(c *codec, m *baked.SkinMap) {
			c.int(&m.Material)
			c.int(&m.Texture)
		})
	})
}

func codeClips(c *codec, d *baked.Data) {
	list(c, &d.Clips, func(c *codec, clip *graph.Clip) {
		c.string(&clip.Name)
		c.float64(&clip.Duration)
		c.float64(&clip.Rate)
		c.bool(&clip.Loop)
		list(c, &clip.Events, func(c *codec, e *graph.Event) {
			c.string(&e.Name)
			if c.float64(&e.Time); c.version >= 3 {
				c.float64(&e.Duration)
			}
		})
		vectorRecord.list(c, &clip.RootMotion)
		if c.version >= 3 {
			c.bool(&clip.Empty)
			list(c, &clip.Steps, (*codec).float32)
			c.bool(&clip.Default)
			c.float64(&clip.Speed)
			list(c, &clip.RootRotation, (*codec).float32)
			list(c, &clip.UnkeyedMorphs, (*codec).string)
		}
	})
	frameRecord.list(c, &d.Frames)
	boxRecord.list(c, &d.Boxes)
}

func codeSockets(c *codec, d *baked.Data) {
	list(c, &d.Sockets, func(c *codec, t *pose.Track) {
		c.string(&t.Name)
		list(c, &t.Clips, matrixRecord.list)
	})
}
