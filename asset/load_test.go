package asset

import (
	"bytes"
	"errors"
	"hash/crc32"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/baked/bakedtest"
)

func model() *baked.Data { return bakedtest.Model(baked.BoneMode, baked.Half, baked.PackedNormals) }

// pack makes a file with right checksums, whatever the sections hold.
func pack(tb testing.TB, sections []section) []byte {
	tb.Helper()
	var file bytes.Buffer
	if n, err := writeContainer(&file, sections); err != nil || n != int64(file.Len()) {
		tb.Fatalf("wrote %d of %d bytes: %v", n, file.Len(), err)
	}
	return file.Bytes()
}

// forge changes a file's table, and then corrects its checksum.
func forge(file []byte, section int, change func(entry []byte)) []byte {
	file = slices.Clone(file)
	change(file[headerSize+section*entrySize:])
	end := headerSize + int(le.Uint32(file[headerSize-4:]))*entrySize
	le.PutUint32(file[end:], crc32.Checksum(file[:end], castagnoli))
	return file
}

func load(file []byte, options *LoadOptions) (*Asset, error) {
	return Load(fstest.MapFS{"x.vat": {Data: file}}, "x.vat", options)
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got error %v, want one with %q", err, word)
		}
	}
}

func TestSavedAssetLoadsUnchanged(t *testing.T) {
	bakedtest.Each(t, func(t *testing.T, d *baked.Data) {
		dir := t.TempDir()
		if err := wrap(d).Save(filepath.Join(dir, "x.vat")); err != nil {
			t.Fatal(err)
		}
		a, err := Load(os.DirFS(dir), "x.vat", nil)
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(a.data(), d) {
			t.Errorf("got %+v\nwant %+v", a.data(), d)
		}
	})
}

// fill gives every field under v a value of its own.
func fill(v reflect.Value, next *int, depth int) {
	*next++
	switch n := *next%100 + 1; {
	case v.CanInt():
		v.SetInt(int64(n))
	case v.CanUint():
		v.SetUint(uint64(n))
	case v.CanFloat():
		v.SetFloat(float64(n) + 0.5)
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.String:
		v.SetString(strings.Repeat("é", n))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), next, depth)
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), next, depth)
		}
	default:
		if v.Kind() == reflect.Slice && depth < 4 {
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		}
		for i := range v.Len() {
			fill(v.Index(i), next, depth+1)
		}
	}
}

func TestEveryFieldIsStored(t *testing.T) {
	var want, got baked.Data
	fill(reflect.ValueOf(&want).Elem(), new(int), 0)
	want.Texels, want.Skeleton.Keys, want.Textures[0].Pix, want.Textures[1].Pix = nil, nil, nil, nil
	want.Materials[0].Shading, want.Materials[1].Shading = baked.Toon, baked.Unlit
	for _, s := range encodeSections(&want)[:len(layouts)] {
		if err := setSection(&got, &entry{version: version, tag: s.tag}, s.content); err != nil {
			t.Fatal(err)
		}
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestBytesDoNotDependOnTheCores(t *testing.T) {
	sections := []section{{"BULK", 0, bytes.Repeat([]byte("0123456789abcdefg"), 3*chunkSize/17)}}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := pack(t, sections)
	runtime.GOMAXPROCS(4)
	if !bytes.Equal(one, pack(t, sections)) {
		t.Error("the files differ")
	}
}

func TestLargeSectionArrivesWhole(t *testing.T) {
	want := make([]byte, 5<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(want)
	r := bytes.NewReader(pack(t, []section{{"BULK", 0, want}}))
	table, err := readTable(r)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := table[0].read(r); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d other bytes: %v", len(got), err)
	}
}

func TestVeryRegularDataLoads(t *testing.T) {
	d := model()
	d.Textures[0] = baked.Texture{Width: 1024, Height: 1024, Pix: make([]byte, 4*baked.TextureTexels(1024, 1024))}
	if _, err := load(pack(t, encodeSections(d)), nil); err != nil {
		t.Error(err)
	}
}

func TestDecodeStopsAtTheEndOfTheAsset(t *testing.T) {
	r := bytes.NewReader(append(pack(t, encodeSections(model())), "more"...))
	if _, err := Decode(iotest.OneByteReader(r), nil); err != nil || r.Len() != len("more") {
		t.Errorf("left %d bytes: %v", r.Len(), err)
	}
}

func TestEveryCutAndEveryChangedByteIsRefused(t *testing.T) {
	file := pack(t, encodeSections(model()))
	for _, options := range []*LoadOptions{nil, {SkipPages: true}} {
		for i := 1; i < len(file); i++ {
			_, err := load(file[:i], options)
			wantError(t, err, "x.vat: ", "cut off")
			changed := slices.Clone(file)
			changed[i] ^= 1 << (i % 8)
			_, err = load(changed, options)
			wantError(t, err, "x.vat: ")
		}
	}
}

func TestRefusalsGiveCauseAndRemedy(t *testing.T) {
	good := encodeSections(model())
	file := pack(t, good)
	bad := model()
	bad.LODs[0].Triangles[0][0] = 99
	with := func(i int, content []byte) []byte {
		return pack(t, slices.Replace(slices.Clone(good), i, i+1, section{good[i].tag, required, content}))
	}
	for want, content := range map[string][]byte{
		"is empty":                    nil,
		"git lfs pull":                []byte("version https://git-lfs.github.com/spec/v1\noid sha256:00\n"),
		"web page":                    []byte("\ufeff\n<!DOCTYPE html><html>"),
		"bake it first":               []byte("glTF\x02\x00\x00\x00"),
		"not a .vat; make":            []byte("PK\x03\x04"),
		"as if it were text":          bytes.ReplaceAll(file, []byte("\r\n"), []byte("\n")),
		"version 4, but this":         slices.Concat(file[:8], []byte{4}, file[9:]),
		"after its last section":      append(slices.Clone(file), 0),
		`needs section "NEWS"`:        pack(t, append(slices.Clone(good), section{"NEWS", required, nil})),
		"it has sections":             pack(t, good[1:]),
		"refers to vertex 99":         pack(t, encodeSections(bad)),
		"ends too soon":               with(0, good[0].content[:5]),
		"bytes left over":             with(3, make([]byte, 5)),
		"the 2147483647 items":        with(3, []byte{0xff, 0xff, 0xff, 0x7f}),
		"but the model needs":         with(6, make([]byte, 1<<20)),
		"frame 0 holds NaN":           with(6, bytes.Repeat([]byte{0xff}, len(good[6].content))),
		"claims to inflate":           forge(file, 0, func(e []byte) { le.PutUint64(e[8:], 1<<29) }),
		"does not inflate to the 100": forge(with(0, make([]byte, 8<<20)), 0, func(e []byte) { le.PutUint64(e[8:], 100) }),
		"raise LoadOptions.MaxBytes":  forge(file, 0, func(e []byte) { le.PutUint64(e[16:], 1<<40) }),
	} {
		_, err := load(content, nil)
		wantError(t, err, "x.vat: ", want)
	}
	if _, err := Load(fstest.MapFS{}, "absent.vat", nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	_, err := Load(fstest.MapFS{}, "./x.vat", nil)
	wantError(t, err, "no leading")
}

func TestUnknownOptionalSectionIsSkipped(t *testing.T) {
	a, err := load(pack(t, slices.Insert(encodeSections(model()), 2, section{"NEWS", 0, []byte("later")})), nil)
	if err != nil || !reflect.DeepEqual(a.data(), model()) {
		t.Errorf("got %v, %v", a, err)
	}
}

func TestSkippedPagesAreNotInflated(t *testing.T) {
	d := model()
	d.Textures[0] = baked.Texture{Width: 256, Height: 256, Pix: make([]byte, 4*baked.TextureTexels(256, 256))}
	file := pack(t, encodeSections(d))
	_, err := load(file, &LoadOptions{MaxBytes: 10000})
	wantError(t, err, "the limit is 10000")
	a, err := load(file, &LoadOptions{MaxBytes: 10000, SkipPages: true})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := a.Info(), wrap(d).Info(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	_, err = a.NewMesh(0)
	wantError(t, err, "SkipPages")

	path := filepath.Join(t.TempDir(), "x.vat")
	if err := os.WriteFile(path, file, 0o666); err != nil {
		t.Fatal(err)
	}
	wantError(t, a.Save(path), "SkipPages")
	if after, _ := os.ReadFile(path); !bytes.Equal(after, file) {
		t.Error("the failed save changed the old file")
	}
}
