package gpu

import (
	_ "embed"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

//go:embed effect.kage
var effectSource []byte

// Effect is a game's own shader for the cells of some characters.
type Effect struct {
	shader *ebiten.Shader
}

// NewEffect compiles a game's source with the functions that it may call. Those
// come after it, so that an error has the game's own line number.
func NewEffect(source []byte) (*Effect, error) {
	shader, err := ebiten.NewShader(slices.Concat(source, []byte("\n"), effectSource))
	if err != nil {
		return nil, err
	}
	return &Effect{shader}, nil
}
