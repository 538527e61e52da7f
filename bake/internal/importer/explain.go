package importer

import (
	"bytes"
	"errors"
	"regexp"
	"strings"

	"github.com/ebitenvat/vat/internal/lfs"
)

const export = "export the model as glTF or FBX"

// mistakes are the files that turn up under a model's name, by how they begin.
var mistakes = []struct {
	prefixes []string
	message  string
}{
	{[]string{"PK\x03\x04", "PK\x05\x06"}, "this is a zip archive, not a model; unpack it and name the .glb, .gltf or .fbx file in it"},
	{[]string{"Rar!", "7z\xbc\xaf"}, "this is an archive, not a model; unpack it and name the .glb, .gltf or .fbx file in it"},
	{[]string{"BLENDER"}, "this is a .blend file; open it in Blender and " + export},
	{[]string{"\x1f\x8b", "\x28\xb5\x2f\xfd"}, "this is compressed with gzip or Zstandard; unpack it or, if it is a .blend file, " + export},
	{[]string{"\x89VAT"}, "this is a .vat, which is already baked; name the glTF or FBX file that it came from"},
	{[]string{"\x89PNG", "\xff\xd8\xff", "GIF8", "RIFF"}, "this is an image or a sound, not a model; name a glTF or FBX file"},
	{[]string{"\x00\x05\x16\x07"}, "this is a macOS resource file; name the model beside it, without the leading ._"},
	{[]string{"PXR-USDC", "#usda"}, "USD is not supported; " + export},
	{[]string{"//Maya", "FOR4", "FOR8", "\xd0\xcf\x11\xe0"}, "this looks like a Maya or 3ds Max scene; " + export},
	{[]string{"ply\n", "ply\r", "solid "}, "PLY and STL are not supported; " + export},
}

var (
	webPage = regexp.MustCompile(`(?i)<!doctype html|<html|<head|<body|^\d{3}:? [a-z]|^not found`)
	obj     = regexp.MustCompile(`(?m)^(mtllib |v +-?\d)`)
)

func startOf(magic string, text []byte) bool { return strings.HasPrefix(magic, string(text)) }

// explain returns why a file that begins with head is no model.
func explain(head []byte) error {
	text := bytes.TrimSpace(head)
	if len(text) == 0 {
		return errors.New("the file is empty; export or download it again")
	}
	if err := lfs.Check(head, "the model"); err != nil {
		return err
	}
	for _, m := range mistakes {
		for _, prefix := range m.prefixes {
			if bytes.HasPrefix(text, []byte(prefix)) {
				return errors.New(m.message)
			}
		}
	}
	text = text[:min(len(text), 4096)]
	switch {
	case startOf("glTF", text), startOf("Kaydara FBX Binary  \x00", text):
		return errors.New("the file is cut off (truncated) in its first bytes; copy or download it again")
	case len(bytes.Trim(text, "\x00")) == 0:
		return errors.New("the file begins with nothing but zeros; copy or download it again")
	case bytes.Contains(text, []byte("<COLLADA")):
		return errors.New("COLLADA is not supported; " + export)
	case webPage.Match(text):
		return errors.New("this is a web page (HTML), not a model; download the raw file, not the page that shows it")
	case obj.Match(text):
		return errors.New("OBJ is not supported; " + export)
	}
	return errors.New("this is neither glTF nor FBX; " + export)
}
