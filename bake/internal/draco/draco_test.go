package draco_test

import (
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/draco"
)

var errLimit = errors.New("over the limit")

// budget allows so many bytes to be spent.
func budget(bytes float64) draco.Limits {
	spend := func(count, size int) {
		if bytes -= float64(count) * float64(size); bytes < 0 {
			abort.If(errLimit)
		}
	}
	return draco.Limits{Triangles: func(count int) { spend(count, 1) }, Spend: spend}
}

// summary is what testdata/make.mjs records of a mesh, as Google's decoder reads it.
type summary struct {
	Points     int
	Indices    float64
	Attributes map[uint32]float64
}

func checksum[T uint32 | float32](values []T) (sum float64) {
	for i, v := range values {
		sum += float64(v) * float64(i%251+1)
	}
	return sum
}

func read(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func summaries(tb testing.TB) (all map[string]summary) {
	tb.Helper()
	if err := json.Unmarshal(read(tb, "want.json"), &all); err != nil || len(all) == 0 {
		tb.Fatal(all, err)
	}
	return all
}

func TestAgreesWithGooglesDecoder(t *testing.T) {
	for name, want := range summaries(t) {
		m, err := draco.Decode(read(t, name), budget(1<<30))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if m.Points != want.Points || checksum(m.Indices) != want.Indices || len(m.Attributes) != len(want.Attributes) {
			t.Errorf("%s: %d points, %d attributes and indices of sum %.0f, want %+v", name, m.Points, len(m.Attributes), checksum(m.Indices), want)
		}
		for id, sum := range want.Attributes {
			a := m.Attributes[id]
			got := checksum(a.Values)
			if a.Normalized {
				got /= float64(a.Full)
			}
			if !(math.Abs(got-sum) < 2e-5*float64(m.Points)) { // normals are rounded differently
				t.Errorf("%s: attribute %d has the sum %f, want %f", name, id, got, sum)
			}
		}
	}
}

// decodeAnything checks that data gives a known kind of error, or a mesh that is safe to read.
func decodeAnything(t *testing.T, data []byte) error {
	t.Helper()
	m, err := draco.Decode(data, budget(8<<20))
	if err != nil {
		if !errors.Is(err, draco.ErrDamaged) && !errors.Is(err, draco.ErrUnsupported) && !errors.Is(err, errLimit) {
			t.Errorf("got %v", err)
		}
		return err
	}
	if len(m.Indices)%3 != 0 || len(m.Indices) > 0 && int(slices.Max(m.Indices)) >= m.Points {
		t.Errorf("the %d indices do not fit %d points", len(m.Indices), m.Points)
	}
	for id, a := range m.Attributes {
		if len(a.Values) != m.Points*a.Components {
			t.Errorf("attribute %d has %d values for %d points", id, len(a.Values), m.Points)
		}
	}
	return nil
}

func TestDamageIsRefusedOrHarmless(t *testing.T) {
	for name := range summaries(t) {
		whole, random := read(t, name), rand.New(rand.NewPCG(1, 2))
		for range 40 {
			if size := random.IntN(len(whole)); !errors.Is(decodeAnything(t, whole[:size]), draco.ErrDamaged) {
				t.Errorf("%s: its first %d bytes are not found damaged", name, size)
			}
			changed := slices.Clone(whole)
			changed[random.IntN(1+random.IntN(len(whole)))] ^= 1 << random.IntN(8)
			_ = decodeAnything(t, changed)
		}
	}
}

const header = "DRACO\x02\x02\x01"

func TestAFewBytesCannotClaimMuchMemory(t *testing.T) {
	const many = "\x80\x80\x80\x02" // four million
	for name, data := range map[string]string{
		"sequential triangles":  header + "\x00\x00\x00" + many + "\x03\x00",
		"sequential points":     header + "\x00\x00\x00" + "\x00" + many + "\x01" + "\x01\x01\x00\x09\x03\x00\x00\x02",
		"Edgebreaker triangles": header + "\x01\x00\x00" + "\x02\x03" + many + "\x00" + many + "\x00",
	} {
		if err := decodeAnything(t, []byte(data)); !errors.Is(err, errLimit) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOtherVersionsAndPointCloudsAreUnsupported(t *testing.T) {
	for _, data := range []string{"DRACO\x02\x01\x01\x01\x00\x00", "DRACO\x02\x02\x00\x00\x00\x00"} {
		if err := decodeAnything(t, []byte(data)); !errors.Is(err, draco.ErrUnsupported) {
			t.Errorf("%q: got %v", data, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for name := range summaries(f) {
		f.Add(read(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) { _ = decodeAnything(t, data) })
}
