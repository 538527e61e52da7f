package bake

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/rig"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/pose"
)

// socket is placed as a bone is.
type socket struct {
	name string
	scene.Bone
}

func resolveSockets(s *scene.Scene, placement mgl64.Mat4, requests []Socket) (resolved []socket, err error) {
	valid := s.NodeNames()
	for _, request := range requests {
		node, err := find("node", request.Node, valid)
		if err != nil {
			return nil, fmt.Errorf("socket %q: %w", request.Node, err)
		}
		move, turn := surface.Double(request.Offset), surface.Double(request.Rotation)
		if !finite.All(move.Len() + turn.Len()) {
			return nil, fmt.Errorf("socket %q: its offset and rotation must be finite", request.Node)
		}
		rest, axes := placement.Mul4(s.Rest.World[node]), mgl64.Ident4()
		if request.Aligned {
			inverse, ok := rig.Invert(&rest)
			if !ok {
				return nil, fmt.Errorf("socket %q: it cannot be aligned, as its node has a scale of zero at rest; put it on the node's parent", request.Node)
			}
			axes = inverse.Mat4()
		} else {
			// A node's axes may carry the file's unit, which the offset is not in.
			for axis := range move {
				move[axis] /= cmp.Or(rest.Col(axis).Len(), 1)
			}
		}
		offset := axes.Mul4(mgl64.Translate3D(move.Elem())).
			Mul4(mgl64.HomogRotate3DZ(turn[2])).Mul4(mgl64.HomogRotate3DY(turn[1])).Mul4(mgl64.HomogRotate3DX(turn[0]))
		next := socket{cmp.Or(request.Name, request.Node), scene.Bone{Node: node, Bind: offset}}
		if slices.Contains(resolved, next) {
			continue
		}
		if slices.ContainsFunc(resolved, func(other socket) bool { return other.name == next.name }) {
			return nil, fmt.Errorf("two sockets are named %q; give one another name", next.name)
		}
		resolved = append(resolved, next)
	}
	return resolved, nil
}

// sampleSockets returns the matrix of each socket in every frame.
func sampleSockets(ctx context.Context, f *figure, t *frames.Timeline) (tracks []pose.Track, err error) {
	if len(f.sockets) == 0 {
		return nil, nil
	}
	matrices := make([][]mgl32.Mat4, len(f.sockets))
	for i, s := range f.sockets {
		matrices[i] = make([]mgl32.Mat4, t.Len())
		track := pose.Track{Name: s.name}
		for clip := range t.Clips {
			track.Clips = append(track.Clips, slices.Clip(matrices[i][t.First[clip]:t.First[clip+1]]))
		}
		tracks = append(tracks, track)
	}
	return tracks, t.EachPose(ctx, f.scene, func(frame int, p *scene.Pose) {
		for i, s := range f.sockets {
			matrices[i][frame] = single(s.In(p))
		}
	})
}

func single(m mgl64.Mat4) (result mgl32.Mat4) {
	for i, x := range m {
		result[i] = float32(x)
	}
	return result
}
