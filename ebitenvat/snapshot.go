package ebitenvat

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"

	"github.com/ebitenvat/vat/ebitenvat/internal/bounds"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

// partsFingerprint identifies what the bits of a graph.Parts mean. It is never 0.
func partsFingerprint(list []baked.Part) uint32 {
	h := fnv.New32a()
	for _, part := range list {
		_, _ = fmt.Fprintf(h, "%q%t", part.Name, part.Hidden) // a hash never fails
	}
	return h.Sum32() | 1
}

// shownParts returns which parts a shows.
func (a *Animator) shownParts() graph.Parts {
	shown := graph.Parts{Known: a.model != nil}
	if a.parts != 0 {
		usual := a.model.gpu.Hidden(0)
		for i, hidden := range a.model.gpu.Hidden(a.parts) {
			if shown.Toggled[i] = hidden ^ usual[i]; hidden != usual[i] {
				shown.Model = a.model.partsPrint
			}
		}
	}
	return shown
}

func (a *Animator) showParts(shown *graph.Parts) {
	if a.shownParts() == *shown {
		return
	}
	a.parts = 0
	usual := a.model.gpu.Hidden(0)
	for part := range a.model.parts {
		if bounds.IsHidden(shown.Toggled[:], part) {
			a.parts = a.model.gpu.Hide(a.parts, part, !bounds.IsHidden(usual, part))
		}
	}
}

// State returns a snapshot, for rollback and the network. It is [graph.Player.State]
// with the visible parts.
func (a *Animator) State() graph.State {
	s := a.player.State()
	s.Parts = a.shownParts()
	return s
}

// SetState restores a snapshot. It is [graph.Player.SetState] with the visible parts.
// A state from a plain player, such as a server's, leaves those as they are.
func (a *Animator) SetState(s graph.State) error {
	if a.model == nil || !s.Parts.Known {
		return a.player.SetState(s)
	}
	if s.Parts.Model != 0 && s.Parts.Model != a.model.partsPrint {
		return errors.New("ebitenvat: the state shows or hides the parts of another model; Save and Restore go by names")
	}
	if err := a.player.SetState(s); err != nil {
		return err
	}
	a.showParts(&s.Parts)
	return nil
}

// savedParts is the key that an Animator adds to a player's save. It says, for
// each part that differs from the model's default, whether it is visible.
type savedParts struct {
	Visible map[string]bool `json:"parts"`
}

// Save returns a save game, as JSON. It is [graph.Player.Save] with the visible parts.
func (a *Animator) Save() ([]byte, error) {
	if a.model == nil {
		return nil, errNoModel
	}
	player, err := a.player.Save()
	if err != nil {
		return nil, err
	}
	s, toggled := savedParts{map[string]bool{}}, a.shownParts().Toggled
	for i, name := range a.model.parts {
		if bounds.IsHidden(toggled[:], i) {
			s.Visible[name] = a.PartVisible(name)
		}
	}
	own, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	// One object with the keys of both, which a plain player can restore too.
	return slices.Concat(player[:len(player)-1], []byte(","), own[1:]), nil
}

// Restore takes up what Save gave. It is [graph.Player.Restore] with the visible
// parts. A plain player's save leaves those as they are.
func (a *Animator) Restore(data []byte) (lost []string, err error) {
	if a.model == nil {
		return nil, errNoModel
	}
	var s savedParts
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, fmt.Errorf("ebitenvat: the data is not from Save: %w", err)
	}
	if lost, err = a.player.Restore(data); err != nil || s.Visible == nil {
		return lost, err
	}
	a.parts = 0
	for _, name := range slices.Sorted(maps.Keys(s.Visible)) {
		if slices.Contains(a.model.parts, name) {
			a.SetPartVisible(name, s.Visible[name])
		} else {
			lost = append(lost, fmt.Sprintf("part %.80q", name))
		}
	}
	return lost, nil
}
