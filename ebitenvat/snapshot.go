package ebitenvat

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/parts"
)

// partsFingerprint identifies what the bits of a parts.Set mean. It is never 0.
func partsFingerprint(list []baked.Part) uint32 {
	h := fnv.New32a()
	for _, part := range list {
		_, _ = fmt.Fprintf(h, "%q%t", part.Name, part.Hidden) // a hash never fails
	}
	return h.Sum32() | 1
}

// toggled returns the parts that a does not show or hide as its model does.
func (a *Animator) toggled() (bits parts.Bits) {
	if a.parts != 0 {
		usual := a.model.gpu.Hidden(0)
		for i, hidden := range a.model.gpu.Hidden(a.parts) {
			bits[i] = hidden ^ usual[i]
		}
	}
	return bits
}

func (a *Animator) setToggled(bits *parts.Bits) {
	if a.toggled() == *bits {
		return
	}
	a.parts = 0
	usual := a.model.gpu.Hidden(0)
	for part := range a.model.parts {
		if crowd.IsHidden(bits[:], part) {
			a.parts = a.model.gpu.Hide(a.parts, part, !crowd.IsHidden(usual, part))
		}
	}
}

// State is [graph.Player.State] with the visible parts.
func (a *Animator) State() graph.State {
	s := a.Player.State()
	if a.model != nil {
		toggled := a.toggled()
		parts.Record(parts.Of(&s), a.model.partsPrint, &toggled)
	}
	return s
}

// SetState is [graph.Player.SetState] with the visible parts. A state from a
// plain player, such as a server's, leaves those as they are.
func (a *Animator) SetState(s graph.State) error {
	fingerprint, toggled, hasParts := parts.Recorded(parts.Of(&s))
	if a.model == nil || !hasParts {
		return a.Player.SetState(s)
	}
	if fingerprint != 0 && fingerprint != a.model.partsPrint {
		return errors.New("ebitenvat: the state shows or hides the parts of another model; Save and Restore go by names")
	}
	if err := a.Player.SetState(s); err != nil {
		return err
	}
	a.setToggled(toggled)
	return nil
}

// savedParts is the key that an Animator adds to a player's save. It says, for
// each part that differs from the model's default, whether it is visible.
type savedParts struct {
	Visible map[string]bool `json:"parts"`
}

// Save is [graph.Player.Save] with the visible parts.
func (a *Animator) Save() ([]byte, error) {
	if a.model == nil {
		return nil, errNoModel
	}
	player, err := a.Player.Save()
	if err != nil {
		return nil, err
	}
	s, toggled := savedParts{map[string]bool{}}, a.toggled()
	for i, name := range a.model.parts {
		if crowd.IsHidden(toggled[:], i) {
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

// Restore is [graph.Player.Restore] with the visible parts. A plain player's
// save leaves those as they are.
func (a *Animator) Restore(data []byte) (lost []string, err error) {
	if a.model == nil {
		return nil, errNoModel
	}
	var s savedParts
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, fmt.Errorf("ebitenvat: the data is not from Save: %w", err)
	}
	if lost, err = a.Player.Restore(data); err != nil || s.Visible == nil {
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
