package gltf

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

func parse(text []byte, limits scene.Limits) *gltf.Document {
	s := screener{text: text, limits: limits}
	text = s.screen()
	doc := new(gltf.Document)
	err := json.Unmarshal(text, doc)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		damaged("%s: invalid JSON: %w", place(text, int(syntax.Offset)-1), err)
	}
	if err != nil {
		// Other versions and other kinds of JSON have other types, so look at those first.
		var header struct{ Asset struct{ Version string } }
		if json.Unmarshal(text, &header) == nil {
			doc.Asset.Version = header.Asset.Version
		}
	}
	switch asset := doc.Asset; {
	case asset.Version == "" && (err == nil || len(doc.Meshes) == 0):
		abort.Errorf("this is JSON but not glTF, as it has no asset.version; export the model as glTF 2.0 or FBX")
	case asset.Version != "" && asset.Version != "2" && !strings.HasPrefix(asset.Version, "2."):
		refuseVersion(asset.Version)
	case asset.MinVersion != "" && asset.MinVersion != "2.0":
		refuseVersion(asset.MinVersion)
	case err != nil:
		checkTypes(err)
	case s.foreignPaths:
		detachForeignPaths(doc, text)
	}
	return doc
}

// checkTypes aborts on an error in decoding JSON, which it rewords without the names of Go types.
func checkTypes(err error) {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		damaged("%s cannot be the %.40s", wrong.Field, wrong.Value)
	} else if err != nil {
		damaged("%w", err)
	}
}

// extension decodes the named extension into v, and reports whether it was there.
func extension[T any](list gltf.Extensions, name string, v *T) bool {
	value, ok := list[name]
	if !ok {
		return false
	}
	defer abort.Wrap("%s", name)
	// It is raw, unless the program has linked one of the library's own extensions.
	raw, err := json.Marshal(value)
	checkTypes(err)
	checkTypes(json.Unmarshal(raw, v))
	return true
}
