package baked

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func degreesBetween(a, b mgl32.Vec3) float64 {
	return math.Atan2(float64(a.Cross(b).Len()), float64(a.Dot(b))) * 180 / math.Pi
}

// testBases returns the 24 axis-aligned bases, then random ones.
func testBases() []Basis {
	var bases []Basis
	axes := []mgl32.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}
	for _, normal := range axes {
		for _, tangent := range axes {
			if normal.Dot(tangent) == 0 {
				bases = append(bases, Basis{normal, tangent, len(bases)%2 == 0})
			}
		}
	}
	r := rand.New(rand.NewPCG(3, 4))
	direction := func() mgl32.Vec3 {
		return mgl32.Vec3{float32(r.NormFloat64()), float32(r.NormFloat64()), float32(r.NormFloat64())}.Normalize()
	}
	for i := range 20000 {
		normal := direction()
		bases = append(bases, Basis{normal, normal.Cross(direction()).Normalize(), i%2 == 0})
	}
	return bases
}

func TestBasisSurvivesEncoding(t *testing.T) {
	var buf [8]byte
	for normals, degrees := range map[Normals]float64{PackedNormals: 0.4, SeparateNormals: 0.01} {
		for _, want := range testBases() {
			normals.Put(buf[:4*normals.Texels()], want)
			got := normals.Get(buf[:])
			if !(degreesBetween(got.Normal, want.Normal) <= degrees && degreesBetween(got.Tangent, want.Tangent) <= degrees) ||
				got.Mirrored != want.Mirrored || mgl32.Abs(got.Normal.Len()-1) > 1e-5 {
				t.Fatalf("normals %d turned %v into %v", normals, want, got)
			}
		}
	}
}

func TestPackedIdentityHasTheDocumentedBits(t *testing.T) {
	var buf [4]byte
	PackedNormals.Put(buf[:], Basis{mgl32.Vec3{0, 0, 1}, mgl32.Vec3{1, 0, 0}, true})
	const want uint32 = 511 | 511<<10 | 255<<20 | 1<<29 | 3<<30
	if got := binary.LittleEndian.Uint32(buf[:]); got != want {
		t.Errorf("got %#x, want %#x", got, want)
	}
}

// Validation does not look at bases, so no bit pattern may be harmful.
func TestAnyBitsDecodeToAFiniteBasis(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	words := []uint64{0, math.MaxUint64}
	for range 20000 {
		words = append(words, r.Uint64())
	}
	for _, word := range words {
		for _, normals := range []Normals{PackedNormals, SeparateNormals} {
			b := normals.Get(binary.LittleEndian.AppendUint64(nil, word))
			if !(b.Normal.Len()+b.Tangent.Len() < 10) {
				t.Fatalf("normals %d read %#x as %v", normals, word, b)
			}
		}
	}
}
