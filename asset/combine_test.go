package asset

import (
	"reflect"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/baked/bakedtest"
	"github.com/ebitenvat/vat/sockets"
)

// slice returns a pack of some of d's clips, without a graph.
func slice(d *baked.Data, from, to int) *baked.Data {
	p, first := *d, d.FirstFrames()
	lo, hi, size := first[from], first[to], 4*d.FrameTexels()
	p.Clips, p.Frames, p.Texels = d.Clips[from:to], d.Frames[lo:hi], d.Texels[lo*size:hi*size]
	p.Boxes = d.Boxes[lo*len(d.Groups) : hi*len(d.Groups)]
	p.Sockets = []sockets.Track{{Name: "hand", Clips: d.Sockets[0].Clips[from:to]}}
	p.Graph = nil
	return &p
}

func combine(t *testing.T, packs ...*baked.Data) *Asset {
	t.Helper()
	var assets []*Asset
	for _, d := range packs {
		assets = append(assets, wrap(d))
	}
	a, err := Combine(assets...)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestPacksCombineIntoTheWhole(t *testing.T) {
	bakedtest.Each(t, func(t *testing.T, whole *baked.Data) {
		first, second, third := slice(whole, 0, 1), slice(whole, 1, 2), slice(whole, 2, 3)
		third.Sockets = nil
		// Other clips may give another order of triangles, and other generated LODs.
		second.LODs = []baked.LOD{{Triangles: [][3]uint32{{4, 5, 3}, {0, 1, 2}}}, {Triangles: [][3]uint32{{3, 4, 5}}}}

		_, err := wrap(first).WithGraph(whole.Graph)
		wantError(t, err, `"Turn"`)
		a, err := combine(t, first, second, third).WithGraph(whole.Graph)
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(a.data(), whole) {
			t.Errorf("got %+v\nwant %+v", a.data(), whole)
		}
	})
}

func TestFirstGraphWins(t *testing.T) {
	packs := []*baked.Data{slice(model(), 0, 1), slice(model(), 1, 2), slice(model(), 2, 3)}
	for _, d := range packs[1:] {
		name := d.Clips[0].Name
		d.Graph = &graph.Definition{Default: name, States: []graph.StateDefinition{{Name: name, Clip: name}}}
	}
	player := graph.NewPlayer(combine(t, packs...).Graph())
	var pose graph.Pose
	player.Pose(&pose)
	if clip, _, _ := pose.At(0); clip != bakedtest.Turn {
		t.Errorf("plays clip %d", clip)
	}
}

func TestPacksGroupedDifferentlyGetABoxForEachPart(t *testing.T) {
	whole := model()
	first, second := slice(whole, 0, 2), slice(whole, 2, 3)
	low, high := second.Boxes[0], second.Boxes[0]
	low.Max[0], high.Min[0] = 0, 0
	second.Groups, second.Boxes = []uint16{1, 0, 0}, []baked.Box{second.Boxes[1], low, high}
	if got := combine(t, first, second).data(); !slices.Equal(got.Groups, whole.Groups) || !slices.Equal(got.Boxes, whole.Boxes) {
		t.Errorf("got groups %v with boxes %v, want %v", got.Groups, got.Boxes, whole.Boxes)
	}
}

func TestCombineNamesTheDifference(t *testing.T) {
	for want, change := range map[string]func(*baked.Data){
		"normals (packed and none)":  func(d *baked.Data) { d.Normals = baked.NoNormals },
		"mode (bone and vertex)":     func(d *baked.Data) { d.Mode = baked.VertexMode },
		"precision (half and float)": func(d *baked.Data) { d.Precision = baked.Float },
		`["body" "axe"]`:             func(d *baked.Data) { d.Parts[1].Name = "axe" },
		"LODs (of [2 1] and [2] ":    func(d *baked.Data) { d.LODs = d.LODs[:1] },
		"LODs (of [2 1] and [2 9] ":  func(d *baked.Data) { d.LODs[1].Triangles = make([][3]uint32, 9) },
		"mesh (2 and 1 triangles)":   func(d *baked.Data) { d.LODs[0] = d.LODs[1] },
		"mesh (6 and 7 vertices)":    func(d *baked.Data) { d.Vertices = append(d.Vertices, d.Vertices[0]) },
		"mesh (2 and 3 bones)":       func(d *baked.Data) { d.Bones++ },
		"mesh (in positions":         func(d *baked.Data) { d.Points[2].Rest[0] += 900 },
		"mesh (in vertices or UVs)":  func(d *baked.Data) { d.Vertices[2].UV[0][1] = 0 },
		"mesh (in triangles)":        func(d *baked.Data) { d.LODs[0].Triangles[0][0] = 1 },
		`a clip named "Slide"`:       func(d *baked.Data) { d.Clips[0].Name = "Slide" },
		"SkipPages":                  func(d *baked.Data) { d.Texels = nil },
	} {
		other := slice(model(), 1, 3)
		change(other)
		_, err := Combine(wrap(slice(model(), 0, 1)), wrap(other))
		wantError(t, err, "packs 1 and 2", want)
	}
	_, err := Combine()
	wantError(t, err, "none")
}
