package asset

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

var emptyBox = baked.Box{Min: [3]int8{127, 127, 127}, Max: [3]int8{-128, -128, -128}}

func union(a, b baked.Box) baked.Box {
	for axis := range 3 {
		a.Min[axis], a.Max[axis] = min(a.Min[axis], b.Min[axis]), max(a.Max[axis], b.Max[axis])
	}
	a.Radius = 0 // a's sphere may not hold b
	return a
}

// frameBox returns a box around all groups in a frame.
func frameBox(d *baked.Data, frame int) baked.Box {
	box := emptyBox
	for _, b := range d.Boxes[frame*len(d.Groups):][:len(d.Groups)] {
		box = union(box, b)
	}
	return box
}

// wholeBoxes gives packs without pages, which are never drawn, one box a frame.
func wholeBoxes(packs []*baked.Data) (groups []uint16, boxes []baked.Box) {
	for _, pack := range packs {
		for frame := range pack.Frames {
			boxes = append(boxes, frameBox(pack, frame))
		}
	}
	return []uint16{0}, boxes
}

// measureBoxes groups d's points much as its first frame's boxes do, and
// returns boxes for all its frames. Packs that group their points differently
// need it, since boxes blend only if they hold the same points.
func measureBoxes(d *baked.Data) (groups []uint16, boxes []baked.Box) {
	decoder := baked.NewDecoder(d)
	positions := decoder.AppendPositions(nil, &graph.Pose{})
	groups, groupOf := regroup(d, positions)
	frames := d.Frames
	for clip, c := range d.Clips {
		for k := range c.Frames() {
			positions = decoder.AppendFrame(positions[:0], clip, k)
			boxes = append(boxes, slices.Repeat([]baked.Box{emptyBox}, len(groups))...)
			row := boxes[len(boxes)-len(groups):]
			for i, p := range positions {
				row[groupOf[i]] = union(row[groupOf[i]], boxAround(p, &frames[0]))
			}
			frames = frames[1:]
		}
	}
	return groups, boxes
}

// regroup puts each point with the nearest of its part's boxes in the first frame.
func regroup(d *baked.Data, positions []mgl32.Vec3) (groups []uint16, groupOf []int) {
	candidates := make([][]int, len(d.Parts))
	for g, part := range d.Groups {
		candidates[part] = append(candidates[part], g)
	}
	numbers := make(map[[2]int]int)
	for i, p := range positions {
		part, at := d.Points[i].Part, boxAround(p, &d.Frames[0])
		best, least := [2]int{int(part), -1}, math.MaxInt
		for _, g := range candidates[part] {
			distance := 0
			for axis := range 3 {
				offset := int(d.Boxes[g].Min[axis]) + int(d.Boxes[g].Max[axis]) - 2*int(at.Min[axis])
				distance += offset * offset
			}
			if distance < least {
				best[1], least = g, distance
			}
		}
		if _, ok := numbers[best]; !ok {
			numbers[best], groups = len(groups), append(groups, part)
		}
		groupOf = append(groupOf, numbers[best])
	}
	return groups, groupOf
}

func boxAround(p mgl32.Vec3, frame *baked.Frame) (box baked.Box) {
	const slack = 0.05 // for the rounding of p
	for axis, x := range p {
		units := float64(x-frame.Center[axis]) / float64(frame.Scale) * baked.BoxUnit
		box.Min[axis] = int8(min(max(math.Floor(units-slack), -127), 127))
		box.Max[axis] = int8(min(max(math.Ceil(units+slack), -127), 127))
	}
	return box
}
