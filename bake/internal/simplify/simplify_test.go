package simplify_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/simplify"
)

func chain(t *testing.T, s *shape, targets ...int) []simplify.Level {
	t.Helper()
	levels, err := simplify.Chain(t.Context(), s.Mesh, targets)
	if err != nil {
		t.Fatal(err)
	}
	for i, l := range levels {
		if n := len(l.Triangles); n > targets[i] || n == 0 {
			t.Fatalf("%d triangles for a target of %d", n, targets[i])
		}
	}
	return levels
}

func TestASheetKeepsItsBorderAndItsSeam(t *testing.T) {
	s := newShape().grid(0, 16, flat, func(x, y int) uint32 {
		if x < 4 && y < 8 {
			return 1
		}
		return 0
	})
	l := chain(t, s, 8)[0]
	var areas [2]float32
	for _, triangle := range l.Triangles {
		_, area := s.face(l, triangle, 0)
		areas[s.Wedge[triangle[0]]] += area.Len()
	}
	if areas != [2]float32{0.875, 0.125} || l.Error > 1e-6 || len(l.Added) > 0 {
		t.Errorf("areas %v, error %v, added %v", areas, l.Error, l.Added)
	}
}

func TestASphereStaysClosedAndOutwardWithAFairError(t *testing.T) {
	for _, radius := range []float32{1e-6, 1, 1e6} {
		s := newShape().grid(0, 48, sphere(radius, 0), whole)
		for _, l := range chain(t, s, 200, 800, 50) {
			edges := map[[2]uint32]int{}
			var deepest float32
			for _, v := range l.Triangles {
				center, area := s.face(l, v, 0)
				if deepest = max(deepest, radius-center.Len()); center.Dot(area) <= 0 {
					t.Fatalf("triangle %v faces inward", v)
				}
				for k := range v {
					edges[[2]uint32{v[k], v[(k+1)%3]}]++
				}
			}
			for e, n := range edges {
				if edges[[2]uint32{e[1], e[0]}] != n {
					t.Fatalf("edge %v is open", e)
				}
			}
			if l.Error < 0.4*deepest || l.Error > 1.1*deepest {
				t.Errorf("%d triangles: error %v, where the deepest face is %v down", len(l.Triangles), l.Error, deepest)
			}
		}
	}
}

func TestAJointSurvivesThoughTheFirstPoseIsFlat(t *testing.T) {
	s := newShape().grid(0, 16, flat, whole)
	bent := slices.Clone(s.Poses[0])
	for i, p := range bent {
		bent[i][2] = max(p[1]-0.25, 0)
	}
	s.Poses = append(s.Poses, bent)
	l := chain(t, s, 4)[0]
	for _, triangle := range l.Triangles {
		if c, _ := s.face(l, triangle, 1); mgl32.Abs(c[2]-max(c[1]-0.25, 0)) > 1e-6 {
			t.Errorf("a triangle at %v cuts across the joint", c)
		}
	}
}

func TestAPatchworkReachesItsTargetWithoutMixingIslands(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	patches := random.Perm(32 * 32)
	s := newShape().grid(0, 32, sphere(1, 0), func(x, y int) uint32 { return uint32(patches[x/2*32+y/2] % 7) })
	s.MayAdd = true
	l := chain(t, s, 100)[0]
	for _, triangle := range l.Triangles {
		_, first := s.corner(l, triangle[0])
		for _, v := range triangle {
			if _, looks := s.corner(l, v); s.Wedge[looks] != s.Wedge[first] {
				t.Fatalf("triangle %v spans a seam", triangle)
			}
		}
	}
	if l.Error > 0.2 {
		t.Errorf("error %v on a sphere of radius 1", l.Error)
	}
	if again := chain(t, s, 100)[0]; !reflect.DeepEqual(l, again) {
		t.Error("a second run differs")
	}
}

func TestTinyIslandsVanishButNoPartDoes(t *testing.T) {
	s := newShape().grid(0, 16, sphere(1, 0), whole).grid(0, 8, sphere(0.001, 2), whole).grid(7, 8, sphere(0.001, 4), whole)
	l := chain(t, s, 40)[0]
	var counts [3]int
	for _, triangle := range l.Triangles {
		center, _ := s.face(l, triangle, 0)
		counts[int(center[0]+1)/2]++
	}
	if counts != [3]int{36, 0, 4} {
		t.Errorf("the body, its speck and the tiny part have %v triangles", counts)
	}
}

func TestFlatShadedCornersTakeTheNearestNormal(t *testing.T) {
	roof := func(u, v float64) mgl32.Vec3 { return mgl32.Vec3{float32(u), float32(v), float32(-math.Abs(u - 0.5))} }
	s := newShape().grid(0, 8, roof, func(x, _ int) uint32 { return uint32(x / 4) })
	for _, side := range s.Wedge {
		s.Normals = append(s.Normals, mgl32.Vec3{2*float32(side) - 1, 0, 1}.Normalize())
	}
	clear(s.Wedge)
	l := chain(t, s, 4)[0]
	for _, triangle := range l.Triangles {
		_, area := s.face(l, triangle, 0)
		for _, v := range triangle {
			if s.Normals[v].Dot(area.Normalize()) < 0.999 {
				t.Errorf("normal %v on a face of %v", s.Normals[v], area)
			}
		}
	}
}

func TestAnySoupOfTrianglesEnds(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 30 {
		s, size := newShape(), 1+random.IntN(4)
		s.MayAdd = random.IntN(2) == 0
		at := func() uint32 {
			return s.vertex(0, random.Uint32N(2), mgl32.Vec3{float32(random.IntN(size)), float32(random.IntN(size)), float32(random.IntN(size))})
		}
		for range random.IntN(150) {
			s.Triangles = append(s.Triangles, [3]uint32{at(), at(), at()})
		}
		levels, err := simplify.Chain(t.Context(), s.Mesh, []int{50, 0})
		if err != nil || !(levels[0].Error <= levels[1].Error && levels[1].Error < 8) || len(levels[1].Triangles) > len(levels[0].Triangles) {
			t.Fatalf("%v, %v", levels, err)
		}
	}
}

func TestStopsWhenCanceled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := simplify.Chain(ctx, newShape().grid(0, 4, flat, whole).Mesh, []int{4}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestStrayIsTheDistanceToTheSurface(t *testing.T) {
	shape := []mgl32.Vec3{{0, 0, 2}, {1, 0, 2}, {0, 1, 2}, {-9, -9, 0}, {9, -9, 0}, {0, 9, 0}}
	if got := simplify.Stray(shape, []uint32{0, 1, 2, 3, 4, 5}, [][3]uint32{{0, 1, 2}}, [][3]uint32{{3, 4, 5}}); got != 2 {
		t.Errorf("got %g, want 2", got)
	}
}

// BenchmarkChain simplifies a sphere in eight poses to a thousandth.
func BenchmarkChain(b *testing.B) {
	for _, n := range []int{158, 500} {
		b.Run(fmt.Sprint(2*n*n), func(b *testing.B) {
			s := newShape().grid(0, n, sphere(1, 0), whole)
			s.Poses = slices.Repeat(s.Poses, 8)
			b.ReportAllocs()
			for b.Loop() {
				if _, err := simplify.Chain(b.Context(), s.Mesh, []int{n * n, n * n / 10, n * n / 500}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
