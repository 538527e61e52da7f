package gpu

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// stager makes the cells that single characters have of shared ones. It lights
// each in an image of its own, at the place that it will have in the atlas. From
// there it is copied to the atlas, or an effect takes it there.
type stager struct {
	lit scratch

	uniforms          map[string]any
	positions, colors [4 * crowd.MaxPointLights]float32
	eye               mgl32.Vec4
	right, toward     mgl32.Vec3
}

func (s *stager) bind(list *crowd.DrawList, shading *shading) map[string]any {
	if s.uniforms == nil {
		s.uniforms = map[string]any{
			"PointPositions": s.positions[:], "PointColors": s.colors[:], "Eye": s.eye[:], "Right": s.right[:], "VatEye": s.toward[:],
			"Settings": shading.uniforms["Settings"], "Scales": shading.uniforms["Scales"],
		}
	}
	for i, light := range list.Lights {
		*(*mgl32.Vec4)(s.positions[4*i:]) = light.Position.Vec4(1 / (light.Range * light.Range))
		*(*mgl32.Vec4)(s.colors[4*i:]) = light.Color.Vec4(0)
	}
	s.eye, s.right, s.toward = list.Eye, list.Right, list.Toward
	return s.uniforms
}

func (c *Canvas) stage(stages []crowd.Stage) {
	if len(stages) == 0 {
		return
	}
	s, q := &c.stager, &c.work
	var size image.Point
	for i := range stages {
		to := stagedRect(&stages[i])
		size = image.Pt(max(size.X, to.Max.X), max(size.Y, to.Max.Y))
		if stages[i].Border {
			c.addBorder(to)
		}
	}
	c.clearBorders()
	s.lit.reserve(size, false)

	uniforms := s.bind(c.list, c.shading)
	q.options.Images, q.options.Uniforms = c.atlas, uniforms
	// A software rasterizer pays for lights even where there are none.
	for _, shader := range [...]string{"stage", "stage-lit"} {
		for i := range stages {
			if lit := stages[i].Lights[0] != 0; lit == (shader == "stage-lit") {
				encodeStage(q, &stages[i])
			}
		}
		q.fill(s.lit.image, shader)
	}
	for i := range stages {
		if to := stagedRect(&stages[i]); stages[i].Effect == 0 {
			q.add(to, to.Min, &unscaled)
		}
	}
	q.copy(c.atlas.color(), s.lit.image)

	q.options.Images, q.options.Blend = [4]*ebiten.Image{c.atlas.base(), c.atlas.shape(), s.lit.image}, ebiten.BlendCopy
	for n, effect := range c.frame.Effects {
		for i := range stages {
			if int(stages[i].Effect) == n+1 {
				encodeEffect(q, &stages[i])
			}
		}
		if len(q.vertices) > 0 {
			c.atlas.color().DrawTrianglesShader32(q.vertices, q.indicesFor(len(q.vertices)), effect.shader, &q.options)
			q.calls++
			q.reset()
		}
	}
	q.options.Images, q.options.Uniforms = [4]*ebiten.Image{}, nil
}

func stagedRect(s *crowd.Stage) image.Rectangle {
	return image.Rectangle{s.To, s.To.Add(s.From.Rect().Size())}
}

// The bits of a stage's attributes, as kage/stage.kage takes them apart.
const (
	lightBits       = 7
	stageMaskedBit  = 8 + lightBits
	stageFlippedBit = stageMaskedBit + 1
)

// encodeStage adds a quad for kage/stage.kage.
func encodeStage(q *quads, s *crowd.Stage) {
	team := teamFactors(s.Team)
	flags := int(one(s.Masked))<<stageMaskedBit | int(one(s.Flip))<<stageFlippedBit
	v := q.add(stagedRect(s), s.From.Rect().Min, &[8]float32{
		3: s.Lit.Z.Len(),
		4: float32(int(s.Lights[0]) | int(s.Lights[1])<<lightBits | int(s.Lights[2])<<(2*lightBits)),
		5: float32(team[0] | team[1]<<8),
		6: float32(team[2] | int(s.Lights[3])<<8 | flags),
		7: max(s.Floor, -1e30),
	})
	placeCorners(v, &s.Lit)
}

// encodeEffect adds a quad for effect.kage.
func encodeEffect(q *quads, s *crowd.Stage) {
	step := s.Model.Z.Len()
	axis := packAxis(s.Model.Z.Mul(1 / step))
	placeCorners(q.add(stagedRect(s), s.From.Rect().Min, &[8]float32{3: step, s.Values[0], s.Values[1], s.Values[2], axis}), &s.Model)
}

// packAxis unfolds a unit vector onto an octahedron, in ten bits each way.
func packAxis(v mgl32.Vec3) float32 {
	sum := mgl32.Abs(v[0]) + mgl32.Abs(v[1]) + mgl32.Abs(v[2])
	x, y := v[0]/sum, v[1]/sum
	if v[2] < 0 {
		x, y = (1-mgl32.Abs(y))*(2*one(x >= 0)-1), (1-mgl32.Abs(x))*(2*one(y >= 0)-1)
	}
	return float32(int(x*511+511.5)&1023 | int(y*511+511.5)&1023<<10)
}

// placeCorners gives a quad's corners their positions in color.xyz.
func placeCorners(v *[4]ebiten.Vertex, slab *crowd.Slab) {
	for i := range v {
		right, down := float32(i&1), float32(i>>1)
		v[i].ColorR = slab.At[0] + right*slab.X[0] + down*slab.Y[0]
		v[i].ColorG = slab.At[1] + right*slab.X[1] + down*slab.Y[1]
		v[i].ColorB = slab.At[2] + right*slab.X[2] + down*slab.Y[2]
	}
}

// teamFactors returns what a team's color multiplies by, out of 255. The color
// is premultiplied, so one that is not opaque tints less.
func teamFactors(c color.RGBA) [3]int {
	rest := 255 - int(c.A)
	return [3]int{min(int(c.R)+rest, 255), min(int(c.G)+rest, 255), min(int(c.B)+rest, 255)}
}
