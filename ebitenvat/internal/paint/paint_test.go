package paint

import (
	"image"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/ebitenvat/internal/bounds"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

func TestAJobTakesEachPointToItsPixelAndItsDepth(t *testing.T) {
	a, err := asset.Load(os.DirFS("../../../examples/assets"), "squire.vat", nil)
	if err != nil {
		t.Fatal(err)
	}
	f := &frame.Frame{Queue: &frame.Queue{Models: []*frame.Model{frame.NewModel(baked.Of(a))}}}
	running := graph.ClipPose(2, 0.2)
	body := frame.Body{Pose: f.Queue.Keep(&running)}
	props := []frame.Prop{{Socket: (*pose.Mounts)(a.Sockets()).Find("head"), Offset: mgl32.Scale3D(0.3, 0.3, 0.3), Body: body}}

	var p Painter
	p.Begin(f)
	o := Order{Detail: Detail{Scale: 40, LOD: frame.AutoLOD}, View: CellView(mgl32.Rotate3DY(1), 40, 0.6, 0), To: image.Pt(100, 200)}
	p.Figure.Assemble(f.Queue, &body, props, nil)
	o.Bounds = p.Figure.Crop(&o.View.Projection)
	o.Pixels = o.Bounds.Pixels()
	made := p.Paint(&o)
	estimate, _ := o.Estimate(f.Queue, &body, nil, 0)
	if len(f.List.Jobs) != 1 || len(f.List.Merges) != 1 || !f.List.Merges[0].Cell.In(made.Source.Rect()) || made.Planes != frame.WithDepth || p.Work < estimate || p.Work > 4*estimate {
		t.Fatalf("%+v has %d jobs and %d merges, and work of %g where the bearer's is about %g", made, len(f.List.Jobs), len(f.List.Merges), p.Work, estimate)
	}

	j := &f.List.Jobs[0]
	for _, point := range baked.NewDecoder(baked.Of(a)).AppendPositions(nil, &running) {
		local := point.Sub(j.Pose.Origin)
		got := j.Origin.Add(mgl32.Vec2{geom.Apply(&j.Rows[0], &local), geom.Apply(&j.Rows[1], &local)}.Mul(j.Pixels)).Add(made.Corner)
		depth := made.Middle + made.Step*(j.DepthScale*geom.Apply(&j.Rows[2], &local)+j.DepthOffset-frame.MiddleLevel)
		if want := (mgl32.Vec2{geom.Apply(&o.View.X, &point), geom.Apply(&o.View.Y, &point)}); got.Sub(want).Len() > 0.01 || geom.Abs(depth-geom.Apply(&o.View.Depth, &point)) > 1e-3 {
			t.Fatalf("%v goes to %v at a depth of %v, want %v and %v", point, got, depth, want, geom.Apply(&o.View.Depth, &point))
		}
	}
}

func TestAStickThatIsCarriedHasItsEndsInTheirPlaces(t *testing.T) {
	stick := &frame.Model{Model: bounds.Model{Center: mgl32.Vec3{0, 0.5, 0}, Half: mgl32.Vec3{0.01, 0.5, 0.01}, Extent: 1}}
	random := rand.New(rand.NewPCG(1, 2))
	bearer := Placement{ToScreen: Scaling(1.1), depth: 7, depthUnit: 1}
	for range 50 {
		turn := mgl32.Rotate3DY(7 * random.Float32()).Mul3(mgl32.Rotate3DX(0.5 * random.Float32()))
		off := mgl32.HomogRotate3D(0.25, mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}.Normalize())
		rendered, seen := CellView(turn, 40, 0.4, 0), CellView(turn, 44, 0.4, 0)
		wanted := seen.Through(new(mgl32.Translate3D(0.3, 1, 0.2).Mul4(off)))
		carried := bearer.Carry(stick, &rendered.Projection, &wanted, 1)
		for _, end := range []mgl32.Vec3{{}, {0, 1, 0}} {
			from := mgl32.Vec2{geom.Apply(&rendered.X, &end), geom.Apply(&rendered.Y, &end)}
			got, want := carried.ToScreen.Apply(from[0], from[1]), bearer.ToScreen.Apply(geom.Apply(&wanted.X, &end), geom.Apply(&wanted.Y, &end))
			if deep := carried.DepthAt(from, geom.Apply(&rendered.Depth, &end)) - 7 - geom.Apply(&wanted.Depth, &end); got.Sub(want).Len() > 0.3 || geom.Abs(deep) > 0.01 {
				t.Fatalf("an end is at %v and %v m too deep, want %v", got, deep, want)
			}
		}
	}
}

func TestTilesMeetAndFitACell(t *testing.T) {
	tiling, area := NewTiling(image.Rect(-30, -200, 270, 13), 100), 0
	for tile := range tiling.Within(tiling.Whole) {
		if area += tile.Inset(1).Dx() * tile.Inset(1).Dy(); tile.Dx() > 100 || tile.Dy() > 100 || !tile.Inset(1).In(tiling.Whole) {
			t.Errorf("a tile is %v", tile)
		}
	}
	if area != 300*213 {
		t.Errorf("the tiles cover %d pixels", area)
	}
}
