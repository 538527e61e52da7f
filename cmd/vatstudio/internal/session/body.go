package session

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe"
)

// Capsules returns a joint's capsules with all their values, as the next bake will have them. It is given those of the last.
func (m *Model) Capsules(joint string, baked []body.Capsule) []recipe.Capsule {
	capsules := lists.Map(baked, func(c body.Capsule) recipe.Capsule {
		return recipe.Capsule{Joint: joint, From: millimeters(c.From), To: millimeters(c.To), Radius: max(mgl64.Round(c.Radius, 3), 0.001)}
	})
	n := 0 // the capsule that the next entry is about
	for _, e := range lists.Filter(m.Settings.Capsules, func(c recipe.Capsule) bool { return c.Joint == joint }) {
		if e.Off {
			capsules, n = nil, 0
			continue
		} else if n == len(capsules) {
			capsules = append(capsules, recipe.Capsule{Joint: joint, From: new([3]float64), To: new([3]float64)})
		}
		c := &capsules[n]
		c.From, c.To, c.Radius = new(*cmp.Or(e.From, c.From)), new(*cmp.Or(e.To, c.To)), cmp.Or(e.Radius, c.Radius)
		n++
	}
	return capsules[:cmp.Or(n, len(capsules))] // any beyond the entries have been deleted since
}

func millimeters(v mgl32.Vec3) *[3]float64 {
	return (*[3]float64)(lists.Map(v[:], func(x float32) float64 { return cmp.Or(mgl64.Round(float64(x), 3), 0) }))
}

// SetCapsules gives a joint these capsules in place of all that it has. With none, it cannot be hit.
func (s *Session) SetCapsules(m *Model, joint string, capsules []recipe.Capsule) {
	if len(capsules) == 0 {
		capsules = []recipe.Capsule{{Joint: joint, Off: true}}
	}
	s.replaceCapsules(m, joint, capsules)
}

// FitCapsules leaves a joint's capsule to the baker again.
func (s *Session) FitCapsules(m *Model, joint string) { s.replaceCapsules(m, joint, nil) }

func (s *Session) replaceCapsules(m *Model, joint string, entries []recipe.Capsule) {
	s.Edit(m, func(r *recipe.Model) {
		own := func(c recipe.Capsule) bool { return c.Joint == joint }
		at := slices.IndexFunc(append(r.Capsules, recipe.Capsule{Joint: joint}), own)
		r.Capsules = slices.Insert(slices.DeleteFunc(r.Capsules, own), at, entries...)
		*r = setting.Clone(*r) // the entries point into the caller's
	})
}

// SpringOn returns the recipe's entry for the chain that starts at a joint, or nil.
func SpringOn(r *recipe.Model, joint string) *recipe.Spring {
	return lists.Find(r.Springs, func(s recipe.Spring) bool { return s.Joint == joint })
}

// ToggleSpring removes a joint's entry from a copy of the model's settings, if it has one.
// Otherwise it adds one, which stops a joint that swings or starts one that does not.
func (m *Model) ToggleSpring(r *recipe.Model, joint string, swings bool) {
	if SpringOn(r, joint) != nil {
		r.Springs = slices.DeleteFunc(r.Springs, func(s recipe.Spring) bool { return s.Joint == joint })
		return
	}
	// It goes before the entries of the joints below it, which it would otherwise replace.
	entry, below := recipe.Spring{Joint: joint, Off: swings}, m.Graph().Joints.Mask([]string{joint})
	at := slices.IndexFunc(append(r.Springs, entry), func(s recipe.Spring) bool { return below[s.Joint] || s.Joint == joint })
	r.Springs = slices.Insert(r.Springs, at, entry)
}
