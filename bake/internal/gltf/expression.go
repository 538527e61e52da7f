package gltf

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// expression is a VRM avatar's named mix of morph targets. It becomes one
// more target of each mesh that it moves, so that a game sets it as it does any other.
type expression struct {
	name  string
	binds []bind // of one mesh
}

// bind is one target's share in an expression. VRM 0.x names a mesh, and 1.0 a node.
type bind struct {
	Mesh, Node *int
	Index      int
	Weight     float32
}

// planExpressions reads the expressions. The avatar can do without them, so damaged ones are no error.
func (im *importer) planExpressions() {
	type entry struct {
		Name, PresetName                                          string
		Binds, MorphTargetBinds                                   []bind
		MaterialValues, MaterialColorBinds, TextureTransformBinds []json.RawMessage
	}
	var old struct {
		BlendShapeMaster struct{ BlendShapeGroups []entry }
	}
	var current struct {
		Expressions struct{ Preset, Custom map[string]entry }
	}
	err := abort.Try(func() {
		extension(im.doc.Extensions, extVRM0, &old)
		extension(im.doc.Extensions, extVRM1, &current)
	})
	if err != nil {
		im.warn("its expressions are damaged, and are left out")
		return
	}
	entries := old.BlendShapeMaster.BlendShapeGroups
	for _, named := range []map[string]entry{current.Expressions.Preset, current.Expressions.Custom} {
		for _, name := range slices.Sorted(maps.Keys(named)) {
			e := named[name]
			e.Name = name
			entries = append(entries, e)
		}
	}
	im.expressions = map[int][]expression{}
	seen := map[string]bool{"": true}
	for _, e := range entries {
		name := cmp.Or(e.Name, e.PresetName)
		if seen[name] {
			continue
		}
		if seen[name] = true; len(e.MaterialValues)+len(e.MaterialColorBinds)+len(e.TextureTransformBinds) > 0 {
			im.warn("what its expressions change in materials is left out")
		}
		binds := map[int][]bind{}
		for _, b := range e.Binds {
			if b.Weight /= 100; b.Mesh != nil {
				binds[*b.Mesh] = append(binds[*b.Mesh], b)
			}
		}
		for _, b := range e.MorphTargetBinds {
			if im.tree.find(b.Node) >= 0 && im.doc.Nodes[*b.Node].Mesh != nil {
				mesh := *im.doc.Nodes[*b.Node].Mesh
				binds[mesh] = append(binds[mesh], b)
			}
		}
		for mesh, list := range binds {
			im.expressions[mesh] = append(im.expressions[mesh], expression{name, list})
		}
	}
}

// mixExpressions adds the expressions' targets to the meshes.
func (im *importer) mixExpressions() {
	isExpression := map[string]bool{}
	for _, list := range im.expressions {
		for _, e := range list {
			isExpression[e.name] = true
		}
	}
	mixed := map[*scene.Mesh]bool{}
	for _, part := range im.out.Parts {
		if mixed[part.Mesh] {
			continue
		}
		mixed[part.Mesh] = true
		node := im.tree.order[part.Node]
		mesh, own := *im.doc.Nodes[node].Mesh, im.tree.weights[node].count
		for _, e := range im.expressions[mesh] {
			part.Mesh.Targets = append(part.Mesh.Targets, im.mix(part.Mesh.Targets[:own], e))
		}
		// An expression keeps its name, which is the one that other programs show.
		for i := range own {
			if t := &part.Mesh.Targets[i]; isExpression[t.Name] {
				t.Name += "_target"
			}
		}
	}
}

// mix returns the weighted sum of the targets that an expression names.
func (im *importer) mix(targets []scene.Target, e expression) scene.Target {
	const cost = 128 // of one vertex, with its entry in the map
	sums := map[uint32][2]mgl32.Vec3{}
	for _, b := range e.binds {
		if b.Index < 0 || b.Index >= len(targets) {
			im.warn("an expression names a morph target that its mesh lacks")
			continue
		}
		t, weight := &targets[b.Index], mgl32.Clamp(b.Weight, 0, 1)
		im.spend(len(t.Vertices), cost)
		for i, v := range t.Vertices {
			sum := sums[v]
			if sum[0] = sum[0].Add(t.Positions[i].Mul(weight)); t.Normals != nil {
				sum[1] = sum[1].Add(t.Normals[i].Mul(weight))
			}
			sums[v] = sum
		}
	}
	out := scene.Target{Name: e.name, Expression: true, Vertices: slices.Sorted(maps.Keys(sums))}
	for i, v := range out.Vertices {
		out.Positions, out.Normals = append(out.Positions, sums[v][0]), appendOffset(out.Normals, i, sums[v][1])
	}
	return out
}
