package likeness

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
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
	nearness float32
	triangle int32
}

// camera draws one view with a z-buffer.
type camera struct {
	*Model
	view
	points []mgl32.Vec3 // in samples, whose centers are whole numbers
	sun    mgl32.Vec3
}

func (m *Model) newCamera(v view, sampleSize float32) *camera {
	c := &camera{Model: m, view: v, points: make([]mgl32.Vec3, len(m.Poses[v.pose]))}
	c.sun = v.up.Add(v.back).Sub(v.right.Mul(0.5)).Normalize()
	for i, p := range m.Poses[v.pose] {
		c.points[i] = mgl32.Vec3{p.Dot(v.right) / sampleSize, p.Dot(v.up) / sampleSize, p.Dot(v.back) / sampleSize}
	}
	return c
}

// bounds returns the samples that some triangles of a LOD may cover.
func (c *camera) bounds(lod int, triangles []int32) (r image.Rectangle) {
	for _, i := range triangles {
		for _, v := range c.Data.LODs[lod].Triangles[i] {
			p := &c.points[c.Data.Vertices[v].Point]
			if at := image.Pt(floor(p[0]), floor(p[1])); !at.In(r) {
				r = r.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
			}
		}
	}
	return r.Intersect(image.Rect(-samplesAcross, -samplesAcross, samplesAcross, samplesAcross))
}

func floor(x float32) int { return int(math.Floor(float64(x))) }

// draw overwrites p with some triangles of a LOD.
func (c *camera) draw(p *picture, rect image.Rectangle, lod int, triangles []int32) {
	p.rect, p.samples = rect, slices.Grow(p.samples[:0], rect.Dx()*rect.Dy())[:rect.Dx()*rect.Dy()]
	clear(p.samples)
	for _, i := range triangles {
		c.scan(p, &c.Data.LODs[lod].Triangles[i], i)
	}
}

func (c *camera) scan(p *picture, t *[3]uint32, number int32) {
	vertices := c.Data.Vertices
	a, b, d := &c.points[vertices[t[0]].Point], &c.points[vertices[t[1]].Point], &c.points[vertices[t[2]].Point]
	area := (b[0]-a[0])*(d[1]-a[1]) - (b[1]-a[1])*(d[0]-a[0]) // twice over
	if area == 0 || area < 0 && !c.Data.Materials[vertices[t[0]].Material].DoubleSided {
		return
	}
	box := image.Rectangle{
		image.Pt(floor(min(a[0], b[0], d[0]))+1, floor(min(a[1], b[1], d[1]))+1),
		image.Pt(floor(max(a[0], b[0], d[0]))+1, floor(max(a[1], b[1], d[1]))+1),
	}.Intersect(p.rect)
	if box.Empty() {
		return
	}
	paint, light := newPaint(c.Data, t, mgl32.Abs(area)), c.light(t, area < 0)
	ux, uy, vx, vy := (d[1]-a[1])/area, (a[0]-d[0])/area, (a[1]-b[1])/area, (b[0]-a[0])/area
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row, dy := p.samples[(y-p.rect.Min.Y)*p.rect.Dx():], float32(y)-a[1]
		for x := box.Min.X; x < box.Max.X; x++ {
			dx := float32(x) - a[0]
			u, v := ux*dx+uy*dy, vx*dx+vy*dy // the weights of b and d
			if !(u >= 0 && v >= 0 && u+v <= 1) {
				continue
			}
			s, nearness := &row[x-p.rect.Min.X], mix(a[2], b[2], d[2], u, v)
			if (s.color[3] == 0 || nearness > s.nearness) && paint.put(&s.color, u, v) {
				s.light, s.nearness, s.triangle = mix(light[0], light[1], light[2], u, v), nearness, number
			}
		}
	}
}

func mix(a, b, c, u, v float32) float32 { return a + (b-a)*u + (c-a)*v }

// light returns the brightness of a triangle's corners, under a sun over the camera's shoulder.
func (c *camera) light(t *[3]uint32, back bool) (light [3]float32) {
	const ambient = 0.6 // as sRGB; about a third of the light
	for i, v := range t {
		var normal mgl32.Vec3
		if c.Normals != nil {
			normal = c.Normals[c.pose][v]
		} else {
			at := func(corner int) mgl32.Vec3 { return c.Poses[c.pose][c.Data.Vertices[t[corner]].Point] }
			normal = at(1).Sub(at(0)).Cross(at(2).Sub(at(0))).Normalize()
		}
		facing := normal.Dot(c.sun)
		if back {
			facing = -facing
		}
		if light[i] = ambient; facing > 0 {
			light[i] += (1 - ambient) * min(facing, 1)
		}
	}
	return light
}
