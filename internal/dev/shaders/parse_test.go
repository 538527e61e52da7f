package main

import "testing"

const (
	listing = "ps_4_0\ndcl_temps 55\ndcl_indexableTemp x0[8], 4\ndcl_indexableTemp x1[3], 4\nret \n" +
		"// Approximately 1360 instruction slots used\n"
	messages = "VS SIMD8 shader: 30 inst, 0 loops, 90 cycles, 0:0 spills:fills, 2 sends\n" +
		"FS SIMD16 shader: 150 inst, 1 loops, 900 cycles, 3:7 spills:fills, 9 sends\n" +
		"FS SIMD8 shader: 140 inst, 1 loops, 700 cycles, 0:0 spills:fills, 9 sends\n"
)

func TestReadsMicrosoftsListing(t *testing.T) {
	if got, err := parseListing(listing); err != nil || got != (direct3DCost{1360, 55, 11}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestReadsIntelsWidestPixelShader(t *testing.T) {
	if got, err := parseIntel(messages); err != nil || got != (intelCost{16, 150, 3, 7}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

// A compiler that said nothing must not pass for one that spilled nothing.
func FuzzNoFiguresIsAnError(f *testing.F) {
	f.Add(listing)
	f.Add(messages)
	f.Add("")
	f.Fuzz(func(t *testing.T, text string) {
		if cost, err := parseListing(text); err == nil && cost.instructions == 0 {
			t.Error("a listing without instructions was accepted")
		}
		if cost, err := parseIntel(text); err == nil && cost.width == 0 {
			t.Error("messages without a pixel shader were accepted")
		}
	})
}
