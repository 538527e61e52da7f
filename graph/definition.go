package graph

import "slices"

// Definition is a graph as written, in Go or in a recipe. [New] checks it.
// The JSON names are the recipe's keys.
type Definition struct {
	// Default names the state in which a player starts. A definition that has
	// layers but no states needs none, and starts in the default clip.
	Default     string            `json:"default"`
	Parameters  []Parameter       `json:"parameters,omitempty"`
	States      []StateDefinition `json:"state,omitempty"`
	Transitions []Transition      `json:"transition,omitempty"`
	// Layers play on top of the states above, each over those before it.
	Layers []LayerDefinition `json:"layer,omitempty"`
}

// LayerDefinition is a graph within the graph, which shares its parameters and
// moves only some joints. A state of a layer may have no clip, and then what is
// underneath shows. A layer without states starts that way, and is for Play.
type LayerDefinition struct {
	Name string `json:"name"`
	// Joints names the joints that the layer moves, each with all below it.
	// If it is empty, the layer moves every joint.
	Joints []string `json:"joints,omitempty"`
	// Default names the state in which the layer starts.
	Default string `json:"default,omitempty"`
	// Weight names a float parameter, from 0 to 1, that says how much the layer
	// shows. If it is empty, the weight is 1.
	Weight string `json:"weight,omitempty"`
	// ModelSpace turns the joints as the layer's clips turn them in model space,
	// however the joints above them are turned underneath.
	ModelSpace bool `json:"model_space,omitempty"`
	// Additive adds each clip's difference from a reference pose to what is
	// underneath, which the layer otherwise replaces.
	Additive bool `json:"additive,omitempty"`
	// The reference is each clip's own first frame, unless ReferenceClip names a
	// clip whose first frame it is, or ReferenceRest makes it the rest pose.
	ReferenceClip string `json:"reference_clip,omitempty"`
	ReferenceRest bool   `json:"reference_rest,omitempty"`

	States      []StateDefinition `json:"state,omitempty"`
	Transitions []Transition      `json:"transition,omitempty"`
}

// Parameter is a named input that the game sets.
type Parameter struct {
	Name string        `json:"name"`
	Type ParameterType `json:"type"`
	// Default is the value at the start. For a bool or a trigger it is 0 or 1.
	// A float that only scales speeds starts at 1 if Default is 0.
	Default float64 `json:"default,omitempty"`
	// ZeroDefault makes even such a float start at 0.
	ZeroDefault bool `json:"zero_default,omitempty"`
	// Expires, unless 0, is how many seconds a trigger waits for a transition to use it.
	Expires float64 `json:"expires,omitempty"`
}

// ParameterType is the type of a parameter.
type ParameterType string

// The types of parameters.
const (
	Float   ParameterType = "float"   // kept as a float32
	Int     ParameterType = "int"     // kept as an int32
	Bool    ParameterType = "bool"    // true or false
	Trigger ParameterType = "trigger" // a bool that a transition clears by using it
)

// StateDefinition is a state of the graph. It plays either Clip or a blend
// tree of Motions; [Motion] describes those fields. In a layer it may have neither.
type StateDefinition struct {
	Name    string   `json:"name"`
	Clip    string   `json:"clip,omitempty"`
	Blend   []string `json:"blend,omitempty"`
	Motions []Motion `json:"motions,omitempty"`

	// Speed scales time; nil is 1. A negative speed plays backwards from the end.
	Speed *float64 `json:"speed,omitempty"`
	// SpeedParameter names a float parameter that scales Speed.
	SpeedParameter string `json:"speed_parameter,omitempty"`
	// Loop overrides the clip's flag. If nil, a tree loops if any of its clips does.
	Loop *bool `json:"loop,omitempty"`
	// Mirror plays the state with left and right exchanged.
	Mirror bool `json:"mirror,omitempty"`
	// Tags are the game's own words for a kind of state, for [Player.HasTag].
	Tags []string `json:"tags,omitempty"`
}

// Motion is a child of a blend tree: a clip, or another tree.
type Motion struct {
	// Clip names a clip. It is empty for a tree.
	Clip string `json:"clip,omitempty"`
	// Blend names the float parameters that steer Motions: one for a 1D tree,
	// two for a 2D tree, and none for a direct tree.
	Blend   []string `json:"blend,omitempty"`
	Motions []Motion `json:"motions,omitempty"`

	// At is the position in the parent, with one number for each name in the
	// parent's Blend.
	At []float64 `json:"at,omitempty"`
	// Weight names the float parameter that weighs this motion in a direct
	// parent. Weights that sum to more than 1 are scaled down. What they leave
	// of 1 goes to the first motion, which therefore needs no Weight.
	Weight string `json:"weight,omitempty"`
}

// AnyState as a transition's From makes it apply in every state.
const AnyState = "*"

// Transition leads from one state to another.
type Transition struct {
	From string `json:"from"` // a state, or AnyState
	To   string `json:"to"`
	// When lists conditions that must all hold: "dead", "!dead", "speed > 0.1",
	// "weapon == 2". The comparisons are <, <=, >, >=, == and !=.
	When []string `json:"when,omitempty"`
	// ExitTime, unless 0, makes the transition wait for that fraction of the
	// source's length. In a looping state, an exit time of up to 1 is a moment
	// that comes round on every loop. Otherwise it holds from then on.
	ExitTime float64 `json:"exit_time,omitempty"`
	// Duration is the length of the fade in seconds.
	Duration float64 `json:"duration,omitempty"`
	// Offset is the fraction of the destination to skip, from 0 to 1.
	Offset float64 `json:"offset,omitempty"`
	// Interruptible lets the destination's own transitions start during the
	// fade. Any-state transitions always can.
	Interruptible bool `json:"interruptible,omitempty"`
	// Reenter lets an any-state transition restart To when it is the current state.
	Reenter bool `json:"reenter,omitempty"`
}

// Clone returns a copy of d that shares nothing with it. It is nil if d is.
func (d *Definition) Clone() *Definition {
	if d == nil {
		return nil
	}
	return &Definition{
		Default: d.Default, Parameters: slices.Clone(d.Parameters), States: cloneAll(d.States, cloneState),
		Transitions: cloneAll(d.Transitions, cloneTransition), Layers: cloneAll(d.Layers, cloneLayer),
	}
}

func cloneLayer(l LayerDefinition) LayerDefinition {
	l.Joints, l.States, l.Transitions = slices.Clone(l.Joints), cloneAll(l.States, cloneState), cloneAll(l.Transitions, cloneTransition)
	return l
}

func cloneState(s StateDefinition) StateDefinition {
	s.Blend, s.Motions, s.Tags = slices.Clone(s.Blend), cloneAll(s.Motions, cloneMotion), slices.Clone(s.Tags)
	if s.Speed != nil {
		s.Speed = new(*s.Speed)
	}
	if s.Loop != nil {
		s.Loop = new(*s.Loop)
	}
	return s
}

func cloneMotion(m Motion) Motion {
	m.Blend, m.Motions, m.At = slices.Clone(m.Blend), cloneAll(m.Motions, cloneMotion), slices.Clone(m.At)
	return m
}

func cloneTransition(t Transition) Transition {
	t.When = slices.Clone(t.When)
	return t
}

func cloneAll[T any](list []T, clone func(T) T) []T {
	list = slices.Clone(list)
	for i := range list {
		list[i] = clone(list[i])
	}
	return list
}
