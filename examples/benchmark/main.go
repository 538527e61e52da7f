// Benchmark times crowds and the two demos beside plain sprites, and exact characters
// beside those deformed on the CPU. It prints the ratios, which docs/performance.md explains.
//
//	go run ./examples/benchmark [-run REGEXP] [MODEL ...]
//
// With no models it takes the Fox and the Knight from ../shared, or the
// project's own squire where that folder is absent.
package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"log"
	"os"
	"regexp"
	"runtime/pprof"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/internal/dev/script"
)

var (
	only    = flag.String("run", "", "run only the cases whose `name` matches this regular expression")
	frames  = flag.Int("frames", 31, "frames to time in each case")
	useCPU  = flag.Bool("cpu", false, "time whole frames by the CPU time of all threads, for a software rasterizer on a busy machine")
	profile = flag.String("cpuprofile", "", "write a profile to this `file`")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	match, err := regexp.Compile(*only)
	if err != nil {
		return fmt.Errorf("-run: %w", err)
	}
	subjects, err := loadSubjects(flag.Args())
	if err != nil {
		return err
	}
	if *profile != "" {
		f, err := os.Create(*profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(f); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	ebiten.SetWindowSize(160, 90)
	ebiten.SetVsyncEnabled(false)
	screen := ebiten.NewImageWithOptions(image.Rect(0, 0, width, height), &ebiten.NewImageOptions{Unmanaged: true})
	return script.Run(func(nextFrame func()) error {
		var info ebiten.DebugInfo
		ebiten.ReadDebugInfo(&info)
		fmt.Printf("%dx%d on %s; medians of %d frames, in ms\n\n", width, height, info.GraphicsLibrary, *frames)
		printHeader()
		for _, t := range trials(subjects) {
			if !match.MatchString(t.name) {
				continue
			}
			s := &stage{name: t.name, screen: screen, nextFrame: nextFrame}
			if err := errors.Join(t.run(s), s.close()); err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
		}
		return nil
	}, nil)
}

// trial is a case with its models.
type trial struct {
	name string
	run  func(s *stage) error
}

func trials(subjects []*subject) []trial {
	all := slices.Clone(demos)
	for _, v := range varieties {
		for _, cast := range v.casts(subjects) {
			name := "varied-" + v.name
			if !v.mixed {
				name += "/" + cast[0].name
			}
			all = append(all, trial{name, func(s *stage) error { return v.run(s, cast) }})
		}
	}
	for _, c := range cases {
		for _, subject := range subjects {
			name := c.name + "/" + subject.name
			all = append(all, trial{name, func(s *stage) error { return c.run(s, subject) }})
		}
	}
	return all
}
