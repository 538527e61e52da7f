package main

import (
	"context"
	"errors"
	"image/color"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/examples/assets"
)

// models differ in the shaders that they need.
type models struct {
	squire, axe, samples *ebitenvat.Model
	// Balls of radius 1 that bend.
	paged, flat, flatCutOut, colored *ebitenvat.Model
	boulder                          *ebitenvat.Model // one that never moves, and so is scenery
}

func loadModels() (*models, error) {
	var errs []error
	keep := func(m *ebitenvat.Model, err error) *ebitenvat.Model {
		errs = append(errs, err)
		return m
	}
	checks := figure.Material{DoubleSided: true, Cutoff: 0.5, ColorMap: &figure.Map{
		Nearest: true,
		Image:   figure.Paint(6, 3, func(x, y int) color.NRGBA { return color.NRGBA{240, 180, 60, uint8((x + y) % 2 * 255)} }),
	}}
	blue := figure.Material{Color: mgl64.Vec4{0.2, 0.4, 0.9, 1}, Smoothness: 0.5}
	rainbow := figure.Surface(figure.Sphere).With(func(p *figure.Vertex, u, v float64) { p.Color = mgl64.Vec4{u, v, 1 - u, 1} })
	m := &models{
		squire:     keep(ebitenvat.Load(assets.FS, "squire.vat")),
		axe:        keep(ebitenvat.Load(assets.FS, "axe.vat")),
		samples:    keep(ebitenvat.Load(assets.FS, "samples.vat")),
		paged:      keep(bakeBall(figure.Sphere, blue, bake.Options{Mode: bake.ModeVertex, MaxSize: 32, MaxPages: 100})),
		flat:       keep(bakeBall(figure.Sphere, blue, bake.Options{Normals: bake.NormalsNone, Precision: bake.PrecisionFloat})),
		flatCutOut: keep(bakeBall(figure.Sphere, checks, bake.Options{Normals: bake.NormalsNone})),
		colored:    keep(bakeBall(rainbow, figure.Material{}, bake.Options{})),
		boulder:    keep(bakeBall(figure.Sphere, figure.Material{Color: mgl64.Vec4{0.4, 0.35, 0.3, 1}}, bake.Options{Clips: []bake.Clip{{Source: "bend", Frames: &bake.Range{}}}})),
	}
	return m, errors.Join(errs...)
}

func bakeBall(surface figure.Surface, material figure.Material, options bake.Options) (*ebitenvat.Model, error) {
	surface = surface.With(func(p *figure.Vertex, _, v float64) { p.Weight = v })
	file, err := figure.GLB(figure.Part{Name: "ball", Surface: surface, Columns: 12, Rows: 8, Material: material})
	if err != nil {
		return nil, err
	}
	source, err := bake.OpenFS(fstest.MapFS{"ball.glb": {Data: file}}, "ball.glb", nil)
	if err != nil {
		return nil, err
	}
	options.NoLODs, options.Rate = true, 10
	a, _, err := source.Bake(context.Background(), &options)
	if err != nil {
		return nil, err
	}
	return ebitenvat.NewModel(a)
}
