package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/graph"
)

// edit turns a source clip into the one that was asked for, a step at a time.
type edit struct {
	*figure
	options *Options
	log     *notes
	sources []scene.Clip
	request Clip
	source  scene.Clip
	clip    frames.Clip
	travel  func(seconds float64) mgl64.Vec3 // nil unless root motion is extracted
	trimmed float64                          // the seconds cut from the start
}

func (e *edit) current() scene.Clip {
	return scene.Clip{Duration: e.clip.Duration, Motion: e.clip.Motion}
}

func (e *edit) set(c scene.Clip) { e.clip.Duration, e.clip.Motion = c.Duration, c.Motion }

func (e *edit) warn(format string, args ...any) {
	e.log.warn(WarningClip, e.clip.Name, "clip %q: %s", e.clip.Name, fmt.Sprintf(format, args...))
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

func (e *edit) cutRange(context.Context) error {
	r, end := e.request.Frames, e.clip.Frames()-1
	if r == nil {
		return nil
	}
	if r.First < 0 || r.Last < r.First || r.Last > end {
		return fmt.Errorf("frames %d-%d are not a range of %q, which has frames 0-%d at %g a second", r.First, r.Last, e.source.Name, end, e.clip.Rate)
	}
	e.keep(r.First, r.Last)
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
	joint, err := find("node", o.Joint, nodeNames(s))
	if err != nil {
		return fmt.Errorf("overlay joint %q: %w", o.Joint, err)
	}
	root, err := e.root()
	if err != nil {
		return err
	}
	var stride mgl64.Vec3
	if base := e.current(); root >= 0 {
		stride = motion.Ground(motion.At(s, base, base.Duration), root).Sub(motion.Ground(motion.At(s, base, 0), root))
	}
	e.set(motion.Overlay(s, e.current(), top, joint, stride))
	return nil
}

func (e *edit) addEvents(context.Context) error {
	const slack = 1e-3 // for a time copied from a rounded duration
	for _, event := range e.request.Events {
		if event.Name == "" {
			return errors.New("an event has no name")
		}
		if !(event.Time >= 0 && event.Time <= e.clip.Duration+slack) {
			return fmt.Errorf("event %q is at %g s, but the clip runs from 0 to %.6g s", event.Name, event.Time, e.clip.Duration)
		}
		event.Time = min(event.Time, e.clip.Duration)
		e.clip.Events = append(e.clip.Events, event)
	}
	slices.SortStableFunc(e.clip.Events, func(a, b graph.Event) int { return cmp.Compare(a.Time, b.Time) })
	return nil
}

func (e *edit) trim(ctx context.Context) error {
	if !e.options.Trim {
		return nil
	}
	end := e.clip.Frames() - 1
	first := e.repeats(ctx, 0, 1, end)
	last := end - e.repeats(ctx, end, -1, end-first)
	if first == 0 && last == end {
		return ctx.Err()
	}
	e.trimmed = e.clip.Time(first)
	e.keep(first, last)
	for i := range e.clip.Events {
		event := &e.clip.Events[i]
		shifted := event.Time - e.trimmed
		if event.Time = mgl64.Clamp(shifted, 0, e.clip.Duration); mgl64.Abs(event.Time-shifted) > 1e-6 {
			e.warn("event %q was in a trimmed frame, and is moved to %.4g s", event.Name, event.Time)
		}
	}
	return ctx.Err()
}

// repeats counts how many frames in a row, up to a limit, are the same as one at an end.
func (e *edit) repeats(ctx context.Context, end, step, limit int) (count int) {
	ruler := e.newRuler(motion.At(e.scene, e.current(), e.clip.Time(end)))
	pose := e.scene.NewPose()
	for ; count < limit && ctx.Err() == nil; count++ {
		if e.clip.Motion.Sample(e.clip.Time(end+step*(count+1)), pose); ruler.Distance(pose) > 2e-6*e.size {
			break
		}
	}
	return count
}

// root returns the node that carries the clip's root motion, or -1 if it has none.
func (e *edit) root() (int, error) {
	s := e.scene
	if name := e.request.RootNode; name != "" {
		node, err := find("node", name, nodeNames(s))
		if err != nil {
			return 0, fmt.Errorf("root node %q: %w", name, err)
		}
		return node, nil
	}
	return motion.Root(s, e.source, motion.Trunk(s, e.ownParts()), e.size), nil
}

func (e *edit) removeTravel(context.Context) error {
	if e.request.RootMotion == RootMotionKeep && e.request.RootNode == "" {
		return nil
	}
	root, err := e.root()
	if err != nil || e.request.RootMotion == RootMotionKeep {
		return err
	}
	if root < 0 {
		if e.request.RootMotion == RootMotionExtract {
			e.warn("it has no root motion to extract; if it should, name its root node")
		}
		return nil
	}
	s, moving := e.scene, e.current()
	// An action from the middle of a walk is brought back to where the walk began.
	e.set(motion.InPlace(moving, root, motion.Ground(motion.At(s, e.source, 0), root)))
	if e.request.RootMotion == RootMotionExtract {
		pose := motion.At(s, moving, 0)
		start := motion.Ground(pose, root)
		e.travel = func(seconds float64) mgl64.Vec3 {
			moving.Motion.Sample(seconds, pose)
			return motion.Ground(pose, root).Sub(start)
		}
	}
	return nil
}

func (e *edit) closeSeam(context.Context) error {
	if e.request.Loop != LoopSeamless {
		return nil
	}
	s, c, size := e.scene, e.current(), e.size
	switch gap := e.newRuler(motion.At(s, c, 0)).Distance(motion.At(s, c, c.Duration)); {
	case gap > size/3:
		e.warn("its ends are %s apart, too far to close the loop; strip or extract its root motion, or do not loop it", e.length(gap))
	case gap > 1e-4*size:
		e.warn("its ends are %s apart, so its last frames are eased into its first", e.length(gap))
		e.set(motion.Seamless(s, c))
	}
	return nil
}
