package shaderzip

import (
	"runtime/debug"
	"testing"
)

func TestOnlyAnUnreplacedEngineHasAVersion(t *testing.T) {
	other := &debug.Module{Path: "example.com/other", Version: "v1.0.0"}
	for name, c := range map[string]struct {
		engine *debug.Module
		want   string
	}{
		"release": {&debug.Module{Path: EngineModule, Version: "v2.11.0"}, "v2.11.0"},
		"fork":    {&debug.Module{Path: EngineModule, Version: "v2.11.0", Replace: &debug.Module{Path: "../ebiten"}}, ""},
		"absent":  {other, ""},
	} {
		if got := Engine(&debug.BuildInfo{Deps: []*debug.Module{other, c.engine}}); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
