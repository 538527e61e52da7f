package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/graph"
)

// subject is a model, baked with no options, and the clips that its crowds play.
type subject struct {
	name                    string
	source                  *bake.Model
	model                   *ebitenvat.Model
	idle, walk, run, action string
	graph                   *graph.Graph
}

func loadSubjects(paths []string) ([]*subject, error) {
	if len(paths) == 0 {
		paths = []string{"../shared/models/gltf/Fox.glb", "../shared/models/gltf/KayKit_Knight.glb"}
		if _, err := os.Stat(paths[0]); err != nil {
			paths = []string{"testdata/squire.glb"}
		}
	}
	var subjects []*subject
	for _, path := range paths {
		s, err := loadSubject(path)
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, s)
	}
	return subjects, nil
}

func loadSubject(path string) (*subject, error) {
	source, err := bake.Open(path, nil)
	if err != nil {
		return nil, err
	}
	a, _, err := source.Bake(context.Background(), nil)
	if err != nil {
		return nil, err
	}
	s := &subject{name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), source: source}
	if s.model, err = ebitenvat.NewModel(a); err != nil {
		return nil, err
	}
	clips := a.Info().Clips
	find := func(words ...string) string {
		for _, word := range words {
			if i := slices.IndexFunc(clips, func(c graph.Clip) bool { return strings.HasPrefix(strings.ToLower(c.Name), word) }); i >= 0 {
				return clips[i].Name
			}
		}
		return clips[0].Name
	}
	s.idle, s.walk, s.run, s.action = find("idle"), find("walk"), find("run"), find("attack", "1h_melee_attack", "run")
	s.graph, err = s.model.NewGraph(&graph.Definition{
		Default:    "Move",
		Parameters: []graph.Parameter{{Name: "speed", Type: graph.Float}, {Name: "act", Type: graph.Trigger}},
		States: []graph.StateDefinition{
			{Name: "Move", Blend: []string{"speed"}, Motions: []graph.Motion{
				{Clip: s.idle, At: []float64{0}}, {Clip: s.walk, At: []float64{1.5}}, {Clip: s.run, At: []float64{4}},
			}},
			{Name: "Act", Clip: s.action, Loop: new(false)},
		},
		Transitions: []graph.Transition{
			{From: "Move", To: "Act", When: []string{"act"}, Duration: 0.1},
			{From: "Act", To: "Move", ExitTime: 0.9, Duration: 0.2},
		},
	})
	return s, err
}
