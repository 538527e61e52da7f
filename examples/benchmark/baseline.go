package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/sockets"
)

const sheetSprites = 64

// renderSheet returns pictures of the crowd's own model at its size, in all
// directions and phases, each cropped to its last visible pixel.
func (c *crowd) renderSheet() []*ebiten.Image {
	const columns = 8
	side := int(min(4*c.pixels, 512))
	sheet := ebiten.NewImage(columns*side, columns*side)
	renderer, camera := ebitenvat.NewRenderer(&ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, LODBySize: true}), ebitenvat.Camera2D(pitch, c.scale)
	defer renderer.Deallocate()
	for i := range sheetSprites {
		x, y := float64(i%columns*side+side/2), float64(i/columns*side+side*2/3)
		renderer.Add(&c.members[i%len(c.members)].animator, &ebitenvat.DrawOptions{Position: camera.Ground(x, y), Yaw: float64(i) * 2 * math.Pi / sheetSprites})
	}
	renderer.Draw(sheet, camera)

	pixels := image.NewRGBA(sheet.Bounds())
	sheet.ReadPixels(pixels.Pix)
	crops := make([]image.Rectangle, sheetSprites)
	for i := 0; i < len(pixels.Pix); i += 4 {
		if x, y := i%pixels.Stride/4, i/pixels.Stride; pixels.Pix[i+3] != 0 {
			crop := &crops[y/side*columns+x/side]
			*crop = crop.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	sprites := make([]*ebiten.Image, sheetSprites)
	for i, crop := range crops {
		sprites[i] = sheet.SubImage(crop).(*ebiten.Image)
	}
	return sprites
}

// drawSprites is the first baseline: one DrawImage call for each character, with
// no animation to step and no sorting.
func (c *crowd) drawSprites(screen *ebiten.Image) {
	var op ebiten.DrawImageOptions
	for i := range c.members {
		m := &c.members[i]
		op.GeoM.Reset()
		op.GeoM.Translate(m.x-c.pixels/2, m.y-c.pixels)
		screen.DrawImage(c.sheet[i%sheetSprites], &op)
	}
}

// deformed returns the second baseline: LOD 0 deformed on the CPU, projected, and
// drawn with DrawTriangles. It is spared normals, light, sorting and a depth test.
func (c *crowd) deformed() func(*ebiten.Image) {
	d := baked.Of(c.subject.model.Asset())
	texture := ebiten.NewImage(1, 1)
	if len(d.Textures) > 0 {
		t := d.Textures[0]
		texture = ebiten.NewImage(t.Width, t.Height)
		texture.WritePixels(t.Pix[:4*t.Width*t.Height])
	}
	size := texture.Bounds().Size()
	vertices := make([]ebiten.Vertex, len(d.Vertices))
	for i, v := range d.Vertices {
		vertices[i] = ebiten.Vertex{SrcX: v.UV[0][0] * float32(size.X), SrcY: v.UV[0][1] * float32(size.Y), ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1}
	}
	var indices []uint32
	for _, triangle := range d.LODs[0].Triangles {
		indices = append(indices, triangle[:]...)
	}

	decoder := baked.NewDecoder(d)
	var pose graph.Pose
	var points []mgl32.Vec3
	return func(screen *ebiten.Image) {
		view := c.camera.View(screen.Bounds()).Matrix
		for i := range c.members {
			m := &c.members[i]
			m.animator.Pose(&pose)
			points = decoder.AppendPositions(points[:0], &pose)
			x, y, _, _ := view.Mul4(sockets.Placement(c.ground.Ground(m.x, m.y), m.yaw, 1)).Rows()
			for k := range vertices {
				p := &points[d.Vertices[k].Point]
				vertices[k].DstX = x[0]*p[0] + x[1]*p[1] + x[2]*p[2] + x[3]
				vertices[k].DstY = y[0]*p[0] + y[1]*p[1] + y[2]*p[2] + y[3]
			}
			screen.DrawTriangles32(vertices, indices, texture, nil)
		}
	}
}
