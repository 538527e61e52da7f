package asset

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/pose"
)

// Combine joins separate bakes of one model, so that clips can ship in packs
// and still blend. The packs must agree in mesh, parts, size, facing, LODs, mode,
// precision and normals, and no two may have a clip of the same name.
//
// The result has the clips of all packs in order. It takes its materials,
// hidden parts and page size from the first pack, and its graph from the first
// that has one; [Asset.WithGraph] gives it a graph that spans the packs. A socket
// is absent from the clips of a pack that was baked without it. The result has a
// skeleton if all packs have the same one.
func Combine(packs ...*Asset) (*Asset, error) {
	if len(packs) == 0 || slices.Contains(packs, nil) {
		return nil, errors.New("cannot combine nil assets, or none")
	}
	first := packs[0].data()
	all, texels, alike := make([]*baked.Data, len(packs)), make([][]byte, len(packs)), true
	owners := make(map[string]int)
	for i, pack := range packs {
		all[i] = pack.data()
		same := sameLayout(first, all[i])
		var err error
		if texels[i], err = conform(first, all[i], same); err != nil {
			return nil, fmt.Errorf("cannot combine packs 1 and %d: %w", i+1, err)
		}
		alike = alike && same
		for _, c := range all[i].Clips {
			if owner, taken := owners[c.Name]; taken {
				return nil, fmt.Errorf("cannot combine packs %d and %d: both have a clip named %q; rename it or leave it out of one", owner+1, i+1, c.Name)
			}
			owners[c.Name] = i
		}
	}

	joined := combineSkeletons(all)
	if joined == nil && first.Mode == baked.BoneMode {
		for i := range all {
			var err error
			if all[i], err = withoutSkeleton(all[i]); err != nil {
				return nil, fmt.Errorf("cannot combine pack %d: %w", i+1, err)
			}
			texels[i] = all[i].Texels
		}
	}

	d := *all[0]
	d.Clips = gather(all, func(d *baked.Data) []graph.Clip { return clipsWithin(joined, d) })
	d.Frames = gather(all, func(d *baked.Data) []baked.Frame { return d.Frames })
	if d.Skeleton = joined; joined == nil {
		d.Texels = slices.Concat(texels...)
	} else if d.Texels != nil {
		d.Texels = joined.Keys
	}
	switch {
	case alike:
		d.Boxes = gather(all, func(d *baked.Data) []baked.Box { return d.Boxes })
	case d.Texels == nil:
		d.Groups, d.Boxes = wholeBoxes(all)
	default:
		d.Groups, d.Boxes = measureBoxes(&d)
	}
	d.Sockets = combineSockets(all, len(d.Clips))
	if i := slices.IndexFunc(all, func(d *baked.Data) bool { return d.Graph != nil }); i >= 0 {
		d.Graph = all[i].Graph
	}
	if err := d.Validate(); err != nil {
		return nil, fmt.Errorf("cannot combine the packs: %w", err)
	}
	return wrap(&d), nil
}

// gather joins one slice of each pack.
func gather[T any](packs []*baked.Data, field func(*baked.Data) []T) []T {
	return slices.Concat(lists.Map(packs, field)...)
}

// conform returns a pack's frames laid out for the first pack's mesh.
func conform(first, pack *baked.Data, sameLayout bool) ([]byte, error) {
	if err := compare(first, pack); err != nil || sameLayout {
		return pack.Texels, err
	}
	m, err := match(first, pack)
	if err != nil {
		return nil, err
	}
	return m.reorder(first, pack), nil
}

func combineSockets(packs []*baked.Data, clips int) []pose.Track {
	var tracks []pose.Track
	index := make(map[string]int)
	first := 0
	for _, pack := range packs {
		for _, track := range pack.Sockets {
			if _, ok := index[track.Name]; !ok {
				index[track.Name] = len(tracks)
				tracks = append(tracks, pose.Track{Name: track.Name, Clips: make([][]mgl32.Mat4, clips)})
			}
			copy(tracks[index[track.Name]].Clips[first:], track.Clips)
		}
		first += len(pack.Clips)
	}
	return tracks
}
