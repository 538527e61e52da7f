// Package gpu issues the draws of a frame: the passes that render its cells, and those that put them on the screen.
package gpu

import (
	"fmt"
	"image"
	"runtime"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// Model is a baked model with its images, which it makes when first drawn.
type Model struct {
	*frame.Model
	// Materials stand in for Data.Materials. Change them with SetMaterial.
	Materials []baked.Material

	sizes       []image.Point // of the pages
	bytes       int64         // of the pages and mesh tables
	pages       []*ebiten.Image
	frameTexels int
	skins       *skins
	lods        []lod
	// Whether some material is now see-through, glows, or has a lighting model that is not physically based.
	cutout, glows, classic bool
	bakedClassic           bool
	atRest                 []pose.Transform // the joints that move bones, where no clip moves them
}

type lod struct {
	*baked.MeshLayout
	mesh     *ebiten.Image
	block    block
	uniforms map[string]any
}

// NewModel prepares d, which must be valid and have its pages. It needs no GPU yet.
func NewModel(d *baked.Data) *Model {
	m := &Model{Model: frame.NewModel(d), Materials: slices.Clone(d.Materials), sizes: d.Pages(), skins: newSkins(d)}
	runtime.AddCleanup(m, (*skins).release, m.skins)
	m.frameTexels = d.FrameTexels()
	for _, layout := range m.Layouts {
		m.lods = append(m.lods, lod{MeshLayout: layout, block: newBlock(d, layout)})
	}
	for _, size := range slices.Concat(m.sizes, m.tableSizes()) {
		m.bytes += baked.ImageBytes(size)
	}
	m.classify()
	m.bakedClassic, m.atRest = m.classic, jointsAtRest(d)
	return m
}

func (m *Model) tableSizes() (sizes []image.Point) {
	for _, layout := range m.Layouts {
		sizes = append(sizes, baked.ImageSize(layout.Texels))
	}
	return sizes
}

// classify finds what the model needs of Trace and Resolve.
func (m *Model) classify() {
	m.glows = slices.ContainsFunc(m.Materials, func(m baked.Material) bool { return m.Emission != mgl32.Vec3{} })
	m.classic = slices.ContainsFunc(m.Materials, func(m baked.Material) bool { return m.Shading != baked.PBR })
	m.cutout = slices.ContainsFunc(m.Materials, func(m baked.Material) bool { return m.SeeThrough() })
	m.Masked = slices.ContainsFunc(m.Materials, func(m baked.Material) bool { return m.Team })
}

// maxPages keeps a small file of tiny pages from taking all of a driver's textures.
const maxPages = 1 << 14

// Fit returns an error if the model cannot be drawn with images of at most the given size.
func (m *Model) Fit(maxSize int) error {
	if len(m.sizes) > maxPages {
		return fmt.Errorf("it has %d pages, but at most %d can be drawn; rebake with a larger --max-size", len(m.sizes), maxPages)
	}
	for i, size := range slices.Concat(m.sizes, m.tableSizes()) {
		if max(size.X, size.Y) <= maxSize {
			continue
		}
		what := "a page"
		if i >= len(m.sizes) {
			what = "a mesh table"
		}
		return fmt.Errorf("%s is %dx%d, but this device's images are at most %dx%d; rebake with --max-size %d, or with --profile mobile",
			what, size.X, size.Y, maxSize, maxSize, maxSize)
	}
	if len(m.sizes) > 1 {
		frames := maxSize * maxSize / m.Data.FrameTexels()
		if frames < 2 {
			return fmt.Errorf("two frames do not fit this device's largest image of %dx%d; rebake with --mode bone, or with fewer vertices", maxSize, maxSize)
		}
		m.MaxFrames = min(m.MaxFrames, frames)
	}
	m.skins.side = maxSize
	return nil
}

// SetMaterial replaces a material with one that has the same maps and sides.
func (m *Model) SetMaterial(i int, material baked.Material) {
	if m.Materials[i] == material {
		return
	}
	m.Materials[i] = material
	m.classify()
	m.Invalidate()
	m.skins.setMaterial(i, material)
}

// Upload makes the images that are missing.
func (m *Model) Upload() {
	if m.skins.upload(); m.pages != nil {
		return
	}
	d := m.Data
	texels := d.Texels
	for _, size := range m.sizes {
		n := min(4*size.X*size.Y, len(texels))
		m.pages, texels = append(m.pages, newImageOf(size, texels[:n])), texels[n:]
	}
	for i, layout := range m.Layouts {
		m.lods[i].mesh = newImageOf(baked.ImageSize(layout.Texels), d.MeshTable(i, layout))
		m.lods[i].uniforms = m.uniforms(i)
	}
}

// Deallocate frees the images that no other model uses, until the model is next drawn.
func (m *Model) Deallocate() {
	if m.skins.release(); m.pages == nil {
		return
	}
	for _, page := range m.pages {
		page.Deallocate()
	}
	for i := range m.lods {
		m.lods[i].mesh.Deallocate()
	}
	m.pages = nil
}

// uniforms returns what the shaders need to know of a LOD.
func (m *Model) uniforms(lod int) map[string]any {
	d, l, b := m.Data, m.Layouts[lod], &m.lods[lod].block
	maps, channels := 0, 0
	for kind, channel := range l.Channels {
		if channel >= 0 {
			maps, channels = maps<<4|(kind+1), channels|channel<<(3*kind)
		}
	}
	uniforms := map[string]any{
		"TriangleCount": l.Triangles, "PointCount": l.Points, "VertexCount": l.Vertices, "BoneCount": d.Bones,
		"PointsAt": l.PointsAt, "PointStride": l.PointStride, "MaterialsAt": l.MaterialsAt,
		"BasesAt": l.BasesAt, "BasisStride": l.BasisStride, "BasisTexels": d.Normals.Texels(), "ColorsAt": l.ColorsAt,
		"UVsAt": l.UVsAt, "UVWords": l.UVWords, "UVRange": [4]float32{l.UVMin[0], l.UVMin[1], l.UVSize[0], l.UVSize[1]},
		"Maps": maps, "Channels": channels, "VectorTexels": d.Precision.Texels(), "FrameBasesAt": d.Vectors() * d.Precision.Texels(),

		"PoseAt": b.pose.row << b.bits, "ScreenRow": b.screen.row, "DepthRow": b.depth.row,
		"NormalAt": b.normals.row << b.bits, "TangentAt": b.tangents.row << b.bits,
		"Roots": b.boxes[b.levels].texels, "NodesAt": b.nodesAt(),
	}
	if d.Skeleton != nil {
		uniforms["JointCount"], uniforms["JointsAt"], uniforms["BonesAt"] = l.Joints, l.JointsAt, l.BonesAt
		uniforms["PointRunsAt"], uniforms["NormalRunsAt"], uniforms["ChangesAt"] = l.PointRunsAt, l.NormalRunsAt, changesAt(d)
		uniforms["OffsetUnit"] = d.Skeleton.OffsetUnit
	}
	return uniforms
}
