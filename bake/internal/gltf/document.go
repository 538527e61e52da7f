package gltf

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

func parse(text []byte, limits scene.Limits) (*gltf.Document, error) {
	s := screener{text: text, limits: limits}
	text, err := s.screen()
	if err != nil {
		return nil, err
	}
	doc := new(gltf.Document)
	err = json.Unmarshal(text, doc)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, damaged("%s: invalid JSON: %w", place(text, int(syntax.Offset)-1), err)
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
		return nil, errors.New("this is JSON but not glTF, as it has no asset.version; export the model as glTF 2.0 or FBX")
	case asset.Version != "" && asset.Version != "2" && !strings.HasPrefix(asset.Version, "2."):
		return nil, versionError(asset.Version)
	case asset.MinVersion != "" && asset.MinVersion != "2.0":
		return nil, versionError(asset.MinVersion)
	case err != nil:
		return nil, typeError(err)
	case s.foreignPaths:
		return doc, detachForeignPaths(doc, text)
	}
	return doc, nil
}

// typeError rewords a JSON error without the names of Go types.
func typeError(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return damaged("%s cannot be the %.40s", wrong.Field, wrong.Value)
	}
	return damaged("%w", err)
}

// extension decodes the named extension into v, and reports whether it was there.
func extension[T any](list gltf.Extensions, name string, v *T) (bool, error) {
	value, ok := list[name]
	if !ok {
		return false, nil
	}
	// It is raw, unless the program has linked one of the library's own extensions.
	raw, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(raw, v)
	}
	if err != nil {
		return false, fmt.Errorf("%s: %w", name, typeError(err))
	}
	return true, nil
}
