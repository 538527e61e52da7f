package bake

import (
	"context"
	"math"
	"regexp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/finite"
)

// This file notices likely mistakes. A bake only warns of them, since a recipe must keep giving the
// same clips. [Model.Advice] returns the same findings, for a new recipe to act on.

// A model whose longest side is outside these, in meters, was most likely made in another unit.
const (
	smallestLikely = 0.025
	largestLikely  = 25
)

// longStill is how many seconds a clip must wait before it moves for that to look like a mistake.
const longStill = 1

func oddSize(longestSide float64) bool {
	return longestSide > 0 && (longestSide < smallestLikely || longestSide > largestLikely)
}

// advise warns of a size or a facing that no option has corrected.
func advise(m *Model, size mgl64.Vec3, o *Options, log *notes) {
	if o.Scale == 0 && o.Height == 0 && oddSize(slices.Max(size[:])) {
		log.warn(WarningSize, "", "it is %.4g m tall and %.4g m across, so its unit may not be the meter; --height 1.8 makes it as tall as a person, and --scale multiplies it",
			size.Y(), max(size.X(), size.Z()))
	}
	if yaw := m.yaw(); o.Yaw == 0 && yaw != 0 {
		way := "sideways"
		if yaw == math.Pi {
			way = "backward"
		}
		if m.scene.Backward {
			way += ", as avatars before VRM 1.0 do"
		}
		log.warn(WarningFacing, "", "it faces %s; --yaw-degrees %.0f turns it toward +Z", way, yaw*180/math.Pi)
	}
}

// yaw returns the turn that makes the model face +Z, or 0 if there is no telling.
func (m *Model) yaw() float64 {
	if body, ok := m.rig().Body(); ok || !m.scene.Backward {
		return body.Yaw
	}
	return math.Pi
}

// exporterName matches what programs call a clip when the artist gives it no name.
var exporterName = regexp.MustCompile(`(?i)(^|\|)(take[ _]?\d+|mixamo\.com|unreal take|default take)(\||$)`)

// advise warns of a whole clip's name and of a late start.
func (e *edit) advise(context.Context) error {
	if e.request.Frames != nil || e.request.Overlay != nil {
		return nil
	}
	name := e.clip.Name
	if e.request.Name == "" && exporterName.MatchString(name) {
		e.log.warn(WarningClipName, name, "clip %q has its exporter's name, by which a game must play it; give it a name in a recipe, as vatbake init does, or with --action \"NAME=%s:0-%d\"",
			name, name, e.clip.Frames()-1)
	}
	if still := stillStart(e.scene, e.source); !e.options.Trim && still >= longStill && still < e.source.Duration {
		e.log.warn(WarningLateStart, name, "clip %q: its first %.3g s are still; --trim removes them", name, still)
	}
	return nil
}

// stillStart returns for how many seconds nothing moves, which is the clip's duration if nothing ever does.
func stillStart(s *scene.Scene, c scene.Clip) float64 {
	// A long clip is looked at in longer steps, so that a still one does not take long.
	const mostSteps, rounding = 600, 1e-6
	first, p := s.NewPose(), s.NewPose()
	c.Motion.Sample(0, first)
	same := func(a, b float64) bool { return math.Abs(a-b) <= rounding*max(1, math.Abs(a)) }
	step := math.Ceil(c.Duration*DefaultRate/mostSteps) / DefaultRate
	for i := 0.0; i*step < c.Duration; i++ {
		c.Motion.Sample(min((i+1)*step, c.Duration), p)
		moved := !slices.EqualFunc(p.Weights, first.Weights, same)
		for node := 0; node < len(p.World) && !moved; node++ {
			moved = !p.World[node].ApproxFuncEqual(first.World[node], same)
		}
		if moved {
			return i * step
		}
	}
	return c.Duration
}

// Advice is what a model seems to need, for a new recipe to start from.
type Advice struct {
	// Height is a likelier height than the model's own, or 0. For a flat model, Scale is set instead.
	Height, Scale float64
	// Yaw is the turn that makes it face +Z, as far as can be told.
	Yaw float64
	// Trim is set if a clip is still for long before it moves.
	Trim bool
	// These name the nodes to attach things to. Any may be empty.
	Head, LeftHand, RightHand string
	// Clips has an entry for each of [Info.Clips].
	Clips []ClipAdvice
}

// ClipAdvice says where a clip is from, and what it seems to be.
type ClipAdvice struct {
	File string
	// Unnamed is set if its name is one that an exporter makes up, such as "Take 001".
	Unnamed bool
	// Still is set if nothing moves in it.
	Still bool
}

// vagueName matches more made-up names, which an artist might also have chosen.
var vagueName = regexp.MustCompile(`(?i)(^|\|)(clip|scene|anim|animation|action|armatureaction|take|default)[ _.]?\d*$`)

// Advice guesses what m needs.
func (m *Model) Advice() Advice {
	s := m.scene
	body, humanoid := m.rig().Body()
	a := Advice{Yaw: m.yaw(), Head: body.Head, LeftHand: body.LeftHand, RightHand: body.RightHand}
	if bounds, ok := restBounds(s, slices.DeleteFunc(slices.Clone(s.Parts), func(p scene.Part) bool { return p.Added || p.Hidden })); ok {
		size := bounds.Max.Sub(bounds.Min)
		a.Height, a.Scale = likelySize(size.Y(), slices.Max(size[:]), humanoid)
	}
	for i, c := range s.Clips {
		file, still := m.name, stillStart(s, c)
		if i >= len(m.ownClips) {
			file = m.clipFiles[i-len(m.ownClips)]
		}
		a.Trim = a.Trim || still >= longStill && still < c.Duration
		a.Clips = append(a.Clips, ClipAdvice{file, exporterName.MatchString(c.Name) || vagueName.MatchString(c.Name), still == c.Duration})
	}
	return a
}

// likelySize returns a height or else a scale, or neither if the size is likely enough.
func likelySize(height, longestSide float64, humanoid bool) (newHeight, scale float64) {
	// A humanoid is between shortest and tallest, from a halfling to an ogre. A model is
	// flat if its height is under that share of its longest side.
	const person, shortest, tallest, flat = 1.8, 0.5, 3, 0.01
	scale = 1
	for longestSide*scale > largestLikely && finite.All(longestSide) {
		scale /= 100 // centimeters, most often
	}
	for longestSide*scale < smallestLikely && longestSide > 0 {
		scale *= 100
	}
	switch {
	case height <= flat*longestSide && scale != 1:
		return 0, scale
	case humanoid && (height*scale < shortest || height*scale > tallest):
		return person, 0
	case scale != 1:
		unit := math.Pow(10, 2-math.Floor(math.Log10(height*scale))) // for three digits
		return math.Round(height*scale*unit) / unit, 0
	}
	return 0, 0
}
