package gpu

import (
	_ "embed"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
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

func (e *Effect) paint(s *screen) {
	s.paintWith("effect", func() *ebiten.Shader { return e.shader }, ebiten.BlendCopy)
}

// encodeEffect writes the attributes of effect.kage.
func encodeEffect(v *[4]ebiten.Vertex, c *compose.Stage) {
	slab, step, axis := &c.Model, c.Model.Z.Len()*(1-2*one(c.Shadow)), packAxis(c.Model.Z)
	for i := range v {
		at := slab.At.Add(slab.X.Mul(float32(i & 1))).Add(slab.Y.Mul(float32(i >> 1)))
		setAttributes(&v[i], attributes{at[0], at[1], at[2], step, c.Values[0], c.Values[1], c.Values[2], axis})
	}
}

// packAxis unfolds a direction onto an octahedron, in ten bits each way.
func packAxis(v mgl32.Vec3) float32 {
	sum := mgl32.Abs(v[0]) + mgl32.Abs(v[1]) + mgl32.Abs(v[2]) + 1e-30
	x, y := v[0]/sum, v[1]/sum
	if v[2] < 0 {
		x, y = (1-mgl32.Abs(y))*(2*one(x >= 0)-1), (1-mgl32.Abs(x))*(2*one(y >= 0)-1)
	}
	return float32(int(x*511+511.5)&1023 | int(y*511+511.5)&1023<<10)
}
