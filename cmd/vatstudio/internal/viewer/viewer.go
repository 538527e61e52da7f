// Package viewer plays an asset and pictures it through the real renderer.
package viewer

import (
	"slices"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/graph"
)

// Viewer plays one asset at a time: a clip of it, or a graph.
type Viewer struct {
	// Info describes the asset. It is zero if there is none.
	Info asset.Info
	// Animator is the character that is pictured.
	Animator ebitenvat.Animator
	Skeleton Skeleton
	Orbit    Orbit
	Page     Page

	LOD  int
	Skin string // empty, or unknown, for the model's own textures

	asset *asset.Asset
	model *ebitenvat.Model
	graph *graph.Graph // without states unless running, so that Play takes a name for a clip's
	// def is the last graph that had no problems.
	def, wanted *graph.Definition
	running     bool
	props       []Prop
	held        map[*asset.Asset]*ebitenvat.Animator // the props
	playing     bool
	loop        bool
	parts       map[string]bool // those that the user has shown or hidden
	changes     int             // counts what else the picture depends on
	subject     sphere

	canvas, pageCanvas canvas
}

// New returns a viewer that plays and loops.
func New() *Viewer {
	return &Viewer{playing: true, loop: true, held: map[*asset.Asset]*ebitenvat.Animator{}}
}

// Ready reports whether there is something to picture.
func (v *Viewer) Ready() bool { return v.model != nil }

// Show changes to another bake of the model, and runs a graph, or for nil plays single clips. The camera,
// clip, time, parts and parameters stay as they were, and so does the last graph if def has problems.
// To change to another model, first show a nil asset.
func (v *Viewer) Show(a *asset.Asset, def *graph.Definition) (err error) {
	if a == v.asset && def == v.wanted {
		return nil
	}
	before, wasRunning := v.Animator, v.running
	if !v.Ready() {
		v.Orbit, v.Page, v.LOD, v.parts, before = Orbit{}, Page{}, 0, map[string]bool{}, ebitenvat.Animator{}
		v.canvas.pace, v.def, v.subject = pace{}, nil, sphere{}
	}
	v.wanted, v.running, v.Animator = def, false, ebitenvat.Animator{}
	v.changes++
	if err := v.load(a); err != nil || !v.Ready() {
		return err
	}
	if v.subject.follow(subjectOf(a, &v.Info)); def != nil {
		v.running = v.use(def) || v.use(v.def)
	}
	if !v.running {
		v.graph, err = v.model.NewGraph(nil)
	}
	if v.Restart(); v.running == wasRunning {
		v.resume(&before)
	}
	return err
}

// use reports false for a graph that has problems.
func (v *Viewer) use(def *graph.Definition) bool {
	g, err := v.model.NewGraph(def)
	if err != nil || def == nil {
		return false
	}
	v.graph, v.def = g, def
	return true
}

func (v *Viewer) load(a *asset.Asset) (err error) {
	if a == v.asset {
		return nil
	}
	if v.Ready() {
		v.model.Deallocate()
	}
	if v.asset, v.model, v.Info, v.Skeleton = a, nil, (asset.Info{}), (Skeleton{}); a != nil {
		v.model, err = ebitenvat.NewModel(a)
		v.Info, v.Skeleton = a.Info(), newSkeleton(a)
		v.LOD = min(v.LOD, len(v.Info.LODs)-1)
	}
	return err
}

// Restart starts the graph from its defaults, or else the default clip.
func (v *Viewer) Restart() {
	v.Animator = ebitenvat.NewAnimator(v.model, &ebitenvat.AnimatorOptions{Graph: v.graph})
	for name, visible := range v.parts {
		v.Animator.SetPartVisible(name, visible)
	}
	v.SetLoop(v.loop)
}

// resume goes on from where a player of an earlier bake was, as far as the names still match.
func (v *Viewer) resume(before *ebitenvat.Animator) {
	// An animator with no model cannot be saved, and the new one then starts afresh.
	if saved, err := before.Save(); err == nil {
		_, _ = v.Animator.Restore(saved) // what is lost has been edited away
		v.SetLoop(v.loop)
	}
}

// Outdated reports whether the graph that was last shown could not be used.
func (v *Viewer) Outdated() bool {
	return v.Ready() && v.wanted != nil && (!v.running || v.def != v.wanted)
}

// Running reports whether the graph is played, and not one clip.
func (v *Viewer) Running() bool { return v.running }

// Jump goes to a state of a layer, with a short fade unless that would stand still.
func (v *Viewer) Jump(layer, state string) {
	var options graph.PlayOptions
	if v.playing {
		options.Fade = 0.2
	}
	v.Animator.Layer(layer).Play(state, &options)
}

// PlayClip shows one clip from its start, and reports whether the asset has it. No graph may be running.
func (v *Viewer) PlayClip(name string) bool {
	if !slices.ContainsFunc(v.Info.Clips, func(c graph.Clip) bool { return c.Name == name }) {
		return false
	}
	v.Restart()
	v.Animator.Play(name, &graph.PlayOptions{Loop: &v.loop})
	return true
}

// Playing reports whether time passes.
func (v *Viewer) Playing() bool { return v.playing }

// SetPlaying plays or pauses. A clip that has ended plays from its start.
func (v *Viewer) SetPlaying(playing bool) {
	if v.playing = playing; playing && !v.running && v.Animator.Finished() {
		v.Animator.Replay()
	}
}

// Loop reports whether a clip repeats. The graph's states have their own say.
func (v *Viewer) Loop() bool { return v.loop }

// SetLoop says whether a clip repeats.
func (v *Viewer) SetLoop(loop bool) {
	if v.loop = loop; !v.running {
		v.Animator.Play(v.Animator.Current(), &graph.PlayOptions{Loop: &loop})
	}
}

// Seek pauses at a share of the current clip or state.
func (v *Viewer) Seek(progress float64) {
	v.playing = false
	v.Animator.SetProgress(progress)
}

// Step pauses on the frame that is a number of frames on.
func (v *Viewer) Step(frames int) {
	if clip, frame := v.Frame(); v.Ready() && v.Info.Clips[clip].Duration > 0 {
		c := &v.Info.Clips[clip]
		v.Seek(float64(frame+frames) / c.Rate / c.Duration)
	}
}

// Frame returns the clip that weighs most in the pose, and its nearest frame.
func (v *Viewer) Frame() (clip, frame int) {
	var pose graph.Pose
	var most float32
	v.Animator.Pose(&pose)
	for i := range pose.Len() {
		if c, seconds, weight := pose.At(i); weight > most {
			before, fraction := v.Info.Clips[c].Locate(float64(seconds))
			most, clip, frame = weight, c, before+int(fraction+0.5)
		}
	}
	return clip, frame
}

// Advance moves time on. While paused, the graph still takes the transitions that are due.
func (v *Viewer) Advance(seconds float64) {
	if !v.playing {
		seconds = 0
	}
	v.Animator.Advance(seconds)
	v.swing(seconds)
	if !v.running && v.Animator.Finished() && v.Animator.Duration() > 0 && !v.loop {
		v.playing = false
	}
}

// SetPartVisible shows or hides a part in the preview alone.
func (v *Viewer) SetPartVisible(name string, visible bool) {
	v.parts[name] = visible
	v.Animator.SetPartVisible(name, visible)
	v.changes++
}

// ResetPart has a part show as the next asset says.
func (v *Viewer) ResetPart(name string) { delete(v.parts, name) }
