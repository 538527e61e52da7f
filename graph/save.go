package graph

import (
	"encoding/json"
	"errors"

	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/pose"
)

// saveVersion changes only if a key changes its meaning. Unknown keys are ignored.
const saveVersion = 1

// saved is a State with names in place of indices.
type saved struct {
	Version    int                   `json:"version"`
	Speed      float64               `json:"speed"`
	Paused     bool                  `json:"paused,omitempty"`
	Parameters map[string]savedValue `json:"parameters,omitempty"`
	Base       savedTrack            `json:"base"`
	Layers     map[string]savedTrack `json:"layers,omitempty"`
	Aims       []savedAim            `json:"aims,omitempty"`
	Morphs     map[string]float32    `json:"morphs,omitempty"`
}

type savedValue struct {
	Type    ParameterType `json:"type"`
	Value   float64       `json:"value"`
	Expires *float64      `json:"expires,omitempty"` // the seconds that a trigger has left
}

type savedTrack struct {
	States        []savedPlayback `json:"states"` // the current one, then those fading out
	Played        float64         `json:"played"`
	FadeElapsed   float64         `json:"fade_elapsed,omitempty"`
	FadeDuration  float64         `json:"fade_duration,omitempty"`
	Interruptible bool            `json:"interruptible,omitempty"`
	Weight        float32         `json:"weight,omitempty"`
	Clock         float64         `json:"clock,omitempty"`
	// Left is the state before a change which no step has reported yet.
	Left *savedPlayback `json:"left,omitempty"`
}

type savedPlayback struct {
	Name      string  `json:"name"`
	Clip      bool    `json:"clip,omitempty"` // Name is a clip's, and no state's
	Progress  float64 `json:"progress"`
	Weight    float32 `json:"weight,omitempty"`
	Fresh     bool    `json:"fresh,omitempty"`
	Finishing bool    `json:"finishing,omitempty"`
	// Loop and Mirror are set only if Play overrode the state's, so that an edit of those shows.
	Loop   *bool `json:"loop,omitempty"`
	Mirror *bool `json:"mirror,omitempty"`
}

type savedAim struct {
	Kind         string     `json:"kind"`
	Joints       []string   `json:"joints"` // from the top down
	Weight       float32    `json:"weight"`
	Target       [3]float32 `json:"target"`
	Direction    [3]float32 `json:"direction"`
	MaxYaw       float32    `json:"max_yaw,omitempty"`
	MaxPitch     float32    `json:"max_pitch,omitempty"`
	KeepRotation bool       `json:"keep_rotation,omitempty"`
}

var aimKindNames = [...]string{pose.RotationAim: "rotation", pose.ChainAim: "aim", pose.LimbAim: "reach"}

// jointsOf returns the joints that a's kind uses, from the top down.
func jointsOf(a *pose.Aim) []*uint16 {
	if a.Kind == pose.LimbAim {
		return []*uint16{&a.Top, &a.Middle, &a.Joint}
	}
	return []*uint16{&a.Top, &a.Joint}
}

// Save returns what [Player.State] holds as JSON, with everything by name, for
// [Player.Restore]. It is for save games and hot reload; State is for every tick.
func (p *Player) Save() ([]byte, error) {
	g := p.graph
	if g == nil {
		return nil, errNoGraph
	}
	s := saved{
		Version: saveVersion, Speed: p.speed, Paused: p.paused, Base: p.runner(0).save(),
		Parameters: map[string]savedValue{}, Layers: map[string]savedTrack{}, Morphs: map[string]float32{},
	}
	for _, parameter := range g.parameters.list {
		slot := g.parameters.find(parameter.Name)
		v := savedValue{Type: parameter.Type, Value: p.value(slot)}
		if t := g.parameters.timer(slot); t != nil && v.Value != 0 {
			v.Expires = new(p.numbers.float(t.slot))
		}
		s.Parameters[parameter.Name] = v
	}
	for i, m := range g.layers() {
		s.Layers[m.name] = p.runner(uint8(i + 1)).save()
	}
	for _, a := range p.controls.aims[:p.controls.aimCount] {
		joints := lists.Map(jointsOf(&a), func(joint *uint16) string { return p.rig().Joints[*joint].Name })
		s.Aims = append(s.Aims, savedAim{aimKindNames[a.Kind], joints, a.Weight, a.Target, a.Direction, a.MaxYaw, a.MaxPitch, a.KeepRotation})
	}
	for _, m := range p.controls.morphs[:p.controls.morphCount] {
		s.Morphs[p.rig().MorphNames[m.Target]] = m.Weight
	}
	return json.Marshal(&s)
}

var errNoGraph = errors.New("graph: the player has no graph; make it with NewPlayer")

func (r runner) save() savedTrack {
	s := savedTrack{nil, r.played, r.fadeElapsed, r.fadeDuration, r.interruptible, r.strength, r.clock, nil}
	for i := range r.playing() {
		b := r.playback(i)
		state, usual := r.saveNode(b.node), r.p.graph.nodes[b.node].traits
		state.Progress, state.Weight, state.Fresh, state.Finishing = b.phase, b.weight, b.fresh, b.has(finishing)
		if b.has(looping) != usual.has(looping) {
			state.Loop = new(b.has(looping))
		}
		if b.has(mirrored) != usual.has(mirrored) {
			state.Mirror = new(b.has(mirrored))
		}
		s.States = append(s.States, state)
	}
	if r.left != 0 {
		s.Left = new(r.saveNode(r.left - 1))
	}
	return s
}

func (r runner) saveNode(node uint16) savedPlayback {
	name := r.p.graph.nodes[node].name
	state, isState := r.machine.stateByName[name]
	return savedPlayback{Name: name, Clip: name != "" && (!isState || state != node)}
}
