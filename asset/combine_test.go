package asset

import (
	"reflect"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/baked/bakedtest"
	"github.com/ebitenvat/vat/internal/pose"
)

// slice returns a pack of some of d's clips, without a graph.
func slice(d *baked.Data, from, to int) *baked.Data {
	p, first := *d, d.FirstFrames()
	lo, hi, size := first[from], first[to], 4*d.FrameTexels()
	p.Clips, p.Frames, p.Texels = d.Clips[from:to], d.Frames[lo:hi], d.Texels[lo*size:hi*size]
	p.Boxes = d.Boxes[lo*len(d.Groups) : hi*len(d.Groups)]
	p.Sockets = []pose.Track{{Name: "hand", Clips: d.Sockets[0].Clips[from:to]}}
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

// reversed returns a pack with its points, vertices and triangles in the opposite order.
func reversed(d *baked.Data) *baked.Data {
	slices.Reverse(d.Points)
	slices.Reverse(d.Vertices)
	for i := range d.Vertices {
		d.Vertices[i].Point = uint32(i)
	}
	d.LODs = []baked.LOD{{Triangles: [][3]uint32{{1, 0, 2}, {5, 4, 3}}}, {Triangles: [][3]uint32{{2, 1, 0}}}}
	if d.Mode == baked.BoneMode {
		return d
	}
	reverse := func(b []byte, size int) {
		items := slices.Collect(slices.Chunk(slices.Clone(b), max(size, 1)))
		slices.Reverse(items)
		copy(b, slices.Concat(items...))
	}
	d.Texels = slices.Clone(d.Texels)
	for frame := range slices.Chunk(d.Texels, 4*d.FrameTexels()) {
		vectors := 4 * d.Vectors() * d.Precision.Texels()
		reverse(frame[:vectors], 4*d.Precision.Texels())
		reverse(frame[vectors:], 4*d.Normals.Texels())
	}
	return d
}

func TestPacksInAnotherOrderAreMatched(t *testing.T) {
	bakedtest.Each(t, func(t *testing.T, whole *baked.Data) {
		first, second := slice(whole, 0, 1), reversed(slice(bakedtest.Model(whole.Mode, whole.Precision, whole.Normals), 1, 3))
		got := combine(t, first, second).data()
		if !slices.Equal(got.Texels, whole.Texels) || !slices.Equal(got.Groups, whole.Groups) {
			t.Fatalf("got %+v\nwant %+v", got, whole)
		}
		near := func(a, b [3]int8) bool {
			return slices.EqualFunc(a[:], b[:], func(x, y int8) bool { return max(x, y)-min(x, y) <= 1 })
		}
		if !slices.EqualFunc(got.Boxes, whole.Boxes, func(a, b baked.Box) bool { return near(a.Min, b.Min) && near(a.Max, b.Max) }) {
			t.Errorf("got boxes %v, want %v", got.Boxes, whole.Boxes)
		}
		first.Texels, second.Texels = nil, nil
		if got, want := combine(t, first, second).Info(), wrap(whole).Info(); got.Min != want.Min || got.Max != want.Max {
			t.Errorf("without pages, got %+v, want %+v", got, want)
		}
	})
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
		"mesh (2 and 3 bones)":       func(d *baked.Data) { d.Bones++ },
		"its positions":              func(d *baked.Data) { d.Points[2].Rest[0] += 900 },
		"UVs":                        func(d *baked.Data) { d.Vertices[2].UV[0][1] = 0 },
		"or triangles":               func(d *baked.Data) { d.LODs[0].Triangles[0][0] = 1 },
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

func TestClipsLeaveAloneAMorphThatOnlyAnotherPackMoves(t *testing.T) {
	talk, gestures := version2(), version2()
	gestures.Graph, gestures.Skeleton.Morphs[0].Moves = nil, false
	layout := gestures.Skeleton.Layout()
	gestures.Skeleton.Keys = make([]byte, 4*layout.Texels*len(gestures.Frames))
	for frame := range gestures.Frames {
		layout.Put(layout.Frame(gestures.Skeleton.Keys, frame), 1, &gestures.Skeleton.Joints[1].Rest)
	}
	gestures.Texels = gestures.Skeleton.Keys
	for i := range gestures.Clips {
		gestures.Clips[i].Name += " too"
	}
	for i, c := range combine(t, talk, gestures).Info().Clips {
		if got, want := slices.Contains(c.UnkeyedMorphs, "bulge"), i >= len(talk.Clips); got != want {
			t.Errorf("clip %q leaves the morph target alone: got %v, want %v", c.Name, got, want)
		}
	}
}
