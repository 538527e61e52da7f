package ktx2_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/bake/internal/ktx2"
)

var folder = flag.String("folder", "testdata", "a folder of textures, with the answers.txt that testdata/make.cjs gives for them")

func read(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(*folder, name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestPixelsAreThoseOfBinomialsDecoder(t *testing.T) {
	for want := range strings.Lines(string(read(t, "answers.txt"))) {
		name := strings.Fields(want)[0]
		img, err := ktx2.Decode(read(t, name))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := fmt.Sprintf("%s %dx%d %x", name, img.Rect.Dx(), img.Rect.Dy(), sha256.Sum256(img.Pix)); got != strings.TrimSpace(want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// The places of some fields in a file's header.
const widthAt, facesAt, schemeAt, descriptorAt = 20, 36, 44, 48

func with(data []byte, at int, value uint32) []byte {
	data = bytes.Clone(data)
	binary.LittleEndian.PutUint32(data[at:], value)
	return data
}

func TestTwoChannelsBecomeANormalMap(t *testing.T) {
	data := read(t, "etc1s_alpha.ktx2")
	plain, _ := ktx2.Decode(data)
	const secondChannel, green = 47, 4
	data[binary.LittleEndian.Uint32(data[descriptorAt:])+secondChannel] = green
	normals, err := ktx2.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(plain.Pix); i += 4 {
		was, got := plain.Pix[i:][:4], normals.Pix[i:][:4]
		x, y, z := float64(got[0])/127.5-1, float64(got[1])/127.5-1, float64(got[2])/127.5-1
		if length := x*x + y*y + z*z; got[0] != was[0] || got[1] != was[3] || got[3] != 255 || length < 0.97 || length > 1.03 && z > 0.01 {
			t.Fatalf("%v became %v", was, got)
		}
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	for _, name := range []string{"etc1s.ktx2", "uastc_zstd.ktx2", "uastc_modes.ktx2"} {
		data := read(t, name)
		for n := range data {
			if _, err := ktx2.Size(data[:n]); err == nil {
				t.Fatalf("%s: the first %d bytes are accepted", name, n)
			}
		}
		if _, err := ktx2.Decode(with(data, widthAt, 4000)); err == nil {
			t.Errorf("%s: a width that the data cannot fill is accepted", name)
		}
		for _, other := range [][]byte{with(data, facesAt, 6), with(data, schemeAt, 3)} {
			if _, err := ktx2.Size(other); !errors.Is(err, ktx2.ErrUnsupported) {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, name := range []string{"etc1s_alpha", "etc1s_gray", "etc1s_flat", "uastc_zstd", "uastc_modes"} {
		f.Add(read(f, name+".ktx2"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		size, err := ktx2.Size(data)
		if err != nil || int64(size.X)*int64(size.Y) > 1<<19 {
			return
		}
		if img, err := ktx2.Decode(data); err == nil && img.Rect.Size() != size {
			t.Errorf("the size is %v, want %v", img.Rect.Size(), size)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	for _, name := range []string{"etc1s", "uastc_modes"} {
		data := read(b, name+".ktx2")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				img, _ := ktx2.Decode(data)
				b.SetBytes(int64(len(img.Pix)))
			}
		})
	}
}
