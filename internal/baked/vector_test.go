package baked

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestVectorsAreLittleEndianIEEE(t *testing.T) {
	for precision, want := range map[Precision][]byte{
		Half:  {0x00, 0x3c, 0x00, 0xb8, 0x00, 0x34, 0, 0},
		Float: {0, 0, 0x80, 0x3f, 0, 0, 0, 0xbf, 0, 0, 0x80, 0x3e},
	} {
		v := mgl32.Vec3{1, -0.5, 0.25}
		got := bytes.Repeat([]byte{0xff}, 4*precision.Texels())
		precision.Put(got, v)
		if !bytes.Equal(got, want) {
			t.Errorf("precision %d wrote % x, want % x", precision, got, want)
		}
		if got := precision.Get(want); got != v {
			t.Errorf("precision %d read %v, want %v", precision, got, v)
		}
	}
}

func TestVectorsRoundToNearest(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var buf [12]byte
	for precision, tolerance := range map[Precision]float64{Half: 1.0 / 4096, Float: 0} {
		for range 10000 {
			v := mgl32.Vec3{2*r.Float32() - 1, 2*r.Float32() - 1, r.Float32() * 1e-6}
			precision.Put(buf[:], v)
			for i, x := range precision.Get(buf[:]) {
				if math.Abs(float64(x-v[i])) > tolerance {
					t.Fatalf("precision %d turned %v into %v", precision, v[i], x)
				}
			}
		}
	}
}
