package bake

import (
	"context"
	"errors"
	"math"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

func TestTheNumberOfCoresChangesNothing(t *testing.T) {
	m := newTube(40, 16).withSword().clip("bend", 2, bending).clip("walk", 1, walking).model()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for _, mode := range []Mode{ModeVertex, ModeBone} {
		runtime.GOMAXPROCS(1)
		one, oneReport := mustBake(t, m, &Options{Mode: mode})
		runtime.GOMAXPROCS(7)
		many, manyReport := mustBake(t, m, &Options{Mode: mode})
		if !reflect.DeepEqual(one, many) || !reflect.DeepEqual(oneReport, manyReport) {
			t.Errorf("%s mode: the bakes differ", mode)
		}
	}
}

func TestEstimateIsTheReportWithoutErrors(t *testing.T) {
	t.Parallel()
	m, err := OpenFS(os.DirFS("../testdata"), "squire.glb", nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, options := range []*Options{nil, {Mode: ModeVertex, Rate: 5, Trim: true, NoLODs: true, Profile: ProfileCustom, MaxSize: 200}} {
		estimate, err := m.Estimate(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		_, report := mustBake(t, m, options)
		for i := range report.Clips {
			report.Clips[i].Error, report.Clips[i].FrameError = 0, 0
		}
		if !reflect.DeepEqual(estimate, report) {
			t.Errorf("estimated %+v\nbut baked %+v", estimate, report)
		}
	}
}

func TestErrorIsMeasuredBetweenFrames(t *testing.T) {
	step := func(seconds float64) stance { return stance{at: mgl64.Vec3{math.Floor(seconds), 0, 0}} }
	m := smallTube().clip("bend", 1, bending).clip("step", 1, step).model()
	for _, mode := range []Mode{ModeVertex, ModeBone} {
		_, r := mustBake(t, m, &Options{Mode: mode, Rate: 2, Precision: PrecisionFloat})
		// The rim turns half a radian a frame, and cuts that arc short by its sagitta.
		// A skeleton follows the arc, a little ahead or behind.
		wantNear(t, "the error of a turn", r.Clips[0].Error, map[Mode]float64{ModeVertex: math.Hypot(1, 0.1) * (1 - math.Cos(0.25)), ModeBone: 5e-4}[mode], 2e-4)
		wantNear(t, "the error on its frames", r.Clips[0].FrameError, 0, 1e-4)
		wantNear(t, "the error of a step, which playback takes too", r.Clips[1].Error, 0, 1e-4)
	}
}

func TestDistanceFromTheOriginCostsNoPrecision(t *testing.T) {
	far := func(seconds float64) stance { return stance{at: mgl64.Vec3{1000, 0, 500 * seconds}, bend: seconds} }
	for _, mode := range []Mode{ModeVertex, ModeBone} {
		d, _ := mustBake(t, smallTube().clip("fly", 1, far).model(), &Options{Mode: mode, AsIs: true})
		wantStance(t, d, 0, 0.5, far(0.5))
	}
}

func TestBoxesHoldEveryPointAndNoMore(t *testing.T) {
	m := smallTube().withSword().clip("bend", 2, bending).model()
	for _, mode := range []Mode{ModeVertex, ModeBone} {
		d, _ := mustBake(t, m, &Options{Mode: mode, Rate: 2})
		for frame, f := range d.Frames {
			var boxed surface.Bounds
			points, held := pointsAt(d, 0, float64(frame)/2), make([]bool, len(d.Points))
			for group, box := range d.Boxes[frame*len(d.Groups):][:len(d.Groups)] {
				b := boundsOfBox(f, box)
				for i, p := range points {
					held[i] = held[i] || d.Groups[group] == d.Points[i].Part && b.Union(surface.Bounds{Min: p, Max: p}) == b
				}
				if boxed = boxed.Union(b); group == 0 {
					boxed = b
				}
			}
			if slices.Contains(held, false) || boxed.Diagonal() > 1.03*surface.BoundsOf(points).Diagonal() {
				t.Errorf("%s mode, frame %d: boxes span %v, and miss point %d", mode, frame, boxed, slices.Index(held, false))
			}
		}
	}
}

func boundsOfBox(f baked.Frame, box baked.Box) (b surface.Bounds) {
	for axis := range 3 {
		b.Min[axis] = float64(f.Center[axis] + f.Scale*float32(box.Min[axis])/baked.BoxUnit)
		b.Max[axis] = float64(f.Center[axis] + f.Scale*float32(box.Max[axis])/baked.BoxUnit)
	}
	return b
}

func TestPacksOfClipsCombine(t *testing.T) {
	m := newTube(40, 16).withSword().clip("bend", 1, bending).clip("walk", 1, walking).clip("pose", 0, bending).model()
	var packs []*asset.Asset
	for _, name := range []string{"pose", "walk", "bend"} {
		pack, _, err := m.Bake(t.Context(), &Options{Clips: []Clip{{Source: name}}})
		if err != nil {
			t.Fatal(err)
		}
		packs = append(packs, pack)
	}
	whole, err := asset.Combine(packs...)
	if err != nil {
		t.Fatal(err)
	}
	wantStance(t, baked.Of(whole), 2, 1, bending(1))
}

func TestProgressRisesToOne(t *testing.T) {
	var reports []float64
	mustBake(t, smallTube().clip("bend", 10, bending).model(), &Options{Progress: func(_ string, done float64) { reports = append(reports, done) }})
	if len(reports) < 50 || !slices.IsSorted(reports) || reports[0] != 0 || reports[len(reports)-1] != 1 {
		t.Errorf("got %v", reports)
	}
}

func TestCancelingStopsAnyStage(t *testing.T) {
	m := newTube(40, 16).clip("bend", 10, bending).model()
	for _, at := range []float64{0, 0.05, 0.2, 0.5} {
		ctx, cancel := context.WithCancel(t.Context())
		var last float64
		a, _, err := m.Bake(ctx, &Options{Progress: func(_ string, done float64) {
			if last = done; done >= at {
				cancel()
			}
		}})
		if cancel(); a != nil || !errors.Is(err, context.Canceled) || last > at+0.3 {
			t.Errorf("canceled at %g: stopped at %g with %v", at, last, err)
		}
	}
}

func TestAPoseWithNoFinitePlaceIsRefused(t *testing.T) {
	m := smallTube().clip("broken", 1, func(seconds float64) stance { return stance{bend: math.Sqrt(0.49 - seconds)} }).model()
	for _, mode := range []Mode{ModeVertex, ModeBone} {
		if _, _, err := m.Bake(t.Context(), &Options{Mode: mode}); err == nil || !strings.Contains(err.Error(), `clip "broken" at 0.5 s`) {
			t.Errorf("got %v", err)
		}
	}
}

func TestGraphIsCheckedAgainstTheBakedClips(t *testing.T) {
	m := smallTube().clip("bend", 1, bending).model()
	definition := &graph.Definition{Default: "A", States: []graph.StateDefinition{{Name: "A", Clip: "bow"}, {Name: "Lost", Clip: "bow"}}}
	var problems *graph.CheckError
	if _, _, err := m.Bake(t.Context(), &Options{Graph: definition}); !errors.As(err, &problems) || len(problems.Problems) != 2 {
		t.Errorf("got %v, want two problems", err)
	}
	d, r := mustBake(t, m, &Options{Graph: definition, Clips: []Clip{{Source: "bend", Name: "bow"}}})
	wantWarning(t, r, "Lost")
	if definition.States[0].Clip = "changed"; d.Graph.States[0].Clip != "bow" {
		t.Errorf("the stored graph is %+v", d.Graph)
	}
}

func TestLimitsCanBeSet(t *testing.T) {
	if _, err := Open("../testdata/squire.glb", &OpenOptions{Limits: Limits{Triangles: 10}}); err == nil || !strings.Contains(err.Error(), "Limits.Triangles") {
		t.Errorf("got %v", err)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	m := smallTube().clip("bend", 1, bending).model()
	for want, options := range map[string]Options{
		"rate is -1":                   {Rate: -1},
		"rate is NaN":                  {Rate: math.NaN()},
		"rate is 1e+09":                {Clips: []Clip{{Source: "bend", Rate: 1e9}}},
		"unknown mode":                 {Mode: 7},
		"negative":                     {MaxSize: -1},
		"custom needs":                 {Profile: ProfileCustom},
		"MaxImageSize":                 {Profile: ProfileCurrentGPU},
		"scale is -2":                  {Scale: -2},
		"keep one":                     {Scale: 2, Height: 2},
		"ratio is 1.5":                 {LODs: []LOD{{Ratio: 1.5}}},
		"limit is 7":                   {LODs: slices.Repeat([]LOD{{Ratio: 0.5}}, 8)},
		`(did you mean "bend"?)`:       {Clips: []Clip{{Source: "bned"}}},
		`(did you mean "body"?)`:       {HideParts: []string{"Body"}},
		`(did you mean "elbow"?)`:      {Clips: []Clip{{Source: "bend", Overlay: &Overlay{"bend", "elbo"}}}},
		`(did you mean "hips"?)`:       {Clips: []Clip{{Source: "bend", RootNode: "hip"}}},
		`(did you mean "default"?)`:    {Materials: MaterialOptions{Team: []string{"Default"}}},
		`socket "hand_": no such node`: {Sockets: []Socket{{Node: "hand_"}}},
		"two sockets":                  {Sockets: []Socket{{Node: "hand"}, {Node: "hips", Name: "hand"}}},
		"two clips":                    {Clips: []Clip{{Source: "bend"}, {Source: "0"}}},
		"switched off":                 {Clips: []Clip{{Source: "bend", Skip: true}}},
		"no part":                      {DropParts: []string{"body"}},
		"runs from 0 to 1 s":           {Clips: []Clip{{Source: "bend", Events: []graph.Event{{Name: "late", Time: 2}}}}},
	} {
		wantRefusal(t, m, options, want)
	}
}

func TestOptionsReadTheirOwnNames(t *testing.T) {
	var profile Profile
	if err := profile.UnmarshalText([]byte("desktop-high")); err != nil || profile != ProfileDesktopHigh {
		t.Errorf("got %v, %v", profile, err)
	}
	if text, err := NormalsSeparate.MarshalText(); err != nil || string(text) != "separate" {
		t.Errorf("got %s, %v", text, err)
	}
	if err := new(Mode).UnmarshalText([]byte("bones")); err == nil || !strings.Contains(err.Error(), "auto, vertex, bone") {
		t.Errorf("got %v", err)
	}
}
