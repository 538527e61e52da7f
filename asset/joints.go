package asset

import (
	"errors"
	"slices"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// combineSkeletons returns one skeleton with the keys of all packs, which agree
// in their mesh. It returns nil if one has no skeleton, or hangs its bones otherwise.
func combineSkeletons(packs []*baked.Data) *pose.Skeleton {
	if slices.ContainsFunc(packs, func(d *baked.Data) bool { return d.Skeleton == nil }) {
		return nil
	}
	all := *packs[0].Skeleton
	all.Joints, all.Morphs, all.Sockets = slices.Clone(all.Joints), slices.Clone(all.Morphs), nil
	places := make([][]int, len(packs))
	for i, pack := range packs {
		if places[i] = addJoints(&all, pack.Skeleton); places[i] == nil {
			return nil
		}
		for m := range all.Morphs {
			all.Morphs[m].Moves = all.Morphs[m].Moves || pack.Skeleton.Morphs[m].Moves
		}
	}
	all.Sockets = combineSocketJoints(packs, places)
	all.Capsules, all.Springs = combineBodies(packs, places)
	all.Strays = gather(packs, func(d *baked.Data) []float32 { return d.Skeleton.Strays })

	layout := all.Layout()
	all.Keys = make([]byte, 4*layout.Texels*len(all.Strays))
	frame := 0
	for i, pack := range packs {
		own := pack.Skeleton.Layout()
		for k := range pack.Frames {
			copyKeys(&all, &layout, layout.Frame(all.Keys, frame), &own, own.Frame(pack.Skeleton.Keys, k), places[i])
			frame++
		}
	}
	return &all
}

// clipsWithin returns a pack's clips as part of all, in which other packs may move more morph targets.
func clipsWithin(all *pose.Skeleton, pack *baked.Data) []graph.Clip {
	clips := slices.Clone(pack.Clips)
	for m := 0; all != nil && m < len(all.Morphs); m++ {
		name := all.Morphs[m].Name
		if !all.Morphs[m].Moves || slices.ContainsFunc(pack.Skeleton.Morphs, func(own pose.Morph) bool { return own.Moves && own.Name == name }) {
			continue
		}
		for i := range clips {
			clips[i].UnkeyedMorphs = append(slices.Clip(clips[i].UnkeyedMorphs), name)
		}
	}
	return clips
}

func copyKeys(s *pose.Skeleton, to *pose.Layout, dst []byte, from *pose.Layout, src []byte, places []int) {
	for joint := range s.Joints { // for those that this pack lacks
		to.Put(dst, joint, &s.Joints[joint].Rest)
	}
	for joint, place := range places {
		key := from.Get(src, joint)
		to.Put(dst, place, &key)
	}
	for morph := range s.Morphs {
		to.PutWeight(dst, morph, from.Weight(src, morph))
	}
}

// addJoints returns the place in all of each of a pack's joints, and adds those
// that are new. Joints that move bones are matched through them, whatever their names.
func addJoints(all, pack *pose.Skeleton) []int {
	places := slices.Repeat([]int{-1}, len(pack.Joints))
	for i := range pack.Bones {
		if !nearly(pack.Bones[i].Bind[:], all.Bones[i].Bind[:]) {
			return nil
		}
		joint, place := pack.Bones[i].Joint, all.Bones[i].Joint
		for ; joint >= 0 && place >= 0 && places[joint] < 0; joint, place = pack.Joints[joint].Parent, all.Joints[place].Parent {
			places[joint] = place
		}
		if joint < 0 && place >= 0 || joint >= 0 && (place < 0 || places[joint] != place) {
			return nil
		}
	}
	for i, j := range pack.Joints {
		if j.Parent >= 0 {
			j.Parent = places[j.Parent]
		}
		if places[i] < 0 {
			places[i] = slices.IndexFunc(all.Joints, func(other pose.Joint) bool { return other.Name == j.Name && other.Parent == j.Parent })
		}
		if places[i] < 0 {
			places[i], all.Joints = len(all.Joints), append(all.Joints, j)
		}
		merged := &all.Joints[places[i]]
		merged.Moves |= j.Moves | differences(&merged.Rest, &j.Rest)
	}
	return places
}

// bindTolerance is the share by which separate exports of one rig may differ in a bind matrix.
const bindTolerance = 1e-3

func differences(a, b *pose.Transform) (channels pose.Channels) {
	if a.Rotation != b.Rotation {
		channels |= pose.Rotation
	}
	if a.Translation != b.Translation {
		channels |= pose.Translation
	}
	if a.Scale != b.Scale {
		channels |= pose.Scale
	}
	return channels
}

// nearly reports whether two bind matrices are the same.
func nearly(a, b []float32) bool {
	var length, distance float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		length, distance = length+x*x, distance+(x-y)*(x-y)
	}
	return distance <= bindTolerance*bindTolerance*length
}

// combineSocketJoints leaves out a socket that the packs put in different places. It then blends by its matrices.
func combineSocketJoints(packs []*baked.Data, places [][]int) (sockets []pose.Socket) {
	first, moved := map[string]pose.Socket{}, map[string]bool{}
	for i, pack := range packs {
		for _, s := range pack.Skeleton.Sockets {
			s.Joint = places[i][s.Joint]
			if other, ok := first[s.Name]; !ok {
				first[s.Name], sockets = s, append(sockets, s)
			} else if other.Joint != s.Joint || !nearly(other.Bind[:], s.Bind[:]) {
				moved[s.Name] = true
			}
		}
	}
	return slices.DeleteFunc(sockets, func(s pose.Socket) bool { return moved[s.Name] })
}

// combineBodies returns the capsules and springs of the first pack that has any.
func combineBodies(packs []*baked.Data, places [][]int) (capsules []pose.Capsule, springs []pose.Spring) {
	i := slices.IndexFunc(packs, func(d *baked.Data) bool { return len(d.Skeleton.Capsules)+len(d.Skeleton.Springs) > 0 })
	if i < 0 {
		return nil, nil
	}
	capsules, springs = slices.Clone(packs[i].Skeleton.Capsules), slices.Clone(packs[i].Skeleton.Springs)
	for k := range capsules {
		capsules[k].Joint = places[i][capsules[k].Joint]
	}
	for k := range springs {
		springs[k].Joint = places[i][springs[k].Joint]
	}
	slices.SortFunc(springs, func(a, b pose.Spring) int { return a.Joint - b.Joint })
	return capsules, springs
}

// withoutSkeleton returns a pack with a matrix for each bone in its frames, as version 1 has.
func withoutSkeleton(pack *baked.Data) (*baked.Data, error) {
	rig := pack.Rig()
	if rig == nil {
		return pack, nil
	}
	if slices.ContainsFunc(rig.Morphs, func(m pose.Morph) bool { return m.Moves }) {
		return nil, errors.New("its clips move morph targets, but the packs do not share a skeleton; bake all again, from files with the same joints")
	}
	d := *pack
	d.Skeleton, d.Points, d.Vertices = nil, slices.Clone(d.Points), slices.Clone(d.Vertices)
	for i := range d.Points {
		d.Points[i].Morphs = 0
	}
	for i := range d.Vertices {
		d.Vertices[i].Morphs = 0
	}
	if d.Texels == nil {
		return &d, nil
	}
	d.Texels = make([]byte, d.TexelBytes())
	dst, joints := d.Texels, make([]pose.Placed, rig.Posed())
	var blend pose.Blend
	for i, frame := range d.Frames {
		blend.SetMoment(rig, pose.Moment{Frame: i, Next: i})
		blend.Place(joints)
		for b := range rig.Bones {
			columns := rig.Bones[b].Columns(joints)
			columns[3] = columns[3].Sub(frame.Center)
			for _, column := range columns {
				d.Precision.Put(dst, column.Mul(1/frame.Scale))
				dst = dst[4*d.Precision.Texels():]
			}
		}
	}
	return &d, nil
}
