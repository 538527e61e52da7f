package precompiled

import (
	_ "embed"
	"runtime/debug"

	"github.com/hajimehoshi/ebiten/v2/exp/shaderprecomp"

	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
	"github.com/ebitenvat/vat/internal/shaderzip"
)

//go:embed direct3d.zip
var direct3D []byte

// engine is the version of Ebitengine in this program. A test binary does not
// record it, so CI sets it with the linker's -X.
var engine string

// Whoever registers a shader second panics. Waiting until it is needed makes
// sure that this is not the game.
func init() {
	if build, ok := debug.ReadBuildInfo(); ok && engine == "" {
		engine = shaderzip.Engine(build)
	}
	gpu.BeforeCompile = register
}

// register gives up quietly: Ebitengine then has the shader already, or compiles it.
func register(name string) {
	// An ID covers the Kage source, so a stale shader is never asked for. It
	// does not cover the layout of uniforms, which another engine may change.
	a, err := shaderzip.Open(direct3D)
	if err != nil || a.Engine() != engine {
		return
	}
	shader, err := a.Shader(name)
	if err != nil {
		return
	}
	id, err := shaderprecomp.ParseShaderSourceID(shader.SourceID)
	if err != nil {
		return
	}
	defer func() { _ = recover() }() // there is no way to ask whether it is registered
	shaderprecomp.RegisterDXBCsForWindows(id, shader.Vertex, shader.Pixel)
}
