package ebitenvat_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// middleOf leaves out a picture's border, where the counterpart of a pixel may be out of view.
func middleOf(p *image.RGBA) *image.RGBA { return p.SubImage(p.Rect.Inset(8)).(*image.RGBA) }

func TestCrowdStaysTrueWhileTheCameraMoves(t *testing.T) {
	middle := mgl64.Vec3{5.25, 0, 5}
	around := func(frame int) mgl64.Vec3 {
		sin, cos := math.Sincos(0.07 * float64(frame))
		return middle.Add(mgl64.Vec3{13 * sin, 9 + 0.1*float64(frame), 13 * cos})
	}
	for name, at := range map[string]func(frame int) stage{
		"zoom": func(frame int) stage {
			scale := 12 * math.Pow(1.13, float64(frame)) // from a crowd to a few heroes
			return flatStage(200, 140, 0.6, scale, 100-4.5*scale, 70-2.2*scale)
		},
		"orbit": func(frame int) stage { return perspectiveStage(200, 140, around(frame), middle, 0.1) },
		"orthographic orbit": func(frame int) stage {
			return spaceStage(image.Rect(0, 0, 200, 140), around(frame), middle, mgl64.Ortho(-8, 8, -5.6, 5.6, 0.1, 50))
		},
	} {
		t.Run(name, func(t *testing.T) {
			actors := ranks(squireModel(t), "walk", 8, 6, 1.5, 2)
			auto, exact := renderer(t, ebitenvat.RendererOptions{Directions: 32}), renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, LODBySize: true})
			at(0).settle(t, auto, actors...)
			shared := 0
			for frame := range 18 {
				s := at(frame)
				got, want := s.draw(auto, actors...), s.draw(exact, actors...)
				if strayed := max(strayFrom(middleOf(got), want), strayFrom(middleOf(want), got)); strayed > 4 {
					t.Errorf("in frame %d a silhouette strays by %.1f pixels: %+v", frame, strayed, auto.Stats())
					savePictures(t, got, want)
				}
				shared += auto.Stats().Shared
			}
			if shared == 0 || name == "zoom" && auto.Stats().Shared != 0 {
				t.Errorf("%d were shared in all, and at the end %+v", shared, auto.Stats())
			}
		})
	}
}

func TestEvictedCellsLeaveNothingBehind(t *testing.T) {
	colors := []color.RGBA{red, green, blue}
	var models []*ebitenvat.Model
	for _, c := range colors {
		models = append(models, figureModel(t, figure.Part{Name: "ball", Surface: figure.Sphere, Columns: 12, Rows: 6, Material: plain(c)}))
	}
	r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, CellMemory: 64 << 10})
	s, rendered := flatStage(240, 30, 0, 10, 15, 15), 0
	for frame := range 150 {
		var actors []*actor
		for i := range 8 {
			a := posed(models[(i+frame/20)%3], "", float64(frame/4)/30, float64(i+frame/9))
			a.Position[0], a.Scale = 3*float32(i), 0.5+0.1*float64((i+frame/15)%7)
			actors = append(actors, a)
		}
		picture := s.draw(r, actors...)
		for p := range oracle.Pixels(s.Bounds) {
			got, c, radius := picture.RGBAAt(p.X, p.Y), colors[(p.X/30+frame/20)%3], 10*actors[p.X/30].Scale
			beyond := math.Hypot(float64(p.X%30)-14.5, float64(p.Y)-14.5) - radius
			if oracle.Distance(got, color.RGBA{c.R & got.A, c.G & got.A, c.B & got.A, got.A}) > 1 || beyond > 2.5 && got.A != 0 || beyond < -2.5 && got.A != 255 {
				savePictures(t, picture, picture)
				t.Fatalf("frame %d: pixel %v, %.1f from the edge of a ball of %v, is %v", frame, p, beyond, c, got)
			}
		}
		rendered += r.Stats().CellsRendered
	}
	if rendered < 100 {
		t.Errorf("%d cells are too few to have filled the cache", rendered)
	}
}
