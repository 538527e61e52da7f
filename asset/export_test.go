package asset

import (
	"bytes"
	"math"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
)

// MeasureLoad reports the shortest load of a file, and its ratio to the
// shortest time that the library takes to decompress the same sections.
func MeasureLoad(b *testing.B, file []byte) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	r := bytes.NewReader(file)
	table, err := readTable(r)
	check(err)
	decoder, err := zstd.NewReader(nil)
	check(err)
	defer decoder.Close()

	load, decompress := time.Duration(math.MaxInt64), time.Duration(math.MaxInt64)
	for b.Loop() {
		start, body := time.Now(), file[len(file)-r.Len():]
		for _, e := range table {
			_, err := decoder.DecodeAll(body[:e.stored], make([]byte, 0, e.size+32))
			check(err)
			body = body[e.stored:]
		}
		middle := time.Now()
		_, err := Decode(bytes.NewReader(file), nil)
		check(err)
		load, decompress = min(load, time.Since(middle)), min(decompress, middle.Sub(start))
	}
	b.ReportMetric(float64(load), "ns/op")
	b.ReportMetric(float64(load)/float64(decompress), "x-decompress")
	b.ReportMetric(float64(len(file))/1024, "KiB")
}
