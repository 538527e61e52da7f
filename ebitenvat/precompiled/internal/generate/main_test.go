package main

import (
	"reflect"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/ebitenvat/precompiled/internal/archive"
	"github.com/ebitenvat/vat/internal/dev/collect"
)

func TestCompilesOnlyWhatChanged(t *testing.T) {
	compiled := []archive.Shader{
		{Name: "a", SourceID: "1", Vertex: []byte("va"), Pixel: []byte("pa")},
		{Name: "b", SourceID: "2", Vertex: []byte("vb"), Pixel: []byte("pb")},
	}
	old, err := archive.Encode("v2.1.0", compiled)
	if err != nil {
		t.Fatal(err)
	}
	a, b := collect.Shader{Name: "a", SourceID: "1"}, collect.Shader{Name: "b", SourceID: "2"}
	if shaders, _, upToDate := reuse(old, "v2.1.0", []collect.Shader{a, b}); !upToDate || !reflect.DeepEqual(shaders, compiled) {
		t.Errorf("with no change, got %v, and up to date is %t", shaders, upToDate)
	}
	for name, c := range map[string]struct {
		old     []byte
		engine  string
		sources []collect.Shader
		want    []int
	}{
		"edited":     {old, "v2.1.0", []collect.Shader{a, {Name: "b", SourceID: "3"}}, []int{1}},
		"added":      {old, "v2.1.0", []collect.Shader{{Name: "c", SourceID: "3"}, a, b}, []int{0}},
		"removed":    {old, "v2.1.0", []collect.Shader{b}, nil},
		"new engine": {old, "v2.2.0", []collect.Shader{a, b}, []int{0, 1}},
		"damaged":    {old[:len(old)/2], "v2.1.0", []collect.Shader{a, b}, []int{0, 1}},
	} {
		if _, changed, upToDate := reuse(c.old, c.engine, c.sources); upToDate || !slices.Equal(changed, c.want) {
			t.Errorf("%s: compiles %v, want %v, and up to date is %t", name, changed, c.want, upToDate)
		}
	}
}
