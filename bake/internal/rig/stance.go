package rig

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/baked"
)

// Stance measures how large the model is in a rest pose, and how it is turned.
func (r *Rig) Stance(rest *scene.Pose, yaw float64) baked.Stance {
	var size, count float64
	var axes mgl64.Mat3
	for i, piece := range r.pool.Pieces {
		if piece.Level > 0 {
			continue
		}
		loads, points := map[int]float64{}, make([]mgl64.Vec3, len(piece.Points))
		for k, v := range piece.Points {
			loads[piece.MainBone(v)]++
			points[k] = surface.Double(piece.Mesh.Positions[v])
		}
		diagonal := surface.BoundsOf(points).Diagonal()
		for joint, bone := range r.boneOf[i] {
			if loads[joint] == 0 {
				continue
			}
			m := r.source[bone].In(rest).Mat3()
			if scale := math.Cbrt(math.Abs(m.Det())); scale > 0 {
				size, axes, count = size+loads[joint]*diagonal*scale, axes.Add(m.Mul(loads[joint]/scale)), count+loads[joint]
			}
		}
	}
	if count == 0 {
		return baked.Stance{}
	}
	s := baked.Stance{Size: float32(size / count), Yaw: float32(math.Remainder(yaw, 2*math.Pi))}
	for i, x := range axes {
		s.Axes[i] = float32(x / count)
	}
	return s
}
