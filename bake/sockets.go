package bake

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/rig"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/sockets"
)

// socket is at its node's world matrix times offset.
type socket struct {
	name   string
	node   int
	offset mgl64.Mat4
}

func (p *plan) resolveSockets() error {
	valid := nodeNames(p.scene)
	for _, request := range p.Sockets {
		node, err := find("node", request.Node, valid)
		if err != nil {
			return fmt.Errorf("socket %q: %w", request.Node, err)
		}
		move, turn := surface.Double(request.Offset), surface.Double(request.Rotation)
		if !finite.All(move.Len() + turn.Len()) {
			return fmt.Errorf("socket %q: its offset and rotation must be finite", request.Node)
		}
		rest, axes := p.placement.Mul4(p.scene.Rest.World[node]), mgl64.Ident4()
		if request.Aligned {
			inverse, ok := rig.Invert(&rest)
			if !ok {
				return fmt.Errorf("socket %q: it cannot be aligned, as its node has a scale of zero at rest; put it on the node's parent", request.Node)
			}
			axes = inverse.Mat4()
		} else {
			// A node's axes may carry the file's unit, which the offset is not in.
			for axis := range move {
				move[axis] /= cmp.Or(rest.Col(axis).Len(), 1)
			}
		}
		s := socket{cmp.Or(request.Name, request.Node), node, axes.Mul4(mgl64.Translate3D(move.Elem())).
			Mul4(mgl64.HomogRotate3DZ(turn[2])).Mul4(mgl64.HomogRotate3DY(turn[1])).Mul4(mgl64.HomogRotate3DX(turn[0]))}
		if slices.Contains(p.sockets, s) {
			continue
		}
		if slices.ContainsFunc(p.sockets, func(other socket) bool { return other.name == s.name }) {
			return fmt.Errorf("two sockets are named %q; give one another name", s.name)
		}
		p.sockets = append(p.sockets, s)
	}
	return nil
}

// bakeTracks samples what is kept beside the pages: root motion and sockets.
func (p *plan) bakeTracks(ctx context.Context) error {
	t := p.timeline
	for i, travel := range p.travels {
		for frame := 0; travel != nil && frame < t.Clips[i].Frames(); frame++ {
			c := &p.data.Clips[i]
			c.RootMotion = append(c.RootMotion, surface.Single(travel(t.Clips[i].Time(frame))))
		}
	}
	if len(p.sockets) == 0 {
		return nil
	}
	matrices := make([][]mgl32.Mat4, len(p.sockets))
	for i, s := range p.sockets {
		matrices[i] = make([]mgl32.Mat4, t.Len())
		track := sockets.Track{Name: s.name}
		for clip := range t.Clips {
			track.Clips = append(track.Clips, slices.Clip(matrices[i][t.First[clip]:t.First[clip+1]]))
		}
		p.data.Sockets = append(p.data.Sockets, track)
	}
	return t.EachPose(ctx, p.scene, func(frame int, pose *scene.Pose) {
		for i, s := range p.sockets {
			matrices[i][frame] = single(pose.World[s.node].Mul4(s.offset))
		}
	})
}

func single(m mgl64.Mat4) (result mgl32.Mat4) {
	for i, x := range m {
		result[i] = float32(x)
	}
	return result
}
