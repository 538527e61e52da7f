package main

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/unlit"
	"github.com/qmuntal/gltf/modeler"
)

// writer builds a document, and remembers what it has already written.
type writer struct {
	doc       *gltf.Document
	materials map[*material]int
	textures  map[*image.NRGBA]int
	err       error
}

// document lays the nodes out as the clips count them: joints first, then parts.
func (m model) document() (*gltf.Document, error) {
	w := writer{doc: gltf.NewDocument(), materials: map[*material]int{}, textures: map[*image.NRGBA]int{}}
	w.doc.Asset.Generator = "ebitenvat testdata/generator"
	skinned := m.joints > 0
	if skinned {
		w.writeSkeleton(m.joints)
	}
	for _, p := range m.parts {
		node := &gltf.Node{Name: p.name, Mesh: new(w.writeMesh(p, skinned)), Translation: p.position}
		if skinned {
			node.Skin = new(0)
		}
		w.addNode(node, noParent)
	}
	for _, c := range m.clips {
		w.writeClip(c)
	}
	return w.doc, w.err
}

func (w *writer) addNode(node *gltf.Node, parent joint) {
	siblings := &w.doc.Scenes[0].Nodes
	if parent != noParent {
		siblings = &w.doc.Nodes[parent].Children
	}
	*siblings = append(*siblings, len(w.doc.Nodes))
	w.doc.Nodes = append(w.doc.Nodes, node)
}

func (w *writer) writeSkeleton(count joint) {
	var bind posture
	var joints []int
	inverses := make([][4][4]float32, count)
	for j := range count {
		bind[j] = j.bind()
		joints = append(joints, int(j))
		inverse := j.bind().inverse()
		// The modeler takes matrices by rows.
		for column, v := range []vec{inverse.rotation.Rotate(axisX), inverse.rotation.Rotate(axisY), inverse.rotation.Rotate(axisZ), inverse.position} {
			for row, x := range snap3(v) {
				inverses[j][row][column] = x
			}
		}
		inverses[j][3][3] = 1
	}
	for j, local := range bind.locals(count) {
		node := &gltf.Node{Name: skeleton[j].name}
		for i, x := range snap3(local.position) {
			node.Translation[i] = float64(x)
		}
		for i, x := range snapQuat(local.rotation) {
			node.Rotation[i] = float64(x)
		}
		w.addNode(node, skeleton[j].parent)
	}
	w.doc.Skins = []*gltf.Skin{{
		Name:                "Squire",
		Joints:              joints,
		InverseBindMatrices: new(modeler.WriteAccessor(w.doc, gltf.TargetNone, inverses)),
	}}
}

func (w *writer) writeClip(c clip) {
	times := make([]float32, len(c.frames))
	for i := range times {
		times[i] = float32(i) / frameRate
	}
	input := modeler.WriteAccessor(w.doc, gltf.TargetNone, times)
	w.doc.Accessors[input].Min, w.doc.Accessors[input].Max = []float64{0}, []float64{float64(times[len(times)-1])}

	animation := &gltf.Animation{Name: c.name}
	addChannel := func(node int, path gltf.TRSProperty, output int) {
		animation.Channels = append(animation.Channels, &gltf.AnimationChannel{
			Sampler: len(animation.Samplers),
			Target:  gltf.AnimationChannelTarget{Node: &node, Path: path},
		})
		animation.Samplers = append(animation.Samplers, &gltf.AnimationSampler{Input: input, Output: output})
	}
	for node := range c.frames[0] {
		var positions [][3]float32
		var rotations [][4]float32
		previous := c.frames[0][node].rotation
		for _, frame := range c.frames {
			q := frame[node].rotation
			if q.Dot(previous) < 0 {
				q = q.Scale(-1)
			}
			previous = q
			positions, rotations = append(positions, snap3(frame[node].position)), append(rotations, snapQuat(q))
		}
		addChannel(node, gltf.TRSRotation, modeler.WriteAccessor(w.doc, gltf.TargetNone, rotations))
		if slices.Contains(w.doc.Scenes[0].Nodes, node) { // bones keep their length, so only roots move
			addChannel(node, gltf.TRSTranslation, modeler.WriteAccessor(w.doc, gltf.TargetNone, positions))
		}
	}
	w.doc.Animations = append(w.doc.Animations, animation)
}

func (w *writer) writeMaterial(m *material) int {
	if index, ok := w.materials[m]; ok {
		return index
	}
	pbr := &gltf.PBRMetallicRoughness{MetallicFactor: &m.metallic, RoughnessFactor: &m.roughness}
	out := &gltf.Material{Name: m.name, PBRMetallicRoughness: pbr}
	if m.color != (vec{}) {
		pbr.BaseColorFactor = new([4]float64(m.color.Vec4(1)))
	}
	if m.colorMap != nil {
		pbr.BaseColorTexture = &gltf.TextureInfo{Index: w.writeTexture(m.colorMap)}
	}
	if m.normalMap != nil {
		out.NormalTexture = &gltf.NormalTexture{Index: new(w.writeTexture(m.normalMap))}
	}
	if m.occlusionMap != nil {
		out.OcclusionTexture = &gltf.OcclusionTexture{Index: new(w.writeTexture(m.occlusionMap))}
	}
	if m.emissiveMap != nil {
		out.EmissiveTexture, out.EmissiveFactor = &gltf.TextureInfo{Index: w.writeTexture(m.emissiveMap)}, vec{1, 1, 1}
	}
	if m.cutOut {
		out.AlphaMode, out.DoubleSided = gltf.AlphaMask, true
	}
	if m.unlit {
		out.Extensions = gltf.Extensions{unlit.ExtensionName: unlit.Unlit{}}
		w.doc.ExtensionsUsed = []string{unlit.ExtensionName}
	}
	w.materials[m] = len(w.doc.Materials)
	w.doc.Materials = append(w.doc.Materials, out)
	return w.materials[m]
}

func (w *writer) writeTexture(img *image.NRGBA) int {
	if index, ok := w.textures[img]; ok {
		return index
	}
	var encoded bytes.Buffer
	encodeErr := png.Encode(&encoded, img)
	source, writeErr := modeler.WriteImage(w.doc, "", "image/png", &encoded)
	w.err = errors.Join(w.err, encodeErr, writeErr)
	w.doc.Samplers = []*gltf.Sampler{{MagFilter: gltf.MagLinear, MinFilter: gltf.MinLinearMipMapLinear}}
	w.textures[img] = len(w.doc.Textures)
	w.doc.Textures = append(w.doc.Textures, &gltf.Texture{Source: &source, Sampler: new(0)})
	return w.textures[img]
}
