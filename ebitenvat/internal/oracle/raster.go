// Package oracle is a plain z-buffer rasterizer, against which the tests check
// the shaders. It works in float64 on what the CPU decoder gives it.
package oracle

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// View is a camera and the pixels that it fills.
type View struct {
	// Matrix takes the world to (x*w, y*w, z*w, w), with x and y in pixels and
	// the near plane at z = -1.
	Matrix mgl64.Mat4
	// Eye is the camera's position or, with a w of 0, the way to it.
	Eye    mgl64.Vec4
	Bounds image.Rectangle
	// Samples is how many a pixel has along each side. 0 is 1.
	Samples int
}

// corner is a vertex of a triangle that may have been clipped.
type corner struct {
	clip    mgl64.Vec4
	weights mgl64.Vec3 // of the whole triangle's corners
}

// fragment is a triangle as seen at one sample.
type fragment struct {
	mesh     *mesh
	triangle *[3]uint32
	// weights are those of its corners here, a pixel to the right, and a pixel down.
	weights [3]mgl64.Vec3
	depth   float64
	back    bool
}

// Scene is characters in one z-buffer.
type Scene struct {
	view      View
	fragments []fragment
}

// raster draws one mesh into a scene.
type raster struct {
	View
	mesh      *mesh
	fragments []fragment
}

// Render returns a character in premultiplied sRGB.
func Render(c *Character, view View, lighting *Lighting) *image.RGBA {
	return NewScene(view, c).Picture(lighting)
}

// NewScene finds the nearest surface at each sample.
func NewScene(view View, characters ...*Character) *Scene {
	view.Samples = max(view.Samples, 1)
	s := &Scene{view, make([]fragment, view.Samples*view.Samples*view.Bounds.Dx()*view.Bounds.Dy())}
	for _, c := range characters {
		r := raster{view, c.deform(), s.fragments}
		triangles := c.Data.LODs[c.LOD].Triangles
		for i := range triangles {
			if r.mesh.shows(&triangles[i]) {
				r.draw(&triangles[i])
			}
		}
	}
	return s
}

// Picture returns the scene in premultiplied sRGB.
func (s *Scene) Picture(lighting *Lighting) *image.RGBA {
	picture := image.NewRGBA(s.view.Bounds)
	for p := range Pixels(s.view.Bounds) {
		picture.SetRGBA(p.X, p.Y, s.resolve(p, lighting))
	}
	return picture
}

// At returns what a pixel's first sample shows, or nils.
func (s *Scene) At(x, y int) (*Character, *Surface) {
	f := s.sample(image.Pt(x, y), 0)
	if f.triangle == nil {
		return nil, nil
	}
	return f.mesh.Character, f.mesh.surface(f, s.view.Eye)
}

func (s *Scene) sample(pixel image.Point, i int) *fragment {
	n, p := s.view.Samples, pixel.Sub(s.view.Bounds.Min)
	return &s.fragments[(p.Y*n+i/n)*n*s.view.Bounds.Dx()+p.X*n+i%n]
}

func (r *raster) draw(t *[3]uint32) {
	var corners [3]corner
	for i, v := range t {
		corners[i].clip, corners[i].weights[i] = r.Matrix.Mul4x1(r.mesh.positions[v].Vec4(1)), 1
	}
	back := r.mesh.faceNormal(t).Dot(toEye(r.Eye, r.mesh.positions[t[0]])) < 0
	if back && !r.mesh.material(t).DoubleSided {
		return
	}
	polygon := clipNear(make([]corner, 0, 4), &corners)
	for i := 2; i < len(polygon); i++ {
		r.scan(fragment{mesh: r.mesh, triangle: t, back: back}, [3]corner{polygon[0], polygon[i-1], polygon[i]})
	}
}

func toEye(eye mgl64.Vec4, from mgl64.Vec3) mgl64.Vec3 {
	return eye.Vec3().Sub(from.Mul(eye[3])).Normalize()
}

// clipNear is Sutherland and Hodgman's algorithm, for one plane.
func clipNear(polygon []corner, triangle *[3]corner) []corner {
	for i, a := range triangle {
		b := triangle[(i+1)%3]
		da, db := a.clip[2]+a.clip[3], b.clip[2]+b.clip[3]
		if da >= 0 {
			polygon = append(polygon, a)
		}
		if da >= 0 != (db >= 0) {
			k := da / (da - db)
			polygon = append(polygon, corner{a.clip.Mul(1 - k).Add(b.clip.Mul(k)), a.weights.Mul(1 - k).Add(b.weights.Mul(k))})
		}
	}
	return polygon
}

func (r *raster) scan(f fragment, c [3]corner) {
	n := float64(r.Samples)
	var x, y, z mgl64.Vec3 // in samples, whose centers are whole numbers
	for i := range c {
		p := c[i].clip.Mul(1 / c[i].clip[3])
		x[i], y[i], z[i] = (p[0]-float64(r.Bounds.Min.X))*n-0.5, (p[1]-float64(r.Bounds.Min.Y))*n-0.5, p[2]
	}
	area := (x[1]-x[0])*(y[2]-y[0]) - (y[1]-y[0])*(x[2]-x[0])
	onScreen := func(px, py float64) mgl64.Vec3 {
		edge := func(a, b int) float64 { return ((x[a]-px)*(y[b]-py) - (y[a]-py)*(x[b]-px)) / area }
		return mgl64.Vec3{edge(1, 2), edge(2, 0), edge(0, 1)}
	}
	inSpace := func(s mgl64.Vec3) (weights mgl64.Vec3) {
		for i := range c {
			weights = weights.Add(c[i].weights.Mul(s[i] / c[i].clip[3]))
		}
		return weights.Mul(1 / (weights[0] + weights[1] + weights[2]))
	}
	width, height := float64(r.Bounds.Dx())*n, float64(r.Bounds.Dy())*n
	for py := math.Ceil(max(min(y[0], y[1], y[2]), 0)); py <= min(max(y[0], y[1], y[2]), height-1); py++ {
		for px := math.Ceil(max(min(x[0], x[1], x[2]), 0)); px <= min(max(x[0], x[1], x[2]), width-1); px++ {
			s, held := onScreen(px, py), &r.fragments[int(py*width+px)]
			if f.depth = s.Dot(z); !(min(s[0], s[1], s[2]) >= -1e-12) || held.triangle != nil && held.depth <= f.depth {
				continue
			}
			f.weights = [3]mgl64.Vec3{inSpace(s), inSpace(onScreen(px+n, py)), inSpace(onScreen(px, py+n))}
			if r.mesh.opaque(&f) {
				*held = f
			}
		}
	}
}

// resolve averages a pixel's samples in linear light.
func (s *Scene) resolve(pixel image.Point, lighting *Lighting) color.RGBA {
	var sum mgl64.Vec3
	samples, covered := s.view.Samples*s.view.Samples, 0.0
	for i := range samples {
		if f := s.sample(pixel, i); f.triangle != nil {
			sum, covered = sum.Add(lighting.Shade(f.mesh.surface(f, s.view.Eye))), covered+1
		}
	}
	if covered == 0 {
		return color.RGBA{}
	}
	return Encode(sum.Mul(1/covered), covered/float64(samples))
}
