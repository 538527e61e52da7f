package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/devicecheck/internal/report"
)

func describeDevice(r *report.Report) {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append([]*debug.Module{&build.Main}, build.Deps...) {
			switch module.Path {
			case "github.com/ebitenvat/vat":
				r.Fact("ebitenvat", module.Version)
			case "github.com/hajimehoshi/ebiten/v2":
				r.Fact("Ebitengine", module.Version)
			}
		}
	}
	r.Fact("Go", fmt.Sprintf("%s %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH))
	var info ebiten.DebugInfo
	ebiten.ReadDebugInfo(&info)
	r.Fact("Graphics", fmt.Sprintf("%v, with images of up to %d px", info.GraphicsLibrary, ebiten.MaxImageSize()))
	describeGPU(r)
}
