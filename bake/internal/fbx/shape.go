package fbx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/finite"
)

// channel is one slider of a blend shape. It passes through its shapes, each of
// them a morph target, as it goes from 0 to 100 percent and beyond.
type channel struct {
	slot  int
	stops []stop // ascending
}

// stop is where a channel shows one shape in full.
type stop struct {
	percent float64
	target  int // counted from the channel's first; -1 for the unchanged mesh
}

// channelUse is a channel of one part.
type channelUse struct {
	*channel
	firstWeight int
}

func (c *channel) targets() int { return len(c.stops) - 1 }

// resolve writes the weights of the channel's targets.
func (c *channel) resolve(percent float64, weights []float64) {
	clear(weights[:c.targets()])
	i := 1
	for i < c.targets() && c.stops[i].percent <= percent {
		i++
	}
	from, to := c.stops[i-1], c.stops[i]
	if from.percent == to.percent {
		return
	}
	t := (percent - from.percent) / (to.percent - from.percent)
	if from.target >= 0 {
		weights[from.target] = 1 - t
	}
	if to.target >= 0 {
		weights[to.target] = t
	}
}

// addChannels makes room in the pose for the weights of one part.
func (im *importer) addChannels(channels []*channel) {
	for _, c := range channels {
		im.spend(len(c.stops), 64)
		im.rig.channels = append(im.rig.channels, channelUse{c, im.rig.weights})
		im.rig.weights += c.targets()
	}
}

// shapeReader adds a geometry's shapes to its mesh.
type shapeReader struct {
	*geometry
	mesh     *scene.Mesh
	vertices buckets // by control point
}

// readChannels gives m its morph targets. points has the control point of each vertex.
func (im *importer) readChannels(g *geometry, points []int32, m *scene.Mesh) (channels []*channel) {
	if g.first("Deformer", "BlendShape") == nil && g.child("Shape") == nil {
		return nil
	}
	r := shapeReader{g, m, groupBy(points, g.pointCount())}
	for deformer := range g.from("Deformer", "BlendShape") {
		for o := range deformer.from("Deformer", "BlendShapeChannel") {
			stops := r.readStops(o)
			if len(stops) < 2 {
				continue
			}
			percent := o.child("DeformPercent").number(0, 0)
			if o.has("DeformPercent") {
				percent = o.scalar("DeformPercent", 0)
			}
			// Some exporters animate a property of the geometry, as version 6 does.
			name := o.label[strings.LastIndexByte(o.label, '.')+1:]
			channels = append(channels, &channel{im.channelSlot(percent, target{o, "DeformPercent"}, target{g.object, name}), stops})
		}
	}
	if len(channels) > 0 {
		return channels
	}
	// Before version 7200, shapes lie in the geometry, and their sliders are its
	// properties or its model's.
	for shape := range g.all("Shape") {
		name := shape.text(0)
		r.addTarget(name, shape, nil)
		aliases := []target{{g.object, name}, {g.object, name + " (Shape)"}}
		percent := g.scalar(name, 0)
		for _, out := range g.outputs {
			if out.class == "Model" {
				im.spend(2, trackCost)
				aliases = append(aliases, target{out.object, name}, target{out.object, name + " (Shape)"})
				percent = out.scalar(name, percent)
			}
		}
		channels = append(channels, &channel{im.channelSlot(percent, aliases...), []stop{{0, -1}, {100, 0}}})
	}
	return channels
}

// channelSlot returns the slot of a slider that takes know by any of the given names.
func (im *importer) channelSlot(percent float64, aliases ...target) int {
	slot, known := im.slots[aliases[0]]
	if !known {
		slot = len(im.rig.rest)
		im.rig.rest = append(im.rig.rest, mgl64.Vec3{percent})
	}
	for _, alias := range aliases {
		im.slots[alias] = slot
	}
	return slot
}

// readStops adds the shapes of a channel.
func (r shapeReader) readStops(o *object) []stop {
	shapes, percents := o.list("Geometry", "Shape"), o.child("FullWeights").floats()
	// Blender has no in-betweens, and uses their array to weight each vertex of its one shape.
	var mask []float64
	if len(shapes) == 1 && (len(percents) > 1 || strings.HasPrefix(r.file.root.child("FBXHeaderExtension").child("Creator").text(0), "Blender")) {
		mask, percents = percents, nil
	}
	stops := []stop{{0, -1}}
	for i, shape := range shapes {
		percent := 100 * float64(i+1) / float64(len(shapes))
		if i < len(percents) {
			percent = percents[i]
		}
		stops = append(stops, stop{percent, i})
		r.addTarget(shape.label, shape.record, mask)
	}
	slices.SortStableFunc(stops, func(a, b stop) int { return cmp.Compare(a.percent, b.percent) })
	return stops
}

// offsetCost is the memory of one vertex of a target, while it is being sorted too.
const offsetCost = 40

// addTarget scales each offset by its percentage in mask, if that has one for each.
func (r shapeReader) addTarget(name string, shape *record, mask []float64) {
	list := shape.child("Indexes")
	indices, offsets, normals := list.ints(), shape.child("Vertices").floats(), shape.child("Normals").rawFloats()
	if len(offsets) != 3*len(indices) {
		shape.damaged("shape %.80q has %d indices but %d coordinates", name, len(indices), len(offsets))
	}
	r.checkPoints(list, indices)
	r.file.spend(1, recordCost)
	if len(normals) != len(offsets) || r.mesh.Normals == nil || !finite.All(normals...) ||
		!slices.ContainsFunc(normals, func(x float64) bool { return x != 0 }) {
		normals = nil
	}
	t := scene.Target{Name: name}
	for _, m := range r.moves(indices) {
		scale := 1.0
		if len(mask) == len(indices) {
			scale = mask[m.entry] / 100
		}
		at := func(values []float64) mgl32.Vec3 { return narrow(mgl64.Vec3(values[3*int(m.entry):]).Mul(scale)) }
		if n := len(t.Vertices); n > 0 && t.Vertices[n-1] == uint32(m.vertex) {
			t.Positions[n-1] = t.Positions[n-1].Add(at(offsets))
			continue
		}
		t.Vertices, t.Positions = append(t.Vertices, uint32(m.vertex)), append(t.Positions, at(offsets))
		if normals != nil {
			t.Normals = append(t.Normals, at(normals))
		}
	}
	r.mesh.Targets = append(r.mesh.Targets, t)
}

// move ties a vertex to an entry of a shape.
type move struct{ vertex, entry int32 }

// moves returns, in order, the vertices at the control points that a shape lists.
func (r shapeReader) moves(points []int32) (moves []move) {
	for entry, point := range points {
		vertices := r.vertices.of(point)
		r.file.spend(len(vertices), offsetCost)
		for _, vertex := range vertices {
			moves = append(moves, move{vertex, int32(entry)})
		}
	}
	slices.SortFunc(moves, func(a, b move) int { return cmp.Or(cmp.Compare(a.vertex, b.vertex), cmp.Compare(a.entry, b.entry)) })
	return moves
}
