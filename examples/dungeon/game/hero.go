package game

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/internal/wardrobe"
	"github.com/ebitenvat/vat/graph"
)

const (
	heroScale, heroRadius = 1.4, 0.55
	heroSpeed             = 4.6 // meters a second
	maxTwist              = 1.2 // radians between his legs and his chest

	swordReach, swordArc = 2.4, 1.3 // meters, and radians to either side
	frostReach           = 4.2
	frostRecharge        = 6 // seconds
	restSeconds          = 3 // until he gets up again
)

// heroGraph moves the whole body by its speed, and swings on a layer above that.
var heroGraph = graph.Definition{
	Default: "Move",
	Parameters: []graph.Parameter{
		{Name: "speed", Type: graph.Float}, {Name: "backward", Type: graph.Bool},
		{Name: "swing", Type: graph.Bool}, {Name: "dead", Type: graph.Bool},
	},
	States: []graph.StateDefinition{
		{Name: "Move", Blend: []string{"speed"}, Speed: new(1.3), Motions: []graph.Motion{
			{Clip: "idle", At: []float64{0}}, {Clip: "run", At: []float64{heroSpeed}},
		}},
		{Name: "Retreat", Clip: "run", Speed: new(-1.3)},
		{Name: "Death", Clip: "death"},
	},
	Transitions: []graph.Transition{
		{From: graph.AnyState, To: "Death", When: []string{"dead"}, Duration: 0.15},
		{From: "Death", To: "Move", When: []string{"!dead"}, Duration: 0.4},
		{From: "Move", To: "Retreat", When: []string{"backward"}, Duration: 0.15},
		{From: "Retreat", To: "Move", When: []string{"!backward"}, Duration: 0.15},
	},
	Layers: []graph.LayerDefinition{{
		Name: "Upper", Joints: []string{"chest"}, Default: "None",
		States: []graph.StateDefinition{{Name: "None"}, {Name: "Swing", Clip: "attack", Speed: new(1.7)}},
		Transitions: []graph.Transition{
			{From: "None", To: "Swing", When: []string{"swing"}, Duration: 0.05},
			{From: "Swing", To: "None", ExitTime: 0.8, Duration: 0.08},
		},
	}},
}

type hero struct {
	animator ebitenvat.Animator
	helmet   []ebitenvat.Attachment

	at          mgl32.Vec3
	yaw, facing float64 // of his legs, and of his chest
	speed       float64
	health      float64 // from 0 to 1
	flash       float64
	recharge    float64 // seconds until he can cast frost
	rest        float64 // seconds that he has lain
}

func newHero(models *wardrobe.Wardrobe, at mgl32.Vec3) (*hero, error) {
	squire := models.Dress(wardrobe.Outfit{Model: "squire", Head: "helmet"})
	if err := models.Err(); err != nil {
		return nil, err
	}
	model := squire.Animator.Model()
	g, err := model.NewGraph(&heroGraph)
	if err != nil {
		return nil, err
	}
	h := &hero{
		animator: ebitenvat.NewAnimator(model, &ebitenvat.AnimatorOptions{Graph: g}),
		helmet:   squire.Options.Attachments,
		at:       at, yaw: cameraYaw, facing: cameraYaw, health: 1,
	}
	h.animator.SetPartVisible("Helmet", false) // the one that he was baked with
	return h, h.animator.Err()
}

func (h *hero) alive() bool { return h.health > 0 }

func (h *hero) hurt(damage float64) {
	if h.alive() {
		h.health, h.flash = max(0, h.health-damage), 0.4
	}
	if !h.alive() {
		h.animator.ClearAims()
	}
}

func (h *hero) step(w *world, o orders) {
	h.flash, h.recharge = ease(h.flash, 0, 4), ease(h.recharge, 0, 1)
	if h.alive() {
		h.health = ease(h.health, 1, 0.03)
		h.run(w.level, o)
		h.aim()
	} else if h.rest += tick; h.rest > restSeconds {
		h.health, h.rest, h.recharge, o.frost = 1, 0, 0, true
	}
	if o.frost && h.alive() && h.recharge == 0 {
		h.recharge = frostRecharge
		w.freezeAround(h.at)
	}

	a := &h.animator
	a.SetFloat("speed", h.speed)
	a.SetBool("swing", o.swing && h.alive())
	a.SetBool("dead", !h.alive())
	if w.advance(a) {
		w.cut(h.at, h.facing)
	}
}

// run turns his chest to the target, and his legs as near to their way as that allows.
func (h *hero) run(l *level, o orders) {
	h.facing = turn(h.facing, heading(o.target.Sub(h.at)), 14)
	legs, speed, backward := h.facing, 0.0, false
	if o.move.Len() > 0 {
		legs, speed = heading(o.move), heroSpeed
		if backward = math.Abs(angle(h.facing, legs)) > 1.9; backward {
			legs += math.Pi
		}
		h.at = l.slide(h.at, o.move.Normalize().Mul(float32(h.speed*tick)), heroRadius)
	}
	h.yaw = turn(h.yaw, h.facing+mgl64.Clamp(angle(h.facing, legs), -maxTwist, maxTwist), 10)
	h.speed = ease(h.speed, speed, 30)
	h.animator.SetBool("backward", backward)
}

// aim twists his chest the way that he faces.
func (h *hero) aim() {
	target := raised(h.at.Add(forward(h.facing).Mul(5)), 1.2)
	h.animator.Aim("chest", h.options().ToModel(target), 1, &graph.AimOptions{MaxYaw: maxTwist, MaxPitch: 0.05})
}

func (h *hero) options() *ebitenvat.DrawOptions {
	return &ebitenvat.DrawOptions{
		Position: h.at, Yaw: h.yaw, Scale: heroScale, Attachments: h.helmet,
		Quality:    ebitenvat.QualityExact, // he matters, however many monsters there are
		TeamColor:  color.RGBA{0x30, 0x78, 0xff, 0xff},
		Silhouette: color.RGBA{0x38, 0x78, 0xb0, 0xb0},
		Flash:      h.flash,
	}
}
