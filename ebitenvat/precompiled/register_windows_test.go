package precompiled

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2/exp/shaderprecomp"

	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
	"github.com/ebitenvat/vat/internal/shaderzip"
)

// Nothing can be unregistered, so each test has a shader of its own.

// open returns the archive, and makes this a program with the archive's engine.
func open(t *testing.T) *shaderzip.Archive {
	t.Helper()
	a, err := shaderzip.Open(direct3D)
	if err != nil {
		t.Fatal(err)
	}
	engine = a.Engine()
	return a
}

// gameRegisters does what a game with its own precompiled shaders would, and
// reports whether it was the first to.
func gameRegisters(t *testing.T, a *shaderzip.Archive, name string) (first bool) {
	t.Helper()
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
	a := open(t)
	gpu.BeforeCompile("not in the archive")
	gpu.BeforeCompile("store")
	if gameRegisters(t, a, "store") {
		t.Error("the shader was not registered")
	}
}

func TestYieldsToTheGamesOwnShader(t *testing.T) {
	if !gameRegisters(t, open(t), "gather") {
		t.Error("importing the package made the game's registration panic")
	}
	gpu.BeforeCompile("gather") // must not panic either
}

func TestDoesNothingForAnotherEngine(t *testing.T) {
	a := open(t)
	for _, engine = range []string{"v2.99.0", ""} {
		gpu.BeforeCompile("pose")
	}
	if !gameRegisters(t, a, "pose") {
		t.Error("the shader was registered")
	}
}
