package motion

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Typical returns up to count poses that represent all the clips, and so does any prefix of them. A file with few clips
// may get more from other files, so some of its poses are the rest pose with the joints bent at random.
func Typical(s *scene.Scene, clips []scene.Clip, count int) []*scene.Pose {
	var total float64
	for _, c := range clips {
		total += c.Duration
	}
	if total < 0.1 {
		return bent(s, count)
	}
	poses := make([]*scene.Pose, count)
	for i := range poses {
		_, fraction := math.Modf(0.1 + float64(i)*math.Phi)
		seconds, clip := fraction*total, 0
		for ; clip < len(clips)-1 && seconds >= clips[clip].Duration; clip++ {
			seconds -= clips[clip].Duration
		}
		poses[i] = At(s, clips[clip], min(seconds, clips[clip].Duration))
	}
	if len(clips) <= 2 { // Mixamo's T-pose comes with two
		for i, p := range bent(s, 1+count/2)[1:] {
			poses[2*i+1] = p
		}
	}
	return poses
}

// bent returns the rest pose, and then bent ones if there is a skin.
func bent(s *scene.Scene, count int) []*scene.Pose {
	const angle = 0.4
	joints := s.Joints()
	poses := []*scene.Pose{s.NewPose()}
	random := rand.New(rand.NewPCG(1, 2))
	for len(s.Skins) > 0 && len(poses) < count {
		p := s.NewPose()
		Edit(s, p, func(node int, m mgl64.Mat4) mgl64.Mat4 {
			if parent := s.Nodes[node].Parent; !joints[node] || parent < 0 || !joints[parent] {
				return m
			}
			axis := mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
			return turned(m, mgl64.QuatRotate(angle, axis.Normalize()))
		})
		poses = append(poses, p)
	}
	return poses
}
