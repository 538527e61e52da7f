package crowd

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

// outcome is how a subject is drawn.
type outcome uint8

const (
	undecided   outcome = iota
	exact               // rendered in this frame
	still               // from a sheet
	shared              // from the cell that it rounds to
	substituted         // from another cell of its own kind
	deferred            // not at all, since its first picture has to wait
	foreign             // a sprite or a callback
)

// subject is something in view: an item, or the shadow that one casts. It has
// all that drawing a plain character needs, which saves a cache miss in sorted order.
type subject struct {
	spot
	style   Style
	item    int32
	memory  int32 // into the history
	picture int32 // its cell or its sheet
	// shrink is how many steps of resolution an exact subject gives up.
	shrink  uint8
	lod     int8 // of an exact subject
	layer   int8
	outcome outcome
	shadow  bool
	lies    bool // on the ground, so that it is drawn before all that stands
	plain   bool // it is one quad in its own style
	// unshareable says that no cell of another character can show it.
	unshareable bool
	rest        rest
	biased      bool // its item has a Bias
	wasExact    bool // in the last frame
}

// viewer culls a queue.
type viewer struct {
	subjects []subject
	culled   int
	blobs    bool // some subject has a blob shadow

	pose   graph.Pose
	figure figure
}

const (
	// maxStretch is how many pixels of a Transform's stretch a shared cell may ignore.
	maxStretch = 0.5
	// tooClose is the size, over its distance, from which no flat picture can stand for a body.
	tooClose = 1.3
)

// view lists the subjects of a frame.
func (v *viewer) view(f *frame) {
	v.subjects, v.culled, v.blobs = v.subjects[:0], 0, false
	items := f.queue.Items
	for i := range items {
		item := &items[i]
		s := v.add(f, i, &item.Position)
		if item.Kind != Character {
			s.outcome, s.lies = foreign, f.isFlatSprite(item) && item.Position[1] <= shadowLift
			v.blobs = v.blobs || item.Shadow > 0
			continue
		}
		radius := v.bodyRadius(f, item)
		if f.lens.sees(&item.Position, &s.spot, radius) || item.Props > 0 && v.seesProps(f, item, &s.spot) {
			v.describe(f, s, item)
			s.lies, v.blobs = f.options.DepthTest && f.isFloor(item), v.blobs || item.Shadow > 0
		} else {
			v.subjects, v.culled = v.subjects[:len(v.subjects)-1], v.culled+1
		}
		if f.light.sun[1] > 0 && !item.NoShadow {
			v.addShadow(f, i, radius)
		}
	}
}

// add appends a subject for the ith item. Here and wherever else a crowd passes,
// a struct is filled in place: copying one that was just written stalls the processor.
func (v *viewer) add(f *frame, i int, position *mgl32.Vec3) *subject {
	v.subjects = append(v.subjects, subject{})
	s, item := &v.subjects[len(v.subjects)-1], &f.queue.Items[i]
	s.style = item.Style
	s.item, s.layer, s.biased = int32(i), item.Layer, item.Bias != 0
	s.locate(&f.lens, position)
	return s
}

// describe completes the subject of a character.
func (v *viewer) describe(f *frame, s *subject, item *Item) {
	s.plain = item.Extra == 0 && item.Outline.A == 0 && !item.Flip
	for _, prop := range f.queue.props(item) {
		s.plain = s.plain && prop.Card == 0
	}
	if f.options.PixelArt {
		s.at = mgl32.Vec2{round(s.at[0]), round(s.at[1])}
	}
	if f.queue.upright(item) {
		s.scale *= item.Scale
	} else {
		scale, stretch := stretchOf(f.queue.world(item).Mat3())
		s.scale *= scale
		s.unshareable = !(stretch*s.scale*v.reach(f, &item.Body) <= maxStretch)
	}
	if f.lens.perspective && (s.depth < f.lens.near || s.scale*f.model(item).extent > tooClose*f.lens.scale) {
		s.unshareable = true
	}
}

func (f *frame) isFlatSprite(item *Item) bool {
	return item.Kind == Sprite && f.queue.Cards[item.Index].Flat
}

// isFloor reports whether a model is flat and does not move.
func (f *frame) isFloor(item *Item) bool {
	const flatness = 16 // times its height, it reaches from its middle
	m := f.model(item)
	return m.top*flatness < m.span && f.queue.upright(item) && f.motionless(item)
}

// addShadow adds the shadow of a character that reaches a radius from its position.
func (v *viewer) addShadow(f *frame, i int, radius float32) {
	item := &f.queue.Items[i]
	if item.Position[1]+radius < 0 || item.Position[1] < shadowLift && f.isFloor(item) {
		return
	}
	foot := f.light.flatten.Mul4x1(item.Position.Vec4(1)).Vec3()
	if at := f.lens.locate(&foot); f.lens.sees(&foot, &at, radius/f.light.sun[1]) {
		s := v.add(f, i, &foot)
		v.describe(f, s, item)
		s.shadow, s.plain = true, false
	}
}

// stretchOf returns the length of a matrix's longest column. stretch is about
// how far, as a share of that, it is from turning or mirroring at that scale.
func stretchOf(m mgl32.Mat3) (scale, stretch float32) {
	a, b, c := m.Cols()
	x, y, z := a.Len(), b.Len(), c.Len()
	scale = max(x, y, z)
	shear := max(abs(a.Dot(b)), abs(b.Dot(c)), abs(c.Dot(a))) / (scale * scale)
	return scale, 1 - min(x, y, z)/scale + shear
}
