package fbx

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// file is the state of one import, which aborts at its first error.
type file struct {
	data    []byte
	order   binary.ByteOrder // nil for ASCII
	version int
	root    *record
	objects []*object
	byID    map[identity]*object

	limits    scene.Limits
	allowance int64 // of bytes, less what has been spent
	inflater  io.ReadCloser
	window    []byte    // what inflater writes to
	packed    []*record // those that are a compressed array

	scene *scene.Scene
}

const (
	// recordCost stands for a record and the objects and links made from it.
	recordCost = 256
	// maxExpansion is how many times its size a file may unpack to, beyond a
	// sixteenth of Limits.Bytes. Real files stay under 20, and zlib reaches 1000.
	maxExpansion = 64
)

// parse reads the tree of records, leaving their values undecoded.
func parse(data []byte, limits scene.Limits) *file {
	f := &file{data: data, limits: limits, scene: new(scene.Scene)}
	f.root = &record{file: f}
	f.allowance = min(limits.Bytes, limits.Bytes/16+maxExpansion*int64(len(data)))
	abort.If(limits.CheckBytes("the file", int64(len(data))))
	switch {
	case isBinary(data):
		f.parseBinary()
	case isASCII(data):
		f.parseASCII()
	default:
		abort.Errorf("not an FBX file; export the model as FBX or glTF")
	}
	return f
}

// damagedAt aborts with a fault that no exporter should have written.
func (f *file) damagedAt(offset int, format string, args ...any) {
	abort.Errorf("%s: %s; the file is damaged, so export it again", f.place(offset), fmt.Sprintf(format, args...))
}

func (f *file) cutOff() {
	abort.Errorf("the file is cut off at %s; download or export it again", f.place(len(f.data)))
}

// checkDepth refuses a record that is nested beyond the limit.
func (f *file) checkDepth(depth, offset int) {
	if depth > f.limits.Depth {
		abort.Errorf("%s: records are nested more than %d deep; export the file again, or raise Limits.Depth",
			f.place(offset), f.limits.Depth)
	}
}

func (f *file) place(offset int) string {
	if isBinary(f.data) {
		return fmt.Sprintf("byte %d", offset)
	}
	return fmt.Sprintf("line %d", 1+bytes.Count(f.data[:offset], []byte("\n")))
}

// spend takes count things of the given size from the file's allowance.
// Whatever a file can multiply, by compression or by linking one object many
// times, is paid for first. That bounds time as well as memory.
func (f *file) spend(count, size int) {
	if f.allowance -= int64(count) * int64(size); f.allowance < 0 {
		abort.Errorf("the file unpacks to more than is allowed for one of %d bytes; export it again, or raise Limits.Bytes (now %d)",
			len(f.data), f.limits.Bytes)
	}
}

func (f *file) warn(format string, args ...any) { f.scene.Warn(format, args...) }
