package precompiled

import (
	_ "embed"
	"runtime/debug"

	"github.com/hajimehoshi/ebiten/v2/exp/shaderprecomp"

	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
	"github.com/ebitenvat/vat/ebitenvat/precompiled/internal/archive"
)

//go:embed direct3d.zip
var direct3D []byte

// Whoever registers a shader second panics. Waiting until it is needed makes
// sure that this is not the game.
func init() {
	gpu.BeforeCompile = func(name string) {
		if build, ok := debug.ReadBuildInfo(); ok {
			register(name, archive.Engine(build))
		}
	}
}

// register reports whether it registered the named shader. If not, Ebitengine
// has it already, or will compile it.
func register(name, engine string) (registered bool) {
	// An ID covers the Kage source, so a stale shader is never asked for. It
	// does not cover the layout of uniforms, which another engine may change.
	a, err := archive.Open(direct3D)
	if err != nil || a.Engine() != engine {
		return false
	}
	shader, err := a.Shader(name)
	if err != nil {
		return false
	}
	id, err := shaderprecomp.ParseShaderSourceID(shader.SourceID)
	if err != nil {
		return false
	}
	defer func() { _ = recover() }() // there is no way to ask whether it is registered
	shaderprecomp.RegisterDXBCsForWindows(id, shader.Vertex, shader.Pixel)
	return true
}
