package main

import (
	"fmt"

	"github.com/ebitenvat/vat/ebitenvat"
)

// resolving times exact characters at LOD 0 with antialiasing, which is mostly Resolve.
// go run ./internal/dev/resolvetime compares the same sizes with an earlier revision.
func resolving(s *stage, subject *subject, name string) error {
	for _, size := range []struct {
		count  int
		pixels float64
	}{{3, 500}, {24, 128}, {96, 64}} {
		c := newCrowd(s, subject, size.count, size.pixels, &ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact})
		t := s.compare(*frames/3+1, c.draw, c.deformed())
		printRow(name, c, t[0], "CPU-deformed", t[1], fmt.Sprintf("%d allocations, %d draws", t[0].allocs, c.renderer.Stats().DrawCalls))
		s.do(c.renderer.Deallocate)
		if err := c.renderer.Err(); err != nil {
			return err
		}
	}
	return nil
}
