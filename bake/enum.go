package bake

import (
	"fmt"
	"slices"
	"strings"
)

// Mode says what a frame holds.
type Mode int

// The modes.
const (
	ModeAuto   Mode = iota // ModeBone, unless that would visibly change the model or nothing can move it
	ModeVertex             // a position for each vertex, which takes any deformation
	ModeBone               // a transform for each joint, which layers, aims, springs and hits need; eight influences
)

// Precision says how positions and matrices are stored.
type Precision int

// The precisions.
const (
	PrecisionHalf  Precision = iota // 16 bits a number
	PrecisionFloat                  // 32 bits a number
)

// Normals says how normals and tangents are stored.
type Normals int

// The ways to store normals.
const (
	NormalsPacked   Normals = iota // one quaternion, in 4 bytes
	NormalsNone                    // not at all, so triangles are shaded flat
	NormalsSeparate                // two vectors, in 8 bytes
)

// Profile limits the size and number of pages.
type Profile int

// The profiles.
const (
	ProfileMobile              Profile = iota // 8 pages of 2048x2048
	ProfileDesktopConservative                // 8 pages of 4096x4096
	ProfileDesktopHigh                        // 8 pages of 8192x8192
	// ProfileCustom takes its limits from Options.MaxSize and Options.MaxPages.
	// Without the first, pages are 2048x2048; without the second, any number will do.
	ProfileCustom
	// ProfileCurrentGPU allows 8 pages of Options.MaxSize, which a running game
	// sets to ebiten.MaxImageSize().
	ProfileCurrentGPU
)

// Loop says what happens at the end of a clip.
type Loop int

// The ways to end a clip.
const (
	LoopAuto     Loop = iota // LoopNever for a death, an attack or the like, by its name and its motion; otherwise LoopAsIs
	LoopAsIs                 // it starts again, and its frames are the source's
	LoopSeamless             // it starts again, and its end is eased into its first pose if they differ
	LoopNever                // it holds its last frame
)

// RootMotion says what becomes of a clip's travel over the ground.
type RootMotion int

// The treatments of root motion.
const (
	RootMotionAuto    RootMotion = iota // RootMotionExtract for a skinned model's looping clip that travels; otherwise RootMotionKeep
	RootMotionKeep                      // the model moves away from its origin
	RootMotionStrip                     // it stays in place
	RootMotionExtract                   // it stays in place, and its travel and turning are reported to the game
)

// enum spells the values of an option as flags and recipes do.
type enum[T ~int] struct {
	option string
	names  []string
}

var (
	modes       = enum[Mode]{"mode", []string{"auto", "vertex", "bone"}}
	precisions  = enum[Precision]{"precision", []string{"half", "float"}}
	normals     = enum[Normals]{"normals", []string{"packed", "none", "separate"}}
	profiles    = enum[Profile]{"profile", []string{"mobile", "desktop-conservative", "desktop-high", "custom", "current-gpu"}}
	loops       = enum[Loop]{"loop", []string{"auto", "as-is", "seamless", "never"}}
	rootMotions = enum[RootMotion]{"root motion", []string{"auto", "keep", "strip", "extract"}}
)

func (e enum[T]) check(v T) error {
	if v < 0 || int(v) >= len(e.names) {
		return fmt.Errorf("unknown %s %d", e.option, int(v))
	}
	return nil
}

func (e enum[T]) name(v T) string {
	if err := e.check(v); err != nil {
		return err.Error()
	}
	return e.names[v]
}

func (e enum[T]) parse(text []byte, v *T) error {
	i := slices.Index(e.names, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("unknown %s %q; use one of %s", e.option, text, strings.Join(e.names, ", "))
	}
	*v = T(i)
	return nil
}

// String returns "auto", "vertex" or "bone".
func (m Mode) String() string { return modes.name(m) }

// MarshalText returns the same name as String.
func (m Mode) MarshalText() ([]byte, error) { return []byte(m.String()), modes.check(m) }

// UnmarshalText accepts the names that String returns.
func (m *Mode) UnmarshalText(text []byte) error { return modes.parse(text, m) }

// String returns "half" or "float".
func (p Precision) String() string { return precisions.name(p) }

// MarshalText returns the same name as String.
func (p Precision) MarshalText() ([]byte, error) { return []byte(p.String()), precisions.check(p) }

// UnmarshalText accepts the names that String returns.
func (p *Precision) UnmarshalText(text []byte) error { return precisions.parse(text, p) }

// String returns "packed", "none" or "separate".
func (n Normals) String() string { return normals.name(n) }

// MarshalText returns the same name as String.
func (n Normals) MarshalText() ([]byte, error) { return []byte(n.String()), normals.check(n) }

// UnmarshalText accepts the names that String returns.
func (n *Normals) UnmarshalText(text []byte) error { return normals.parse(text, n) }

// String returns "mobile", "desktop-conservative", "desktop-high", "custom" or "current-gpu".
func (p Profile) String() string { return profiles.name(p) }

// MarshalText returns the same name as String.
func (p Profile) MarshalText() ([]byte, error) { return []byte(p.String()), profiles.check(p) }

// UnmarshalText accepts the names that String returns.
func (p *Profile) UnmarshalText(text []byte) error { return profiles.parse(text, p) }

// String returns "auto", "as-is", "seamless" or "never".
func (l Loop) String() string { return loops.name(l) }

// MarshalText returns the same name as String.
func (l Loop) MarshalText() ([]byte, error) { return []byte(l.String()), loops.check(l) }

// UnmarshalText accepts the names that String returns.
func (l *Loop) UnmarshalText(text []byte) error { return loops.parse(text, l) }

// String returns "auto", "keep", "strip" or "extract".
func (r RootMotion) String() string { return rootMotions.name(r) }

// MarshalText returns the same name as String.
func (r RootMotion) MarshalText() ([]byte, error) { return []byte(r.String()), rootMotions.check(r) }

// UnmarshalText accepts the names that String returns.
func (r *RootMotion) UnmarshalText(text []byte) error { return rootMotions.parse(text, r) }
