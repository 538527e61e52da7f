package gpu

import (
	"image"

	"github.com/ebitenvat/vat/internal/baked"
)

// deformAttributes are what the passes that pose and move a mesh know of a row of blocks. Front takes them too.
type deformAttributes struct {
	block image.Point // the corner of the quad's first
	// second asks Deform for the points' second texels, and Orient for the tangents.
	second bool
	// hides tells Deform that some job hides a part.
	hides bool
}

func (a deformAttributes) encode() attributes {
	return attributes{blockNumber(a.block), one(a.second), one(a.hides)}
}

// cover adds quads over a region of every block.
func (p *passes) cover(r region, a deformAttributes) {
	p.eachRow(r, func(corner image.Point, rect image.Rectangle) {
		a.block = corner
		numbers := a.encode()
		p.quads.add(rect, image.Point{}, &numbers)
	})
}

// deformers returns the shaders that move a model's points, and turn its bases.
func (m *Model) deformers(morphed bool) (deform, orient string) {
	switch {
	case m.Data.Mode == baked.VertexMode:
		return "deform-vertices", "orient-vertices"
	case morphed:
		return "deform-morphed", "orient-morphed"
	case m.Data.Normals == baked.PackedNormals && m.Layouts[0].Channels[baked.NormalMap] < 0:
		return "deform-bones", "orient-plain"
	}
	return "deform-bones", "orient-bones"
}

// deform runs the passes from the jobs' headers to their points and bases.
func (p *passes) deform(stored contents) {
	b := p.block
	deform, orient := p.model.deformers(stored.morphs)
	if p.model.Data.Mode == baked.BoneMode {
		p.pose()
	}
	p.cover(b.screen, deformAttributes{hides: stored.hides})
	if !p.jobs[0].Coarse {
		p.cover(b.depth, deformAttributes{second: true, hides: stored.hides})
	}
	p.pass(&p.points, &p.boxes, deform)
	if p.jobs[0].Silhouette || b.flat {
		return
	}
	p.cover(b.normals, deformAttributes{})
	p.cover(b.tangents, deformAttributes{second: true})
	p.pass(&p.points, &p.boxes, orient)
}

// The texels that the passes write for each joint or bone.
const jointTexels, chainTexels, boneTexels = 8, 8, 16

// pose leaves the projected bones in boxes. Each pass on the way overwrites what the one before read.
func (p *passes) pose() {
	run := func(dst, src *scratch, texels int, shader string) {
		p.cover(region{p.block.pose.row, texels}, deformAttributes{})
		p.pass(dst, src, shader)
	}
	d := p.model.Data
	if d.Skeleton == nil {
		run(&p.boxes, &p.points, boneTexels*d.Bones, "pose-matrices")
		return
	}
	run(&p.boxes, &p.points, jointTexels*p.model.Layouts[0].Joints, "joints")
	run(&p.points, &p.boxes, chainTexels*d.Bones, "chains")
	run(&p.boxes, &p.points, boneTexels*d.Bones, "pose")
}

// poseTexels returns the size of a block's pose region, which those passes use in both work images.
func poseTexels(d *baked.Data) int {
	if d.Skeleton == nil {
		return boneTexels * d.Bones
	}
	joints := d.Skeleton.Posed()
	return max(boneTexels*d.Bones, jointTexels*joints, samplesTexels(joints))
}

// addSkeletonUniforms adds what the passes need to know of a LOD's skeleton, if it has one.
func addSkeletonUniforms(uniforms map[string]any, d *baked.Data, l *baked.MeshLayout) map[string]any {
	if d.Skeleton != nil {
		uniforms["JointCount"], uniforms["JointsAt"], uniforms["BonesAt"] = l.Joints, l.JointsAt, l.BonesAt
		uniforms["PointRunsAt"], uniforms["NormalRunsAt"], uniforms["ChangesAt"] = l.PointRunsAt, l.NormalRunsAt, changesAt(d)
		uniforms["FrameTexels"], uniforms["OffsetUnit"] = d.FrameTexels(), d.Skeleton.OffsetUnit
	}
	return uniforms
}
