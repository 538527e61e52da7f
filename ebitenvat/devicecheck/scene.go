package main

import (
	"image"
	"image/draw"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/devicecheck/internal/report"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
	"github.com/ebitenvat/vat/internal/baked"
)

// scene is a picture that both the renderer and the oracle can draw.
type scene struct {
	name    string
	view    view
	options ebitenvat.RendererOptions
	actors  []*actor // from back to front

	// These are optional.
	prepare func(r *ebitenvat.Renderer, frame int)
	right   func(s *scene) *image.RGBA // if it is not each actor over the one before
}

type actor struct {
	ebitenvat.Animator
	ebitenvat.DrawOptions
}

func posed(m *ebitenvat.Model, clip string, seconds, yaw float64) *actor {
	a := &actor{ebitenvat.NewAnimator(m, nil), ebitenvat.DrawOptions{Yaw: yaw, FixedLOD: true}}
	if clip != "" {
		a.Play(clip, nil)
	}
	a.Advance(seconds)
	return a
}

func (a *actor) character() *oracle.Character {
	data := baked.Of(a.Model().Asset())
	c := &oracle.Character{
		Data: data, LOD: a.LOD, Materials: data.Materials, Hidden: make([]bool, len(data.Parts)),
		World: mgl64.Translate3D(oracle.Widen(a.Position).Elem()).Mul4(mgl64.HomogRotate3DY(a.Yaw)),
	}
	a.Pose(&c.Pose)
	return c
}

// ampleBudget keeps a scene's picture from depending on the device's speed.
const ampleBudget = 16

// pictures draws the scene on the GPU and on the CPU.
func (s *scene) pictures(nextFrame func()) (report.Pictures, error) {
	s.options.Budget = ampleBudget
	r := ebitenvat.NewRenderer(&s.options)
	defer r.Deallocate()
	dst := ebiten.NewImageWithOptions(s.view.Bounds, &ebiten.NewImageOptions{Unmanaged: true})
	defer dst.Deallocate()

	// Shared cells may take some frames to arrive, and to reach their full size.
	const calmFrames, mostFrames = 8, 120
	for frame, calm := 0, 0; calm < calmFrames && frame < mostFrames; frame++ {
		dst.Clear()
		if s.prepare != nil {
			s.prepare(r, frame)
		}
		for _, a := range s.actors {
			r.Add(&a.Animator, &a.DrawOptions)
		}
		r.Draw(dst, s.view.camera)
		if s.options.Quality == ebitenvat.QualityExact {
			break
		}
		if calm++; r.Stats().CellsRendered+r.Stats().Substituted > 0 {
			calm = 0
		}
		nextFrame()
	}
	p := report.Pictures{Got: image.NewRGBA(s.view.Bounds), Antialiased: !s.options.DisableAntialiasing}
	dst.ReadPixels(p.Got.Pix)
	if s.right != nil {
		p.Want = s.right(s)
	} else {
		p.Want = s.rasterize(defaultLights(), s.actors...)
	}
	return p, r.Err()
}

// rasterize returns the oracle's picture of actors, each over the one before.
func (s *scene) rasterize(lights *oracle.Lighting, actors ...*actor) *image.RGBA {
	v := s.view.View
	if !s.options.DisableAntialiasing {
		v.Samples = 4
	}
	picture := image.NewRGBA(v.Bounds)
	for _, a := range actors {
		draw.Draw(picture, v.Bounds, oracle.Render(a.character(), v, lights), v.Bounds.Min, draw.Over)
	}
	return picture
}
