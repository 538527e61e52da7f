package main

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
)

const (
	pitch = 0.6
	tick  = 1.0 / 60
)

type member struct {
	animator  ebitenvat.Animator
	x, y, yaw float64
}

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
	steered  bool
	ticks    int
	sheet    []*ebiten.Image
}

func newCrowd(s *stage, subject *subject, count int, pixels float64, options *ebitenvat.RendererOptions) *crowd {
	c := &crowd{subject: subject, pixels: pixels, renderer: ebitenvat.NewRenderer(options), random: rand.New(rand.NewPCG(1, 2))}
	c.spawn(count, subject.walk)
	// Bounds are a little loose, so the size comes from pictures.
	c.scale = pixels / float64(c.members[0].animator.Bounds(ebitenvat.Camera2D(pitch, 1000), image.Rect(0, 0, 1, 1), nil).Dy()) * 1000
	s.do(func() {
		var sum int
		for _, sprite := range c.renderSheet() {
			sum += sprite.Bounds().Dy()
		}
		c.scale *= pixels * sheetSprites / float64(sum)
		c.sheet = c.renderSheet()
	})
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
	c.steered = true
	for i := range c.members {
		a := &c.members[i].animator
		*a = ebitenvat.NewAnimator(c.subject.model, &ebitenvat.AnimatorOptions{Graph: c.subject.graph})
		a.SetProgress(c.random.Float64())
	}
}

// step gives a steered character a new speed on every tick, from 0 to 4 and back
// in about four seconds, and an action about as often.
func (c *crowd) step(i int) {
	a := &c.members[i].animator
	if c.steered {
		phase := (c.ticks + 37*i) & 255
		a.SetFloat("speed", math.Abs(float64(phase-128))/32)
		if (c.ticks+101*i)%241 == 0 {
			a.SetTrigger("act")
		}
	}
	a.Advance(tick)
}

func (c *crowd) add() {
	c.ticks++
	for i := range c.members {
		c.step(i)
		m := &c.members[i]
		c.renderer.Add(&m.animator, &ebitenvat.DrawOptions{Position: c.ground.Ground(m.x, m.y), Yaw: m.yaw})
	}
}

// draw is all of a game's frame: stepping, adding and drawing.
func (c *crowd) draw(screen *ebiten.Image) {
	c.add()
	c.renderer.Draw(screen, c.camera)
}

// settle draws, as a game would from a cold start, until the cells are filled.
func (c *crowd) settle(s *stage, draw func(*ebiten.Image)) {
	for n, calm := 0, 0; n < 600 && calm < 3; n++ {
		s.frame(draw)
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
