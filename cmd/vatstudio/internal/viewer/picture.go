package viewer

import (
	"image"
	"image/color"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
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
}

// scene is all that a picture depends on, of the character or of a page.
type scene struct {
	pose         uint64 // its hash
	orbit        Orbit
	page         Page
	lod, changes int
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

// Backdrop is the color behind the model, and around a page.
var Backdrop = color.RGBA{0x30, 0x35, 0x3e, 0xff}

// Picture returns the character on a clear background, to be stretched to size, and
// a version that changes with it. It is drawn again only if something has moved.
func (v *Viewer) Picture(size image.Point, now time.Time) (picture *ebiten.Image, version int, err error) {
	c := &v.canvas
	s := scene{orbit: v.Orbit, lod: v.LOD, changes: v.changes, skin: v.Skin, size: size}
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
	c.image.Clear()
	r := *renderer
	before := r.Err()
	skin := ebitenvat.Skin(slices.Index(v.Info.Skins, v.Skin) + 1)
	options := &ebitenvat.DrawOptions{Skin: skin, LOD: v.LOD, FixedLOD: true, Attachments: v.attachments()}
	if v.Skeleton.swings {
		options.Body = v.Skeleton.Body
	}
	r.Add(&v.Animator, options)
	r.Draw(c.image, v.Lens(c.image.Bounds()).camera())
	if err := r.Err(); err != nil && (before == nil || before.Error() != err.Error()) {
		return err
	}
	return nil
}

// Ground calls line for each side of the squares on the ground, and returns their size in meters.
func (v *Viewer) Ground(line func(from, to mgl32.Vec3)) float32 {
	step := float32(diagram.RoundStep(0.3 * float64(v.subject.radius)))
	reach := int(1.3*v.subject.radius/step) + 1
	x, z := mgl32.Round(v.subject.center.X()/step, 0), mgl32.Round(v.subject.center.Z()/step, 0)
	at := func(i, j int) mgl32.Vec3 { return mgl32.Vec3{x + float32(i), 0, z + float32(j)}.Mul(step) }
	// A square at a time, so that only what is behind the camera goes missing.
	for i := -reach; i <= reach; i++ {
		for j := -reach; j < reach; j++ {
			line(at(i, j), at(i, j+1))
			line(at(j, i), at(j+1, i))
		}
	}
	return step
}
