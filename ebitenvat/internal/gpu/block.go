package gpu

import (
	"image"
	"math/bits"

	"github.com/ebitenvat/vat/internal/baked"
)

// workSize is the longest side of a work image, which every device allows. A
// block that is wider has a mesh table that is at least as wide.
const workSize = 2048

// region is a run of texels that begins with a row of a block.
type region struct {
	row, texels int
}

// block is where a job keeps what the passes compute, at the same place in the work images points and boxes.
type block struct {
	bits   int // it is 1<<bits wide
	height int
	flat   bool // its normals and tangents are the triangles' own

	screen, depth, normals, tangents region // in points
	pose                             region // in boxes
	// boxes[0] has a box for each triangle, and each next one for each node of a level
	// of the tree. All are in boxes, and boxes[1] is first made in points.
	boxes  [treeLevels + 1]region
	fronts region             // in boxes, for each lowest node
	nodes  [treeLevels]region // in points
	levels int                // in use
}

func newBlock(d *baked.Data, l *baked.MeshLayout) block {
	// Narrow blocks waste few texels in their last rows; wide ones fit large meshes.
	largest := max(2*l.Points+l.Vertices, l.Triangles+poseTexels(d))
	b := block{bits: max(bits.Len(uint(largest))/2-1, 4)}
	for b.arrange(d, l); b.height > workSize; b.arrange(d, l) {
		b.bits++
	}
	return b
}

func (b *block) arrange(d *baked.Data, l *baked.MeshLayout) {
	row := 0
	add := func(texels, align int) region {
		r := region{ceilDiv(row, align) * align, texels}
		row = r.row + ceilDiv(texels, 1<<b.bits)
		return r
	}
	add(headerTexels(d), 1)

	counts := [len(b.boxes)]int{l.Triangles}
	for b.levels = 0; b.levels < 2 || b.levels < treeLevels && counts[b.levels] > 1; b.levels++ {
		counts[b.levels+1] = ceilDiv(counts[b.levels], fan)
	}
	b.boxes[1], b.boxes[2], b.boxes[3], b.fronts = add(counts[1], 1), add(counts[2], 1), add(counts[3], 1), add(counts[1], 2)

	shared := row
	b.screen, b.depth = add(l.Points, tile), add(l.Points, tile)
	bases := l.Vertices
	if b.flat = d.Normals == baked.NoNormals; b.flat {
		bases = l.Triangles
	}
	b.normals = add(bases, tile)
	b.tangents = region{row: b.normals.row}
	if l.Channels[baked.NormalMap] >= 0 {
		b.tangents = add(bases, tile)
	}
	for level := range b.levels {
		b.nodes[level] = add(counts[level+1]<<nodeBits, 2)
	}
	b.height, row = row, shared
	b.pose, b.boxes[0] = add(poseTexels(d), tile), add(counts[0], tile)
	b.height = ceilDiv(max(b.height, row), tile) * tile
}

// rect returns the texels of a block that hold a region, to a multiple of eight.
func (b *block) rect(r region) image.Rectangle {
	width := 1 << b.bits
	return image.Rect(0, r.row, min(ceilDiv(r.texels, 8)*8, width), r.row+ceilDiv(r.texels, width))
}

// nodesAt returns where each level of the tree begins.
func (b *block) nodesAt() (at [treeLevels]int32) {
	for level, r := range b.nodes {
		at[level] = int32(r.row << b.bits)
	}
	return at
}

func (b *block) size() image.Point { return image.Pt(1<<b.bits, b.height) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }
