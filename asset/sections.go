package asset

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/sockets"
)

// The layouts in this file are released, and must not change. New data goes in
// a new section.

// layout is a section that describes the model.
type layout struct {
	tag  string
	code func(*codec, *baked.Data)
	// needed is nil for the sections of version 1, which every file has. A later
	// section is stored only for a model that has something to put in it.
	needed func(*baked.Data) bool
}

// layouts are in file order, so each may add to what those before it hold. The
// two sections of raw texels follow them.
var layouts = []layout{
	{"MESH", codeMesh, nil},
	{"MATS", codeMaterials, nil},
	{"CLIP", codeClips, nil},
	{"SOCK", codeSockets, nil},
	{"GRPH", codeGraph, nil},
	{"STAN", codeStance, hasStance},
	{"INFL", codeMoreInfluences, hasMoreInfluences},
	{skeletonTag, codeSkeleton, hasSkeleton},
	{"MAT2", codeMoreMaterials, hasMoreMaterials},
	{"SKIN", codeSkins, hasSkins},
	{"LAYR", codeLayers, hasLayers},
	{"CLP2", codeMoreClips, hasMoreClips},
}

const (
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
	groupRecord.list(c, &d.Groups)
}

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
	})
	list(c, &d.Textures, func(c *codec, t *baked.Texture) {
		c.int(&t.Width)
		c.int(&t.Height)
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
			c.float64(&e.Time)
		})
		vectorRecord.list(c, &clip.RootMotion)
	})
	frameRecord.list(c, &d.Frames)
	boxRecord.list(c, &d.Boxes)
}

func codeSockets(c *codec, d *baked.Data) {
	list(c, &d.Sockets, func(c *codec, t *sockets.Track) {
		c.string(&t.Name)
		list(c, &t.Clips, matrixRecord.list)
	})
}

func codeGraph(c *codec, d *baked.Data) {
	optional(c, &d.Graph, func(c *codec, g *graph.Definition) {
		c.string(&g.Default)
		list(c, &g.Parameters, func(c *codec, p *graph.Parameter) {
			c.string(&p.Name)
			c.string((*string)(&p.Type))
			c.float64(&p.Default)
		})
		list(c, &g.States, codeState)
		list(c, &g.Transitions, codeTransition)
	})
}

func codeState(c *codec, s *graph.StateDefinition) {
	c.string(&s.Name)
	c.string(&s.Clip)
	list(c, &s.Blend, (*codec).string)
	codeMotions(c, &s.Motions, 0)
	optional(c, &s.Speed, (*codec).float64)
	c.string(&s.SpeedParameter)
	optional(c, &s.Loop, (*codec).bool)
}

func codeMotions(c *codec, motions *[]graph.Motion, depth int) {
	const maxDepth = 256
	if depth > maxDepth {
		c.fail(fmt.Errorf("blend trees nest more than %d deep", maxDepth))
		return
	}
	list(c, motions, func(c *codec, m *graph.Motion) {
		c.string(&m.Clip)
		list(c, &m.Blend, (*codec).string)
		codeMotions(c, &m.Motions, depth+1)
		list(c, &m.At, (*codec).float64)
		c.string(&m.Weight)
	})
}

func codeTransition(c *codec, t *graph.Transition) {
	c.string(&t.From)
	c.string(&t.To)
	list(c, &t.When, (*codec).string)
	c.float64(&t.ExitTime)
	c.float64(&t.Duration)
	c.float64(&t.Offset)
	c.bool(&t.Interruptible)
	c.bool(&t.Reenter)
}

var (
	pointRecord = record[baked.Point]{
		size: 24,
		put: func(b []byte, p *baked.Point) {
			le.PutUint16(b, p.Part)
			putShorts(b[2:], p.Rest[:])
			putShorts(b[8:], p.Bones[:meshInfluences])
			putShorts(b[16:], p.Weights[:meshInfluences])
		},
		get: func(b []byte, p *baked.Point) {
			p.Part = le.Uint16(b)
			getShorts(b[2:8], p.Rest[:])
			getShorts(b[8:16], p.Bones[:meshInfluences])
			getShorts(b[16:24], p.Weights[:meshInfluences])
		},
	}
	vertexRecord = record[baked.Vertex]{
		size: 34,
		put: func(b []byte, v *baked.Vertex) {
			le.PutUint32(b, v.Point)
			le.PutUint16(b[4:], v.Material)
			copy(b[6:], v.Color[:])
			putFloats(b[10:], v.UV[0][:])
			putFloats(b[18:], v.UV[1][:])
			copy(b[26:], v.Basis[:])
		},
		get: func(b []byte, v *baked.Vertex) {
			v.Basis = [8]byte(b[26:34])
			v.Point, v.Material, v.Color = le.Uint32(b), le.Uint16(b[4:]), [4]uint8(b[6:10])
			v.UV[0][0], v.UV[0][1] = getFloat(b[10:14]), getFloat(b[14:18])
			v.UV[1][0], v.UV[1][1] = getFloat(b[18:22]), getFloat(b[22:26])
		},
	}
	triangleRecord = record[[3]uint32]{
		size: 12,
		put: func(b []byte, t *[3]uint32) {
			for i, v := range t {
				le.PutUint32(b[4*i:], v)
			}
		},
		get: func(b []byte, t *[3]uint32) { t[2], t[1], t[0] = le.Uint32(b[8:12]), le.Uint32(b[4:]), le.Uint32(b) },
	}
	groupRecord = record[uint16]{
		size: 2,
		put:  func(b []byte, part *uint16) { le.PutUint16(b, *part) },
		get:  func(b []byte, part *uint16) { *part = le.Uint16(b) },
	}
	frameRecord = record[baked.Frame]{
		size: 16,
		put: func(b []byte, f *baked.Frame) {
			putFloats(b, []float32{f.Center[0], f.Center[1], f.Center[2], f.Scale})
		},
		get: func(b []byte, f *baked.Frame) {
			getFloats(b, f.Center[:])
			f.Scale = getFloat(b[12:])
		},
	}
	boxRecord = record[baked.Box]{
		size: 7,
		put: func(b []byte, box *baked.Box) {
			for i := range 3 {
				b[i], b[3+i] = byte(box.Min[i]), byte(box.Max[i])
			}
			b[6] = box.Radius
		},
		get: func(b []byte, box *baked.Box) {
			box.Radius = b[6]
			box.Max[2], box.Max[1], box.Max[0] = int8(b[5]), int8(b[4]), int8(b[3])
			box.Min[2], box.Min[1], box.Min[0] = int8(b[2]), int8(b[1]), int8(b[0])
		},
	}
	vectorRecord = record[mgl32.Vec3]{
		size: 12,
		put:  func(b []byte, v *mgl32.Vec3) { putFloats(b, v[:]) },
		get:  func(b []byte, v *mgl32.Vec3) { getFloats(b, v[:]) },
	}
	matrixRecord = record[mgl32.Mat4]{
		size: 64,
		put:  func(b []byte, m *mgl32.Mat4) { putFloats(b, m[:]) },
		get:  func(b []byte, m *mgl32.Mat4) { getFloats(b, m[:]) },
	}
)
