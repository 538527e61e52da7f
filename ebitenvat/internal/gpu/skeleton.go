package gpu

import (
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// The texels that the passes write for each joint or bone. Each pass overwrites what the one before it read.
const jointTexels, chainTexels, boneTexels = strip, 8, 16

// poseTexels returns the size of a block's pose region, which those passes use in both work images.
func poseTexels(d *baked.Data) int {
	if d.Skeleton == nil {
		return boneTexels * d.Bones
	}
	return max(boneTexels*d.Bones, jointTexels*d.Skeleton.Posed())
}

// joints writes each joint relative to its parent: from the frames, and then those that the CPU has posed.
func (p *passes) joints() {
	if p.model.Data.Skeleton == nil {
		return
	}
	p.cover(region{p.block.pose.row, jointTexels * p.model.Layouts[0].Joints})
	p.pass(&p.boxes, &p.points, "joints")
	for i := range p.jobs {
		p.addJoints(&p.jobs[i])
		if len(p.triangles.vertices) >= stripsAtOnce {
			p.drawStrips(&p.boxes, "joints-given")
		}
	}
	p.drawStrips(&p.boxes, "joints-given")
}

// stripsAtOnce is few enough vertices to stay in the processor's cache while the engine copies
// them. It joins the parts into one draw call again.
const stripsAtOnce = 512

// addJoints adds the triangles that kage/given.kage reads.
func (p *passes) addJoints(j *task) {
	joints, first := p.model.Data.Skeleton.Joints, p.block.pose.row<<p.block.bits
	for i := range j.Pose.Joints {
		t := &j.Pose.Joints[i]
		if joints[i].Moves == 0 && *t == p.model.atRest[i] {
			continue // Joints has written just that
		}
		x, y, z := t.Translation[0], t.Translation[1], t.Translation[2]
		if origin := &j.Pose.Origin; joints[i].Parent < 0 {
			x, y, z = x-origin[0], y-origin[1], z-origin[2]
		}
		v := p.triangles.next()
		a := &v[0]
		a.ColorR, a.ColorG, a.ColorB, a.ColorA = t.Rotation[0], t.Rotation[1], t.Rotation[2], t.Rotation[3]
		a.Custom0, a.Custom1, a.Custom2, a.Custom3, a.SrcX, a.SrcY = x, y, z, t.Scale[0], t.Scale[1], t.Scale[2]
		v[1], v[2] = *a, *a
		p.placeStrip(v, j.block, first+jointTexels*i)
	}
}

func jointsAtRest(d *baked.Data) []pose.Transform {
	if d.Skeleton == nil {
		return nil
	}
	var first pose.Blend
	first.SetMoment(d.Rig(), pose.Moment{})
	joints := make([]pose.Transform, d.Skeleton.Posed())
	first.Locals(joints)
	return joints
}

// chains writes each bone in model space.
func (p *passes) chains() {
	if d := p.model.Data; d.Skeleton != nil {
		p.cover(region{p.block.pose.row, chainTexels * d.Bones})
		p.pass(&p.points, &p.boxes, "chains")
	}
}

// pose projects the bones.
func (p *passes) pose() {
	if d := p.model.Data; d.Mode == baked.BoneMode {
		p.cover(region{p.block.pose.row, boneTexels * d.Bones})
		p.pass(&p.boxes, &p.points, p.model.poser())
	}
}
