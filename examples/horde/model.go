package main

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/horde/internal/roles"
	"github.com/ebitenvat/vat/graph"
)

// maxClipSeconds cuts a long take short, since all its frames would need cells.
const maxClipSeconds = 10

// loadModel reads a .vat, or bakes as much of a glTF or FBX file as the battle needs.
func loadModel(path string) (*ebitenvat.Model, error) {
	if strings.EqualFold(filepath.Ext(path), ".vat") {
		return ebitenvat.Load(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	}
	source, err := bake.Open(path, nil)
	if err != nil {
		return nil, err
	}
	baked, report, err := source.Bake(context.Background(), bakeOptions(source.Info()))
	if err != nil {
		return nil, err
	}
	for _, warning := range report.Warnings {
		log.Print("warning: ", warning)
	}
	return ebitenvat.NewModel(baked)
}

// bakeOptions chooses the clips and the team's material, and leaves all else to the bake's defaults.
func bakeOptions(info bake.Info) *bake.Options {
	options := &bake.Options{}
	var clips []graph.Clip
	for _, c := range info.Clips {
		clips = append(clips, graph.Clip{Name: c.Name, Duration: c.Duration})
	}
	for _, c := range roles.Guess(clips) {
		if c.Name == "" || slices.ContainsFunc(options.Clips, func(taken bake.Clip) bool { return taken.Source == c.Name }) {
			continue
		}
		clip := bake.Clip{Source: c.Name}
		if c.Duration > maxClipSeconds {
			clip.Frames = &bake.Range{Last: maxClipSeconds * 30}
		}
		options.Clips = append(options.Clips, clip)
	}
	for _, name := range info.Materials {
		if strings.EqualFold(name, "team") {
			options.Materials.Team = append(options.Materials.Team, name)
		}
	}
	return options
}
