package asset

import (
	"bytes"
	"errors"
	"hash/crc32"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/baked/bakedtest"
	"github.com/ebitenvat/vat/sockets"
)

func FuzzDecode(f *testing.F) {
	f.Add(pack(f, encodeSections(model())))
	f.Add(pack(f, encodeSections(version2())))
	f.Fuzz(func(t *testing.T, file []byte) {
		// Right checksums let the fuzzer reach the table and the decompressor.
		if a, err := Decode(bytes.NewReader(resealed(file)), &LoadOptions{MaxBytes: 1 << 22}); err == nil {
			use(t, a)
		}
	})
}

// FuzzSections reaches behind the checksums and the compression.
func FuzzSections(f *testing.F) {
	for _, d := range []*baked.Data{model(), bakedtest.Model(baked.VertexMode, baked.Float, baked.SeparateNormals)} {
		d.Graph.Parameters = append(d.Graph.Parameters, graph.Parameter{Name: "x", Type: graph.Float})
		d.Graph.States[0] = graph.StateDefinition{
			Name: "Slide", Blend: []string{"x"}, Speed: new(2.0),
			Motions: []graph.Motion{{Clip: "Slide", At: []float64{-1}}, {Clip: "Turn", At: []float64{1}}},
		}
		s := encodeSections(d)
		f.Add(s[0].content, s[1].content, s[2].content, s[3].content, s[4].content, s[6].content)
	}
	f.Fuzz(func(t *testing.T, mesh, materials, clips, tracks, definition, pages []byte) {
		d := new(baked.Data)
		for i, content := range [][]byte{mesh, materials, clips, tracks, definition} {
			if setSection(d, &entry{version: version, tag: layouts[i].tag}, content) != nil {
				return
			}
		}
		if d.Validate() != nil || d.TextureBytes()+d.TexelBytes() > 1<<20 {
			return
		}
		texels := make([]byte, d.TexelBytes())
		copy(texels, pages)
		if setSection(d, &entry{tag: texturesTag}, make([]byte, d.TextureBytes())) == nil && setSection(d, &entry{tag: pagesTag}, texels) == nil {
			use(t, wrap(d))
		}
	})
}

// FuzzOneSection replaces one section in the fixture of a format version.
func FuzzOneSection(f *testing.F) {
	type stored struct {
		entry
		content []byte
	}
	var files [][]stored
	for i, name := range []string{"v1-vertex.vat", "v2-skeleton.vat", "v3-body.vat"} {
		file, err := os.ReadFile("testdata/" + name)
		r := bytes.NewReader(file)
		table, tableErr := readTable(r)
		if err != nil || tableErr != nil {
			f.Fatal(err, tableErr)
		}
		files = append(files, nil)
		for k, e := range table {
			content, _ := e.read(r)
			files[i] = append(files[i], stored{e, content})
			f.Add(uint8(i), uint8(k), content)
		}
	}
	f.Fuzz(func(t *testing.T, file, which uint8, content []byte) {
		d, sections := new(baked.Data), files[int(file)%len(files)]
		for i, s := range sections {
			if s.content = slices.Clone(s.content); i == int(which)%len(sections) {
				s.content, s.size = content, uint64(len(content))
			}
			if checkBefore(&s.entry, d) != nil || setSection(d, &s.entry, s.content) != nil {
				return
			}
		}
		use(t, wrap(d))
	})
}

func resealed(file []byte) []byte {
	if len(file) < headerSize {
		return file
	}
	count := int(le.Uint32(file[headerSize-4:]) % maxSections)
	at := headerSize + count*entrySize + 4
	if at > len(file) || uint32(count) != le.Uint32(file[headerSize-4:]) {
		return file
	}
	body := file[at:]
	for i := range count {
		file = forge(file, i, func(e []byte) {
			n := min(le.Uint64(e[16:]), uint64(len(body)))
			le.PutUint32(e[24:], crc32.Checksum(body[:n], castagnoli))
			body = body[n:]
		})
	}
	return file
}

// use does with an asset all that a game would.
func use(t *testing.T, a *Asset) {
	d, info := a.data(), a.Info()
	for _, skin := range append([]baked.Skin{{}}, d.Skins...) {
		for _, m := range skin.Dress(d.Materials) {
			m.AppendRecord(nil, func(i int) baked.TexturePlace { return baked.TexturePlace{Address: 1, Width: d.Textures[i].Width} })
		}
	}
	player := graph.NewPlayer(a.Graph())
	poses := []graph.Pose{{}}
	for _, layer := range a.Graph().Layers() {
		player.Layer(layer).Play(info.Clips[0].Name, &graph.PlayOptions{Fade: 1})
	}
	player.Advance(0.7)
	player.Pose(&poses[0])
	for i, c := range info.Clips {
		poses = append(poses, graph.ClipPose(i, c.Duration*0.6), graph.ClipPose(i, c.Duration))
	}
	set := a.Sockets()
	for _, name := range info.Sockets {
		for i := range poses {
			if _, err := set.Model(name, &poses[i]); err != nil && !errors.Is(err, sockets.ErrAbsent) {
				t.Fatal(err)
			}
		}
	}
	for lod := range info.LODs {
		d.MeshTable(lod, d.MeshLayout(lod))
		mesh, err := a.NewMesh(lod)
		if err != nil {
			t.Fatal(err)
		}
		for i := range poses {
			if err := mesh.Deform(&poses[i]); err != nil {
				t.Fatal(err)
			}
			for _, p := range mesh.Positions {
				if sum := float64(p[0]) + float64(p[1]) + float64(p[2]); math.IsNaN(sum) || math.IsInf(sum, 0) {
					t.Fatalf("a vertex is at %v", p)
				}
			}
		}
	}
}
