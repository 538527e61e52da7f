package main

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/effects"
)

const (
	pitch = 0.6
	tick  = 1.0 / 60
)

type member struct {
	animator   ebitenvat.Animator
	x, y, yaw  float64
	size, turn float64 // its scale, and the radians that it turns by in a tick
}

// features is a set of what a crowd has or does beside walking.
type features int

const (
	props features = 1 << iota
	depthTest
	movingSun
	torches
	castShadows
	effectOnATenth
	steered  // it is on its graph
	circling // a perspective camera goes around it

	sceneFeatures = props | depthTest | movingSun | torches | castShadows | effectOnATenth
)

// crowd is characters strewn over the screen, all in view, each at its own
// phase and yaw.
type crowd struct {
	subject  *subject
	members  []member
	renderer *ebitenvat.Renderer
	pixels   float64 // how tall a character is, on average
	scale    float64 // pixels per meter
	ground   ebitenvat.Camera
	camera   ebitenvat.Camera
	random   *rand.Rand
	features features
	carried  []ebitenvat.Attachment
	ticks    int
	sheet    []*ebiten.Image
}

func (s *stage) newCrowd(subject *subject, count int, pixels float64, options *ebitenvat.RendererOptions) *crowd {
	c := &crowd{subject: subject, pixels: pixels, renderer: ebitenvat.NewRenderer(options), random: rand.New(rand.NewPCG(1, 2))}
	s.crowds = append(s.crowds, c)
	c.spawn(count, subject.walk)
	// Bounds are a little loose, so the size comes from pictures.
	c.scale = pixels / float64(c.members[0].animator.Bounds(ebitenvat.Camera2D(pitch, 1000), image.Rect(0, 0, 1, 1), nil).Dy()) * 1000
	var sum int
	for _, sprite := range c.renderSheet() {
		sum += sprite.Bounds().Dy()
	}
	c.scale *= pixels * sheetSprites / float64(sum)
	c.sheet = c.renderSheet()
	c.ground = ebitenvat.Camera2D(pitch, c.scale)
	c.camera = c.ground
	return c
}

func (c *crowd) spawn(count int, clip string) {
	for range count {
		m := member{
			animator: ebitenvat.NewAnimator(c.subject.model, nil), yaw: c.random.Float64() * 2 * math.Pi,
			x: c.pixels + c.random.Float64()*(width-2*c.pixels), y: c.pixels + c.random.Float64()*(height-1.5*c.pixels),
		}
		m.animator.Play(clip, &ebitenvat.PlayOptions{Offset: c.random.Float64()})
		c.members = append(c.members, m)
	}
}

// steer puts the crowd on its graph.
func (c *crowd) steer() {
	c.features |= steered
	for i := range c.members {
		a := &c.members[i].animator
		*a = ebitenvat.NewAnimator(c.subject.model, &ebitenvat.AnimatorOptions{Graph: c.subject.graph})
		a.SetProgress(c.random.Float64())
	}
}

// step plays a tick. A steered character gets a new speed on every one, from 0 to 4
// and back in about four seconds, and an action about as often.
func (c *crowd) step() {
	c.ticks++
	for i := range c.members {
		m := &c.members[i]
		if c.features&steered != 0 {
			phase := (c.ticks + 37*i) & 255
			m.animator.SetFloat("speed", math.Abs(float64(phase-128))/32)
			if (c.ticks+101*i)%241 == 0 {
				m.animator.SetTrigger("act")
			}
		}
		m.animator.Advance(tick)
		m.yaw += m.turn
	}
	if c.features&circling != 0 {
		c.orbit(float64(c.ticks) / 600)
	}
}

// add queues the crowd and its lights.
func (c *crowd) add(r *ebitenvat.Renderer) {
	if c.features&movingSun != 0 {
		sin, cos := math.Sincos(float64(c.ticks) / 300)
		lighting := ebitenvat.DefaultLighting()
		lighting.Lights[0].Direction = mgl32.Vec3{float32(sin), 0.7, float32(cos)}
		r.SetLighting(lighting)
	}
	if c.features&torches != 0 {
		// Between them they light two thirds of the ground, and touch most of the crowd.
		const rows, reach = 4, 2.5
		tall := c.pixels / c.scale / math.Cos(pitch)
		for i := range rows * rows {
			at := c.ground.Ground((float64(i%rows)+0.5)*width/rows, (float64(i/rows)+0.5)*height/rows)
			at[1] = float32(tall)
			r.AddLight(ebitenvat.PointLight{Position: at, Color: mgl32.Vec3{1.5, 0.8, 0.3}, Range: reach * tall})
		}
	}
	for i := range c.members {
		m := &c.members[i]
		options := ebitenvat.DrawOptions{Position: c.ground.Ground(m.x, m.y), Yaw: m.yaw, Scale: m.size, Attachments: c.carried}
		if c.features&effectOnATenth != 0 && i%10 == 0 {
			options.Effect, options.EffectValues = effects.Dissolve(), mgl32.Vec3{float32((c.ticks+i)%60) / 60}
		}
		r.Add(&m.animator, &options)
	}
}

// draw is all of a game's frame: stepping, adding and drawing.
func (c *crowd) draw(screen *ebiten.Image) {
	c.step()
	c.add(c.renderer)
	c.renderer.Draw(screen, c.camera)
}

func (c *crowd) prewarm(s *stage) {
	c.add(c.renderer)
	c.renderer.Prewarm(s.screen, c.camera, &ebitenvat.PrewarmOptions{MovingLight: c.features&movingSun != 0})
}

// update is a frame that only steps the animators.
func (c *crowd) update(*ebiten.Image) {
	for i := range c.members {
		c.members[i].animator.Update()
	}
}

// settle draws, as a game would from a cold start, until the cells are filled.
func (c *crowd) settle(s *stage) {
	for n, calm := 0, 0; n < 600 && calm < 3; n++ {
		s.frame(c.draw)
		if calm++; 1000*c.renderer.Stats().CellsRendered > len(c.members)/5 {
			calm = 0
		}
	}
}

// orbit sets a perspective camera that sees the middle of the crowd at its usual size.
func (c *crowd) orbit(azimuth float64) {
	const fieldOfView = math.Pi / 4
	center := c.ground.Ground(width/2, height/2)
	distance := float32(height / 2 / math.Tan(fieldOfView/2) / c.scale)
	eye := center.Add(mgl32.Rotate3DY(float32(azimuth)).Mul3x1(mgl32.Vec3{0, float32(math.Sin(pitch)), float32(math.Cos(pitch))}).Mul(distance))
	c.camera = ebitenvat.Camera3D(mgl32.LookAtV(eye, center, mgl32.Vec3{0, 1, 0}), mgl32.Perspective(fieldOfView, float32(width)/height, distance/100, distance*10))
}
