package fbx

import (
	"cmp"
	"slices"
)

// attribute is a layer element, such as normals, resolved to polygon corners.
// The zero value is an attribute that the mesh lacks.
type attribute struct {
	values  []float64
	width   int
	indices []int32 // of each corner's value; negative for none
}

func (a *attribute) present() bool { return a.indices != nil }

// get copies a corner's value to dst, and reports whether it has one.
func (a *attribute) get(corner int, dst []float32) bool {
	if !a.present() || a.indices[corner] < 0 {
		return false
	}
	for i, x := range a.values[int(a.indices[corner])*a.width:][:a.width] {
		dst[i] = float32(x)
	}
	return true
}

// elements returns the layer elements of one name, in the order of their layers.
func (g *geometry) elements(name string) []*record {
	return slices.SortedStableFunc(g.all(name), func(a, b *record) int { return cmp.Compare(a.number(0, 0), b.number(0, 0)) })
}

func (g *geometry) firstElement(name string) *record { return cmp.Or(g.elements(name)...) }

// readAttribute resolves an element whose values have been read. Its index array
// may have any of the given names.
func (g *geometry) readAttribute(element *record, values []float64, width int, indexNames ...string) attribute {
	if len(values) == 0 {
		return attribute{}
	}
	count := len(values) / width
	var list *record
	if element.child("ReferenceInformationType").text(0) != "Direct" {
		for _, name := range indexNames {
			list = cmp.Or(list, element.child(name))
		}
	}
	if list == nil {
		return attribute{values, width, g.mapCorners(element, count)}
	}
	indirect := list.ints()
	for _, index := range indirect {
		if int(index) >= count {
			list.damaged("index %d is out of range, as mesh %.80q has %d such values", index, g.owner, count)
		}
	}
	return attribute{values, width, lookUp(g.mapCorners(element, len(indirect)), indirect)}
}

// lookUp replaces each index that is not negative by that entry of table.
func lookUp(indices, table []int32) []int32 {
	for i, index := range indices {
		if index >= 0 {
			indices[i] = table[index]
		}
	}
	return indices
}

// mapCorners returns which of an element's count entries each corner takes, with
// -1 where there are too few. It returns nil for an element that cannot be used.
func (g *geometry) mapCorners(element *record, count int) []int32 {
	if count == 0 {
		return nil
	}
	g.file.spend(len(g.corners), 4)
	indices := make([]int32, len(g.corners))
	switch mapping := element.child("MappingInformationType").text(0); {
	case mapping == "AllSame":
	case mapping == "ByVertice" || mapping == "ByVertex" || mapping == "ByControlPoint":
		copy(indices, g.corners)
	// Some old exporters say ByPolygon of values that they give for each corner.
	case mapping == "ByPolygonVertex" || mapping == "ByPolygon" && count == len(g.corners):
		for i := range indices {
			indices[i] = int32(i)
		}
	case mapping == "ByPolygon":
		for i, p := range g.polygons() {
			for corner := p.start; corner < p.end; corner++ {
				indices[corner] = int32(i)
			}
		}
	case mapping == "ByEdge":
		g.mapEdges(indices)
	case mapping == "NoMappingInformation":
		return nil
	default:
		g.file.warn("%s of mesh %.80q has the unknown mapping %.40q and is ignored", element.name, g.owner, mapping)
		return nil
	}
	short := false
	for i, index := range indices {
		if int(index) >= count {
			indices[i], short = -1, true
		}
	}
	if short {
		g.file.warn("%s of mesh %.80q has too few values; defaults stand in for the rest", element.name, g.owner)
	}
	return indices
}

// mapEdges gives each corner the edge that leaves it. Edges lists one such
// corner for each, which stands for all that join the same two control points.
func (g *geometry) mapEdges(indices []int32) {
	list := g.child("Edges")
	starts := list.ints()
	g.file.spend(len(g.corners)+len(starts), 32)
	ends := make([][2]int32, len(g.corners))
	for _, p := range g.polygons() {
		for corner, next := p.end-1, p.start; next < p.end; corner, next = next, next+1 {
			a, b := g.corners[corner], g.corners[next]
			ends[corner] = [2]int32{min(a, b), max(a, b)}
		}
	}
	numbers := map[[2]int32]int32{} // from 1
	for edge, corner := range starts {
		if corner < 0 || int(corner) >= len(ends) {
			list.damaged("index %d is out of range, as mesh %.80q has %d corners", corner, g.owner, len(ends))
		}
		numbers[ends[corner]] = int32(edge + 1)
	}
	for corner := range indices {
		indices[corner] = numbers[ends[corner]] - 1
	}
}
