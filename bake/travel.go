package bake

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// These are shares of the model's size.
const (
	// leastTravel is more than a loop on the spot drifts by.
	leastTravel = 0.02
	// leastStride is less than a walk covers in a cycle.
	leastStride = 0.1
	// endsApart is how far a loop's last pose may be from its first, beyond what a missing frame or two explain.
	endsApart = 0.08
	// unseen is a movement that does not count as one.
	unseen = 1e-4
)

// root returns the node that carries the clip's root motion, or -1, and those that may carry its turning.
func (e *edit) root() (root int, turners []int, err error) {
	if name := e.request.RootNode; name != "" {
		if root, err = find("node", name, e.scene.NodeNames()); err != nil {
			return 0, nil, fmt.Errorf("root node %q: %w", name, err)
		}
		return root, []int{root}, nil
	}
	return motion.Root(e.scene, e.source.Clip, e.trunk(), e.size), e.trunk(), nil
}

// follow decides whether the clip loops, what becomes of its travel, and what its speed is.
func (e *edit) follow(ctx context.Context) error {
	root, turners, err := e.root()
	if err != nil {
		return err
	}
	// An action from the middle of a walk is brought back to where the walk began.
	straight := motion.NewPath(e.scene, e.current(), motion.At(e.scene, e.source.Clip, 0), root)
	path, onSpot, travels := straight, e.current(), straight.Move.Len() > leastTravel*e.size
	if e.rootMotion = e.request.RootMotion; travels || e.rootMotion == RootMotionStrip || e.rootMotion == RootMotionExtract {
		path = straight.WithTurn(turners, (!travels || e.ending == endsHeld) && !e.turns && e.request.RootNode == "")
	}
	if travels {
		onSpot = path.InPlace()
	}
	// A long clip is looked at in longer steps, so that a still one does not take long.
	step := 1 + e.clip.Frames()/4000
	e.clip.Empty = e.repeats(ctx, 0, step, e.clip.Frames()/step, unseen) == e.clip.Frames()/step
	cycles := e.chooseLoop(onSpot)

	switch wholeTurns := math.Abs(math.Remainder(path.Turn, 2*math.Pi)) < 0.1; {
	case e.rootMotion == RootMotionAuto && travels && e.clip.Loop && e.skinned() && !e.options.AsIs:
		e.rootMotion, path = RootMotionExtract, path.WithSway()
		e.correct(CorrectionRootMotion, "it loops and travels, so it stays on the spot and its root motion is extracted")
	case e.rootMotion == RootMotionStrip && (!e.clip.Loop || wholeTurns):
		path = straight // its turn makes no loop jump
	}
	switch e.rootMotion = cmp.Or(e.rootMotion, RootMotionKeep); {
	case e.rootMotion == RootMotionExtract && path.Empty():
		e.warn("it has no root motion to extract; if it should, name its root node")
	case e.rootMotion == RootMotionExtract:
		e.travel = path
		fallthrough
	case e.rootMotion == RootMotionStrip && !path.Empty():
		e.set(path.InPlace())
	}
	e.clip.Speed = e.naturalSpeed(path.Length(), onSpot, cycles)
	return ctx.Err()
}

// chooseLoop settles whether the clip loops, and its role. It reports whether the clip is a cycle, looped or not.
func (e *edit) chooseLoop(onSpot scene.Clip) (cycles bool) {
	reason := "by its name"
	if cycles = e.ending != endsHeld; e.ending == endsByMotion && (e.skinned() || e.humanoid != nil) && e.endsElsewhere(onSpot) {
		cycles, reason, e.role = false, "as it ends in another pose than it begins in", ""
	}
	e.clip.Loop = e.request.Loop != LoopNever
	if e.request.Loop == LoopAuto && !cycles && !e.clip.Empty && !e.options.AsIs {
		e.clip.Loop = false
		e.correct(CorrectionLoop, "it plays once, %s", reason)
	}
	return cycles
}

// endsElsewhere reports whether a loop of the clip would plainly jump.
func (e *edit) endsElsewhere(c scene.Clip) bool {
	s, hull, frame := e.scene, e.hull(), min(1.0/DefaultRate, c.Duration/8)
	first, last := motion.At(s, c, 0), motion.At(s, c, c.Duration)
	step := min(hull.Distance(first, motion.At(s, c, frame)), hull.Distance(last, motion.At(s, c, c.Duration-frame)))
	return hull.Distance(first, last) > endsApart*e.size+2*step
}

// naturalSpeed returns the speed of a clip that goes so many meters, or 0 if it does not stride.
func (e *edit) naturalSpeed(meters float64, onSpot scene.Clip, cycles bool) (speed float64) {
	const drift = 0.04 // of the model's size in a second; a dance may wander that fast
	if meters > leastTravel*e.size && e.role != RoleIdle && (cycles || e.travel != nil) && (e.strides || meters > drift*e.size*e.clip.Duration) {
		speed = meters / e.clip.Duration
	}
	if !cycles || meters > leastStride*e.size || e.stays || e.role == RoleIdle || e.clip.Empty || !e.strides && !e.skinned() {
		return speed
	}
	// Where the name does not say that it strides, the feet must mostly push one way.
	const leastAgreement = 0.6
	stride := e.hull().MeasureStride(e.scene, onSpot, e.size, e.held)
	covered := stride.Speed * min(e.clip.Duration, 2) / e.size
	if e.strides && covered > leastTravel || stride.Agreement > leastAgreement && covered > leastStride {
		return max(speed, stride.Speed)
	}
	return speed
}

func (e *edit) closeSeam(context.Context) error {
	if e.request.Loop != LoopSeamless {
		return nil
	}
	s, c, size := e.scene, e.current(), e.size
	switch gap := e.hull().Distance(motion.At(s, c, 0), motion.At(s, c, c.Duration)); {
	case gap > size/3:
		e.warn("its ends are %s apart, too far to close the loop; strip or extract its root motion, or do not loop it", e.length(gap))
	case gap > unseen*size:
		e.warn("its ends are %s apart, so its last frames are eased into its first", e.length(gap))
		e.set(motion.Seamless(s, c))
	}
	return nil
}
