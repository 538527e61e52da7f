package ebitenvat

import (
	"errors"
	"math"

	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

var (
	errNoBody    = errors.New("the options have no Body; make one with body.New(model.Asset()), and check its error")
	errOtherBody = errors.New("the Body is not of this model; make it with body.New(model.Asset()), and check its error")
)

// UpdateBody sets every joint of options.Body from the animator, and moves its springs
// on by one tick. Call it once in the game's Update, after the character has moved.
// The springs keep the animator's speed, and stand still while it is paused.
func (a *Animator) UpdateBody(options *DrawOptions) {
	var p graph.Pose
	switch {
	case !a.pose(&p):
	case options == nil || options.Body == nil:
		a.err = a.model.refusal(a.err, errNoBody)
	case !a.model.owns(options.Body):
		a.err = a.model.refusal(a.err, errOtherBody)
	default:
		seconds := tickSeconds() * math.Abs(a.Speed())
		if a.Paused() {
			seconds = 0
		}
		options.Body.SetPose(&p)
		options.Body.Advance(seconds, options.World())
	}
}

func (m *Model) owns(b *body.Body) bool {
	return b.Asset() != nil && baked.RigOf(b.Asset()).Like(baked.RigOf(m.asset))
}

// bodyPose writes the pose of a body, which must be of this model. The pose refers to the body's joints.
func (m *Model) bodyPose(dst *graph.Pose, b *body.Body) error {
	if !m.owns(b) {
		return m.refusal(nil, errOtherBody)
	}
	*dst = *b.Pose()
	return nil
}

// shownPose writes the pose that the character is drawn in, and reports whether there is one. b may be nil.
func (a *Animator) shownPose(dst *graph.Pose, b *body.Body) bool {
	if b == nil || a.model == nil {
		return a.pose(dst)
	}
	err := a.model.bodyPose(dst, b)
	if err != nil {
		a.err = err
	}
	return err == nil
}

// body returns o.Body. o may be nil.
func (o *DrawOptions) body() *body.Body {
	if o == nil {
		return nil
	}
	return o.Body
}

// refusedError puts a model's name before a cause.
type refusedError struct {
	model *Model
	cause error
}

// refusal returns the error for a cause. That is last if it is the same, so that a
// mistake on every tick allocates nothing.
func (m *Model) refusal(last, cause error) error {
	if e, ok := last.(*refusedError); ok && *e == (refusedError{m, cause}) { //nolint:errorlint // It is never wrapped here.
		return last
	}
	return &refusedError{m, cause}
}

func (e *refusedError) Error() string { return e.model.name + ": " + e.cause.Error() }
