package main

import (
	"syscall/js"

	"github.com/ebitenvat/vat/ebitenvat/devicecheck/internal/report"
)

func describeGPU(r *report.Report) {
	r.Fact("Browser", js.Global().Get("navigator").Get("userAgent").String())
	gl := js.Global().Get("document").Call("querySelector", "canvas").Call("getContext", "webgl2")
	name := gl.Get("RENDERER")
	if extension := gl.Call("getExtension", "WEBGL_debug_renderer_info"); extension.Truthy() {
		name = extension.Get("UNMASKED_RENDERER_WEBGL")
	}
	r.Fact("GPU", gl.Call("getParameter", name).String())
}
