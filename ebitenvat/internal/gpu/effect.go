package gpu

import (
	_ "embed"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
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

// fill is quads.fill with the effect's shader.
func (e *Effect) fill(dst *ebiten.Image, q *quads) {
	if len(q.vertices) > 0 {
		q.options.Blend = ebiten.BlendCopy
		dst.DrawTrianglesShader32(q.vertices, q.indicesFor(len(q.vertices)), e.shader, &q.options)
		q.calls++
		q.reset()
	}
}

// effectAttributes are those of effect.kage.
type effectAttributes struct {
	slab   *crowd.Slab // in the model's space
	values mgl32.Vec3
}

func (a effectAttributes) encode(v *[4]ebiten.Vertex) {
	placeSlab(v, a.slab, [4]float32{a.values[0], a.values[1], a.values[2], packAxis(a.slab.Z)})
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
