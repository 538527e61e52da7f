package recipe

import (
	"reflect"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
)

func TestGuessedNamesNeverCollide(t *testing.T) {
	var report bake.Report
	for _, name := range []string{"A|Run", "B|Run", "A|Idle", "Idle", "A|"} {
		report.Clips = append(report.Clips, bake.ClipReport{Name: name, Source: name})
	}
	report.Clips = append(report.Clips, bake.ClipReport{Name: "Take 001", Source: "Take 001", Still: true, Unnamed: true})
	if got, want := tidyClips(&report), []Clip{{Source: "A|Run", Name: "Run"}, {Source: "Take 001", Skip: true}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestTheGuessedGraphPutsMotionsAtTheirNaturalSpeeds(t *testing.T) {
	idle := bake.ClipReport{Name: "Idle", Role: bake.RoleIdle, Loop: true}
	report := bake.Report{Clips: []bake.ClipReport{
		idle,
		{Name: "Walk", Role: bake.RoleWalk, Loop: true, Speed: 0.81234},
		{Name: "Run", Role: bake.RoleRun, Loop: true, Speed: 2.5},
		{Name: "Chop", Role: bake.RoleAttack},
		{Name: "Fall", Role: bake.RoleDeath, Loop: true},
	}}
	g := guessGraph(&report)
	var at []float64
	for _, m := range g.States[0].Motions {
		at = append(at, m.At...)
	}
	if death := g.States[2]; !slices.Equal(at, []float64{0, 0.812, 2.5}) || g.States[1].Clip != "Chop" || death.Clip != "Fall" || *death.Loop {
		t.Errorf("got %+v", g.States)
	}
	var baked []graph.Clip
	for _, c := range report.Clips {
		baked = append(baked, graph.Clip{Name: c.Name, Duration: 1, Rate: 30, Loop: c.Loop, Speed: c.Speed})
	}
	if checked, err := graph.New(g, baked, nil); err != nil || len(checked.Warnings()) > 0 {
		t.Errorf("the graph is faulty: %v", err)
	}
	if g := guessGraph(&bake.Report{Clips: []bake.ClipReport{idle, {Name: "Wave"}}}); g != nil {
		t.Errorf("with nothing to switch to, got %+v", g)
	}
}

func TestAModelsHeightAndScaleCancelTheInheritedOther(t *testing.T) {
	r := parse(t, "scale = 2\n[[models]]\nmodel = 'a.glb'\nheight = 1.8\n[[models]]\nmodel = 'b.glb'\n")
	if a, b := r.Models[0], r.Models[1]; a.Scale != 0 || a.Height != 1.8 || b.Scale != 2 {
		t.Errorf("got %+v", r.Models)
	}
	r.Models[0].Height = 0
	text, err := r.Format("r.toml")
	if m := parse(t, string(text)).Models[0]; err != nil || m.Scale != 0 || m.Height != 0 {
		t.Errorf("%v\n%s", err, text)
	}
	if m := parse(t, "height = 2\n[[models]]\nmodel = 'a.glb'\nscale = 3\n").Models[0]; m.Scale != 3 || m.Height != 0 {
		t.Errorf("got %+v", m)
	}
}
