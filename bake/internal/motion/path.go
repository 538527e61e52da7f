package motion

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Path is the way that a clip takes over the ground.
type Path struct {
	// Move and Turn take the first pose to the last. The turn is about +Y, in radians.
	Move mgl64.Vec3
	Turn float64

	scene *scene.Scene
	clip  scene.Clip
	// origin is the pose whose place and heading the clip is held at.
	origin       *scene.Pose
	root, turner int // either may be -1
	start        mgl64.Vec3
	headings     []float64  // the turner's, at even steps, and not wrapped
	sway         mgl64.Vec3 // the direction in which the root is not held, or zero
}

// NewPath follows a clip's root, which may be -1, to hold it where it is in another pose.
func NewPath(s *scene.Scene, c scene.Clip, origin *scene.Pose, root int) *Path {
	p := &Path{scene: s, clip: c, origin: origin, root: root, turner: -1}
	if root >= 0 {
		p.start = Ground(At(s, c, 0), root)
		p.Move = Ground(At(s, c, c.Duration), root).Sub(p.start)
	}
	return p
}

// WithTurn returns a path that also follows the first of some nodes that turns, if one does.
// The last of them are the hips. mayPose says that a small turn of those is more likely a change of stance.
func (p *Path) WithTurn(candidates []int, mayPose bool) *Path {
	// Hips swing from side to side and seldom end just as they began, so a slight turn counts
	// only if it is steady. Hips may also change their stance above a root that goes straight.
	const slight, plain, stance = math.Pi / 180, 10 * math.Pi / 180, 40 * math.Pi / 180
	// A body that ends tipped over has fallen, and one that goes upside down has no heading. These are cosines.
	const tipped, upsideDown = 0.8, -0.3
	candidates = candidates[max(len(candidates)-32, 0):] // bounds the memory
	steps := int(mgl64.Clamp(60*p.clip.Duration, 8, 4000))
	headings, fallen, pose := make([][]float64, len(candidates)), make([]bool, len(candidates)), p.scene.NewPose()
	for step := range steps + 1 {
		p.clip.Motion.Sample(p.clip.Duration*float64(step)/float64(steps), pose)
		for i, node := range candidates {
			heading, up := p.heading(pose, node)
			if step > 0 {
				heading = nearestTurn(heading, headings[i][step-1])
			}
			headings[i], fallen[i] = append(headings[i], heading), fallen[i] || up < upsideDown || step == steps && up < tipped
		}
	}
	for i, node := range candidates {
		turn, swing, least := headings[i][steps]-headings[i][0], 0.0, plain
		for step := range steps {
			swing += math.Abs(headings[i][step+1] - headings[i][step])
		}
		if p.root >= 0 && node > p.root || mayPose && i == len(candidates)-1 {
			least = stance
		} else if swing < 1.2*math.Abs(turn) {
			least = slight
		}
		if !fallen[i] && math.Abs(turn) > least {
			turning := *p
			if turning.Turn, turning.turner, turning.headings = turn, node, headings[i]; p.root < 0 {
				turning.root, turning.start = node, Ground(At(p.scene, p.clip, 0), node)
			}
			return &turning
		}
	}
	return p
}

// WithSway returns a straight path that leaves the root free to move from side to side, so that feet do not.
func (p *Path) WithSway() *Path {
	swaying := *p
	if p.Turn == 0 && p.Move.Len() > 0 {
		swaying.sway = mgl64.Vec3{p.Move.Z(), 0, -p.Move.X()}.Normalize()
	}
	return &swaying
}

// Empty reports whether there is no root to follow.
func (p *Path) Empty() bool { return p.root < 0 }

// heading returns how far a node has turned about +Y from the origin pose, and the cosine of its tilt.
func (p *Path) heading(pose *scene.Pose, node int) (angle, up float64) {
	q := rotationOf(pose.World[node]).Mul(rotationOf(p.origin.World[node]).Conjugate())
	return 2 * math.Atan2(q.Y(), q.W), 2*(q.Y()*q.Y()+q.W*q.W) - 1
}

// nearestTurn adds whole turns to an angle until it is nearest to another.
func nearestTurn(angle, to float64) float64 { return to + math.Remainder(angle-to, 2*math.Pi) }

// at returns where the path is in the clip's pose of some time.
func (p *Path) at(seconds float64, pose *scene.Pose) (ground mgl64.Vec3, heading float64) {
	ground = Ground(pose, p.root)
	if p.turner >= 0 {
		heading, _ = p.heading(pose, p.turner)
		heading = nearestTurn(heading, p.headings[int(seconds/p.clip.Duration*float64(len(p.headings)-1)+0.5)])
	}
	return ground.Sub(p.sway.Mul(ground.Sub(p.start).Dot(p.sway))), heading
}

// InPlace returns the clip without its way over the ground.
func (p *Path) InPlace() scene.Clip {
	c, spot := p.clip, Ground(p.origin, p.root)
	c.Motion = Func(func(seconds float64, pose *scene.Pose) {
		p.clip.Motion.Sample(seconds, pose)
		if ground, heading := p.at(seconds, pose); p.turner < 0 {
			shift(pose, spot.Sub(ground))
		} else {
			Place(pose, mgl64.Translate3D(spot.Elem()).Mul4(mgl64.HomogRotate3DY(-heading)).Mul4(mgl64.Translate3D(ground.Mul(-1).Elem())))
		}
	})
	return c
}

// Travel returns, for each of some times, the turn about the model's origin and
// then the move that take the pose of InPlace to where the clip has got by then.
func (p *Path) Travel(times []float64) (moves []mgl64.Vec3, turns []float64) {
	pose, spot := At(p.scene, p.clip, 0), Ground(p.origin, p.root)
	_, first := p.at(0, pose)
	for _, seconds := range times {
		p.clip.Motion.Sample(seconds, pose)
		ground, heading := p.at(seconds, pose)
		move := mgl64.Rotate3DY(-first).Mul3x1(ground.Sub(p.start)).Add(spot.Sub(mgl64.Rotate3DY(heading - first).Mul3x1(spot)))
		moves, turns = append(moves, move), append(turns, heading-first)
	}
	return moves, turns
}

// Length returns how far the clip goes: straight to its end, or around its curve if it turns.
func (p *Path) Length() (meters float64) {
	if p.turner < 0 {
		return p.Move.Len()
	}
	// A step for each 10° follows the curve, and passes over most of the hips' sway.
	steps, pose, last := min(math.Ceil(math.Abs(p.Turn)*18/math.Pi), 1000), p.scene.NewPose(), p.start
	for step := 1.0; step <= steps; step++ {
		p.clip.Motion.Sample(p.clip.Duration*step/steps, pose)
		meters, last = meters+Ground(pose, p.root).Sub(last).Len(), Ground(pose, p.root)
	}
	return meters
}
