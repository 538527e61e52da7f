package window

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/recipe"
)

// body edits the capsules and the spring of the selected joint.
func (f settingsForm) body() {
	joint := lists.Find(f.viewer.Skeleton.Joints, func(j body.Joint) bool { return j.Name == f.joint })
	switch {
	case f.model != f.viewed || !f.viewer.Ready():
	case f.viewer.Skeleton.Body == nil:
		f.hint("Hit capsules and springs need a skeleton, and this bake has none. Set Settings › Mode to bone.")
	case joint == nil:
		f.hint("Click a joint, on the model or in the list, to edit its hit capsules and its spring.")
	default:
		f.form = f.within("body")
		f.title(joint.Name)
		f.spring(joint)
		f.capsules(joint.Name)
	}
}

func (f settingsForm) spring(joint *body.Joint) {
	// Without an entry, it does what the file or the joint above says. The preview shows that unless it had an entry.
	s, swings := session.SpringOn(f.edited, joint.Name), joint.Spring
	if then := session.SpringOn(&f.shown.Previewed, joint.Name); s != nil {
		swings = !s.Off
	} else if then != nil {
		swings = then.Off
	}
	f.row("Spring", help("springs")).on(func() { f.model.ToggleSpring(f.edited, joint.Name, swings) }).check("It swings", new(swings))
	if !swings {
		return
	} else if s == nil {
		f.hint("It swings as its file or a joint above it says. A value here gives it a spring of its own.")
		f.model.ToggleSpring(f.edited, joint.Name, false) // it is saved only with such a value
		s = session.SpringOn(f.edited, joint.Name)
	}
	f.row("Stiffness", "How many times a second it swings about its animated pose. At 0 it hangs freely.").
		optionalNumber(brief(bake.DefaultStiffness), &s.Stiffness, 0, 1000)
	f.row("Damping", "The drag of the air. A swing dies down in about 6 seconds divided by this number.").
		optionalNumber(brief(bake.DefaultDamping), &s.Damping, 0, 1000)
	number(f.row("Gravity", "The pull downward, in meters a second squared. The Earth's is 9.8."), "0", &s.Gravity, -1000, 1000)
	number(f.row("Keeps away", "How far the chain keeps from the body, in meters."), "0", &s.Radius, 0, 1000)
	f.collisions(f.row("Stays out of", "The joints whose capsules it collides with. Choose a joint to add it, and again to remove it."), s)
}

func (f settingsForm) collisions(c cell, s *recipe.Spring) {
	const all, none = "the whole body", "nothing"
	text, set := all, store(c, &s.Collide)
	if s.Collide != nil {
		text = cmp.Or(strings.Join(*s.Collide, ", "), none)
	}
	solid := lists.Filter(f.model.Graph().Joints, func(b session.Branch) bool { return len(f.viewer.Skeleton.Capsules[b.Name]) > 0 })
	c.pick(text, slices.Concat(option(all, nil, set), option(none, &[]string{}, set), treeMenu(solid, func(joint string) {
		joints := *cmp.Or(s.Collide, &[]string{})
		set(new(lists.Include(joints, joint, !slices.Contains(joints, joint))))
	}))...)
}

func (f settingsForm) capsules(joint string) {
	capsules := f.model.Capsules(joint, f.viewer.Skeleton.Capsules[joint])
	set := func(capsules []recipe.Capsule) { f.session.SetCapsules(f.model, joint, capsules) }
	f.save = func() { set(capsules) }
	for i := range capsules {
		const tip = "Meters from the joint, along the model's axes in its rest pose. You can also drag this end's dot on the model."
		f, c := f.within(i), &capsules[i]
		title := f.title("Hit capsule")
		number(f.row("Radius", "In meters."), "", &c.Radius, 0.001, 1000)
		f.row("From", tip).vector(c.From, 1e4)
		f.row("To", tip).vector(c.To, 1e4)
		title.cross("capsule", func() { set(slices.Concat(capsules[:i], capsules[i+1:])) })
	}
	size := max(mgl64.Round(f.model.Estimate.Size/30, 3), 0.001)
	added := recipe.Capsule{Joint: joint, From: new([3]float64), To: &[3]float64{0, 2 * size, 0}, Radius: size}
	f.buttons(ui.Button{Text: "Add a capsule", Do: func() { set(append(capsules, added)) }}, ui.Button{
		Text: "Fit again", Tip: "Drops your changes to this joint's capsules.", Do: func() { f.session.FitCapsules(f.model, joint) },
		Disabled: !slices.ContainsFunc(f.edited.Capsules, func(c recipe.Capsule) bool { return c.Joint == joint }),
	})
}
