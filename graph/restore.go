package graph

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/ebitenvat/vat/internal/pose"
)

// Restore takes up what [Player.Save] gave, also on a model or a graph that has
// changed since. What is new there is as it is in a new player. What is gone is
// left out, and lost describes it, as in `state "Jump"`; if that is a current
// state, the default one plays. On an error, p is unchanged.
func (p *Player) Restore(data []byte) (lost []string, err error) {
	if p.graph == nil {
		return nil, errNoGraph
	}
	var s saved
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, fmt.Errorf("graph: the data is not from Save: %w", err)
	}
	if s.Version != saveVersion {
		return nil, fmt.Errorf("graph: the save has version %d, but this library reads version %d", s.Version, saveVersion)
	}
	r := restorer{Player: NewPlayer(p.graph), ok: math.Abs(s.Speed) <= maxSpeed}
	r.restore(&s)
	r.errCause, r.errLayer, r.errName = p.errCause, p.errLayer, p.errName
	if !r.ok {
		return nil, errDamagedState
	}
	*p = r.Player
	return r.lost, nil
}

// restorer fills in a new player from a save.
type restorer struct {
	Player
	lost []string
	ok   bool // no value was out of range
}

func (r *restorer) lose(kind, name string) {
	r.lost = append(r.lost, fmt.Sprintf("%s %.80q", kind, name))
}

func (r *restorer) restore(s *saved) {
	g := r.graph
	r.SetSpeed(s.Speed)
	r.paused = s.Paused
	for _, name := range slices.Sorted(maps.Keys(s.Parameters)) {
		if v, slot := s.Parameters[name], g.parameters.find(name); slot.kind == 0 || kindTypes[slot.kind] != v.Type {
			r.lose("parameter", name)
		} else {
			r.ok = r.ok && r.setValue(slot, v.Value)
			g.parameters.wind(&r.inputs, slot, *cmp.Or(v.Expires, new(float64(maxExpiry))))
		}
	}
	r.restoreTrack(0, s.Base)
	for _, name := range slices.Sorted(maps.Keys(s.Layers)) {
		if i := slices.Index(g.Layers(), name); i >= 0 {
			r.restoreTrack(uint8(i+1), s.Layers[name])
		} else {
			r.lose("layer", name)
		}
	}
	for i := range s.Aims {
		r.restoreAim(&s.Aims[i])
	}
	for _, name := range slices.Sorted(maps.Keys(s.Morphs)) {
		r.SetMorph(name, float64(s.Morphs[name]))
		r.judge("morph target", name)
	}
	r.noteControls()
}

func (r *restorer) restoreTrack(layer uint8, s savedTrack) {
	g := r.graph
	if len(s.States) == 0 || len(s.States) > maxFading+1 {
		r.ok = false
		return
	}
	t := track{
		played: s.Played, fadeElapsed: s.FadeElapsed, fadeDuration: s.FadeDuration, interruptible: s.Interruptible,
		fadingCount: uint8(len(s.States) - 1), strength: s.Weight, clock: s.Clock,
	}
	if s.Left != nil {
		if node, found := g.findSaved(layer, s.Left); found {
			t.left = node + 1
		}
	}
	hasCurrent, fading := false, []playback(nil)
	for i, state := range s.States {
		node, found := g.findSaved(layer, &state)
		b := playback{state.Progress, state.Weight, node, r.restoreTraits(node, &state), state.Fresh}
		switch *t.playback(i) = b; {
		case !found:
			r.lose("state", state.Name)
		case i == 0:
			hasCurrent = true
		default:
			fading = append(fading, b)
		}
	}
	r.ok = r.ok && t.valid() && (layer > 0 || t.strength == 0)
	switch {
	case !hasCurrent:
		t, t.strength = *r.track(layer), s.Weight
	case len(fading) == 0:
		t.startFade(0)
		t.interruptible = false
	case len(fading) < int(t.fadingCount):
		t.setFading(fading)
	}
	*r.track(layer) = t
}

func (g *Graph) findSaved(layer uint8, s *savedPlayback) (uint16, bool) {
	if s.Clip {
		clip, found := g.clipByName[s.Name]
		return g.clipNode(clip), found
	}
	if layer > 0 && s.Name == "" {
		return g.emptyNode(), true
	}
	// A clip cannot stand in for a state of its name, since no transition would leave it.
	node, found := g.machines[layer].stateByName[s.Name]
	return node, found
}

func (r *restorer) restoreTraits(node uint16, s *savedPlayback) traits {
	how := r.graph.nodes[node].traits.with(finishing, s.Finishing)
	if s.Loop != nil {
		how = how.with(looping, *s.Loop)
	}
	if s.Mirror != nil && *s.Mirror && r.graph.mirror() == nil {
		r.lose("mirroring of", s.Name)
	} else if s.Mirror != nil {
		how = how.with(mirrored, *s.Mirror)
	}
	return how
}

func (r *restorer) restoreAim(s *savedAim) {
	a := pose.Aim{
		Kind: pose.AimKind(max(slices.Index(aimKindNames[:], s.Kind), 0)), Weight: s.Weight, Target: s.Target, Direction: s.Direction,
		MaxYaw: s.MaxYaw, MaxPitch: s.MaxPitch, KeepRotation: s.KeepRotation,
	}
	joints := jointsOf(&a)
	if len(s.Joints) != len(joints) {
		r.ok = false
		return
	}
	for i, name := range s.Joints {
		r.findJoint(joints[i], name)
	}
	if r.errCause == 0 {
		r.errCause = r.controls.setAim(r.rig(), &a)
	}
	r.judge(s.Kind, s.Joints[len(s.Joints)-1])
}

// judge takes a refused aim or morph weight for damage if a number was wrong, and otherwise for a loss.
func (r *restorer) judge(kind, name string) {
	if r.errCause == badAim || r.errCause == badWeight {
		r.ok = false
	} else if r.errCause != 0 {
		r.lose(kind, name)
	}
	r.ClearErr()
}
