package gpu

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
	"github.com/ebitenvat/vat/internal/baked"
)

// These tests run the passes' encoders against their shaders. They read what each
// pass left in the work images, and work out from the mesh what it should be.

// leftovers are the work images after a batch, and the truth about its last job.
type leftovers struct {
	points, boxes *image.RGBA
	corner        image.Point
	block         *block
	job           frame.Job
	table         []byte
	// For each triangle, its corners in model space and in screen coordinates.
	model, screen [][3]mgl32.Vec3
}

// runBatch takes a ball through the passes, after five jobs that differ from it.
func runBatch(t *testing.T, options bake.Options, coarse bool) *leftovers {
	options.NoLODs = true
	m := bakedAs(t, sourceOf(t, figure.Part{Name: "ball", Surface: figure.Sphere, Columns: 40, Rows: 16}), options)
	job, turn := frontJob(m, image.Rect(0, 0, 64, 64), mgl32.Vec3{0.1, -0.05, 0.1}, 1.25), mgl32.Rotate3DX(0.7)
	job.Coarse, job.Orient = coarse, turn
	if m.Data.Normals == baked.NoNormals {
		job.Orient = turn.Mul3(mgl32.Diag3(mgl32.Vec3{1, -1, -1}))
	}
	r, other := newRig(t, 64, Settings{Antialias: true, Shading: -1}), job
	other.Rows[0][3] += 0.1
	r.render(1, m, other, other, other, other, other, job)
	var blocks shelves
	var corner image.Point
	for range 6 {
		corner = blocks.place(m.lods[0].block.size(), workSize)
	}
	l := &leftovers{
		points: texelsOf(r.points.image), boxes: texelsOf(r.boxes.image), corner: corner,
		block: &m.lods[0].block, job: job, table: m.Data.MeshTable(0, m.Layouts[0]),
	}
	positions := baked.NewDecoder(m.Data).AppendFrame(nil, 0, 0)
	for _, triangle := range m.Data.LODs[0].Triangles {
		var model, screen [3]mgl32.Vec3
		for k, v := range triangle {
			model[k] = positions[m.Data.Vertices[v].Point]
			p := model[k].Sub(m.Data.Frames[0].Center).Vec4(1)
			screen[k] = mgl32.Vec3{job.Rows[0].Dot(p), job.Rows[1].Dot(p), job.Rows[2].Dot(p)}
		}
		l.model, l.screen = append(l.model, model), append(l.screen, screen)
	}
	return l
}

func (l *leftovers) word(img *image.RGBA, r region, i int) uint32 {
	at := l.corner.Add(image.Pt(i&(1<<l.block.bits-1), r.row+i>>l.block.bits))
	return binary.LittleEndian.Uint32(img.Pix[img.PixOffset(at.X, at.Y):])
}

// index returns a corner's point, or its vertex if k is 4 more.
func (l *leftovers) index(triangle, k int) int {
	return int(binary.LittleEndian.Uint16(l.table[16*triangle+2*k:]))
}

// box returns the pixels of a triangle at level 0, and else of a node.
func (l *leftovers) box(level, i int) image.Rectangle {
	w := l.word(l.boxes, l.block.boxes[level], i)
	return image.Rectangle{image.Pt(int(w&255), int(w>>8&255)), image.Pt(int(w>>16&255)+1, int(w>>24)+1)}
}

// fields takes three numbers from -1 to 1 out of a word.
func fields(w uint32, bits ...int) (v mgl32.Vec3) {
	for i, n := range bits {
		v[i], w = float32(w&(1<<n-1))/float32(int(1)<<(n-1)-1)-1, w>>n
	}
	return v
}

var storages = map[string]bake.Options{
	"bones":    {Mode: bake.ModeBone},
	"separate": {Mode: bake.ModeBone, Normals: bake.NormalsSeparate},
	"in pages": {Mode: bake.ModeVertex, Precision: bake.PrecisionFloat, MaxSize: 128, MaxPages: 100},
	"flat":     {Mode: bake.ModeBone, Normals: bake.NormalsNone},
}

func TestDeformProjectsEachPoint(t *testing.T) {
	for name, options := range storages {
		for _, coarse := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " coarse ", coarse), func(t *testing.T) {
				l := runBatch(t, options, coarse)
				for triangle, corners := range l.screen {
					for k, want := range corners {
						first, second := l.word(l.points, l.block.screen, l.index(triangle, k)), l.word(l.points, l.block.depth, l.index(triangle, k))
						got, limit := fields(first, 16, 16), float32(1e-4)
						if got[2] = fields(second>>8, 24)[0]; coarse {
							got, limit = fields(first, 10, 10, 12), 2e-3
						}
						if got.Sub(want).Len() > limit {
							t.Fatalf("corner %d of triangle %d is at %v, want %v", k, triangle, got, want)
						}
					}
				}
			})
		}
	}
}

func TestOrientAndFaceTurnEachNormal(t *testing.T) {
	for name, options := range storages {
		t.Run(name, func(t *testing.T) {
			l := runBatch(t, options, false)
			for triangle, c := range l.model {
				at, want := l.index(triangle, 4), c[0]
				if l.block.flat {
					at, want = triangle, c[1].Sub(c[0]).Cross(c[2].Sub(c[0])).Normalize()
				}
				want = mgl32.Rotate3DX(0.7).Mul3x1(want)
				if got := fields(l.word(l.points, l.block.normals, at), 10, 10, 10); got.Sub(want).Len() > 0.015 {
					t.Fatalf("triangle %d has the normal %v, want %v", triangle, got, want)
				}
			}
		})
	}
}

func TestBoundHoldsTheSamplesOfEachFront(t *testing.T) {
	l, fronts := runBatch(t, storages["bones"], false), 0
	for triangle, corners := range l.screen {
		var c [3]mgl32.Vec2
		var around image.Rectangle
		for k := range c {
			c[k] = corners[k].Vec2().Mul(l.job.Pixels).Add(l.job.Origin)
			around = around.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(int(c[k][0]), int(c[k][1]))))
		}
		// With y down, a front runs clockwise.
		inward := func(a, b, p mgl32.Vec2) float32 { return (b[1]-a[1])*(p[0]-a[0]) - (b[0]-a[0])*(p[1]-a[1]) }
		box := l.box(0, triangle)
		if !box.In(around) || inward(c[0], c[1], c[2]) < -0.05 && !box.Empty() {
			t.Fatalf("the triangle %v has the box %v", c, box)
		}
		for pixel := range oracle.Pixels(around) {
			for _, offset := range [...]mgl32.Vec2{{3, 1}, {7, 3}, {5, 7}, {1, 5}} {
				p := offset.Mul(1.0 / 8).Add(mgl32.Vec2{float32(pixel.X), float32(pixel.Y)})
				if min(inward(c[0], c[1], p), inward(c[1], c[2], p), inward(c[2], c[0], p)) < 0.02 {
					continue
				}
				if fronts++; !pixel.In(box) {
					t.Fatalf("the triangle %v covers %v, outside its box %v", c, p, box)
				}
			}
		}
	}
	if samples := 4 * math.Pi * 25.6 * 25.6; float64(fronts) < 0.9*samples {
		t.Errorf("fronts cover %d samples of the ball's %.0f", fronts, samples)
	}
}

func TestNodesLeadEachPixelToTheChildrenThatHoldIt(t *testing.T) {
	l := runBatch(t, storages["bones"], false)
	if l.block.levels != treeLevels {
		t.Fatalf("the tree has %d levels", l.block.levels)
	}
	const slots = 1<<(nodeBits-1) - 1
	for level, nodes := range l.block.nodes {
		children := l.block.boxes[level].texels
		for node := range ceilDiv(children, fan) {
			box, first := l.box(level+1, node), node<<nodeBits
			slot := func(within, span int) int { return (2*within*slots + 1) / (2 * max(span, slots)) }
			var union image.Rectangle
			for child := fan * node; child < min(fan*(node+1), children); child++ {
				union = union.Union(l.box(level, child))
				for pixel := range oracle.Pixels(l.box(level, child)) {
					within := pixel.Sub(box.Min)
					column, row := l.word(l.points, nodes, first+1+slot(within.X, box.Dx())), l.word(l.points, nodes, first+2+slots+slot(within.Y, box.Dy()))
					if column&row>>(child%fan)&1 == 0 {
						t.Fatalf("node %d of level %d does not lead %v to child %d", node, level, pixel, child)
					}
				}
			}
			if !box.Eq(union) {
				t.Fatalf("node %d of level %d has the box %v, want %v", node, level, box, union)
			}
		}
	}
}

func TestFrontIsJustBeforeANodesNearestCorner(t *testing.T) {
	for _, coarse := range []bool{false, true} {
		l := runBatch(t, storages["bones"], coarse)
		for node := range l.block.fronts.texels {
			nearest := uint32(math.MaxUint32)
			for triangle := fan * node; triangle < min(fan*(node+1), len(l.screen)); triangle++ {
				for k := range 3 {
					z := fields(l.word(l.points, l.block.depth, l.index(triangle, k))>>8, 24)[0]
					if coarse {
						z = fields(l.word(l.points, l.block.screen, l.index(triangle, k)), 10, 10, 12)[2]
					}
					nearest = min(nearest, uint32((z+1)*(1<<14)))
				}
			}
			if got := l.word(l.points, l.block.nodes[0], node<<nodeBits+1<<(nodeBits-1)); got > nearest || got+20 < nearest {
				t.Fatalf("node %d has the front %d, and a corner at %d", node, got, nearest)
			}
		}
	}
}

func TestNoDrawExceedsItsPixels(t *testing.T) {
	m, r := figureOf(t, figure.Part{Name: "sheet", Surface: figure.Square}), newRig(t, 256, Settings{Shading: -1})
	spyOnShaders(t)
	// The engine joins draws that follow each other and have the same uniforms.
	draws, last := map[string]int{}, map[string]settings{}
	Observe = func(_ *ebiten.Image, shader string, _ ebiten.Blend) {
		if now := r.shading.settings[0]; now != last[shader] {
			draws[shader], last[shader] = draws[shader]+1, now
		}
	}
	defer func() { Observe = nil }()
	const cells, cellPixels = 20, 256 * 256
	job := frontJob(m, image.Rect(0, 0, 256, 256), mgl32.Vec3{}, 1)
	r.render(1, m, slices.Repeat([]frame.Job{job}, cells)...)
	r.relight(&r.atlas, slices.Repeat([]frame.Relight{{Cell: job.Cell}}, cells))
	if draws["bound"] != 1 {
		t.Errorf("the cells take %d waves", draws["bound"])
	}
	for _, shader := range []string{"resolve", "relight"} {
		if n := draws[shader]; n<<19 < cells*cellPixels || n > cells/4 {
			t.Errorf("%s takes %d draws for %d cells", shader, n, cells)
		}
	}
}

func TestManyModelsTakeTheSwitchesOfOneAndGetTheirOwnPictures(t *testing.T) {
	const side, cell = 128, 16
	together, alone := newRig(t, side, Settings{Antialias: true, Shading: -1}), newRig(t, side, Settings{Antialias: true, Shading: -1})
	n := 0
	for _, options := range storages {
		for _, columns := range []int{6, 60} {
			m := bakedAs(t, sourceOf(t, figure.Part{Name: "ball", Surface: figure.Sphere, Columns: columns, Rows: columns / 2}), options)
			for lod := range min(len(m.lods), 2) {
				for planes := 1; planes <= 4; planes++ {
					at := image.Pt(n*cell%side, n*cell/side*cell)
					job := frontJob(m, image.Rect(0, 0, cell, cell).Add(at), mgl32.Vec3{0.01 * float32(n)}, 1.5)
					job.LOD, job.DepthScale, job.DepthOffset, n = lod, 50, 60, n+1
					together.add(m, &job, job.Cell, &together.atlas, planes)
					alone.render(planes, m, job)
				}
			}
		}
	}
	together.run()
	// Gather, the thirteen images that the steps write in turn, and the planes.
	if got := together.quads.switches; got > 1+13+4 {
		t.Errorf("%d cells take %d switches", n, got)
	}
	for plane := range together.atlas {
		if d := oracle.Compare(together.plane(plane), alone.plane(plane), 2); d.Share() > 0.001 {
			t.Errorf("plane %d: %v", plane, d)
		}
	}
}
