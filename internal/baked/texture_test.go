package baked_test

import (
	"reflect"
	"testing"

	"github.com/ebitenvat/vat/internal/baked"
)

func TestTheLargestTexturesAreHalvedFirstAndNoMoreThanNeeded(t *testing.T) {
	square := func(sides ...int) (textures []baked.Texture) {
		for _, side := range sides {
			textures = append(textures, baked.Texture{Width: side, Height: side})
		}
		return textures
	}
	// With their levels, sides of 1, 2, 4 and 8 take 1, 5, 21 and 85 texels.
	for room, want := range map[int][]baked.Texture{191: square(4, 8, 8), 190: square(4, 4, 8), 126: square(4, 4, 4), 62: square(2, 4, 4), 0: square(1, 1, 1)} {
		got := square(4, 8, 8)
		if baked.FitTextures(got, room); !reflect.DeepEqual(got, want) {
			t.Errorf("in %d texels got %v, want %v", room, got, want)
		}
	}
}
