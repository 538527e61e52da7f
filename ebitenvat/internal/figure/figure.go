// Package figure makes small glTF models whose pictures are known in closed form.
package figure

import (
	"bytes"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

// Vertex is a point of a surface.
type Vertex struct {
	Position, Normal mgl64.Vec3
	UV               [2]mgl64.Vec2
	Color            mgl64.Vec4 // linear; the zero value is white
	// Weight is the share of the joint named "hinge", which stays at the origin.
	// Over one second, clip "bend" turns it by a radian about +X, and "roll" about +Z.
	Weight float64
}

// Surface is a function on the unit square. Seen from its front, u runs right and v up.
type Surface func(u, v float64) Vertex

// Part is a surface cut into a grid. Its material has the same name.
type Part struct {
	Name          string
	Surface       Surface
	Columns, Rows int // 0 is 1
	Material      Material
	// Mirrored puts it on a node that negates x, in place of the skin.
	Mirrored bool
}

// Sheet returns a parallelogram with an upright image on it.
func Sheet(bottomLeft, right, up mgl64.Vec3) Surface {
	return func(u, v float64) Vertex {
		return Vertex{
			Position: bottomLeft.Add(right.Mul(u)).Add(up.Mul(v)), Normal: right.Cross(up).Normalize(),
			UV: [2]mgl64.Vec2{{u, 1 - v}},
		}
	}
}

// Square faces +Z, and spans ±1.
var Square = Sheet(mgl64.Vec3{-1, -1, 0}, mgl64.Vec3{2, 0, 0}, mgl64.Vec3{0, 2, 0})

// Sphere has a radius of 1, and its seam at the back.
func Sphere(u, v float64) Vertex {
	sinA, cosA := math.Sincos(2 * math.Pi * (math.Mod(u, 1) - 0.5)) // both sides of the seam have the same bits, or it would gape
	sinE, cosE := math.Sincos(math.Pi * (v - 0.5))
	p := mgl64.Vec3{sinA * cosE, sinE, cosA * cosE}
	return Vertex{Position: p, Normal: p, UV: [2]mgl64.Vec2{{u, 1 - v}}}
}

// With returns s with a change made to each vertex.
func (s Surface) With(change func(p *Vertex, u, v float64)) Surface {
	return func(u, v float64) Vertex {
		p := s(u, v)
		change(&p, u, v)
		return p
	}
}

// GLB returns a file of the parts.
func GLB(parts ...Part) ([]byte, error) {
	doc := gltf.NewDocument()
	doc.Nodes = []*gltf.Node{{Name: "root", Children: []int{1}}, {Name: "hinge"}}
	doc.Scenes[0].Nodes, doc.Skins = []int{0}, []*gltf.Skin{{Joints: []int{0, 1}}}
	addClip(doc, "bend", 0)
	addClip(doc, "roll", 2)
	for i, part := range parts {
		if err := part.Material.add(doc, part.Name); err != nil {
			return nil, err
		}
		primitive := part.primitive(doc)
		primitive.Material = &i
		node := &gltf.Node{Name: part.Name, Mesh: &i, Skin: new(0)}
		if part.Mirrored {
			node.Skin, node.Scale = nil, [3]float64{-1, 1, 1}
		}
		doc.Scenes[0].Nodes = append(doc.Scenes[0].Nodes, len(doc.Nodes))
		doc.Nodes, doc.Meshes = append(doc.Nodes, node), append(doc.Meshes, &gltf.Mesh{Primitives: []*gltf.Primitive{primitive}})
	}
	var file bytes.Buffer
	err := gltf.NewEncoder(&file).Encode(doc)
	return file.Bytes(), err
}

func addClip(doc *gltf.Document, name string, axis int) {
	turned := [4]float32{3: float32(math.Cos(0.5))}
	turned[axis] = float32(math.Sin(0.5))
	doc.Animations = append(doc.Animations, &gltf.Animation{
		Name:     name,
		Channels: []*gltf.AnimationChannel{{Target: gltf.AnimationChannelTarget{Node: new(1), Path: gltf.TRSRotation}}},
		Samplers: []*gltf.AnimationSampler{{
			Input:  modeler.WriteAccessor(doc, gltf.TargetNone, []float32{0, 1}),
			Output: modeler.WriteAccessor(doc, gltf.TargetNone, [][4]float32{{3: 1}, turned}),
		}},
	})
}

func (p *Part) primitive(doc *gltf.Document) *gltf.Primitive {
	columns, rows := max(p.Columns, 1), max(p.Rows, 1)
	n := (columns + 1) * (rows + 1)
	positions, normals := make([][3]float32, n), make([][3]float32, n)
	colors, weights := make([][4]float32, n), make([][4]float32, n)
	uvs, joints := [2][][2]float32{make([][2]float32, n), make([][2]float32, n)}, make([][4]uint8, n)
	var indices []uint32
	for i := range n {
		column, row := i%(columns+1), i/(columns+1)
		v := p.Surface(float64(column)/float64(columns), float64(row)/float64(rows))
		if v.Color == (mgl64.Vec4{}) {
			v.Color = mgl64.Vec4{1, 1, 1, 1}
		}
		narrow(positions[i][:], v.Position[:]...)
		narrow(normals[i][:], v.Normal[:]...)
		narrow(colors[i][:], v.Color[:]...)
		narrow(uvs[0][i][:], v.UV[0][:]...)
		narrow(uvs[1][i][:], v.UV[1][:]...)
		narrow(weights[i][:], 1-v.Weight, v.Weight)
		joints[i][1] = 1
		if here, above := uint32(i), uint32(i+columns+1); column < columns && row < rows {
			indices = append(indices, here, here+1, above+1, here, above+1, above)
		}
	}
	const target = gltf.TargetArrayBuffer
	return &gltf.Primitive{Indices: new(modeler.WriteIndices(doc, indices)), Attributes: gltf.PrimitiveAttributes{
		gltf.POSITION: modeler.WritePosition(doc, positions), gltf.NORMAL: modeler.WriteAccessor(doc, target, normals),
		gltf.TEXCOORD_0: modeler.WriteAccessor(doc, target, uvs[0]), gltf.TEXCOORD_1: modeler.WriteAccessor(doc, target, uvs[1]),
		gltf.JOINTS_0: modeler.WriteAccessor(doc, target, joints), gltf.WEIGHTS_0: modeler.WriteAccessor(doc, target, weights),
		gltf.COLOR_0: modeler.WriteAccessor(doc, target, colors),
	}}
}

func narrow(dst []float32, values ...float64) {
	for i, x := range values {
		dst[i] = float32(x)
	}
}
