package main

import (
	"encoding/json"
	"math"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/examples/horde/battle"
	"github.com/ebitenvat/vat/examples/internal/screenshot"
)

// report is what -frames prints. Counts are of the last frame, and times are
// means over all frames.
type report struct {
	Frames        int     `json:"frames"`
	Characters    int     `json:"characters"`
	Quality       string  `json:"quality"`
	Culled        int     `json:"culled"`
	Exact         int     `json:"exact"`
	Shared        int     `json:"shared"`
	Substituted   int     `json:"substituted"`
	CellsRendered int     `json:"cellsRendered"`
	Coarseness    int     `json:"coarseness"`
	Limit         string  `json:"limit"`
	Budget        float64 `json:"budget"`
	DrawCalls     int     `json:"drawCalls"`
	Switches      int     `json:"targetSwitches"`
	CellBytes     int64   `json:"cellBytes"`
	WorkBytes     int64   `json:"workBytes"`
	ModelBytes    int64   `json:"modelBytes"`
	UpdateMs      float64 `json:"updateMs"`
	DrawMs        float64 `json:"drawMs"`
	FrameMs       float64 `json:"frameMs"`
}

// recorder ends a game after so many frames.
type recorder struct {
	*battle.Game
	frames, drawn int
	path          string // of the screenshot, if any
	ticked        bool   // since the last frame
	err           error

	start               time.Time
	update, draw, total time.Duration
}

func record(game *battle.Game, frames int, path string) error {
	r := &recorder{Game: game, frames: frames, path: path}
	ebiten.SetVsyncEnabled(false)
	if err := ebiten.RunGame(r); err != nil {
		return err
	}
	mean := func(d time.Duration) float64 { return math.Round(d.Seconds()*1e5/float64(max(1, r.drawn))) / 100 }
	s := game.Stats()
	return json.NewEncoder(os.Stdout).Encode(report{
		Frames: r.drawn, Characters: s.Characters, Quality: s.Quality,
		Culled: s.Culled, Exact: s.Exact, Shared: s.Shared, Substituted: s.Substituted,
		CellsRendered: s.CellsRendered, Coarseness: s.Coarseness, Limit: s.Limit.String(), Budget: s.Budget, DrawCalls: s.DrawCalls,
		Switches: s.TargetSwitches, CellBytes: s.CellBytes, WorkBytes: s.WorkBytes, ModelBytes: s.ModelBytes,
		UpdateMs: mean(r.update), DrawMs: mean(r.draw), FrameMs: mean(r.total),
	})
}

// Update may run again after it has ended the game, as it does in a browser.
func (r *recorder) Update() error {
	if r.start.IsZero() {
		r.start = time.Now()
	}
	r.total = time.Since(r.start)
	switch {
	case r.err != nil:
		return r.err
	case r.drawn == r.frames:
		return ebiten.Termination
	case r.ticked:
		return nil
	}
	r.ticked = true
	return r.Game.Update()
}

func (r *recorder) Draw(screen *ebiten.Image) {
	if !r.ticked {
		return
	}
	r.Game.Draw(screen)
	s := r.Stats()
	r.ticked, r.drawn, r.update, r.draw = false, r.drawn+1, r.update+s.Update, r.draw+s.Draw
	if r.err = r.Err(); r.err == nil && r.drawn == r.frames && r.path != "" {
		r.err = screenshot.Save(screen, r.path)
	}
}
