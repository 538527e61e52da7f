package viewer

import (
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// canvas holds the last picture, and what it was made of.
type canvas struct {
	image   *ebiten.Image
	version int
	scene   scene
	detail  detail
	pace    pace
	// renderers has one with antialiasing, and one without.
	renderers [2]*ebitenvat.Renderer
	stroke    *ebiten.Image
}

// scene is all that the picture depends on.
type scene struct {
	pose         uint64 // its hash
	orbit        Orbit
	lod, changes int
	sockets      bool
	skin         string
	size         image.Point
}

// fit gives the canvas an image of a size, which is about to change.
func (c *canvas) fit(size image.Point) {
	size = image.Pt(max(size.X, 1), max(size.Y, 1))
	if c.version++; c.image != nil && c.image.Bounds().Size() == size {
		return
	}
	if c.image != nil {
		c.image.Deallocate()
	}
	c.image = ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

var backdrop = color.RGBA{0x30, 0x35, 0x3e, 0xff}

// Picture returns the character as the camera sees it, to be stretched to size,
// and a version that changes with it. It is drawn only if something has moved.
func (v *Viewer) Picture(size image.Point, now time.Time) (picture *ebiten.Image, version int, err error) {
	c := &v.canvas
	s := scene{orbit: v.Orbit, lod: v.LOD, changes: v.changes, sockets: v.ShowSockets, skin: v.Skin, size: size}
	var current graph.Pose
	v.Animator.Pose(&current)
	s.pose = pose.Of(&current).Hash()
	moved := s != c.scene
	if detail := c.pace.detail(moved, now); moved || detail != c.detail {
		c.scene, c.detail = s, detail
		err = v.draw(size)
	}
	return c.image, c.version, err
}

func (v *Viewer) draw(size image.Point) error {
	c := &v.canvas
	if c.detail == halved {
		size = size.Div(2)
	}
	renderer := &c.renderers[min(c.detail, jagged)]
	if *renderer == nil {
		*renderer = ebitenvat.NewRenderer(&ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, DisableAntialiasing: c.detail != full})
	}
	c.fit(size)
	c.image.Fill(backdrop)
	camera := v.Orbit.camera(v.subject, size)
	v.drawGround(camera)
	r := *renderer
	before := r.Err()
	skin := ebitenvat.Skin(slices.Index(v.Skins(), v.Skin) + 1)
	r.Add(&v.Animator, &ebitenvat.DrawOptions{Skin: skin, LOD: v.LOD, FixedLOD: true, Attachments: v.attachments()})
	r.Draw(c.image, camera)
	if v.ShowSockets {
		v.drawSockets(camera)
	}
	if err := r.Err(); err != nil && (before == nil || before.Error() != err.Error()) {
		return err
	}
	return nil
}

// GridStep returns the side of the ground's squares, in meters.
func (v *Viewer) GridStep() float64 {
	most := 0.7 * float64(v.subject.radius)
	step := math.Pow(10, math.Floor(math.Log10(most)))
	for _, times := range []float64{5, 2} {
		if step*times <= most {
			return step * times
		}
	}
	return step
}

func (v *Viewer) drawGround(camera ebitenvat.Camera) {
	step := float32(v.GridStep())
	reach := int(1.3*v.subject.radius/step) + 1
	round := func(x float32) float32 { return step * float32(math.Round(float64(x/step))) }
	x, z := round(v.subject.center.X()), round(v.subject.center.Z())
	at := func(i, j int) mgl32.Vec3 { return mgl32.Vec3{x + float32(i)*step, 0, z + float32(j)*step} }
	// A square at a time, so that only what is behind the camera goes missing.
	for i := -reach; i <= reach; i++ {
		for j := -reach; j < reach; j++ {
			c := color.RGBA{0x48, 0x4f, 0x5b, 0xff}
			v.canvas.line(camera, at(i, j), at(i, j+1), 1, c)
			v.canvas.line(camera, at(j, i), at(j+1, i), 1, c)
		}
	}
}

func (v *Viewer) drawSockets(camera ebitenvat.Camera) {
	colors := [3]color.RGBA{{0xff, 0x5c, 0x5c, 0xff}, {0x6c, 0xe0, 0x6c, 0xff}, {0x5c, 0xa0, 0xff, 0xff}}
	width := max(1, float64(v.canvas.image.Bounds().Dy())/200)
	for _, name := range v.Info.Sockets {
		m, ok := v.Animator.Socket(name)
		origin := m.Col(3).Vec3()
		for axis, c := range colors {
			if along := m.Col(axis).Vec3(); ok && along.Len() > 0 {
				v.canvas.line(camera, origin, origin.Add(along.Normalize().Mul(v.subject.radius/6)), width, c)
			}
		}
	}
}

// Socket returns where a socket is seen in a picture that is stretched over r.
func (v *Viewer) Socket(name string, r image.Rectangle) (image.Point, bool) {
	anchor, ok := v.Animator.Anchor(name, v.Orbit.camera(v.subject, r.Size()), r, nil)
	return image.Pt(int(anchor.X), int(anchor.Y)), ok
}

// line stretches a filtered image, which gives smooth edges far cheaper than a path does.
func (c *canvas) line(camera ebitenvat.Camera, from, to mgl32.Vec3, width float64, ink color.RGBA) {
	x0, y0, ok0 := camera.Project(from, c.image.Bounds())
	x1, y1, ok1 := camera.Project(to, c.image.Bounds())
	if !ok0 || !ok1 {
		return
	}
	if c.stroke == nil {
		stroke := image.NewAlpha(image.Rect(0, 0, 64, 3))
		for x := range 64 {
			stroke.SetAlpha(x, 1, color.Alpha{0xff})
		}
		c.stroke = ebiten.NewImageFromImage(stroke)
	}
	op := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	op.GeoM.Translate(0, -1.5)
	op.GeoM.Scale(math.Hypot(x1-x0, y1-y0)/64, width)
	op.GeoM.Rotate(math.Atan2(y1-y0, x1-x0))
	op.GeoM.Translate(x0, y0)
	op.ColorScale.ScaleWithColor(ink)
	c.image.DrawImage(c.stroke, &op)
}
