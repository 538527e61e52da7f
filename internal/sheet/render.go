package sheet

import (
	"context"
	"image"
	"runtime"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/sync/errgroup"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/raster"
	"github.com/ebitenvat/vat/internal/srgb"
)

// lighting is ebitenvat.DefaultLighting, which a test holds it to, as a model that is turned by some degrees meets it.
func lighting(yaw float64) *raster.Lighting {
	toward := func(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Rotate3DY(mgl64.DegToRad(-yaw)).Mul3x1(v).Normalize() }
	return &raster.Lighting{
		Sky: mgl64.Vec3{0.50, 0.54, 0.62}, Ground: mgl64.Vec3{0.22, 0.19, 0.16},
		Lights: []raster.Light{
			{Direction: toward(mgl64.Vec3{-0.5, 0.7, 0.6}), Color: mgl64.Vec3{0.66, 0.61, 0.53}},
			{Direction: toward(mgl64.Vec3{0.8, 0.1, 0.5}), Color: mgl64.Vec3{0.11, 0.12, 0.15}},
			{Direction: toward(mgl64.Vec3{0.5, 0.4, -0.8}), Color: mgl64.Vec3{0.22, 0.22, 0.24}},
		},
	}
}

// Render draws the pages on every core. It calls progress on its own goroutine, with the share that is done.
func (s *Sheet) Render(ctx context.Context, progress func(done float64)) error {
	for _, p := range s.pages {
		if p.color = image.NewNRGBA(image.Rectangle{Max: p.size}); s.options.NormalMap {
			p.normals = image.NewNRGBA(p.color.Rect)
		}
	}
	painters := sync.Pool{New: func() any { return s.newPainter() }}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < len(s.frames) && ctx.Err() == nil; i++ {
		progress(float64(i) / float64(len(s.frames)))
		group.Go(func() error {
			p := painters.Get().(*painter)
			defer painters.Put(p)
			return p.paintFrame(ctx, s.frames[i])
		})
	}
	_ = group.Wait() // only the context fails
	return ctx.Err()
}

// painter holds the memory that drawing takes.
type painter struct {
	*Sheet
	decoders []*baked.Decoder // for each figure
	scene    raster.Scene
}

func (s *Sheet) newPainter() *painter {
	p := &painter{Sheet: s}
	for _, f := range s.figures {
		p.decoders = append(p.decoders, baked.NewDecoder(f.Data))
	}
	return p
}

// paintFrame deforms the meshes once, and moves the camera and the lights around them.
func (p *painter) paintFrame(ctx context.Context, at *frame) error {
	var meshes []*raster.Mesh
	for i, f := range p.figures {
		if c := f.posed(at); c != nil {
			meshes = append(meshes, c.Mesh(p.decoders[i]))
		}
	}
	for direction := 0; direction < len(at.cells) && ctx.Err() == nil; direction++ {
		const flatten = -1e-9 // keeps all depths beyond the near plane
		turn, scale := camera(p.options.Pitch, p.yaw(direction)), p.pixelsPerMeter
		view := raster.View{Matrix: mgl64.Scale3D(scale, -scale, flatten*scale).Mul4(turn), Eye: turn.Row(2), Style: raster.Antialiased}
		if p.options.PixelArt {
			view.Style = raster.PixelArt
		}
		p.scene.Set(view, meshes...)
		p.paintCell(&at.cells[direction], lighting(p.yaw(direction)), turn.Mat3())
	}
	return ctx.Err()
}

// paintCell draws the scene, and then trims the cell to the pixels that it covered.
func (p *painter) paintCell(c *cell, light *raster.Lighting, toView mgl64.Mat3) {
	const mostPixels = 1 << 17 // of a strip, which bounds the z-buffer's memory
	var pixel raster.Pixel
	var covered image.Rectangle
	toPage, rows := c.at.Sub(c.bounds.Min), mostPixels/c.bounds.Dx()
	for top := c.bounds.Min.Y; top < c.bounds.Max.Y; top += rows {
		strip := image.Rect(c.bounds.Min.X, top, c.bounds.Max.X, min(top+rows, c.bounds.Max.Y))
		p.scene.Draw(strip)
		for y := strip.Min.Y; y < strip.Max.Y; y++ {
			for x := strip.Min.X; x < strip.Max.X; x++ {
				if p.scene.Shade(x, y, light, &pixel); pixel.Coverage == 0 {
					continue
				}
				if at := image.Pt(x, y); !at.In(covered) {
					covered = covered.Union(image.Rect(x, y, x+1, y+1))
				}
				c.page.put(x+toPage.X, y+toPage.Y, &pixel, &toView)
			}
		}
	}
	if covered.Empty() {
		covered = image.Rectangle{c.bounds.Min, c.bounds.Min.Add(image.Pt(1, 1))}
	}
	c.bounds, c.at = covered, covered.Min.Add(toPage)
}

func (p *page) put(x, y int, pixel *raster.Pixel, toView *mgl64.Mat3) {
	at, alpha := p.color.PixOffset(x, y), uint8(255*pixel.Coverage+0.5)
	for i, value := range &pixel.Color {
		p.color.Pix[at+i] = srgb.Byte(float32(value))
	}
	if p.color.Pix[at+3] = alpha; p.normals == nil {
		return
	}
	// The nudge gives a direction to normals that cancel out.
	for i, value := range toView.Mul3x1(pixel.Normal).Add(mgl64.Vec3{2: 1e-9}).Normalize() {
		p.normals.Pix[at+i] = uint8(128 + 127.49*value)
	}
	p.normals.Pix[at+3] = alpha
}
