package window

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/viewer"
	"github.com/ebitenvat/vat/recipe"
)

// overlay says what is drawn over the model.
type overlay struct {
	showSockets, showSkeleton, showCapsules, showSprings bool

	joint   string     // the selected one
	pointed string     // the joint whose row the cursor is on
	grip    mgl32.Vec2 // where the dot that is dragged is held
}

var (
	boneInk    = color.RGBA{0xc4, 0xca, 0xd4, 0xff}
	maskInk    = ui.Amber
	capsuleInk = color.RGBA{0x30, 0xd0, 0xe8, 0xff}
	springInk  = color.RGBA{0xff, 0x80, 0xd0, 0xff}
	groundInk  = color.RGBA{0x48, 0x4f, 0x5b, 0xff}
	axisInks   = [3]color.RGBA{{0xff, 0x5c, 0x5c, 0xff}, {0x6c, 0xe0, 0x6c, 0xff}, {0x5c, 0xa0, 0xff, 0xff}}
)

// marks draws in the model's space, over the preview.
type marks struct {
	*Window
	viewer.Lens
	touch ui.Touch // of the picture
}

func (m marks) line(from, to mgl32.Vec3, width float32, ink color.RGBA) {
	a, seenA := m.Project(from)
	if b, seenB := m.Project(to); seenA > 0 && seenB > 0 {
		m.Line(a, b, width, ink)
	}
}

// dot draws a point with a dark rim, and returns where.
func (m marks) dot(p mgl32.Vec3, size int, ink color.RGBA) ui.Rect {
	at, seen := m.Project(p)
	if seen == 0 {
		return ui.Rect{}
	}
	r := ui.Around(diagram.Point(at), size, size)
	m.Icon(r.Inset(-1), ui.Disc, ui.Backdrop)
	m.Icon(r, ui.Disc, ink)
	return r
}

// capsule draws the outline of all that is within a radius of a line.
func (m marks) capsule(from, to mgl32.Vec3, radius float64, width float32, ink color.RGBA) {
	const sides = 14 // of each end
	a, scaleA := m.Project(from)
	b, scaleB := m.Project(to)
	start := math.Atan2(float64(b.Y()-a.Y()), float64(b.X()-a.X())) + math.Pi/2
	corner := func(i int) mgl32.Vec2 {
		end := i / (sides + 1) % 2
		sin, cos := math.Sincos(start + math.Pi*float64(i%(sides+1)+end*sides)/sides)
		return [2]mgl32.Vec2{a, b}[end].Add(mgl32.Vec2{float32(cos), float32(sin)}.Mul(float32(radius) * [2]float32{scaleA, scaleB}[end]))
	}
	for i := 0; i < 2*(sides+1) && scaleA > 0 && scaleB > 0; i++ {
		m.Line(corner(i), corner(i+1), width, ink)
	}
}

func placed(frame mgl32.Mat4, p *[3]float64) mgl32.Vec3 {
	return mgl32.TransformCoordinate(mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])}, frame)
}

// handle is a dot that can be dragged across the view. It changes a point that is given in a frame, and reports whether it has.
func (m marks) handle(id string, frame mgl32.Mat4, p *[3]float64, ink color.RGBA) (moved bool) {
	at, scale := m.Project(placed(frame, p))
	r, away := m.dot(placed(frame, p), 10, ink).Inset(-4), diagram.Vector(m.Input().Cursor).Sub(at)
	m.Tip(r, "Drag to move it. To move it in depth, first turn the view.")
	t := m.Widget(id, r, "")
	if t.Pressed {
		m.grip = away
		m.viewer.SetPlaying(false)
	}
	if t.Pressed || !t.Held || m.Moved() == (image.Point{}) || scale == 0 {
		return false
	}
	// It is rounded to as many digits as a pixel can tell.
	digits := int(math.Ceil(math.Log10(float64(scale))))
	for axis, by := range frame.Mat3().Inv().Mul3x1(m.Across(away.Sub(m.grip), scale)) {
		p[axis] = cmp.Or(mgl64.Round(p[axis]+float64(by), digits), 0)
	}
	return true
}

// skeleton draws the bones, and returns the joint that is clicked, if any. Those in a mask stand out.
func (m marks) skeleton(mask map[string]bool, selected ...string) (clicked string) {
	s := &m.viewer.Skeleton
	place := func(joint int) mgl32.Vec3 { return s.Body.Model(joint).Col(3).Vec3() }
	inkOf := func(joint int) color.RGBA {
		return map[bool]color.RGBA{false: boneInk, true: maskInk}[mask[s.Joints[joint].Name]]
	}
	nearest, reach := -1, float32(10)
	for i, j := range s.Joints {
		if j.Parent >= 0 && s.IsControl(j.Parent) {
			m.line(place(j.Parent), place(i), 1, ui.Mix(color.RGBA{}, inkOf(j.Parent), 0.25))
		} else if j.Parent >= 0 {
			m.line(place(j.Parent), place(i), 4, ui.Mix(color.RGBA{}, ui.Backdrop, 0.6))
			m.line(place(j.Parent), place(i), 2, inkOf(j.Parent))
		}
		at, _ := m.Project(place(i))
		if distance := at.Sub(diagram.Vector(m.Input().Cursor)).Len(); distance < reach && m.touch.Hovered && m.pointed == "" {
			nearest, reach = i, distance
		}
	}
	for i, j := range s.Joints {
		m.Describe("joint/"+j.Name, m.dot(place(i), 4, inkOf(i)), strconv.FormatBool(mask[j.Name]))
	}
	for i, j := range s.Joints {
		if i == nearest && m.touch.Clicked && !m.Strayed() {
			clicked = j.Name
		}
		if pointed := i == nearest || j.Name == m.pointed; pointed || slices.Contains(selected, j.Name) {
			if r := m.dot(place(i), 10, ui.Bright); pointed {
				m.badge(r.Max, j.Name, ui.Ink)
			}
		}
	}
	return clicked
}

// body draws what the Model workspace shows of the skeleton.
func (m marks) body() {
	s, editing := &m.viewer.Skeleton, m.settingsTab == "Body"
	for i := 0; i < len(s.Joints) && (editing || m.showCapsules); i++ {
		m.capsules(i, capsuleInk, 1.3)
	}
	if (editing || m.showSkeleton || m.sourceTab == "Joints" || m.pointed != "") && s.Body != nil {
		if clicked := m.skeleton(nil, m.joint); clicked != "" {
			m.joint = clicked
			m.Reveal("skeleton", slices.IndexFunc(m.listedJoints(), func(b session.Branch) bool { return b.Name == clicked }))
		}
	}
	if (editing || m.showSprings) && s.Body != nil {
		for _, spring := range s.Body.AppendSprings(nil) {
			m.line(spring.From, spring.To, 2, springInk)
			m.capsule(spring.To, spring.To, spring.Radius, 1, springInk)
			m.Describe("spring/"+spring.Joint, m.dot(spring.To, 6, springInk), "")
		}
	}
	if i := slices.IndexFunc(s.Joints, func(j body.Joint) bool { return j.Name == m.joint }); editing && i >= 0 {
		capsules := m.capsules(i, ui.Ink, 2)
		for n := 0; n < 2*len(capsules) && !m.viewed.Baked(); n++ {
			if c := &capsules[n/2]; m.handle(fmt.Sprint("capsule/", n/2, "/", n%2), s.Frame(i), [2]*[3]float64{c.From, c.To}[n%2], capsuleInk) {
				m.session.SetCapsules(m.viewed, m.joint, capsules)
			}
		}
	}
}

// capsules draws those of a joint, and returns them.
func (m marks) capsules(joint int, ink color.RGBA, width float32) []recipe.Capsule {
	s := &m.viewer.Skeleton
	name, frame := s.Joints[joint].Name, s.Frame(joint)
	capsules := m.viewed.Capsules(name, s.Capsules[name])
	for _, c := range capsules {
		m.capsule(placed(frame, c.From), placed(frame, c.To), c.Radius*float64(frame.Col(1).Len()), width, ink)
	}
	return capsules
}

// socket draws a socket's axes where the recipe now puts it, which the preview may not have baked yet.
func (m marks) socket(name string) {
	const axisPixels = 28
	frame, err := m.viewer.Socket(name)
	shift, movable := m.viewed.SocketShift(name, &m.shown.Previewed)
	frame = frame.Mul4(shift)
	origin := frame.Col(3).Vec3()
	at, scale := m.Project(origin)
	if err != nil || scale == 0 {
		return
	}
	for axis, ink := range axisInks {
		m.line(origin, origin.Add(frame.Col(axis).Vec3().Mul(axisPixels/scale)), 2, ink)
	}
	if m.badge(diagram.Point(at).Add(image.Pt(8, 6)), name, ui.Ink); !movable {
		return
	}
	socket := *session.SocketNamed(&m.viewed.Settings, name)
	if m.handle("socket/"+name, frame.Mul4(session.SocketPlace(&socket).Inv()), &socket.Offset, ui.Ink) {
		m.session.Edit(m.viewed, func(r *recipe.Model) { session.SocketNamed(r, name).Offset = socket.Offset })
		m.settingsTab = "Sockets"
	}
}
