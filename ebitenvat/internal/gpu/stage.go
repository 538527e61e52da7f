package gpu

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/internal/baked"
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

// stageShaders do ever more, and a software rasterizer pays for all that they might do.
var stageShaders = [...]string{"cell-tinted", "stage-clipped", "stage-lit", "stage"}

// stageShader returns the first of those that will do.
func stageShader(s *crowd.Stage, stylized bool) int {
	switch lit := s.Lights[0] != 0; {
	case !lit && !s.Clipped:
		return 0
	case !lit:
		return 1
	case !s.Clipped && !s.Flip && !stylized:
		return 2
	}
	return 3
}

// stylized reports whether any surface of the frame may be unlit or shaded in bands.
func (c *Canvas) stylized() bool {
	stylized := func(code int) bool { return code == baked.Unlit.Code() || code == baked.Toon.Code() }
	if c.settings.Shading >= 0 {
		return stylized(c.settings.Shading)
	}
	for _, m := range c.frame.Models {
		for i := range m.Materials {
			if stylized(m.Materials[i].Shading.Code()) {
				return true
			}
		}
	}
	return false
}

func (c *Canvas) stage(stages []crowd.Stage) {
	if len(stages) == 0 {
		return
	}
	s, q, stylized := &c.stager, &c.work, c.stylized()
	var size image.Point
	var needed [len(stageShaders)]bool
	for i := range stages {
		to := stages[i].To.Rect()
		size, needed[stageShader(&stages[i], stylized)] = image.Pt(max(size.X, to.Max.X), max(size.Y, to.Max.Y)), true
		if stages[i].Border {
			c.addBorder(to)
		}
	}
	c.clearBorders()
	s.lit.reserve(size, false)

	q.options.Images, q.options.Uniforms = c.atlas, s.bind(c.list, c.shading)
	for n, shader := range stageShaders {
		for i := 0; i < len(stages) && needed[n]; i++ {
			if stage := &stages[i]; stageShader(stage, stylized) == n {
				addStage(q, stage)
			}
		}
		q.fill(s.lit.image, shader)
	}
	for i := range stages {
		if to := stages[i].To.Rect(); stages[i].Effect == 0 {
			q.add(to, to.Min, &unscaled)
		}
	}
	q.copy(c.atlas.color(), s.lit.image)

	q.options.Images = [4]*ebiten.Image{c.atlas.base(), c.atlas.shape(), s.lit.image}
	for n, effect := range c.frame.Effects {
		for i := range stages {
			if stage := &stages[i]; int(stage.Effect) == n+1 {
				effectAttributes{&stage.Model, stage.Values}.encode(q.add(stage.To.Rect(), stage.From.Rect().Min, &attributes{}))
			}
		}
		effect.fill(c.atlas.color(), q)
	}
	q.options.Images, q.options.Uniforms = [4]*ebiten.Image{}, nil
}

func addStage(q *quads, s *crowd.Stage) {
	v := q.add(s.To.Rect(), s.From.Rect().Min, &unscaled)
	if s.Lights[0] == 0 && !s.Clipped {
		drawAttributes{style{team: s.Team, masked: s.Masked}, &evenWeights}.encode(v)
		return
	}
	a := stageAttributes{slab: &s.Lit, lights: s.Lights, team: s.Team, masked: s.Masked, flipped: s.Flip, floor: -1e30}
	if s.Clipped {
		a.floor = s.Floor
	}
	a.encode(v)
}

// stageAttributes are those of kage/stage.kage.
type stageAttributes struct {
	slab            *crowd.Slab // in the lights' space
	lights          [crowd.LightsEach]uint8
	team            color.RGBA
	masked, flipped bool
	floor           float32
}

// Where kage/stage.kage finds those in its words.
const (
	lightBits       = 7
	stageMaskedBit  = 8 + lightBits
	stageFlippedBit = stageMaskedBit + 1
)

func (a *stageAttributes) encode(v *[4]ebiten.Vertex) {
	team := teamFactors(a.team)
	placeSlab(v, a.slab, [4]float32{
		float32(int(a.lights[0]) | int(a.lights[1])<<lightBits | int(a.lights[2])<<(2*lightBits)),
		float32(team[0] | team[1]<<8),
		float32(team[2] | int(a.lights[3])<<8 | bit(a.masked, stageMaskedBit) | bit(a.flipped, stageFlippedBit)),
		a.floor,
	})
}

// placeSlab gives each corner its position and the length of a level as its color.
func placeSlab(v *[4]ebiten.Vertex, slab *crowd.Slab, custom [4]float32) {
	step := slab.Z.Len()
	for i := range v {
		v, right, down := &v[i], float32(i&1), float32(i>>1)
		v.ColorR = slab.At[0] + right*slab.X[0] + down*slab.Y[0]
		v.ColorG = slab.At[1] + right*slab.X[1] + down*slab.Y[1]
		v.ColorB = slab.At[2] + right*slab.X[2] + down*slab.Y[2]
		v.ColorA, v.Custom0, v.Custom1, v.Custom2, v.Custom3 = step, custom[0], custom[1], custom[2], custom[3]
	}
}
