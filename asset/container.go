package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/ebitenvat/vat/internal/lfs"
)

// A .vat is a header, a table of sections, a checksum of both, and then the
// compressed sections. docs/format.md describes it.
const (
	magic   = "\x89VAT\r\n\x1a\n"
	version = 3

	headerSize  = len(magic) + 8
	entrySize   = 28
	maxSections = 256

	// required flags a section that a reader must not skip for not knowing it.
	required = 1

	// maxRatio is how many times its stored size a section may inflate to, so
	// that a small file cannot claim much memory. The writer pads to keep to it.
	maxRatio = 512
	// chunkSize is fixed so that the bytes do not depend on the number of cores.
	chunkSize = 2 << 20
)

var (
	le         = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)

	errCutOff = errors.New("the file is cut off; copy or bake it again")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("the file is damaged: %w; copy or bake it again", fmt.Errorf(format, args...))
}

// section is a part of a file, uncompressed.
type section struct {
	tag     string
	flags   uint32
	content []byte
}

// entry describes a section in the table.
type entry struct {
	version      uint32 // of the file
	tag          string
	flags        uint32
	size, stored uint64
	checksum     uint32
}

func writeContainer(w io.Writer, sections []section) (int64, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderCRC(false), zstd.WithWindowSize(chunkSize),
		zstd.WithEncoderConcurrency(min(runtime.GOMAXPROCS(0), 8)))
	if err != nil {
		return 0, err
	}
	header := le.AppendUint32(le.AppendUint32([]byte(magic), version), uint32(len(sections)))
	var body [][]byte
	for _, s := range sections {
		chunks := compress(encoder, s.content)
		var stored uint64
		var checksum uint32
		for _, chunk := range chunks {
			stored += uint64(len(chunk))
			checksum = crc32.Update(checksum, castagnoli, chunk)
		}
		header = le.AppendUint32(append(header, s.tag...), s.flags)
		header = le.AppendUint32(le.AppendUint64(le.AppendUint64(header, uint64(len(s.content))), stored), checksum)
		body = append(body, chunks...)
	}
	header = le.AppendUint32(header, crc32.Checksum(header, castagnoli))

	var written int64
	for _, chunk := range slices.Insert(body, 0, header) {
		n, err := w.Write(chunk)
		if written += int64(n); err != nil {
			return written, err
		}
	}
	return written, nil
}

// compress returns the pieces of one Zstandard stream.
func compress(encoder *zstd.Encoder, content []byte) [][]byte {
	chunks := slices.Collect(slices.Chunk(content, chunkSize))
	var group sync.WaitGroup
	for i, chunk := range chunks {
		group.Go(func() { chunks[i] = encoder.EncodeAll(chunk, nil) }) // the encoder limits how many run at once
	}
	group.Wait()

	missing := (len(content) + maxRatio - 1) / maxRatio
	for _, chunk := range chunks {
		missing -= len(chunk)
	}
	if missing > 0 {
		const skippableFrame = 0x184d2a50
		chunks = append(chunks, le.AppendUint32(le.AppendUint32(nil, skippableFrame), uint32(missing)), make([]byte, missing))
	}
	return chunks
}

// readTable reads everything before the first section.
func readTable(r io.Reader) ([]entry, error) {
	header := make([]byte, headerSize)
	n, err := io.ReadFull(r, header)
	if err != nil && !isEOF(err) {
		return nil, err
	}
	if n == 0 || !bytes.HasPrefix([]byte(magic), header[:min(n, len(magic))]) {
		rest, _ := io.ReadAll(io.LimitReader(r, 64))
		return nil, notVAT(append(header[:n], rest...))
	}
	if n < headerSize {
		return nil, errCutOff
	}
	v, count := le.Uint32(header[len(magic):]), le.Uint32(header[len(magic)+4:])
	if v > version {
		return nil, fmt.Errorf("the file has format version %d, but this program reads up to %d; update ebitenvat, or bake the file again with this version", v, version)
	}
	if v == 0 || count == 0 || count > maxSections {
		return nil, damaged("version %d with %d sections", v, count)
	}
	header = slices.Concat(header, make([]byte, count*entrySize+4))
	if _, err := io.ReadFull(r, header[headerSize:]); err != nil {
		return nil, readError(err)
	}
	if end := len(header) - 4; crc32.Checksum(header[:end], castagnoli) != le.Uint32(header[end:]) {
		return nil, damaged("its header has a wrong checksum")
	}
	table := make([]entry, count)
	for i := range table {
		b := header[headerSize+i*entrySize:]
		e := entry{v, string(b[:4]), le.Uint32(b[4:]), le.Uint64(b[8:]), le.Uint64(b[16:]), le.Uint32(b[24:])}
		if e.stored > math.MaxInt64/maxRatio/maxSections || e.size > e.stored*maxRatio {
			return nil, damaged("section %q claims to inflate from %d bytes to %d", e.tag, e.stored, e.size)
		}
		table[i] = e
	}
	return table, nil
}

// notVAT explains a file by its first bytes.
func notVAT(start []byte) error {
	text := bytes.TrimLeft(start, "\ufeff \t\r\n")
	has := func(prefix string) bool { return bytes.HasPrefix(text, []byte(prefix)) }
	if err := lfs.Check(start, "a .vat"); err != nil {
		return err
	}
	switch {
	case len(start) == 0:
		return errors.New("the file is empty; copy or bake it again")
	case has("<"):
		return errors.New("this is a web page, not a .vat; download the raw file")
	case has("glTF") || has("{") || has("Kaydara FBX") || has("; FBX"):
		return errors.New("this looks like a model, not a .vat; bake it first with vatbake bake")
	case bytes.Contains(start[:min(len(start), 6)], []byte(magic[1:4])):
		return damaged("it was converted as if it were text (mark *.vat as binary in .gitattributes)")
	}
	return errors.New("this is not a .vat; make one with vatbake bake")
}

// skip reads past a section, checking it.
func (e *entry) skip(r io.Reader) error {
	hash := crc32.New(castagnoli)
	if _, err := io.CopyN(hash, r, int64(e.stored)); err != nil {
		return readError(err)
	}
	return e.check(hash.Sum32())
}

// read returns a section's content.
func (e *entry) read(r io.Reader) ([]byte, error) {
	// The size is only a claim until the bytes arrive.
	var stored []byte
	for have := 0; uint64(have) < e.stored; have = len(stored) {
		more := make([]byte, min(e.stored, max(4<<20, 16*uint64(have))))
		copy(more, stored)
		if _, err := io.ReadFull(r, more[have:]); err != nil {
			return nil, readError(err)
		}
		stored = more
	}
	if err := e.check(crc32.Checksum(stored, castagnoli)); err != nil {
		return nil, err
	}
	decoder, err := sharedDecoder()
	if err != nil {
		return nil, err
	}
	// With some room to spare, the decoder copies in whole words.
	content, err := decoder.DecodeAll(stored, make([]byte, 0, e.size+32))
	if err != nil || uint64(len(content)) != e.size {
		return nil, damaged("section %q does not inflate to the %d bytes that it claims", e.tag, e.size)
	}
	return content, nil
}

func (e *entry) check(checksum uint32) error {
	if checksum != e.checksum {
		return damaged("section %q has a wrong checksum", e.tag)
	}
	return nil
}

var sharedDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true))
})

func isEOF(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

func readError(err error) error {
	if isEOF(err) {
		return errCutOff
	}
	return err
}
