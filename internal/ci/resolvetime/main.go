// Resolvetime compares what exact characters cost in the working tree and in an
// earlier revision, at LOD 0 with antialiasing:
//
//	go run ./internal/ci/resolvetime [-against REVISION] MODEL...
//
// It runs in the root folder of a git checkout, with a display. It builds one
// program against both, has the two draw the same frames in turns, and prints the
// medians of their processor time. That measures a software rasterizer, not a GPU.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

const (
	firstRelease = "f8060af"
	playerFolder = "internal/ci/resolvetime/player"
	// warmUp is the frames that compile shaders and grow images.
	warmUp = 2
)

var scenes = [...]struct{ count, pixels int }{{3, 500}, {24, 128}, {96, 64}}

func main() {
	log.SetFlags(0)
	against := flag.String("against", firstRelease, "the `revision` to compare with")
	frames := flag.Int("frames", 9, "frames to time in each scene")
	flag.Parse()
	if flag.NArg() == 0 || *frames < 1 {
		log.Fatal("usage: resolvetime [-against REVISION] [-frames N] MODEL...")
	}
	if err := run(*against, *frames, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(revision string, frames int, models []string) error {
	dir, err := os.MkdirTemp("", "resolvetime")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	programs, err := build(revision, dir)
	if err != nil {
		return err
	}
	fmt.Printf("%-28s %5s %4s %8s %8s %6s\n", "model", "count", "px", "now, ms", "then", "ratio")
	for _, model := range models {
		if err := compare(programs, model, frames); err != nil {
			return fmt.Errorf("%s: %w", model, err)
		}
	}
	return nil
}

// build returns the player of the working tree, and that of a revision.
func build(revision, dir string) ([2]string, error) {
	programs := [2]string{filepath.Join(dir, "now"), filepath.Join(dir, "then")}
	const script = `set -euo pipefail
		go build -o "$3/now" "./$2"
		mkdir "$3/source"
		git archive "$1" | tar -x -C "$3/source"
		mkdir -p "$3/source/$2"
		cp "$2"/*.go "$3/source/$2"
		go build -C "$3/source" -trimpath -o "$3/then" "./$2"`
	if out, err := exec.Command("bash", "-c", script, "build", revision, playerFolder, dir).CombinedOutput(); err != nil {
		return programs, fmt.Errorf("building against %s: %w\n%s", revision, err, out)
	}
	return programs, nil
}

func compare(programs [2]string, model string, frames int) (err error) {
	var players [2]*player
	for i, program := range programs {
		if players[i], err = start(program, model); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, players[i].stop()) }()
	}
	for _, s := range scenes {
		var times [2][]time.Duration
		for range warmUp + frames {
			for i, p := range players {
				t, err := p.draw(s.count, s.pixels)
				if err != nil {
					return err
				}
				times[i] = append(times[i], t)
			}
		}
		now, then := milliseconds(times[0][warmUp:]), milliseconds(times[1][warmUp:])
		fmt.Printf("%-28s %5d %4d %8.1f %8.1f %6.2f\n", filepath.Base(model), s.count, s.pixels, now, then, now/then)
	}
	return nil
}

// milliseconds returns the median.
func milliseconds(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// player is a running program.
type player struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out io.Reader
}

func start(program, model string) (p *player, err error) {
	p = &player{cmd: exec.Command(program, model)}
	p.cmd.Stderr = os.Stderr
	if p.in, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if p.out, err = p.cmd.StdoutPipe(); err != nil {
		return nil, err
	}
	return p, p.cmd.Start()
}

func (p *player) draw(count, pixels int) (t time.Duration, err error) {
	if _, err = fmt.Fprintln(p.in, count, pixels); err == nil {
		_, err = fmt.Fscanln(p.out, &t)
	}
	return t, err
}

func (p *player) stop() error { return errors.Join(p.in.Close(), p.cmd.Wait()) }
