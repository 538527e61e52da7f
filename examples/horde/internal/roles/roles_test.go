package roles

import (
	"strings"
	"testing"

	"github.com/ebitenvat/vat/graph"
)

func TestAnyClipsMakeASoldier(t *testing.T) {
	// Roles are in the order idle, walk, run, attack, cheer, death.
	for names, want := range map[string]string{
		"Survey Walk Run": "Survey,Walk,Run,,,",
		"Death_A_Pose Death_A Walking_Backwards Walking_A 2H_Idle Idle Melee_Attack": "Idle,Walking_A,Walking_A,Melee_Attack,,Death_A",
		"Rig|ManRun Rig|SwordSlash Soldier_Crunch DIE":                               "Rig|ManRun,Rig|ManRun,Rig|ManRun,Rig|SwordSlash,,DIE",
		"IdlePose Take": "Take,Take,Take,,,",
		"a b c d e f g": "a,b,c,d,e,",
		"Pose":          "Pose,Pose,Pose,,,",
	} {
		var clips []graph.Clip
		for name := range strings.FieldsSeq(names) {
			clip := graph.Clip{Name: name, Duration: 1, Rate: 30}
			if strings.HasSuffix(name, "Pose") {
				clip.Duration = 0
			}
			clips = append(clips, clip)
		}
		cast := Guess(clips)
		var got []string
		for _, clip := range cast {
			got = append(got, clip.Name)
		}
		if got := strings.Join(got, ","); got != want {
			t.Errorf("%s: cast as %s, want %s", names, got, want)
		}
		if _, err := graph.New(cast.Graph(), clips, new(graph.Skeleton)); err != nil {
			t.Errorf("%s: %v", names, err)
		}
	}
}
