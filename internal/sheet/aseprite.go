package sheet

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/sockets"
)

// document is the JSON that Aseprite writes with --format json-array --list-tags --list-slices.
// In each type here, the fields after the blank line are additions. docs/sheets.md explains them.
type document struct {
	Meta   meta        `json:"meta"` // first, so that a file's start shows who made it
	Frames []jsonFrame `json:"frames"`
}

type meta struct {
	App       string     `json:"app"`
	Version   string     `json:"version"`
	Image     string     `json:"image"`
	Format    string     `json:"format"`
	Size      size       `json:"size"`
	Scale     string     `json:"scale"`
	FrameTags []frameTag `json:"frameTags"`
	Slices    []slice    `json:"slices"`

	NormalMap      string   `json:"normalMap,omitempty"`
	Pages          []string `json:"pages"`
	PixelsPerMeter float64  `json:"pixelsPerMeter"`
	PitchDegrees   float64  `json:"pitchDegrees"`
}

type frameTag struct {
	Name      string `json:"name"`
	From      int    `json:"from"`
	To        int    `json:"to"`
	Direction string `json:"direction"`
	Color     string `json:"color"`
	Repeat    string `json:"repeat,omitempty"`

	Clip       string  `json:"clip"`
	YawDegrees float64 `json:"yawDegrees"`
	Speed      float64 `json:"speed"`
}

type slice struct {
	Name  string     `json:"name"`
	Color string     `json:"color"`
	Keys  []sliceKey `json:"keys"`
}

type sliceKey struct {
	Frame  int   `json:"frame"`
	Bounds rect  `json:"bounds"`
	Pivot  point `json:"pivot"`
}

type jsonFrame struct {
	Filename         string `json:"filename"`
	Frame            rect   `json:"frame"`
	Rotated          bool   `json:"rotated"`
	Trimmed          bool   `json:"trimmed"`
	SpriteSourceSize rect   `json:"spriteSourceSize"`
	SourceSize       size   `json:"sourceSize"`
	Duration         int    `json:"duration"`

	Pivot   point             `json:"pivot"`
	Sockets map[string]anchor `json:"sockets"`
	Events  []event           `json:"events"`
}

type anchor struct {
	X              float64 `json:"x"`
	Y              float64 `json:"y"`
	Angle          float64 `json:"angle"`
	Foreshortening float64 `json:"foreshortening"`
	Flipped        bool    `json:"flipped"`
	InFront        bool    `json:"inFront"`
}

type event struct {
	Name     string `json:"name"`
	Duration int    `json:"duration,omitempty"`
}

type point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

type size struct {
	W int `json:"w"`
	H int `json:"h"`
}

type rect struct {
	point
	size
}

func rectAt(corner, sides image.Point) rect { return rect{point(corner), size{sides.X, sides.Y}} }

// describe returns a page's JSON, without the names of files.
func (s *Sheet) describe(p *page, canvas image.Rectangle) *document {
	whole := rectAt(image.Point{}, canvas.Size())
	d := &document{Meta: meta{
		App: maker, Version: "1", Format: "RGBA8888", Size: size{p.size.X, p.size.Y}, Scale: "1",
		Slices:         []slice{{"pivot", "#0000ffff", []sliceKey{{0, whole, point(canvas.Min.Mul(-1))}}}},
		PixelsPerMeter: s.pixelsPerMeter, PitchDegrees: s.options.Pitch,
	}}
	for _, t := range p.tags {
		tag := frameTag{
			Name: fmt.Sprintf("%s_%d", t.clip.Name, t.direction), From: len(d.Frames), To: len(d.Frames) + len(t.cells) - 1,
			Direction: "forward", Color: "#000000ff", Clip: t.clip.Name, YawDegrees: s.yaw(t.direction), Speed: rounded(t.clip.Speed),
		}
		if !t.clip.Loop {
			tag.Repeat = "1"
		}
		d.Meta.FrameTags = append(d.Meta.FrameTags, tag)
		for k, c := range t.cells {
			f := jsonFrame{
				Filename: fmt.Sprintf("%s_%d", tag.Name, k), Frame: rectAt(c.at, c.bounds.Size()), Trimmed: c.bounds != canvas,
				SpriteSourceSize: rectAt(c.bounds.Min.Sub(canvas.Min), c.bounds.Size()), SourceSize: whole.size, Duration: max(c.frame.ticks(1000), 1),
				Pivot: point(c.bounds.Min.Mul(-1)), Sockets: s.anchors(c, t.direction), Events: []event{},
			}
			for _, e := range c.frame.events {
				f.Events = append(f.Events, event{e.Name, int(math.Round(1000 * e.Duration))})
			}
			d.Frames = append(d.Frames, f)
		}
	}
	return d
}

// ticks returns how long a frame shows, rounded so that the errors of a clip's frames do not add up.
func (f *frame) ticks(perSecond float64) int {
	return int(math.Round(f.end*perSecond) - math.Round(f.start*perSecond))
}

func (s *Sheet) anchors(c *cell, direction int) map[string]anchor {
	view := sockets.View2D(mgl64.DegToRad(s.options.Pitch), s.pixelsPerMeter)
	world, pose := sockets.Placement(mgl32.Vec3{}, mgl64.DegToRad(s.yaw(direction)), 1), graph.ClipPose(c.frame.clip, c.frame.time)
	anchors := map[string]anchor{}
	for _, socket := range s.sockets {
		if m, ok := socket.Model(&pose); ok {
			a := view.Anchor(world, m)
			x, y := a.X-float64(c.bounds.Min.X), a.Y-float64(c.bounds.Min.Y)
			anchors[socket.Name()] = anchor{rounded(x), rounded(y), rounded(a.Angle), rounded(a.Foreshortening), a.Flipped, a.InFront}
		}
	}
	return anchors
}

func rounded(x float64) float64 { return math.Round(x*1000) / 1000 }
