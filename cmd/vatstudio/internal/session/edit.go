package session

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/internal/names"
	"github.com/ebitenvat/vat/recipe"
)

// Edit changes a model's settings. The change gets its own copy of their lists.
func (s *Session) Edit(m *Model, change func(*recipe.Model)) {
	r := m.Settings
	r.Clips, r.Actions, r.Animations = slices.Clone(r.Clips), slices.Clone(r.Actions), slices.Clone(r.Animations)
	r.Sockets, r.LODs, r.TeamMaterials = slices.Clone(r.Sockets), slices.Clone(r.LODs), slices.Clone(r.TeamMaterials)
	r.HideParts, r.DropParts = slices.Clone(r.HideParts), slices.Clone(r.DropParts)
	if change(&r); len(changedFields(&r, &m.Settings)) > 0 {
		s.remember()
		s.setSettings(m, r)
	}
}

func (s *Session) setSettings(m *Model, settings recipe.Model) {
	// A model that could not be baked may now have its faults at other lines.
	if m.Err != nil || len(changedFields(&settings, &m.Settings)) > 0 {
		s.invalidate(m)
	}
	m.Settings = settings
}

// snapshot is the recipe before an edit.
type snapshot struct {
	models   []*Model
	settings []recipe.Model
}

const maxUndo = 200

func (s *Session) remember() {
	before := snapshot{models: s.sources()}
	for _, m := range before.models {
		before.settings = append(before.settings, m.Settings)
	}
	s.undo = append(s.undo[max(0, len(s.undo)+1-maxUndo):], before)
}

// CanUndo reports whether there was an edit since the recipe was read or saved.
func (s *Session) CanUndo() bool { return len(s.undo) > 0 }

// Undo takes back the latest edit.
func (s *Session) Undo() {
	if !s.CanUndo() {
		return
	}
	before := s.undo[len(s.undo)-1]
	s.undo = s.undo[:len(s.undo)-1]
	for i, m := range before.models {
		s.setSettings(m, before.settings[i])
	}
	s.setModels(append(before.models, s.vats()...))
}

// SetProfile chooses a profile, with the limits that it needs and no others.
// The current GPU's image size goes into the recipe, as vatbake has none to ask.
func SetProfile(r *recipe.Model, profile bake.Profile, maxImageSize int) {
	switch r.Profile = profile; {
	case profile == bake.ProfileCurrentGPU:
		r.MaxSize, r.MaxPages = maxImageSize, 0
	case profile != bake.ProfileCustom:
		r.MaxSize, r.MaxPages = 0, 0
	case r.MaxSize == 0 && r.MaxPages == 0:
		r.MaxSize = 2048
	}
}

// AddSocket adds a socket on a node, under a name that no other has.
func AddSocket(r *recipe.Model, node string) {
	var taken []string
	for _, socket := range r.Sockets {
		taken = append(taken, cmp.Or(socket.Name, socket.Node))
	}
	socket := recipe.Socket{Node: node}
	if name := unique(node, taken); name != node {
		socket.Name = name
	}
	r.Sockets = append(r.Sockets, socket)
}

// unique returns name, with a number if it is taken.
func unique(name string, taken []string) string {
	return names.Unique("", append(taken, name))[len(taken)]
}

// PartUse says what becomes of a part.
type PartUse int

// The uses of a part.
const (
	Shown PartUse = iota
	Hidden
	Dropped
)

// UseOf returns what becomes of a part.
func UseOf(r *recipe.Model, part string) PartUse {
	switch {
	case slices.Contains(r.DropParts, part):
		return Dropped
	case slices.Contains(r.HideParts, part):
		return Hidden
	}
	return Shown
}

// SetUse says what becomes of a part.
func SetUse(r *recipe.Model, part string, use PartUse) {
	r.HideParts, r.DropParts = Include(r.HideParts, part, use == Hidden), Include(r.DropParts, part, use == Dropped)
}

// Include returns a list of names with or without one.
func Include(list []string, name string, with bool) []string {
	if !with {
		return slices.DeleteFunc(list, func(other string) bool { return other == name })
	}
	if slices.Contains(list, name) {
		return list
	}
	return append(list, name)
}

// FormatLODs returns levels as ParseLODs takes them.
func FormatLODs(lods []recipe.LOD) string {
	var words []string
	for _, lod := range lods {
		switch {
		case lod.Path != "":
			words = append(words, lod.Path)
		case lod.Ratio != 0:
			words = append(words, strconv.FormatFloat(lod.Ratio, 'g', -1, 64))
		default:
			words = append(words, "none")
		}
	}
	return strings.Join(words, ", ")
}

// ParseLODs reads ratios and files, or "none", with commas between them. An
// empty list, or "auto", leaves the choice to the baker.
func ParseLODs(text string) (lods []recipe.LOD, err error) {
	if strings.EqualFold(strings.TrimSpace(text), "auto") {
		return nil, nil
	}
	for _, item := range SplitList(text) {
		// Ratios may also have only spaces between them.
		words := strings.Fields(item)
		if strings.Trim(item, "0123456789. ") != "" {
			words = []string{item}
		}
		for _, word := range words {
			var lod recipe.LOD
			if err := lod.UnmarshalText([]byte(word)); err != nil {
				return nil, err
			}
			lods = append(lods, lod)
		}
	}
	if len(lods) > 1 && slices.Contains(lods, recipe.LOD{}) {
		return nil, fmt.Errorf(`LODs %q: "none" cannot be given with other LODs`, text)
	}
	return lods, nil
}

// SplitList returns the paths that were typed with commas between them.
func SplitList(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		if item = Typed(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// ParseNumber reads a setting that lies between low and high. Empty is 0.
func ParseNumber[T int | float64](name, text string, low, high T) (T, error) {
	if text = strings.TrimSpace(text); text == "" {
		return 0, nil
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || !(n >= float64(low) && n <= float64(high)) {
		return 0, fmt.Errorf("%s %q: use a number from %v to %v", name, text, low, high)
	}
	if float64(T(n)) != n {
		return 0, fmt.Errorf("%s %q: use a whole number", name, text)
	}
	return T(n), nil
}
