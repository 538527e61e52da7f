package fbx

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/bake/internal/abort"
)

// encoder writes binary files, which tests describe in ASCII.
type encoder struct {
	version  int
	order    binary.AppendByteOrder
	compress bool
	out      []byte
}

// arrayTypes has the element type of each array that is not of doubles.
var arrayTypes = map[string]byte{
	"PolygonVertexIndex": 'i', "Edges": 'i', "UVIndex": 'i', "Materials": 'i', "Indexes": 'i',
	"KeyTime": 'l', "KeyValueFloat": 'f', "KeyAttrFlags": 'i', "KeyAttrDataFloat": 'f', "KeyAttrRefCount": 'i',
}

func (e encoder) encode(tb testing.TB, ascii []byte) []byte {
	tb.Helper()
	e.out = append([]byte("Kaydara FBX Binary  \x00\x1a"), 0)
	if e.order == binary.BigEndian {
		e.out[22] = 1
	}
	e.out = e.order.AppendUint32(e.out, uint32(e.version))
	if err := abort.Try(func() { e.list(parse(ascii, sourceOf(nil).Limits).root.children) }); err != nil {
		tb.Fatal(err)
	}
	return e.out
}

func (e *encoder) header(fields ...int) (b []byte) {
	for _, n := range fields {
		if e.version >= 7500 {
			b = e.order.AppendUint64(b, uint64(n))
		} else {
			b = e.order.AppendUint32(b, uint32(n))
		}
	}
	return b
}

func (e *encoder) list(records []*record) {
	for _, r := range records {
		start, count, children := len(e.out), r.count, r.children
		e.out = append(append(append(e.out, e.header(0, 0, 0)...), byte(len(r.name))), r.name...)
		valuesAt := len(e.out)
		switch {
		case r.child("a") != nil:
			count, children = 1, nil
			e.array(r)
		case r.is("Content"):
			data, _ := readContent(r)
			count, e.out = 1, append(e.order.AppendUint32(append(e.out, 'R'), uint32(len(data))), data...)
		default:
			for _, v := range r.values() {
				e.scalar(v)
			}
		}
		size := len(e.out) - valuesAt
		if len(children) > 0 {
			e.list(children)
		}
		copy(e.out[start:], e.header(len(e.out), count, size))
	}
	e.out = append(append(e.out, e.header(0, 0, 0)...), 0)
}

func (e *encoder) scalar(v value) {
	switch {
	case v.kind == letterValue:
		e.out = append(e.out, 'C', byte(v.integer))
	case v.kind == floatValue:
		e.out = e.order.AppendUint64(append(e.out, 'D'), math.Float64bits(v.float))
	case v.kind == integerValue && v.integer == int64(int32(v.integer)):
		e.out = e.order.AppendUint32(append(e.out, 'I'), uint32(v.integer))
	case v.kind == integerValue:
		e.out = e.order.AppendUint64(append(e.out, 'L'), uint64(v.integer))
	default:
		text := string(v.bytes)
		if class, name, ok := strings.Cut(text, "::"); ok {
			text = name + "\x00\x01" + class
		}
		e.out = append(e.order.AppendUint32(append(e.out, 'S'), uint32(len(text))), text...)
	}
}

func (e *encoder) array(r *record) {
	code, ok := arrayTypes[string(r.name)]
	if !ok {
		code = 'd'
	}
	var data []byte
	for _, v := range r.values() {
		switch {
		case code == 'i' || r.is("KeyAttrDataFloat"):
			data = e.order.AppendUint32(data, uint32(v.integer))
		case code == 'l':
			data = e.order.AppendUint64(data, uint64(v.integer))
		case code == 'f':
			data = e.order.AppendUint32(data, math.Float32bits(float32(v.float)))
		default:
			data = e.order.AppendUint64(data, math.Float64bits(v.float))
		}
	}
	encoding := 0
	if e.compress {
		encoding, data = 1, deflate(data)
	}
	e.out = append(e.out, code)
	for _, n := range []int{r.count, encoding, len(data)} {
		e.out = e.order.AppendUint32(e.out, uint32(n))
	}
	e.out = append(e.out, data...)
}

func deflate(data []byte) []byte {
	var b bytes.Buffer
	w := zlib.NewWriter(&b)
	_, _ = w.Write(data) // A buffer cannot fail.
	_ = w.Close()
	return b.Bytes()
}
