package gltf_test

import (
	"bytes"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/ebitenvat/vat/bake/internal/gltf"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

func TestReadsFilesAsPeopleHaveThem(t *testing.T) {
	f := triangle()
	for name, data := range map[string][]byte{
		"blank lines":          slices.Concat([]byte("\r\n"), f.embedded()),
		"integers as decimals": bytes.Replace(bytes.Replace(f.embedded(), []byte(`"count":3`), []byte(`"count":3.0`), 1), []byte(":5126"), []byte(":5.126e3"), 1),
		"JSON padded with 0":   glb(append(f.text(""), 0, 0), f.bin),
		"bytes after the GLB":  append(f.glb(), "\n"...),
	} {
		s, err := open(data, nil, scene.DefaultLimits())
		if err != nil || !gltf.Is(data) {
			t.Errorf("%s: %v", name, err)
			continue
		}
		wantCorners(t, s, -1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0)
	}
}

func TestFindsTheBufferThatAURIMeans(t *testing.T) {
	for uri, path := range map[string]string{
		"h%C3%A9ros%201.bin":        "models/héros 1.bin",
		"héros 1.bin":               "models/he\u0301ros 1.bin",
		"100%.bin":                  "models/100%.bin",
		"a%20b.bin":                 "models/a%20b.bin",
		"a+b#1.bin":                 "models/a+b#1.bin",
		"a.bin?v=2":                 "models/a.bin",
		`.\Data\A.BIN`:              "models/data/a.bin",
		"../data/a.bin":             "data/a.bin",
		`C:\Users\artist\a.bin`:     "models/a.bin",
		"file:///home/artist/a.bin": "models/a.bin",
	} {
		f := triangle()
		if _, err := open(f.text(uri), fstest.MapFS{path: {Data: f.bin}}, scene.DefaultLimits()); err != nil {
			t.Errorf("%s: %v", uri, err)
		}
	}
}

func TestExplainsABufferThatCannotBeRead(t *testing.T) {
	f := triangle()
	fsys := fstest.MapFS{
		"a.bin":            {Data: f.bin},
		"models/short.bin": {Data: f.bin[:10]},
		"models/lfs.bin":   {Data: []byte("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 36\n")},
	}
	for uri, want := range map[string]string{
		"gone.bin":                    `"gone.bin": file does not exist; keep the file beside the model`,
		"short.bin":                   "cut off (truncated) at 10 of 36 bytes",
		"lfs.bin":                     "git lfs pull",
		"../../a.bin":                 "outside",
		"%2e%2e/%2e%2e/a.bin":         "outside",
		"/a.bin":                      "does not exist",
		".":                           "not a regular file",
		"https://model.invalid/a.bin": "network",
		"//model.invalid/a.bin":       "network",
		"data:;base64,@@":             "base64",
	} {
		_, err := open(f.text(uri), fsys, scene.DefaultLimits())
		wantError(t, err, want)
	}
}

func TestEveryTruncationIsRefusedAsSuch(t *testing.T) {
	f := seeds()[0]
	for _, data := range [][]byte{f.glb(), f.embedded()} {
		for n := 4; n < len(data) && !t.Failed(); n++ {
			_, err := open(data[:n], nil, scene.DefaultLimits())
			wantError(t, err, "cut off")
		}
	}
}
