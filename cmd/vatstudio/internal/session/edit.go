package session

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/merge"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe"
)

// Edit changes a model's settings. The change gets a copy of its own.
func (s *Session) Edit(m *Model, change func(*recipe.Model)) {
	r := setting.Clone(m.Settings)
	if m.Baked() {
		s.logf(Warning, "%s is already baked; to change it, open its model or its recipe", m.Name())
	} else if change(&r); !merge.Alike(r, m.Settings) {
		s.remember()
		s.setSettings(m, r)
	}
}

// Merge makes the edits that lead from before to after, and keeps those that were made since before.
// The winner decides where both change one value.
func (s *Session) Merge(m *Model, before, after recipe.Model, winner merge.Side) {
	s.Edit(m, func(r *recipe.Model) {
		*r = (&merge.Merger{Winner: winner}).Model("", before, after, *r, m.SourceNames())
	})
}

// Resize sets the three keys that give a model's size, of which at most one may have a value.
func (s *Session) Resize(m *Model, scale, height float64, scaleAs string) {
	s.Edit(m, func(r *recipe.Model) { r.Scale, r.Height, r.ScaleAs = scale, height, scaleAs })
}

func (s *Session) setSettings(m *Model, settings recipe.Model) {
	if merge.Alike(settings.Graph, m.Settings.Graph) {
		settings.Graph = m.Settings.Graph
	} else {
		// From here on, the canvas shows the problems.
		s.retract(topic{m, aboutGraph})
	}
	// A model that could not be baked may now have its faults at other lines.
	if m.Err != nil || !merge.Alike(frames(settings), frames(m.Settings)) {
		s.invalidate(m)
	}
	m.Settings, m.graph = settings, nil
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

// PartUse says what becomes of a part.
type PartUse string

// The uses of a part.
const (
	Shown   PartUse = "shown"
	Hidden  PartUse = "hidden"
	Dropped PartUse = "dropped"
)

// UseOf returns what becomes of a part.
func (m *Model) UseOf(part string) PartUse {
	switch r := &m.Settings; {
	case slices.Contains(r.DropParts, part):
		return Dropped
	case slices.Contains(r.HideParts, part), m.fileHides(part) && !slices.Contains(r.ShowParts, part):
		return Hidden
	}
	return Shown
}

func (m *Model) fileHides(part string) bool {
	return m.Info != nil && slices.Contains(m.Info.HiddenParts, part)
}

// SetUse says what becomes of a part. The recipe says only where that differs from the file.
func (s *Session) SetUse(m *Model, part string, use PartUse) {
	s.Edit(m, func(r *recipe.Model) {
		r.ShowParts = lists.Include(r.ShowParts, part, use == Shown && m.fileHides(part))
		r.HideParts = lists.Include(r.HideParts, part, use == Hidden && !m.fileHides(part))
		r.DropParts = lists.Include(r.DropParts, part, use == Dropped)
	})
}

// FormatLODs returns levels as ParseLODs takes them.
func FormatLODs(lods []recipe.LOD) string {
	return strings.Join(lists.Map(lods, func(lod recipe.LOD) string {
		if lod.Ratio != 0 {
			return strconv.FormatFloat(lod.Ratio, 'g', -1, 64)
		}
		return cmp.Or(lod.Path, "none")
	}), ", ")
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

// SplitList returns the paths or names that were typed with commas between them.
func SplitList(text string) []string {
	return lists.Include(lists.Map(strings.Split(text, ","), Typed), "", false)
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

// CanGuess reports whether a model has been imported as its settings say.
func (m *Model) CanGuess() bool { return m.job != nil && m.stage > needsImport }

// Guess makes, in the background, the choices of vatbake init for the keys that a model does not set.
func (s *Session) Guess(m *Model) {
	if !m.CanGuess() {
		return
	}
	before, guessed, model := m.Settings, setting.Clone(m.Settings), m.job.Model
	s.background(s.ctx, func() error {
		guessed.Guess(model)
		return nil
	}, func(err error) {
		switch {
		case err != nil:
			s.Report(err)
		case merge.Alike(before, guessed):
			s.logf(Info, "%s: there is nothing more to guess", m.Name())
		default:
			s.Merge(m, before, guessed, merge.Theirs) // what was edited in the meantime stays
		}
	})
}
