package main

import (
	"image"
	"image/draw"
	"slices"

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
	actors  []*actor

	// These are optional.
	prepare func(r *ebitenvat.Renderer, frame int)
	props   []*actor // what the actors carry, for the oracle
	// torch is so far away that it is as good as a directional light. Only matte models can be compared under it.
	torch *ebitenvat.PointLight
	under func(s *scene) *image.RGBA // the right picture of the ground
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
	}
	for i, x := range a.World() {
		c.World[i] = float64(x)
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
		if s.torch != nil {
			r.AddLight(*s.torch)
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
	p := report.Pictures{Got: image.NewRGBA(s.view.Bounds), Want: image.NewRGBA(s.view.Bounds), Antialiased: !s.options.DisableAntialiasing}
	dst.ReadPixels(p.Got.Pix)
	if s.under != nil {
		p.Want = s.under(s)
	}
	draw.Draw(p.Want, s.view.Bounds, s.rasterize(), s.view.Bounds.Min, draw.Over)
	return p, r.Err()
}

// rasterize returns the oracle's picture of the actors.
func (s *scene) rasterize() *image.RGBA {
	v, lights := s.view.View, defaultLights()
	if !s.options.DisableAntialiasing {
		v.Samples = 4
	}
	if s.torch != nil {
		lights.Lights = append(lights.Lights, oracle.Light{Direction: oracle.Widen(s.torch.Position), Color: oracle.Widen(s.torch.Color)})
	}
	var characters []*oracle.Character
	for _, a := range slices.Concat(s.actors, s.props) {
		characters = append(characters, a.character())
	}
	return oracle.NewScene(v, characters...).Picture(lights)
}
