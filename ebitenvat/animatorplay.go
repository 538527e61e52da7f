package ebitenvat

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

// These methods are those of the animator's graph.Player, which describes each in full.

// Graph returns the graph that the animator runs.
func (a *Animator) Graph() *graph.Graph { return a.player.Graph() }

// Advance moves time on by seconds. See [graph.Player.Advance].
func (a *Animator) Advance(seconds float64) { a.player.Advance(seconds) }

// Pose writes the current pose to dst.
func (a *Animator) Pose(dst *graph.Pose) { a.player.Pose(dst) }

// Play goes to the named state or clip, unless that is playing already. See [graph.Player.Play].
func (a *Animator) Play(name string, options *PlayOptions) { a.player.Play(name, options) }

// Replay starts the current state or clip again.
func (a *Animator) Replay() { a.player.Replay() }

// Layer returns the controls of the named layer. They point at the animator, so get
// them anew after copying or moving it.
func (a *Animator) Layer(name string) graph.Layer { return a.player.Layer(name) }

// Current returns the name of the current state, or of the clip that Play chose.
func (a *Animator) Current() string { return a.player.Current() }

// InState reports whether the named state or clip is the current one. During a fade, that is the destination.
func (a *Animator) InState(name string) bool { return a.player.InState(name) }

// HasTag reports whether the current state of the base, or of a layer that shows, has a tag.
func (a *Animator) HasTag(tag string) bool { return a.player.HasTag(tag) }

// Fading reports whether a cross-fade is in progress.
func (a *Animator) Fading() bool { return a.player.Fading() }

// Finished reports whether the current state does not loop and has reached its end.
func (a *Animator) Finished() bool { return a.player.Finished() }

// Progress returns the position in the current state, from 0 to 1.
func (a *Animator) Progress() float64 { return a.player.Progress() }

// SetProgress seeks within the current state. A seek fires no events and gives no root motion.
func (a *Animator) SetProgress(progress float64) { a.player.SetProgress(progress) }

// Duration returns the length of the current state in seconds at speed 1.
func (a *Animator) Duration() float64 { return a.player.Duration() }

// Speed returns what [Animator.SetSpeed] set. It is 1 at first.
func (a *Animator) Speed() float64 { return a.player.Speed() }

// SetSpeed scales time. A negative speed plays backwards.
func (a *Animator) SetSpeed(speed float64) { a.player.SetSpeed(speed) }

// Paused reports whether the animator is paused.
func (a *Animator) Paused() bool { return a.player.Paused() }

// SetPaused stops or resumes time and transitions.
func (a *Animator) SetPaused(paused bool) { a.player.SetPaused(paused) }

// AppendLiveStates appends the current state, and then those fading out.
func (a *Animator) AppendLiveStates(dst []graph.LiveState) []graph.LiveState {
	return a.player.AppendLiveStates(dst)
}

// AppendStateChanges appends the states that the last step left and entered.
func (a *Animator) AppendStateChanges(dst []graph.StateChange) []graph.StateChange {
	return a.player.AppendStateChanges(dst)
}

// AppendEvents appends the last step's events that the game should act on. See [graph.Player.AppendEvents].
func (a *Animator) AppendEvents(dst []graph.FiredEvent) []graph.FiredEvent {
	return a.player.AppendEvents(dst)
}

// InEvent reports whether an event with a duration is open. See [graph.Player.InEvent].
func (a *Animator) InEvent(name string) bool { return a.player.InEvent(name) }

// RootMotion returns how far the last step moved the character, in model space. See [graph.Player.RootMotion].
func (a *Animator) RootMotion() mgl32.Vec3 { return a.player.RootMotion() }

// RootRotation returns how far the last step turned the character about +Y, in
// radians. The game moves by [Animator.RootMotion], and then adds this to its yaw.
func (a *Animator) RootRotation() float64 { return a.player.RootRotation() }

// Float returns a float parameter.
func (a *Animator) Float(name string) float64 { return a.player.Float(name) }

// Int returns an int parameter.
func (a *Animator) Int(name string) int { return a.player.Int(name) }

// Bool returns a bool parameter.
func (a *Animator) Bool(name string) bool { return a.player.Bool(name) }

// Trigger reports whether a trigger is set and still unused.
func (a *Animator) Trigger(name string) bool { return a.player.Trigger(name) }

// SetFloat sets a float parameter. Like the other setters, it changes nothing and
// sets [Animator.Err] if the name, the type or the value is wrong.
func (a *Animator) SetFloat(name string, value float64) { a.player.SetFloat(name, value) }

// SetInt sets an int parameter.
func (a *Animator) SetInt(name string, value int) { a.player.SetInt(name, value) }

// SetBool sets a bool parameter.
func (a *Animator) SetBool(name string, value bool) { a.player.SetBool(name, value) }

// SetTrigger sets a trigger. It stays set until a transition uses it, or it expires.
func (a *Animator) SetTrigger(name string) { a.player.SetTrigger(name) }

// ResetTrigger clears a trigger that no transition has used yet.
func (a *Animator) ResetTrigger(name string) { a.player.ResetTrigger(name) }

// SetFloatByHandle is [Animator.SetFloat] without the look-up. See [graph.Graph.Handle].
func (a *Animator) SetFloatByHandle(h graph.Handle, value float64) {
	a.player.SetFloatByHandle(h, value)
}

// SetIntByHandle is [Animator.SetInt] without the look-up.
func (a *Animator) SetIntByHandle(h graph.Handle, value int) { a.player.SetIntByHandle(h, value) }

// SetBoolByHandle is [Animator.SetBool] without the look-up.
func (a *Animator) SetBoolByHandle(h graph.Handle, value bool) { a.player.SetBoolByHandle(h, value) }

// SetTriggerByHandle is [Animator.SetTrigger] without the look-up.
func (a *Animator) SetTriggerByHandle(h graph.Handle) { a.player.SetTriggerByHandle(h) }

// Aim turns a joint toward a point in model space. See [graph.Player.Aim].
func (a *Animator) Aim(joint string, target mgl32.Vec3, weight float64, options *graph.AimOptions) {
	a.player.Aim(joint, target, weight, options)
}

// Reach bends a limb so that a hand or a foot comes to a point in model space. See [graph.Player.Reach].
func (a *Animator) Reach(joint string, target mgl32.Vec3, weight float64, options *graph.ReachOptions) {
	a.player.Reach(joint, target, weight, options)
}

// SetRotation replaces a joint's rotation relative to its parent. See [graph.Player.SetRotation].
func (a *Animator) SetRotation(joint string, rotation mgl32.Quat, weight float64) {
	a.player.SetRotation(joint, rotation, weight)
}

// ClearAims ends every aim, reach and rotation.
func (a *Animator) ClearAims() { a.player.ClearAims() }

// Morph returns the weight that [Animator.SetMorph] set, and whether it has set one.
func (a *Animator) Morph(name string) (weight float64, set bool) { return a.player.Morph(name) }

// SetMorph sets the weight of a morph target, in place of what the clips give it. See [graph.Player.SetMorph].
func (a *Animator) SetMorph(name string, weight float64) { a.player.SetMorph(name, weight) }

// ClearMorph gives a morph target back to the clips.
func (a *Animator) ClearMorph(name string) { a.player.ClearMorph(name) }
