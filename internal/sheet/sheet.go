// Package sheet renders a baked model to sprite sheets on the CPU. [Plan] chooses the frames and
// their places, [Sheet.Render] draws them, and [Sheet.Files] encodes the result. Errors name vatbake's flags.
package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/names"
	"github.com/ebitenvat/vat/sockets"
)

// Options say what a sheet shows. Their numbers are finite, and positive unless they are angles or may be 0.
type Options struct {
	Clips      []int // none is all that are not empty
	Directions int
	Rate       float64
	// Pitch is the camera's, and Facing is the yaw of the first direction, in degrees.
	Pitch, Facing float64
	// Pixels is how tall the model stands, seen from the front. PixelsPerMeter, unless 0, replaces it.
	Pixels         int
	PixelsPerMeter float64
	PixelArt       bool

	Skin       string
	Hide, Show []string // parts
	Props      []Prop
	Sockets    []string // joints to list beside the baked sockets

	NormalMap bool
	// Preview asks for an animated GIF in place of the pages.
	Preview bool
	// PageSize is the longest side of a page. 0 is that of the model's profile.
	PageSize, MaxPages int
}

// Prop is a model on a socket.
type Prop struct {
	Asset  *asset.Asset
	Socket string
}

// Sheet is the frames of some clips in every direction, and the pages that hold them.
type Sheet struct {
	options        Options
	figures        []*figure // the model, and then its props
	sockets        []*sockets.Socket
	frames         []*frame
	tags           []tag
	pages          []*page
	pixelsPerMeter float64
}

// frame is one moment of a clip.
type frame struct {
	clip       int
	time       float64 // of its pose
	start, end float64 // of its showing
	events     []graph.Event
	cells      []cell // for each direction
}

// cell is a frame seen from one direction.
type cell struct {
	frame  *frame
	extent extent
	bounds image.Rectangle // in pixels from the model's origin
	page   *page
	at     image.Point // of the corner of bounds on the page
}

// tag is a clip seen from one direction.
type tag struct {
	clip      *graph.Clip
	direction int
	cells     []*cell
}

// maxCells is the most frames that Aseprite's files can hold.
const maxCells = 65535

// Plan lays out a sheet without drawing it. If it cannot fit, the error says what would.
func Plan(a *asset.Asset, o Options) (*Sheet, error) {
	o.PageSize = cmp.Or(o.PageSize, baked.Of(a).PageSize)
	s := &Sheet{options: o}
	model, set := newFigure(a), a.Sockets()
	standing := model.standingHeight(o.Pitch) // in its usual parts, so that a helmet does not change the scale
	if err := cmp.Or(model.dress(o.Skin, o.Hide, o.Show), s.chooseFrames(model.Data.Clips)); err != nil {
		return nil, err
	}
	s.figures = []*figure{model}
	for _, p := range o.Props {
		socket, err := set.Socket(p.Socket)
		if err != nil {
			return nil, fmt.Errorf("--prop: %w", err)
		}
		prop := newFigure(p.Asset)
		prop.socket, s.figures = socket, append(s.figures, prop)
	}
	for _, name := range slices.Concat(set.Names(), o.Sockets) {
		socket, err := set.Socket(name)
		if err != nil {
			return nil, fmt.Errorf("--socket: %w", err)
		}
		s.sockets = append(s.sockets, socket)
	}
	s.measure()
	if o.PixelsPerMeter > 0 {
		return s, s.fit("--pixels-per-meter", o.PixelsPerMeter, 1)
	}
	if !(standing > 0) {
		return nil, errors.New("the model has no height from this pitch; give --pixels-per-meter in place of --pixels")
	}
	return s, s.fit("--pixels", float64(o.Pixels), 1/standing)
}

// chooseFrames cuts each clip into frames of one length, as near to the rate as its duration allows.
func (s *Sheet) chooseFrames(clips []graph.Clip) error {
	o, total := &s.options, 0.0
	var chosen []int
	for i, clip := range clips {
		if slices.Contains(o.Clips, i) || len(o.Clips) == 0 && (!clip.Empty || i == defaultClip(clips)) {
			chosen, total = append(chosen, i), total+frameCount(&clip, o.Rate)
		}
	}
	if cells := total * float64(o.Directions); cells > maxCells {
		remedy := "lower --rate"
		if total <= maxCells {
			remedy = fmt.Sprintf("--directions %d would fit, or lower --rate", int(maxCells/total))
		}
		return fmt.Errorf("the sheet would have %.0f frames, but the limit is %d; %s, or choose fewer clips with --clip", cells, maxCells, remedy)
	}
	for _, i := range chosen {
		frames := framesOf(clips, i, o)
		s.frames = append(s.frames, frames...)
		for direction := range o.Directions {
			t := tag{clip: &clips[i], direction: direction}
			for _, f := range frames {
				f.cells[direction].frame, t.cells = f, append(t.cells, &f.cells[direction])
			}
			s.tags = append(s.tags, t)
		}
	}
	return nil
}

func frameCount(clip *graph.Clip, rate float64) float64 {
	if clip.Duration > 0 && !clip.Loop {
		return max(math.Round(clip.Duration*rate), 2)
	}
	return max(math.Round(clip.Duration*rate), 1)
}

// framesOf leaves out a loop's last pose, which is its first. A clip that plays once ends on its last.
func framesOf(clips []graph.Clip, index int, o *Options) []*frame {
	clip := &clips[index]
	frames := make([]*frame, int(frameCount(clip, o.Rate)))
	length := cmp.Or(clip.Duration, 1/o.Rate) / float64(len(frames))
	for k := range frames {
		f := &frame{clip: index, start: float64(k) * length, end: float64(k+1) * length, cells: make([]cell, o.Directions)}
		if f.time = f.start; !clip.Loop && k > 0 {
			f.time = clip.Duration * float64(k) / float64(len(frames)-1)
		}
		frames[k] = f
	}
	for _, e := range clip.Events {
		const slack = 1e-4 // so that an event at a frame's start is in that frame
		f := frames[min(max(int(e.Time/length+slack), 0), len(frames)-1)]
		f.events = append(f.events, e)
	}
	return frames
}

// defaultClip returns the clip that a model without a graph starts in.
func defaultClip(clips []graph.Clip) int {
	if i := slices.IndexFunc(clips, func(c graph.Clip) bool { return c.Default }); i >= 0 {
		return i
	}
	return max(slices.IndexFunc(clips, func(c graph.Clip) bool { return !c.Empty }), 0)
}

// yaw returns how far the model is turned in a direction, in degrees.
func (s *Sheet) yaw(direction int) float64 {
	return math.Mod(s.options.Facing, 360) + 360*float64(direction)/float64(s.options.Directions)
}

func find[T any](kind, name string, items []T, nameOf func(T) string) (int, error) {
	valid := make([]string, len(items))
	for i, item := range items {
		valid[i] = nameOf(item)
	}
	if i := slices.Index(valid, name); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("%s %q: no such %[1]s%[3]s", kind, name, cmp.Or(names.Hint(name, valid), "; the model has none"))
}
