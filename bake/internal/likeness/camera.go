package likeness

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/raster"
	"github.com/ebitenvat/vat/internal/srgb"
)

// color is sRGB and coverage, from 0 to 1.
type color [4]float32

// picture is a rectangle of samples, with y up.
type picture struct {
	rect    image.Rectangle
	samples []sample
}

type sample struct {
	color    color   // unlit, and all 0 if nothing is there
	light    float32 // what the color is multiplied by
	triangle int32
}

// camera draws pictures of one view at a time.
type camera struct {
	picture
	scene  raster.Scene
	mesh   raster.Mesh
	matrix mgl64.Mat4 // to samples
	sun    mgl64.Vec3
}

func (c *camera) look(m *Model, v view, sampleSize float32) {
	c.mesh = raster.Mesh{Character: &raster.Character{Data: m.Data, Materials: m.Data.Materials}}
	c.mesh.Positions = lists.Map(m.Poses[v.pose], raster.Widen)
	if m.Normals != nil {
		c.mesh.Normals = lists.Map(m.Normals[v.pose], raster.Widen)
	}
	const flatten = -1e-6 // keeps all depths beyond the near plane
	right, up, back, scale := raster.Widen(v.right), raster.Widen(v.up), raster.Widen(v.back), 1/float64(sampleSize)
	c.matrix = mgl64.Mat4FromRows(right.Mul(scale).Vec4(0.5), up.Mul(scale).Vec4(0.5), back.Mul(flatten*scale).Vec4(0), mgl64.Vec4{3: 1})
	c.sun = up.Add(back).Sub(right.Mul(0.5)).Normalize() // over the camera's shoulder
	c.scene.Set(raster.View{Matrix: c.matrix, Eye: back.Vec4(0)}, &c.mesh)
}

// bounds returns the samples that some triangles of LOD 0 may cover.
func (c *camera) bounds(triangles []int32) (r image.Rectangle) {
	d, right, up := c.mesh.Data, c.matrix.Row(0).Vec3(), c.matrix.Row(1).Vec3()
	for _, i := range triangles {
		for _, v := range d.LODs[0].Triangles[i] {
			p := c.mesh.Positions[d.Vertices[v].Point]
			if at := image.Pt(int(math.Floor(p.Dot(right))), int(math.Floor(p.Dot(up)))); !at.In(r) {
				r = r.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
			}
		}
	}
	return r.Intersect(image.Rect(-samplesAcross, -samplesAcross, samplesAcross, samplesAcross))
}

// draw overwrites the picture with some triangles of a LOD.
func (c *camera) draw(rect image.Rectangle, lod int, triangles []int32) {
	const ambient = 0.6 // as sRGB; about a third of the light
	c.mesh.Triangles = c.mesh.Triangles[:0]
	for _, i := range triangles {
		c.mesh.Triangles = append(c.mesh.Triangles, c.mesh.Data.LODs[lod].Triangles[i])
	}
	c.scene.Draw(rect)
	c.rect, c.samples = rect, slices.Grow(c.samples[:0], rect.Dx()*rect.Dy())[:rect.Dx()*rect.Dy()]
	clear(c.samples)
	var unlit, normal mgl64.Vec3
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		for x := rect.Min.X; x < rect.Max.X; x++ {
			triangle := c.scene.Unlit(x, y, &unlit, &normal)
			if triangle < 0 {
				continue
			}
			s, facing := &c.samples[(y-rect.Min.Y)*rect.Dx()+x-rect.Min.X], normal[0]*c.sun[0]+normal[1]*c.sun[1]+normal[2]*c.sun[2]
			for k, value := range &unlit {
				s.color[k] = float32(srgb.Byte(float32(value))) * (1.0 / 255)
			}
			s.color[3], s.triangle, s.light = 1, triangles[triangle], float32(ambient+(1-ambient)*max(facing, 0))
		}
	}
}
