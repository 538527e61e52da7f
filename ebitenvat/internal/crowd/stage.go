package crowd

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// MaxPointLights is how many point lights can be in view. With more, their
// uniforms would pass the 4 KB that Metal allows.
const MaxPointLights = 96

// lamps finds the point lights that reach each character.
type lamps struct {
	inView []PointLight
	// reaching has the lights of each subject, strongest first, as in a Stage.
	// It is empty if there are none in view.
	reaching [][LightsEach]uint8
	// view takes a pixel and a depth to the lights' space, without perspective.
	view Slab
	// area is what the frame's staged cells take of the atlas's band.
	area float32
}

func brightness(c mgl32.Vec3) float32 { return abs(c[0]) + abs(c[1]) + abs(c[2]) }

// assign also puts the lights in the draw list.
func (l *lamps) assign(f *frame, subjects []subject, list *DrawList) {
	l.inView, l.reaching, l.area = l.inView[:0], l.reaching[:0], 0
	for _, light := range f.queue.Lights {
		if at := f.lens.locate(&light.Position); f.lens.sees(&light.Position, &at, light.Range) {
			l.inView = append(l.inView, light)
		}
	}
	if len(l.inView) > MaxPointLights {
		strength := func(p PointLight) float32 { return brightness(p.Color) * p.Range * f.lens.locate(&p.Position).scale }
		slices.SortStableFunc(l.inView, func(a, b PointLight) int { return cmp.Compare(strength(b), strength(a)) })
		l.inView = l.inView[:MaxPointLights]
	}
	for _, light := range l.inView {
		light.Position = f.light.fromWorld.Mul3x1(light.Position)
		list.Lights = append(list.Lights, light)
	}
	if len(l.inView) == 0 && len(f.queue.Extras) == 0 {
		return
	}
	if len(l.inView) > 0 {
		x, y, z := f.lens.fromScreen.Cols()
		l.view = Slab{f.lens.eye, x, y, z}.through(f.light.fromWorld, mgl32.Vec3{})
		l.reaching = append(l.reaching, make([][LightsEach]uint8, len(subjects))...)
	}
	for i := range subjects {
		s := &subjects[i]
		if s.outcome == foreign || s.shadow {
			continue
		}
		item := f.item(s)
		if len(l.inView) > 0 {
			l.reaching[i] = l.strongest(f, item)
		}
		if s.outcome != exact && l.planesFor(f, item, i) != ColorOnly {
			l.area += f.roundArea(f.model(item).footprint * s.scale * s.scale)
		}
	}
}

// strongest returns the lights that fall brightest on the nearest point of a character's upright cylinder.
func (l *lamps) strongest(f *frame, item *Item) (lights [LightsEach]uint8) {
	m, scale := f.model(item), abs(item.Scale)
	bottom, top, radius := item.Position[1], item.Position[1]+scale*m.top, scale*m.span
	if !f.queue.upright(item) {
		scale, _ = stretchOf(f.queue.world(item).Mat3())
		radius = scale * (m.extent + m.center.Len())
		bottom, top = item.Position[1]-radius, item.Position[1]+radius
	}
	var strengths [LightsEach]float32
	for n := range l.inView {
		light := &l.inView[n]
		dx, dz := light.Position[0]-item.Position[0], light.Position[2]-item.Position[2]
		across, reach := dx*dx+dz*dz, light.Range+radius
		if across >= reach*reach {
			continue
		}
		away, up := max(sqrt(across)-radius, 0), max(light.Position[1]-top, bottom-light.Position[1], 0)
		falloff := max(1-(away*away+up*up)/(light.Range*light.Range), 0)
		// The last factor ranks the lights that are within its radius.
		strength, index := brightness(light.Color)*falloff*falloff*(1-sqrt(across)/(2*reach)), uint8(n+1)
		for k := range strengths {
			if strength > strengths[k] {
				strengths[k], lights[k], strength, index = strength, index, strengths[k], lights[k]
			}
		}
	}
	return lights
}

// reach reports whether any light falls on the ith subject.
func (l *lamps) reach(i int) bool { return len(l.reaching) > 0 && l.reaching[i][0] != 0 }

// planesFor returns what the ith subject's cell must hold for it to be staged.
func (l *lamps) planesFor(f *frame, item *Item, i int) Planes {
	if l.reach(i) {
		return WithSurface
	}
	return f.queue.extra(item).planes()
}

func (e *Extra) planes() Planes {
	switch {
	case e.Effect != 0:
		return WithSurface
	case e.Clipped:
		return WithDepth
	}
	return ColorOnly
}

// stage gives a part a cell of its own, if its character has lights, an effect or a
// clipping height. A cell that lacks the planes is about to be replaced, and goes without.
func (c *composer) stage(s *subject, i int, p *placement, pic *picture, made *part) {
	f, item := c.f, c.f.item(s)
	if need := c.lamps.planesFor(f, item, i); need == ColorOnly || pic.planes < need {
		return
	}
	extra, world := f.queue.extra(item), p.slab(&f.lens, pic, p.flipped)
	stage := Stage{
		From: pic.source, Lit: world.through(f.light.fromWorld, mgl32.Vec3{}), Floor: extra.ClipHeight, Clipped: extra.Clipped,
		Team: s.style.Team, Masked: pic.masked, Flip: p.flipped, Border: made.Spreads, Effect: extra.Effect, Values: extra.Values,
	}
	if len(c.lamps.reaching) > 0 {
		stage.Lights = c.lamps.reaching[i]
	}
	if extra.Effect != 0 {
		if p.flipped {
			world = p.slab(&f.lens, pic, false)
		}
		model, _ := c.drawnAs(s, new(moment))
		stage.Model = world.through(inverse(model.Mat3()), item.Position)
	}

	stage.To = c.roomFor(s, pic.source)
	c.list.Stages = append(c.list.Stages, stage)
	made.Source, made.Masked = stage.To, false
	made.solid.Shift, made.solid.Cut = pic.source.from(stage.To), extra.Clipped || extra.Effect != 0
}

// roomFor returns where a subject's staged cell goes.
func (c *composer) roomFor(s *subject, from Source) Source {
	if s.outcome == exact {
		return from // it is nobody else's
	}
	return sourceOf(c.borrow(image.Pt(int(from.Width), int(from.Height)), s))
}

// stagePlain is stage for plainCell, whose top left corner is at a pixel.
func (c *composer) stagePlain(s *subject, i int, pic *picture, x, y float32) Source {
	to := c.roomFor(s, pic.source)
	c.list.Stages = append(c.list.Stages, Stage{})
	stage, view := &c.list.Stages[len(c.list.Stages)-1], &c.lamps.view
	stage.From, stage.To, stage.Lights, stage.Team, stage.Masked = pic.source, to, c.lamps.reaching[i], s.style.Team, pic.masked
	unit := s.scale / c.f.lens.scale
	depth, step, width, height := s.depth+pic.depths.middle*unit, pic.depths.step*unit, float32(to.Width), float32(to.Height)
	for k := range 3 {
		stage.Lit.At[k] = view.At[k] + x*view.X[k] + y*view.Y[k] + depth*view.Z[k]
		stage.Lit.X[k], stage.Lit.Y[k], stage.Lit.Z[k] = width*view.X[k], height*view.Y[k], step*view.Z[k]
	}
	return to
}

// stageShadow has a character's effect cut the same holes in its shadow. A shadow
// has no depths, so the effect takes it for a flat figure that faces the sun.
func (c *composer) stageShadow(s *subject, ground patch, q *Quad) {
	item, sun := c.f.item(s), &c.f.light.rays
	raise := func(v mgl32.Vec3) mgl32.Vec3 {
		return v.Sub(c.f.light.sun.Mul(v.Dot(sun.facing) / c.f.light.sun.Dot(sun.facing)))
	}
	figure := Slab{At: raise(ground.corner.Sub(item.Position)), X: raise(ground.x), Y: raise(ground.y)}
	extra := c.f.queue.extra(item)
	stage := Stage{
		From: q.Source, To: c.roomFor(s, q.Source), Border: s.outcome != exact,
		Effect: extra.Effect, Values: extra.Values, Model: figure.through(inverse(c.f.queue.world(item).Mat3()), mgl32.Vec3{}),
	}
	c.list.Stages, q.Source = append(c.list.Stages, stage), stage.To
}
