package join

import (
	"go/types"
	"testing"
	"testing/fstest"
)

func TestPiecesTakeConstantsFromGo(t *testing.T) {
	c := constants{scopes: map[string]*types.Scope{}, module: fstest.MapFS{"internal/baked/a.go": {Data: []byte(`package baked
import "math"
type Kind uint8
const (
	First Kind = iota
	Second
	width = 1 << 4
	Whole = 2.0
	Below = -0.25
	Pi = math.Pi
)
var Size = 3
`)}}}
	for piece, want := range map[string]string{
		"x := baked.Second*baked.width + v.x // baked.Gone": "x := 1*16 + v.x // baked.Gone",
		"1/baked.Whole-baked.Below":                         "1/2.0-(-0.25)",
		"\nbaked.Size":                                      "line 2: package baked has no constant Size",
		"baked.Pi":                                          "line 1: baked.Pi must be a number or a bool that depends on no other package",
	} {
		got, err := c.inline(piece)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", piece, got, want)
		}
	}
}
