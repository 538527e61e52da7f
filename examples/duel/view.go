package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/assets"
)

const width, height, pixelsPerMeter, groundY = 1280, 720, 185, 640

var (
	teams = [2]color.RGBA{{0x2a, 0x6c, 0xff, 0xff}, {0xf0, 0x30, 0x28, 0xff}}
	gold  = color.RGBA{0xff, 0xe0, 0x60, 0xff}
	ink   = color.RGBA{0x18, 0x14, 0x20, 0xff}
)

// view draws a match, and never changes it.
type view struct {
	renderer     *ebitenvat.Renderer
	camera       ebitenvat.Camera
	wall, banner ebitenvat.Animator
	hitboxes     bool
	capsules     []body.Capsule
}

// newView takes the renderer's budget, or 0 to suit the device.
func newView(budget float64) (*view, error) {
	v := &view{renderer: ebitenvat.NewRenderer(&ebitenvat.RendererOptions{DepthTest: true, CastShadows: true, Budget: budget})}
	var errs []error
	for name, a := range map[string]*ebitenvat.Animator{"wall.vat": &v.wall, "banner.vat": &v.banner} {
		model, err := ebitenvat.Load(assets.FS, name)
		*a, errs = ebitenvat.NewAnimator(model, nil), append(errs, err)
	}
	return v, errors.Join(errs...)
}

func (v *view) draw(screen *ebiten.Image, m *match) {
	middle := float64(m.fighters[0].x()+m.fighters[1].x()) / 2
	v.camera = ebitenvat.Camera2D(0.2, pixelsPerMeter)
	v.camera.GeoM.Translate(math.Round(width/2-middle*pixelsPerMeter), groundY)
	v.addArena(screen)
	for i := range m.fighters {
		options := m.fighters[i].options
		if options.TeamColor = teams[i]; m.hitStop > 0 && m.blow.victim == i {
			options.Flash = 0.2
			options.Position[0] += 0.02 * float32(m.hitStop%2) // he shakes
		}
		v.renderer.Add(&m.fighters[i].animator, &options)
	}
	v.renderer.Draw(screen, v.camera)

	for i := range m.fighters {
		f := &m.fighters[i]
		if v.hitboxes {
			v.drawHitboxes(screen, f)
		}
		const bar, gap = 520, 40
		x, left := float32(width/2-gap-bar+i*(bar+2*gap)), float32(bar*max(f.health, 0)/fullHealth)
		vector.FillRect(screen, x-4, 26, bar+8, 30, ink, false)
		vector.FillRect(screen, x+float32(1-i)*(bar-left), 30, left, 22, teams[i], false)
		state := f.animator.Current()
		if f.health <= 0 {
			state = "Knocked out"
		} else if f.animator.InEvent("cancel") {
			state += ": press again to cancel"
		}
		ebitenutil.DebugPrintAt(screen, state, int(x), 60)
	}
	v.drawBlow(screen, &m.blow, float32(m.ticks-m.blow.tick))
	ebitenutil.DebugPrintAt(screen, "Left, Right: move   Up: leap   Space: attack, up to three times   H: hitboxes   R: rewind 8 ticks   Enter: again", 20, height-26)
}

// addArena draws the floor, and queues the wall behind it.
func (v *view) addArena(screen *ebiten.Image) {
	const wallZ, tile, size = -4, 1.5, 1.4
	screen.Fill(ink)
	_, horizon := v.pixel(mgl32.Vec3{0, 0, wallZ + size*tile/2})
	vector.FillRect(screen, 0, horizon, width, height, color.RGBA{0xc8, 0xac, 0x7c, 0xff}, false)
	for i := -4; i <= 4; i++ {
		o := ebitenvat.DrawOptions{Position: mgl32.Vec3{size * tile * float32(i), 0, wallZ}, Scale: size, NoCastShadow: true}
		o.ColorScale.Scale(0.62, 0.6, 0.72, 1)
		if i%2 != 0 {
			v.renderer.Add(&v.banner, &o)
		}
		o.Yaw = float64(i) * math.Pi / 2
		v.renderer.Add(&v.wall, &o)
	}
}

func (v *view) pixel(p mgl32.Vec3) (x, y float32) {
	px, py, _ := v.camera.Project(p, image.Rect(0, 0, width, height))
	return float32(px), float32(py)
}

func (v *view) drawHitboxes(screen *ebiten.Image, f *fighter) {
	v.capsules = f.animator.AppendCapsules(v.capsules[:0], &f.options)
	for _, c := range v.capsules {
		v.drawCapsule(screen, c.From, c.To, c.Radius, color.RGBA{0x40, 0xff, 0x80, 0xff})
	}
	if f.health > 0 && f.animator.InEvent("strike") {
		v.drawCapsule(screen, f.blade.Base, f.blade.Tip, f.blade.Radius, gold)
	}
}

func (v *view) drawCapsule(screen *ebiten.Image, from, to mgl32.Vec3, radius float64, c color.Color) {
	x0, y0 := v.pixel(from)
	x1, y1 := v.pixel(to)
	r, angle := float32(radius*pixelsPerMeter), float32(math.Atan2(float64(y1-y0), float64(x1-x0)))
	var path vector.Path
	path.Arc(x0, y0, r, angle+math.Pi/2, angle+3*math.Pi/2, vector.Clockwise)
	path.Arc(x1, y1, r, angle-math.Pi/2, angle+math.Pi/2, vector.Clockwise)
	path.Close()
	options := vector.DrawPathOptions{AntiAlias: true}
	options.ColorScale.ScaleWithColor(c)
	vector.StrokePath(screen, &path, &vector.StrokeOptions{Width: 1.5}, &options)
}

// drawBlow shows sparks where the last blow landed, and then which joint it met.
func (v *view) drawBlow(screen *ebiten.Image, b *blow, age float32) {
	const sparks, sparkTicks, labelTicks = 9, 12, 45
	if b.damage == 0 || age > labelTicks {
		return
	}
	x, y := v.pixel(b.Point)
	for i := 0; i < sparks && age < sparkTicks; i++ {
		sin, cos := math.Sincos(float64(i)*2*math.Pi/sparks + float64(b.tick))
		dx, dy, near, far := float32(cos), float32(sin), 12+6*age, 45+float32(i%3)*12+4*age
		vector.StrokeLine(screen, x+dx*near, y+dy*near, x+dx*far, y+dy*far, 6-age*5/sparkTicks, gold, true)
	}
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("%s -%d", b.Joint, b.damage), int(x)-25, int(y-110-age))
}
