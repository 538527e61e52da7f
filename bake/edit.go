package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/finite"
)

// edit turns a source clip into the one that was asked for, a step at a time.
type edit struct {
	*figure
	options *Options
	sources []source
	subject string // see sharedWords
	request Clip
	source  source
	meaning
	notes

	clip       frames.Clip
	rootMotion RootMotion   // as settled
	travel     *motion.Path // nil unless root motion is extracted
	trimmed    float64      // the seconds cut from the start, by which events come earlier
}

func makeClip(ctx context.Context, request Clip, sources []source, subject string, f *figure, o *Options) (*edit, error) {
	err := cmp.Or(checkRate(request.Rate), loops.check(request.Loop), rootMotions.check(request.RootMotion))
	if err != nil {
		return nil, err
	}
	e := &edit{figure: f, options: o, sources: sources, subject: subject, request: request}
	if e.source, err = e.placedClip(request.Source); err != nil {
		return nil, err
	}
	e.clip = frames.Clip{Motion: e.source.Motion, AutoRate: request.Rate == 0 && o.Rate == 0, OwnRate: request.Rate != 0, Clip: graph.Clip{
		Name: cmp.Or(request.Name, e.source.Name), Duration: e.source.Duration, Rate: e.countRate(),
	}}
	for _, step := range []func(context.Context) error{e.readName, e.cut, e.overlay, e.addEvents, e.trim, e.follow, e.closeSeam} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// placedClip returns one of the model's clips, in the baked model's space.
func (e *edit) placedClip(name string) (source, error) {
	c, err := findClip(e.sources, name)
	if err == nil && e.matrix != mgl64.Ident4() {
		c.Clip = motion.Placed(c.Clip, e.matrix)
	}
	return c, err
}

// countRate returns the rate at which the request's frames count.
func (e *edit) countRate() float64 { return cmp.Or(e.request.Rate, e.options.Rate, DefaultRate) }

func (e *edit) current() scene.Clip {
	return scene.Clip{Duration: e.clip.Duration, Motion: e.clip.Motion}
}

func (e *edit) set(c scene.Clip) { e.clip.Duration, e.clip.Motion = c.Duration, c.Motion }

func (e *edit) warn(format string, args ...any) {
	e.notes.warn(WarningClip, e.clip.Name, "clip %q: %s", e.clip.Name, fmt.Sprintf(format, args...))
}

func (e *edit) correction(kind CorrectionKind, format string, args ...any) Correction {
	return Correction{kind, e.clip.Name, e.source.Name, fmt.Sprintf("clip %q: %s", e.clip.Name, fmt.Sprintf(format, args...))}
}

func (e *edit) correct(kind CorrectionKind, format string, args ...any) {
	e.corrections = append(e.corrections, e.correction(kind, format, args...))
}

// readName finds what the clip is by its name. If that says nothing, its source's name or its file's may.
func (e *edit) readName(context.Context) error {
	if e.request.Name == "" && e.source.given != e.source.Name {
		e.correct(CorrectionName, "it is named after its file, which calls it %q", e.source.given)
	}
	if e.meaning = e.read(wordsOf(e.clip.Name)); e.meaning != (meaning{}) {
		return nil
	}
	switch inherited, file := e.read(wordsOf(e.source.Name)), wordsOf(stem(e.source.file)); {
	case e.request.Frames != nil && inherited.ending == endsHeld:
		e.ending = endsHeld
	case e.request.Frames != nil:
	case !isGeneric(e.source.Name):
		e.meaning = inherited
	case e.humanoid != nil:
		e.meaning = meaningOf(file)
	default:
		// wolf_attack names a clip, but attack_helicopter a thing.
		e.meaning = meaningOf(file[strings.LastIndex(file, " ")+1:])
	}
	return nil
}

// read leaves out the character's name, so that DeathKnight_Attack is no death.
func (e *edit) read(words string) meaning {
	if m := meaningOf(strings.TrimPrefix(words, e.subject)); m.role != "" {
		return m
	}
	return meaningOf(words)
}

// keep cuts the clip down to a range of its frames.
func (e *edit) keep(first, last int) {
	start := e.clip.Time(first)
	duration := float64(last-first) / e.clip.Rate
	if last == e.clip.Frames()-1 {
		duration = min(duration, e.clip.Duration-start)
	}
	e.set(motion.Excerpt(e.current(), start, duration))
}

// startOf returns the time at which a whole clip starts.
func (e *edit) startOf(c source) float64 {
	if e.options.AsIs || e.request.KeepStart {
		return 0
	}
	return c.FirstKey
}

// cut keeps the range that is asked for, or else all from the first key on. It takes the keys' rate if that puts frames on them.
func (e *edit) cut(context.Context) error {
	start := e.startOf(e.source)
	if r, end := e.request.Frames, e.clip.Frames()-1; r != nil {
		if r.First < 0 || r.Last < r.First || r.Last > end {
			return fmt.Errorf("frames %d-%d are not a range of %q, which has frames 0-%d at %g a second", r.First, r.Last, e.source.Name, end, e.clip.Rate)
		}
		start = e.clip.Time(r.First)
		e.keep(r.First, r.Last)
	} else if start > 0 {
		e.trimmed = start
		e.set(motion.Excerpt(e.current(), start, e.clip.Duration-start))
		e.correct(CorrectionStart, "it starts at its first key, %.3g s into the file", start)
	}
	const slack = 1e-3 // seconds
	rate := e.source.KeyRate
	if e.clip.AutoRate && !e.options.AsIs && rate > 0 && math.Abs(math.Remainder(start-e.source.FirstKey, 1/rate)) < slack {
		e.clip.Rate = min(rate, frames.RateUnder(rate, frames.HighestRate))
	}
	return nil
}

func (e *edit) overlay(context.Context) error {
	o, s := e.request.Overlay, e.scene
	if o == nil {
		return nil
	}
	top, err := e.placedClip(o.Source)
	if err != nil {
		return fmt.Errorf("overlay %q: %w", o.Source, err)
	}
	joint, err := find("node", o.Joint, s.NodeNames())
	if err != nil {
		return fmt.Errorf("overlay joint %q: %w", o.Joint, err)
	}
	root, _, err := e.root()
	if err != nil {
		return err
	}
	start, stride := e.startOf(top), motion.NewPath(s, e.current(), nil, root).Move
	e.set(motion.Overlay(s, e.current(), motion.Excerpt(top.Clip, start, top.Duration-start), joint, stride))
	return nil
}

func (e *edit) addEvents(context.Context) error {
	const slack = 1e-3 // for a time copied from a rounded duration
	events, end := slices.Clone(e.request.Events), e.trimmed+e.clip.Duration
	for _, event := range e.request.FrameEvents {
		if last := (ClipInfo{Duration: end}).Frames(e.countRate()) - 1; event.Frame < 0 || event.Frame > last {
			return fmt.Errorf("event %q is at frame %d, but the clip has frames 0-%d at %g a second", event.Name, event.Frame, last, e.countRate())
		}
		events = append(events, graph.Event{Name: event.Name, Time: min(float64(event.Frame)/e.countRate(), end), Duration: float64(event.Frames) / e.countRate()})
	}
	for i, event := range events {
		switch {
		case event.Name == "":
			return errors.New("an event has no name")
		case !(event.Time >= 0 && event.Time <= end+slack):
			return fmt.Errorf("event %q is at %g s, but the clip runs from 0 to %.6g s", event.Name, event.Time, end)
		case event.Duration < 0 || !finite.All(event.Duration):
			return fmt.Errorf("event %q lasts %g s; give it a positive length, or none", event.Name, event.Duration)
		}
		events[i].Time = min(event.Time, end)
	}
	slices.SortStableFunc(events, func(a, b graph.Event) int { return cmp.Compare(a.Time, b.Time) })
	e.clip.Events = events
	return nil
}

// trim also moves the events, so that they keep their place in the motion.
func (e *edit) trim(ctx context.Context) error {
	const same = 2e-6 // of the model's size
	if end := e.clip.Frames() - 1; e.options.Trim {
		first := e.repeats(ctx, 0, 1, end, same)
		if last := end - e.repeats(ctx, end, -1, end-first, same); first > 0 || last < end {
			e.trimmed += e.clip.Time(first)
			e.keep(first, last)
		}
	}
	for i := range e.clip.Events {
		event := &e.clip.Events[i]
		shifted := event.Time - e.trimmed
		event.Duration = max(event.Duration+min(shifted, 0), min(event.Duration, 1/e.clip.Rate))
		// An event within a frame of the start means the start.
		if event.Time = mgl64.Clamp(shifted, 0, e.clip.Duration); shifted < -1.01/e.clip.Rate || shifted > e.clip.Duration+1e-6 {
			e.warn("event %q was in a trimmed frame, and is moved to %.4g s", event.Name, event.Time)
		}
	}
	return ctx.Err()
}

// repeats counts how many frames in a row, up to a limit, are within a share of the model's size of one at an end.
func (e *edit) repeats(ctx context.Context, end, step, limit int, share float64) (count int) {
	from, pose := motion.At(e.scene, e.current(), e.clip.Time(end)), e.scene.NewPose()
	for ; count < limit && ctx.Err() == nil; count++ {
		if e.clip.Motion.Sample(e.clip.Time(end+step*(count+1)), pose); e.hull().Distance(from, pose) > share*e.size {
			break
		}
	}
	return count
}
