// Package gltf imports glTF 2.0, as .gltf or .glb.
//
// qmuntal/gltf decodes the document. Buffers and accessors are read here, since
// every count in them must be checked before it is believed. A fault anywhere aborts the import.
package gltf

import (
	"fmt"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Import converts the file's default scene. The caller validates the result.
func Import(src scene.Source) (_ *scene.Scene, err error) {
	defer abort.Catch(&err)
	text, bin := split(src.Data)
	im := &importer{
		src: src, doc: parse(text, src.Limits), bin: bin, out: new(scene.Scene), held: int64(len(src.Data)),
		buffers: map[int][]byte{}, accessors: map[int]*accessor{},
		packed: map[int]*packedView{}, files: map[string][]byte{},
	}
	im.checkExtensions()
	im.planBuffers()
	im.planClips()
	im.adoptLODs()
	im.readNodes()
	im.readHumanoid()
	im.readSprings()
	im.planExpressions()
	im.readParts()
	im.mixExpressions()
	im.readVisibility()
	im.readClips()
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
	packed    map[int]*packedView
	accessors map[int]*accessor
	tree      *tree
	rig       *rig

	expressions map[int][]expression // by the file's mesh

	held  int64 // the bytes of the file and of its buffers
	spent int64 // of Limits.Bytes
}

// spend counts memory against the limit, before it is allocated.
func (im *importer) spend(count, size int) {
	// In floating point, the product of two damaged counts cannot wrap around.
	im.spent = int64(min(float64(im.spent)+float64(count)*float64(size), 1<<62))
	abort.If(im.src.Limits.CheckBytes("the unpacked model", im.spent))
}

func (im *importer) warn(format string, args ...any) { im.out.Warn(format, args...) }

// damaged aborts the import of a file that breaks the specification.
func damaged(format string, args ...any) {
	abort.Errorf(format+"; the file is damaged, so export or download it again", args...)
}

// element returns list[i], for an index that comes from the file.
func element[T any](kind string, list []*T, i int) *T {
	if i < 0 || i >= len(list) {
		damaged("%s %d is out of range, as there are %d", kind, i, len(list))
	}
	return list[i]
}

// label names a thing in a message.
type label struct {
	kind  string
	index int
	name  string
}

func (l label) String() string {
	if l.name == "" {
		return fmt.Sprintf("%s %d", l.kind, l.index)
	}
	return fmt.Sprintf("%s %.100q", l.kind, l.name)
}

func (im *importer) nodeLabel(index int) label { return label{"node", index, im.doc.Nodes[index].Name} }
