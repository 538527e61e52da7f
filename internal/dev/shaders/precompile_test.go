package main

import (
	"reflect"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/internal/shaderzip"
)

func TestCompilesOnlyWhatChanged(t *testing.T) {
	compiled := []shaderzip.Shader{
		{Name: "a", SourceID: "1", Vertex: []byte("va"), Pixel: []byte("pa")},
		{Name: "b", SourceID: "2", Vertex: []byte("vb"), Pixel: []byte("pb")},
	}
	old, err := shaderzip.Encode("v2.1.0", compiled)
	if err != nil {
		t.Fatal(err)
	}
	source := func(name, id string) shader { return shader{Shader: shaderzip.Shader{Name: name, SourceID: id}} }
	a, b := source("a", "1"), source("b", "2")
	same := []shader{a, b}
	if upToDate := reuse(old, "v2.1.0", same); !upToDate || !reflect.DeepEqual(same, []shader{{Shader: compiled[0]}, {Shader: compiled[1]}}) {
		t.Errorf("with no change, got %v, and up to date is %t", same, upToDate)
	}
	for name, c := range map[string]struct {
		old     []byte
		engine  string
		sources []shader
		want    []int
	}{
		"edited":     {old, "v2.1.0", []shader{a, source("b", "3")}, []int{1}},
		"added":      {old, "v2.1.0", []shader{source("c", "3"), a, b}, []int{0}},
		"removed":    {old, "v2.1.0", []shader{b}, nil},
		"new engine": {old, "v2.2.0", []shader{a, b}, []int{0, 1}},
		"damaged":    {old[:len(old)/2], "v2.1.0", []shader{a, b}, []int{0, 1}},
	} {
		upToDate := reuse(c.old, c.engine, c.sources)
		var changed []int
		for i, s := range c.sources {
			if s.Pixel == nil {
				changed = append(changed, i)
			}
		}
		if upToDate || !slices.Equal(changed, c.want) {
			t.Errorf("%s: compiles %v, want %v, and up to date is %t", name, changed, c.want, upToDate)
		}
	}
}
