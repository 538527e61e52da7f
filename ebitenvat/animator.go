package ebitenvat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/ebitenvat/vat/ebitenvat/internal/bounds"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/names"
)

// Animator is one character's animation: the component that an entity holds.
//
// It runs a [graph.Player] on a model. Besides the methods listed here, it has all of
// those of a Player, which describes them. The ones that most games need are:
//
//   - Play(name, options) starts a state or a clip, at once or with a fade.
//   - SetFloat, SetInt, SetBool and SetTrigger steer the model's graph.
//   - Advance(seconds) moves time, as [Animator.Update] does by one tick.
//   - InState, HasTag, Finished, AppendEvents, InEvent, RootMotion and RootRotation say what is happening.
//   - SetPaused, SetSpeed, SetProgress and Replay control playback.
//   - Layer(name) does the same for a layer, such as the upper body.
//   - Aim, Reach, SetRotation and SetMorph pose single joints and morph targets.
//
// An Animator is a value: a copy goes on independently, and distinct animators
// may be used concurrently. The zero value does nothing and draws nothing.
type Animator struct {
	model    *Model
	identity uint32 // lets a renderer know the character again
	parts    uint32
	player
	err error
}

// player is embedded under this name so that a game gets its methods, but cannot
// go round those that an Animator replaces, such as Save.
type player = graph.Player

// AnimatorOptions are options for [NewAnimator].
type AnimatorOptions struct {
	// Graph is run in place of the model's own. Make it with [Model.NewGraph].
	Graph *graph.Graph
}

// PlayOptions are options for an animator's Play. The zero value switches at once.
type PlayOptions = graph.PlayOptions

var identities atomic.Uint32

var (
	errNoModel    = errors.New("ebitenvat: the animator has no model; check the error from Load")
	errOtherClips = errors.New("ebitenvat: the graph was made for other clips, or other lengths of clip; make it with this model's NewGraph")
)

// NewAnimator returns an animator in the default state of the model's graph, or
// at the start of its default clip if it has none.
func NewAnimator(model *Model, options *AnimatorOptions) Animator {
	if model == nil {
		return Animator{err: errNoModel}
	}
	a := Animator{model: model, identity: identities.Add(1)}
	g := model.graph
	if options != nil && options.Graph != nil {
		g, a.err = model.bind(options.Graph)
	}
	a.player = graph.NewPlayer(cmp.Or(g, model.graph))
	return a
}

// bind returns g or, if that was made for another model with the same clips, its twin for m.
func (m *Model) bind(g *graph.Graph) (*graph.Graph, error) {
	if !m.graph.SameClips(g) {
		return nil, errOtherClips
	}
	if g.Skeleton() == m.graph.Skeleton() {
		return g, nil
	}
	twin, ok := m.twins.Load(g)
	if !ok {
		made, err := m.NewGraph(g.Definition())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m.name, err)
		}
		twin, _ = m.twins.LoadOrStore(g, made)
	}
	return twin.(*graph.Graph), nil
}

// Model returns the animator's model, which is nil for the zero Animator.
func (a *Animator) Model() *Model { return a.model }

// Update moves time on by one tick. Call it once in the game's Update. With
// [ebiten.SyncWithFPS], a tick is as long as the last frame took, up to 0.1 s.
func (a *Animator) Update() { a.Advance(tickSeconds()) }

// Err returns why a call was refused, such as an unknown name with the nearest
// valid one, or nil. It stays until ClearErr, so one check can cover many calls.
func (a *Animator) Err() error {
	err := a.player.Err()
	if err == nil {
		return a.err
	}
	if a.err == nil {
		return err
	}
	return errors.Join(err, a.err)
}

// ClearErr makes [Animator.Err] nil again.
func (a *Animator) ClearErr() {
	a.err = nil
	a.player.ClearErr()
}

// SetPartVisible shows or hides a part for this character. Characters share
// cells only with those that show the same parts.
func (a *Animator) SetPartVisible(name string, visible bool) {
	if part, ok := a.part(name); ok {
		a.parts = a.model.gpu.Hide(a.parts, part, !visible)
	}
}

// PartVisible reports whether this character shows a part.
func (a *Animator) PartVisible(name string) bool {
	part, ok := a.part(name)
	return ok && !bounds.IsHidden(a.model.gpu.Hidden(a.parts), part)
}

func (a *Animator) part(name string) (int, bool) {
	if a.model == nil {
		return 0, false
	}
	i := slices.Index(a.model.parts, name)
	if i < 0 {
		a.err = a.model.unknown(a.err, "part", name)
	}
	return i, i >= 0
}

// pose writes the current pose, and reports whether there is one to draw.
func (a *Animator) pose(dst *graph.Pose) bool {
	a.Pose(dst)
	return dst.Len() > 0
}

// unknownNameError is worded only if it is read, since a game may repeat the mistake
// for every character on every tick.
type unknownNameError struct {
	model      *Model
	kind, name string
}

// unknown returns the error for a name, which is last if that is the same.
func (m *Model) unknown(last error, kind, name string) error {
	if e, ok := last.(*unknownNameError); ok && *e == (unknownNameError{m, kind, name}) { //nolint:errorlint // It is never wrapped here.
		return last
	}
	return &unknownNameError{m, kind, name}
}

func (e *unknownNameError) Error() string {
	valid := e.model.parts
	if e.kind == "clip" {
		valid = nil
		for _, clip := range e.model.gpu.Data.Clips {
			valid = append(valid, clip.Name)
		}
	}
	return fmt.Sprintf("%s: no %s %q%s", e.model.name, e.kind, e.name, names.Hint(e.name, valid))
}
