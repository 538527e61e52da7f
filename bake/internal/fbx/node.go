package fbx

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// readSpace finds the conversion from the file's axes and unit to the scene's.
func (im *importer) readSpace() {
	holder := im.root.child("GlobalSettings")
	if holder == nil {
		holder = im.root.child("Objects").child("GlobalSettings") // before version 7
	}
	settings := properties{holder: holder}
	centimeters := settings.scalar("UnitScaleFactor", 1)
	if centimeters <= 0 {
		im.warn("the file's unit of %v cm is taken as 1 cm", centimeters)
		centimeters = 1
	}
	var axes mgl64.Mat3
	for row, name := range []string{"CoordAxis", "UpAxis", "FrontAxis"} {
		sign := 1.0
		if settings.scalar(name+"Sign", 1) < 0 {
			sign = -1
		}
		if axis := settings.scalar(name, float64(row)); axis >= 0 && axis <= 2 {
			axes.Set(row, int(axis), sign)
		}
	}
	if axes.Det() == 0 {
		im.warn("the file's axes make no sense, so +Y is taken as up")
		axes = mgl64.Ident3()
	}
	im.rig.space = axes.Mul(centimeters / 100)
}

// readNodes lists the models, parents first.
func (im *importer) readNodes() {
	models := im.ofClass("Model")
	abort.If(im.limits.CheckNodes(len(models)))
	numbers, parents := map[*object]int{nil: -1}, make([]int, len(models))
	for i, model := range models {
		numbers[model] = i
	}
	for i, model := range models {
		parents[i] = numbers[parentOf(model)]
	}
	order, cyclic := scene.ParentsFirst(parents)
	if cyclic >= 0 {
		models[cyclic].damaged("%.80q is its own ancestor, in a cycle of parents", models[cyclic].label)
	}
	for _, i := range order {
		im.addNode(models[i])
	}
	// A joint keeps a name that it shares with a mesh, as sockets and other files' animation refer to joints.
	im.scene.NameNodes(func(node int) int {
		if isJoint(im.models[node]) {
			return 0
		}
		return 1
	})
}

func parentOf(model *object) *object {
	for _, out := range model.outputs {
		if out.class == "Model" && out.property == "" {
			return out.object
		}
	}
	return nil
}

func (im *importer) addNode(model *object) {
	parent := im.nodeIndex[parentOf(model)]
	// Without this, the order and the pre- and post-rotation are stored but not used.
	oriented := model.scalar("RotationActive", 1) != 0 && model.scalar("RotationSpaceForLimitOnly", 0) == 0
	n := node{parent: parent, oriented: oriented, inherit: inheritance(model.scalar("InheritType", float64(inheritMatrix)))}
	if order := model.scalar("RotationOrder", 0); oriented && order >= 0 && order <= float64(orderZYX) {
		n.order = rotationOrder(order)
	}
	for slot, property := range nodeProperties {
		fallback := 0.0
		if slot == scalingSlot {
			fallback = 1
		}
		im.rig.rest = append(im.rig.rest, model.vector(property, fallback))
	}
	im.nodeIndex[model] = len(im.models)
	im.models = append(im.models, model)
	im.rig.nodes = append(im.rig.nodes, n)
	im.scene.Nodes = append(im.scene.Nodes, scene.Node{Name: model.label, Parent: parent})
}

func isJoint(model *object) bool {
	return model.kind == "LimbNode" || model.kind == "Limb" ||
		slices.ContainsFunc(model.outputs, func(out link) bool { return out.kind == "Cluster" })
}

// geometricTransform places a model's geometry, but not its children.
func geometricTransform(model *object) mgl64.Mat4 {
	linear := orderXYZ.matrix(model.vector("GeometricRotation", 0))
	return affine(scaled(linear, model.vector("GeometricScaling", 1)), model.vector("GeometricTranslation", 0))
}
