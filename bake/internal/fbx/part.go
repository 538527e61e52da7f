package fbx

import (
	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// readParts makes a part of each use that a model makes of a geometry.
func (im *importer) readParts() {
	im.linkLegacyGeometry()
	type instance struct {
		node int
		*geometry
	}
	var instances []instance
	geometries := map[*object]*geometry{}
	var triangles int64
	for node, model := range im.models {
		for o := range model.from("Geometry", "Mesh") {
			if geometries[o] == nil {
				geometries[o] = readGeometry(o, model.label)
			}
			g := geometries[o]
			triangles += int64(g.triangles)
			if g.triangles > 0 {
				abort.If(im.limits.CheckTriangles(triangles))
				im.spend(1, recordCost)
				instances = append(instances, instance{node, g})
			}
		}
	}
	meshes := map[*geometry]*mesh{}
	for _, in := range instances {
		if meshes[in.geometry] == nil {
			meshes[in.geometry] = im.buildMesh(in.geometry)
		}
		im.addPart(in.node, meshes[in.geometry])
	}
	scene.Rename("part", im.scene.Parts, func(p *scene.Part) *string { return &p.Name })
}

func (im *importer) addPart(node int, m *mesh) {
	model := im.models[node]
	part := scene.Part{
		Name: model.label, Node: node, Mesh: m.Mesh, Skin: -1, Offset: geometricTransform(model),
		FirstWeight: im.rig.weights, Materials: im.partMaterials(model, m),
	}
	if m.skin != nil {
		part.Skin = im.addSkin(m.skin, node, part.Offset)
	}
	im.addChannels(m.channels)
	im.scene.Parts = append(im.scene.Parts, part)
}

// linkLegacyGeometry gives version 6, where a model holds its own polygons and
// shapes, the objects and connections of version 7.
func (im *importer) linkLegacyGeometry() {
	named := map[identity]*object{}
	var borrowers []*object
	for _, model := range im.models {
		if model.child("Vertices") == nil {
			borrowers = append(borrowers, model)
			continue
		}
		g := &object{record: model.record, properties: model.properties, class: "Geometry", kind: "Mesh"}
		for deformer := range model.from("Deformer", "") {
			connect(deformer, g, "")
		}
		connect(g, model, "")
		if attribute := model.child("NodeAttributeName"); attribute != nil {
			named[identify(attribute, 0)] = g
		}
	}
	// An instance names the geometry that another model holds.
	for _, model := range borrowers {
		if g := named[identify(model.child("NodeAttributeName"), 0)]; g != nil && model.first("Geometry", "Mesh") == nil {
			connect(g, model, "")
		}
	}
}
