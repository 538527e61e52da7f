package importer_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebitenvat/vat/bake/internal/importer"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// gltfWith returns a triangle with UVs, once for each material, and with the given images.
func gltfWith(materials, images string) string {
	var primitives []string
	for i := range strings.Count(materials, `"name"`) {
		primitives = append(primitives, fmt.Sprintf(`{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": %d}`, i))
	}
	return `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [` + strings.Join(primitives, ",") + `]}],
"accessors": [{"type": "VEC3", "componentType": 5126, "count": 3}, {"type": "VEC2", "componentType": 5126, "count": 3}],
"materials": [` + materials + `], "textures": [{"source": 0}], "images": [` + images + `]}`
}

// linkers return a model of each kind that links one image.
var linkers = map[string]func(link string) string{
	"gltf": func(link string) string {
		return gltfWith(`{"name": "Skin", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}`, fmt.Sprintf(`{"uri": %q}`, link))
	},
	"fbx": func(link string) string {
		return `; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400 }
Objects: {
Model: 1, "Model::Body", "Mesh" { }
Geometry: 2, "Geometry::", "Mesh" { Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 } PolygonVertexIndex: *3 { a: 0,1,-3 } }
Material: 3, "Material::Skin", "" { }
Texture: 4, "Texture::Map", "" { FileName: "` + link + `" }
}
Connections: { C: "OO",1,0 C: "OO",2,1 C: "OO",3,1 C: "OP",4,3,"DiffuseColor" }`
	},
}

// download returns a folder that holds a model's folder, and some files that are no part of it.
func download(t *testing.T) string {
	t.Helper()
	dir, files := t.TempDir(), fstest.MapFS{}
	for _, name := range []string{"my models/own.png", "my models/deep/er/deep.png", "Textures/next.png", "private/photo.png", "my models2/photo.png", "photo.png"} {
		files[name] = &fstest.MapFile{Data: []byte(name)}
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{
		"my models/inner.png": "own.png", "my models/leak.png": "../private/photo.png", "my models/door": "../private", "images": "private",
		"Textures/far.png": filepath.Join(dir, "private", "photo.png"), "shortcut": "my models",
	} {
		if err := os.Symlink(filepath.FromSlash(target), filepath.Join(dir, link)); err != nil {
			t.Skip("this system lets no test make a link:", err)
		}
	}
	return dir
}

func TestOnlyWhatLiesWithTheModelIsRead(t *testing.T) {
	dir := download(t)
	absolute := filepath.ToSlash(dir)
	uri := "file:///" + strings.TrimPrefix(absolute, "/")
	for link, inside := range map[string]bool{
		"own.png": true, "inner.png": true, "deep/er/deep.png": true, "../textures/next.png": true, "../my models/own.png": true,
		absolute + "/my models/deep/er/deep.png": true, uri + "/my%20models/deep/er/deep.png": true,
		"../private/photo.png": false, `..\PRIVATE\photo.png`: false, "../photo.png": false, "../my models2/photo.png": false,
		"../textures/../private/photo.png": false, "leak.png": false, "door/photo.png": false, "../Textures/far.png": false,
		"../images/photo.png": false, absolute + "/private/photo.png": false, uri + "/private/photo.png": false,
	} {
		for kind, linker := range linkers {
			if err := os.WriteFile(filepath.Join(dir, "my models", "hero"), []byte(linker(link)), 0o666); err != nil {
				t.Fatal(err)
			}
			for _, c := range []struct{ folder, root string }{{"my models", ""}, {"shortcut", ""}, {"my models", dir}} {
				name := filepath.Join(dir, c.folder, "hero")
				s, err := importer.Read(name, importer.Options{Root: c.root, Limits: scene.DefaultLimits()})
				if err != nil {
					t.Fatal(err)
				}
				image := s.Images[0]
				if inside || c.root != "" {
					if image.Data == nil || len(s.Files) != 2 || s.Files[0] != name || !strings.EqualFold(filepath.Ext(s.Files[1]), ".png") {
						t.Errorf("%s, %s, %v: %v, and the files %q", kind, link, c, image.Err, s.Files)
					}
				} else if image.Data != nil || !strings.Contains(fmt.Sprint(image.Err), "--root") || len(s.Files) != 1 {
					t.Errorf("%s, %s, %v: read %q, with %v and the files %q", kind, link, c, image.Data, image.Err, s.Files)
				}
			}
		}
	}
}

func TestAFolderInTheUsersHomeIsNotOneForTextures(t *testing.T) {
	dir := download(t)
	t.Setenv("HOME", dir)
	t.Setenv("USERPROFILE", dir)
	name := filepath.Join(dir, "my models", "hero")
	if err := os.WriteFile(name, []byte(linkers["gltf"]("../Textures/next.png")), 0o666); err != nil {
		t.Fatal(err)
	}
	if s, err := importer.Read(name, importer.Options{Limits: scene.DefaultLimits()}); err != nil || s.Images[0].Data != nil {
		t.Errorf("it was read, or %v", err)
	}
}

func TestABufferOutsideNeedsTheRoot(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"my models/HÉROS.FBX": {Data: []byte(model)}, "data.bin": {Data: make([]byte, 36)}}); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(dir, "my models"))
	o := importer.Options{Limits: scene.DefaultLimits()}
	if _, err := importer.Read("HÉROS.FBX", o); !errors.Is(err, scene.ErrOutside) {
		t.Errorf("without a root: %v", err)
	}
	o.Root = "gone"
	if _, err := importer.Read("HÉROS.FBX", o); err == nil || !strings.Contains(err.Error(), `"gone" is not a folder`) {
		t.Errorf("with a missing root: %v", err)
	}
	o.Root = ".."
	if s, err := importer.Read("HÉROS.FBX", o); err != nil || !slices.Equal(s.Files, []string{"HÉROS.FBX", filepath.Join("..", "data.bin")}) {
		t.Errorf("with a root: %v", err)
	}
	o.FS = os.DirFS(dir)
	if _, err := importer.Read("./my models/HÉROS.FBX", o); err != nil {
		t.Errorf("within a file system: %v", err)
	}
	o.FS = os.DirFS(".")
	if _, err := importer.Read("HÉROS.FBX", o); !errors.Is(err, scene.ErrOutside) {
		t.Errorf("outside the file system: %v", err)
	}
}

func TestNoLinkLeadsOutOfAFileSystem(t *testing.T) {
	dir := filepath.Join(download(t), "my models")
	for link, inside := range map[string]bool{"inner.png": true, "leak.png": false, "door/photo.png": false} {
		if err := os.WriteFile(filepath.Join(dir, "hero"), []byte(linkers["gltf"](link)), 0o666); err != nil {
			t.Fatal(err)
		}
		s, err := importer.Read("hero", importer.Options{FS: os.DirFS(dir), Limits: scene.DefaultLimits()})
		if err != nil || (s.Images[0].Data != nil) != inside {
			t.Errorf("%s: got %+v, %v", link, s, err)
		}
	}
}

func TestTheOneImageNamedAfterAModelOrItsMaterialIsFound(t *testing.T) {
	const (
		one     = `{"name": "Atlas"}`
		two     = `{"name": "Body"}, {"name": "Head"}`
		colored = `{"name": "Fur"}, {"name": "Eyes", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}`
		linked  = `{"name": "Body"}, {"name": "Head", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}`
	)
	for _, c := range []struct{ materials, files, want string }{
		{one, "Orc_Texture.png Yeti_Texture.png", "Atlas=Orc_Texture.png"},
		{one, "textures/T_ORC_D.tga", "Atlas=textures/T_ORC_D.tga"},
		{one, "atlas.png Orchid.png Sorcerer.png", "Atlas=atlas.png"},
		{one, "OrcDiffuse.png Orc_Normal_2k.png Orc_AO.png Orc_Preview.jpg ._OrcDiffuse.png", "Atlas=OrcDiffuse.png"},
		{one, "Orc_Texture.png Orc_Skull_Texture.png Orc_Skull.fbx", "Atlas=Orc_Texture.png"},
		{one, "Orc_Red.png Orc_Blue.png", ""},
		{one, "Orc.png Atlas.png", ""},
		{one, "Orc_Normal.png photo.png", ""},
		{one, "Normal_Orc.png Preview_Orc.png Orc_UV.png", ""},
		{one, "Orc_Texture.png Orc_sheet.png Orc_sheet.json Orc_sheet_normal.png", "Atlas=Orc_Texture.png"},
		{two, "Orc.png", "Body=Orc.png Head=Orc.png"},
		{two, "Orc_Body.png Orc_Head.png Elf_Body.png", "Body=Orc_Body.png Head=Orc_Head.png"},
		{two, "Orc_Body.png", "Body=Orc_Body.png"},
		{colored, "Orc.png", ""},
		{colored, "Orc.png fur.png", "Fur=fur.png"},
		{linked, "Body.png", ""},
	} {
		fsys := fstest.MapFS{"Orc.gltf": {Data: []byte(gltfWith(c.materials, `{"uri": "data:,"}`))}}
		for file := range strings.FieldsSeq(c.files) {
			fsys[file] = &fstest.MapFile{Data: []byte(file)}
		}
		s, err := importer.Read("Orc.gltf", importer.Options{FS: fs.FS(fsys), Limits: scene.DefaultLimits()})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, m := range slices.Sorted(maps.Keys(s.Unlinked)) {
			if got = append(got, s.Materials[m].Name+"="+string(s.Unlinked[m].Data)); !slices.Contains(s.Files, s.Unlinked[m].Name) {
				t.Errorf("among %s: the files are %q", c.files, s.Files)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("among %s: got %q, want %q", c.files, got, c.want)
		}
	}
}
