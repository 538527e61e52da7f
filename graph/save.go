package graph

import (
	"encoding/json"
	"errors"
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
	Type  ParameterType `json:"type"`
	Value float64       `json:"value"`
}

type savedTrack struct {
	States        []savedPlayback `json:"states"` // the current one, then those fading out
	Played        float64         `json:"played"`
	FadeElapsed   float64         `json:"fade_elapsed,omitempty"`
	FadeDuration  float64         `json:"fade_duration,omitempty"`
	Interruptible bool            `json:"interruptible,omitempty"`
	Weight        float32         `json:"weight,omitempty"`
}

type savedPlayback struct {
	Name     string  `json:"name"`
	Clip     bool    `json:"clip,omitempty"` // Name is a clip's, and no state's
	Progress float64 `json:"progress"`
	Weight   float32 `json:"weight,omitempty"`
	Fresh    bool    `json:"fresh,omitempty"`
	// Loop is set only if Play overrode the state's, so that an edit of that shows.
	Loop *bool `json:"loop,omitempty"`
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

var aimKindNames = [...]string{rotationAim: "rotation", chainAim: "aim", limbAim: "reach"}

// joints returns the joints that a's kind uses, from the top down.
func (a *aim) joints() []*uint16 {
	if a.Kind == limbAim {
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
		s.Parameters[parameter.Name] = savedValue{parameter.Type, p.value(g.parameters.find(parameter.Name))}
	}
	for i, m := range g.layers() {
		s.Layers[m.name] = p.runner(uint8(i + 1)).save()
	}
	for _, a := range p.controls.aims[:p.controls.aimCount] {
		var joints []string
		for _, joint := range a.joints() {
			joints = append(joints, p.rig.skeleton.Joints()[*joint].Name)
		}
		s.Aims = append(s.Aims, savedAim{aimKindNames[a.Kind], joints, a.Weight, a.Target, a.Direction, a.MaxYaw, a.MaxPitch, a.KeepRotation})
	}
	for _, m := range p.controls.morphs[:p.controls.morphCount] {
		s.Morphs[p.rig.skeleton.Morphs()[m.Target]] = m.Weight
	}
	return json.Marshal(&s)
}

var errNoGraph = errors.New("graph: the player has no graph; make it with NewPlayer")

func (r runner) save() savedTrack {
	s := savedTrack{nil, r.played, r.fadeElapsed, r.fadeDuration, r.interruptible, r.strength}
	for i := range r.playing() {
		b := r.playback(i)
		n := &r.p.graph.nodes[b.node]
		_, isState := r.machine.stateByName[n.name]
		s.States = append(s.States, savedPlayback{Name: n.name, Clip: !isState && n.name != "", Progress: b.phase, Weight: b.weight, Fresh: b.fresh})
		if b.loop != n.loop {
			s.States[i].Loop = new(b.loop)
		}
	}
	return s
}
