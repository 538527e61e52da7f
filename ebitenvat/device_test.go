package ebitenvat

import (
	"strings"
	"testing"

	"github.com/ebitenvat/vat/bake"
)

// No page that this machine's driver refuses would fit in a test, so this one
// names a smaller device.
func TestPageTooLargeSaysHowToRebake(t *testing.T) {
	source, err := bake.Open("../testdata/squire.glb", nil)
	if err != nil {
		t.Fatal(err)
	}
	const device = 256
	for _, maxSize := range []int{2048, device} {
		a, _, err := source.Bake(t.Context(), &bake.Options{Mode: bake.ModeVertex, Clips: []bake.Clip{{Source: "walk"}}, NoLODs: true,
			MaxSize: maxSize, MaxPages: 100, Materials: bake.MaterialOptions{Off: true}})
		if err != nil {
			t.Fatal(err)
		}
		m, err := newModel("squire.vat", a)
		if err != nil {
			t.Fatal(err)
		}
		err = m.fit(device)
		if maxSize == device && err != nil {
			t.Errorf("following the advice gives %v", err)
		}
		for _, word := range []string{"squire.vat", "a page", "--max-size 256"} {
			if maxSize != device && (err == nil || !strings.Contains(err.Error(), word)) {
				t.Errorf("the error is %v; want one with %q", err, word)
			}
		}
	}
}
