// Package gltf imports glTF 2.0, as .gltf or .glb.
//
// qmuntal/gltf decodes the document. Buffers and accessors are read here, since
// every count in them must be checked before it is believed.
package gltf

import (
	"fmt"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Import converts the file's default scene. The caller validates the result.
func Import(src scene.Source) (*scene.Scene, error) {
	text, bin, err := split(src.Data)
	if err != nil {
		return nil, err
	}
	doc, err := parse(text, src.Limits)
	if err != nil {
		return nil, err
	}
	im := &importer{
		src: src, doc: doc, bin: bin, out: new(scene.Scene), held: int64(len(src.Data)),
		buffers: map[int][]byte{}, views: map[int][]byte{}, accessors: map[int]*accessor{},
		packed: map[int]packedView{}, files: map[string][]byte{},
	}
	stages := []func() error{
		im.checkExtensions, im.planBuffers, im.planClips, im.adoptLODs, im.readNodes, im.readHumanoid, im.readSprings,
		im.planExpressions, im.readParts, im.mixExpressions, im.readVisibility, im.readClips,
	}
	for _, stage := range stages {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	return im.out, nil
}

// importer is the state of one import. It reads only what the scene uses, once.
type importer struct {
	src scene.Source
	doc *gltf.Document
	bin []byte // a GLB's own buffer
	out *scene.Scene

	files     map[string][]byte // by URI
	buffers   map[int][]byte
	views     map[int][]byte
	packed    map[int]packedView
	accessors map[int]*accessor
	tree      *tree

	expressions []expression
	byMesh      map[int][]int // the expressions that move each of the file's meshes

	held  int64 // the bytes of the file and of its buffers
	spent int64 // of Limits.Bytes
}

// spend counts memory against the limit, before it is allocated.
func (im *importer) spend(count, size int) error {
	// In floating point, the product of two damaged counts cannot wrap around.
	im.spent = int64(min(float64(im.spent)+float64(count)*float64(size), 1<<62))
	return im.src.Limits.CheckBytes("the unpacked model", im.spent)
}

func (im *importer) warn(format string, args ...any) { im.out.Warn(format, args...) }

// damaged returns the error for a file that breaks the specification.
func damaged(format string, args ...any) error {
	return fmt.Errorf(format+"; the file is damaged, so export or download it again", args...)
}

// element returns list[i], for an index that comes from the file.
func element[T any](kind string, list []*T, i int) (*T, error) {
	if i < 0 || i >= len(list) {
		return nil, damaged("%s %d is out of range, as there are %d", kind, i, len(list))
	}
	return list[i], nil
}

// label names a thing in a message.
func label(kind string, index int, name string) string {
	if name == "" {
		return fmt.Sprintf("%s %d", kind, index)
	}
	return fmt.Sprintf("%s %.100q", kind, name)
}
