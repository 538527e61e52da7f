package precompiled

import (
	"runtime/debug"
	"testing"

	"github.com/hajimehoshi/ebiten/v2/exp/shaderprecomp"

	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
	"github.com/ebitenvat/vat/ebitenvat/precompiled/internal/archive"
)

// Nothing can be unregistered, so each test has a shader of its own.

func thisEngine() string {
	build, _ := debug.ReadBuildInfo()
	return archive.Engine(build)
}

// gameRegisters does what a game with its own precompiled shaders would, and
// reports whether it was the first to.
func gameRegisters(t *testing.T, name string) (first bool) {
	t.Helper()
	a, err := archive.Open(direct3D)
	if err != nil {
		t.Fatal(err)
	}
	shader, err := a.Shader(name)
	if err != nil {
		t.Fatal(err)
	}
	id := shaderprecomp.MustParseShaderSourceID(shader.SourceID)
	defer func() { first = recover() == nil }()
	shaderprecomp.RegisterDXBCsForWindows(id, shader.Vertex, shader.Pixel)
	return
}

func TestRegistersAShaderBeforeItIsCompiled(t *testing.T) {
	gpu.BeforeCompile("store")
	if gameRegisters(t, "store") {
		t.Errorf("the shader was not registered for Ebitengine %q", thisEngine())
	}
}

func TestYieldsToTheGamesOwnShader(t *testing.T) {
	if !gameRegisters(t, "gather") {
		t.Error("importing the package made the game's registration panic")
	}
	if register("gather", thisEngine()) {
		t.Error("the shader was registered twice")
	}
}

func TestDoesNothingForAnotherEngine(t *testing.T) {
	for _, engine := range []string{"v2.99.0", ""} {
		register("merge", engine)
	}
	if !gameRegisters(t, "merge") {
		t.Error("the shader was registered")
	}
}

func TestLeavesANewShaderToTheEngine(t *testing.T) {
	if register("unheard-of", thisEngine()) {
		t.Error("a shader that the archive lacks was registered")
	}
}
