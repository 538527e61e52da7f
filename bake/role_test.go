package bake

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/internal/lists"
)

func swaying(seconds float64) stance { return stance{bend: 0.3 * math.Sin(2*math.Pi*seconds)} }

// withClips gives a tube clips of one second, with one motion and many names.
func withClips(names string, at func(float64) stance) *Model {
	t := smallTube()
	for name := range strings.SplitSeq(names, ",") {
		t = t.clip(strings.TrimSpace(name), 1, at)
	}
	return t.model()
}

func TestLoopingGoesByNameAndMotion(t *testing.T) {
	for _, c := range []struct {
		closed, open bool // whether it loops if it ends as it begins, and if not
		names        string
	}{
		{true, true, `Idle, idle2, Armature|Walk, Apatosaurus_Run, TRexRun, Running_Strafe_Left, Sit_Chair_Idle, Fast_Flying, Swim.001, Silly Dancing,
			Jump_Loop, Attack Loop, Sword And Shield Run, Injured Walk, ThirdPersonIdle, walkcycle, Skeleton_Stomper_Walk`},
		{false, false, `Death_A, Dying, dead1, Armature|Die|BaseLayer, Knock_Out, HitRecieve, Idle_HitReact_Left, GetHit, hurt_r, Jump, Jump_toIdle,
			Gallop_Jump, jump_running, Attack01, Action_Atack, 1H_Melee_Attack_Chop, SwordSlash, Punching, Gun_Shoot, Dodge_Left, PickUp,
			Run To Stop, Walk_Start, idle_to_fight, Lie_StandUp, Run_Death, Flying_Kick, Fly_Attack, swordattack, takedamage, Ataque`},
		{true, false, `Run_Shoot, Idle_Gun_Shoot, Run_swordAttack, Jump_Idle, Attack_Idle, DeathKnight_Walk, Hurt Walk, 2H_Ranged_Shooting, Blocking,
			Walking Turn 180, Wave, Sitting, Take 001, Hitchhike, Diet, 走る,
			Walk_Hurt, Idle_Block, Walking_Dead, Run_Fall, Idle_Sleep`},
	} {
		for want, at := range map[*bool]func(float64) stance{&c.closed: swaying, &c.open: bending} {
			_, r := mustBake(t, withClips(c.names, at), &Options{Rate: 5})
			for _, clip := range r.Clips {
				if clip.Loop != *want {
					t.Errorf("%q, with ends that meet %v: loop is %v", clip.Name, want == &c.closed, clip.Loop)
				}
			}
		}
	}
}

func TestALoopMayLackItsLastFrame(t *testing.T) {
	fast := func(seconds float64) stance { return stance{bend: 1.5 * math.Sin(4*math.Pi*seconds)} }
	if _, r := mustBake(t, smallTube().clip("flail", 14.0/30, fast).model(), nil); !r.Clips[0].Loop {
		t.Error("it plays once")
	}
}

func TestANameThatSaysNothingLeavesItToTheSourceOrTheFile(t *testing.T) {
	m := smallTube().clip("mixamo.com", 1, swaying).clip("Death", 1, swaying).named("clips/Punching.fbx")
	_, r := mustBake(t, m, &Options{Clips: []Clip{
		{Source: "mixamo.com"}, {Source: "Death", Name: "bye"}, {Source: "Death", Name: "idle"}, {Source: "Death", Name: "twitch", Frames: &Range{0, 30}},
	}})
	if !slices.Equal(loopsOf(r), []bool{false, false, true, false}) {
		t.Errorf("got %+v", r.Clips)
	}
}

func TestThePlainestIdleOrElseALoopPlaysByDefault(t *testing.T) {
	for names, want := range map[string]string{
		"Attack, 2H_Melee_Idle, Sit_Idle, Jump_Idle, Idle":   "Idle",
		"Death, Idle_Gun_Pointing, Idle_Sword, Idle_Neutral": "Idle_Neutral",
		"Idle_HitReact, Jump_Idle, Run, Walk_Back, Walk":     "Walk",
		"Attack, Death, Flying":                              "Flying",
		"Run, Stand":                                         "Stand",
		"Death, Attack":                                      "Death",
	} {
		if d, r := mustBake(t, withClips(names, swaying), &Options{Rate: 5}); firstClip(d) != want || r.DefaultClip != want {
			t.Errorf("of %s, %q plays, want %q", names, firstClip(d), want)
		}
	}
	m := withClips("Rig|Death, Rig|Idle, Rig|Wave", swaying)
	if _, r := mustBake(t, m, &Options{Clips: []Clip{{Source: "Wave"}, {Source: "Idle"}}}); r.DefaultClip != "Rig|Wave" {
		t.Errorf("of a list, %q plays", r.DefaultClip)
	}
	if _, r := mustBake(t, m, &Options{DefaultClip: "Death"}); r.DefaultClip != "Rig|Death" {
		t.Errorf("when one is named, %q plays", r.DefaultClip)
	}
	wantRefusal(t, m, Options{DefaultClip: "Wav"}, `default clip "Wav"`, `"Rig|Wave"`)
}

func TestAThingsOwnNameIsNotReadAsAClips(t *testing.T) {
	_, r := mustBake(t, withClips("DeathKnight_Attack, DeathKnight_Death, DeathKnight_Walk", swaying), &Options{Rate: 5})
	if got := lists.Map(r.Clips, func(c ClipReport) Role { return c.Role }); !slices.Equal(got, []Role{RoleAttack, RoleDeath, RoleWalk}) {
		t.Errorf("got %q", got)
	}
	if _, r := mustBake(t, withClips("Attack_High, Attack_Low", swaying), &Options{Rate: 5}); slices.Contains(loopsOf(r), true) {
		t.Error("an attack loops")
	}
	for file, loops := range map[string]bool{"attack_helicopter.glb": true, "dead_tree.glb": true, "wolf_attack.glb": false} {
		if _, r := mustBake(t, smallTube().clip("Take 001", 1, swaying).named(file), nil); r.Clips[0].Loop != loops {
			t.Errorf("%s: loop is %v", file, !loops)
		}
	}
}
