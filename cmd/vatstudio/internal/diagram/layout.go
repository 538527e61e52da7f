package diagram

import (
	"image"
	"slices"
)

// The automatic layout leaves room between columns for an arrow's conditions.
const (
	entryWidth  = 190
	columnWidth = 270
	rowHeight   = 140
)

// Grid is the step that nodes are moved by.
const Grid = 10

// place puts nodes where the user did. The others are laid out below them.
func (d *Diagram) place(given map[string]image.Point) {
	var pinned image.Rectangle
	placed := make([]bool, len(d.Nodes))
	for i := range d.Nodes {
		n := &d.Nodes[i]
		if n.At, placed[i] = given[n.Name]; placed[i] {
			pinned = pinned.Union(n.Bounds())
			delete(given, n.Name) // a second state of that name must not hide the first
		}
	}
	f := forest{Diagram: d, placed: placed, children: make([][]int, len(d.Nodes))}
	if !pinned.Empty() {
		f.origin = image.Pt(pinned.Min.X, pinned.Max.Y+rowHeight).Div(Grid).Mul(Grid)
	}
	for _, root := range f.span() {
		column := 1
		if root < FirstState {
			column = 0
		}
		f.layOut(root, column)
	}
}

// forest lays nodes out as trees that grow to the right, each node beside the one that reaches it soonest.
type forest struct {
	*Diagram
	placed   []bool
	children [][]int
	origin   image.Point
	rows     int // in use
}

// span fills in the children by breadth-first search, and returns the roots.
func (f *forest) span() (roots []int) {
	exits := make([][]int, len(f.Nodes))
	for _, a := range f.Arrows {
		exits[a.From] = append(exits[a.From], a.To)
	}
	seen := slices.Clone(f.placed)
	for root := range f.Nodes {
		if seen[root] {
			continue
		}
		seen[root], roots = true, append(roots, root)
		for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
			for _, to := range exits[queue[0]] {
				if !seen[to] {
					seen[to], queue = true, append(queue, to)
					f.children[queue[0]] = append(f.children[queue[0]], to)
				}
			}
		}
	}
	return roots
}

// layOut gives each leaf a row of its own, and centers a node on its children.
func (f *forest) layOut(node, column int) {
	first := f.rows
	for _, child := range f.children[node] {
		f.layOut(child, column+1)
	}
	f.rows = max(f.rows, first+1)
	x := max(0, entryWidth+(column-1)*columnWidth)
	f.Nodes[node].At = f.origin.Add(image.Pt(x, (first+f.rows-1)*rowHeight/2))
}

// FreePlace returns where a new state has room, in the two columns beside the entry.
func (d *Diagram) FreePlace() image.Point {
	for n := 0; ; n++ {
		at := d.Nodes[EntryNode].At.Add(image.Pt(entryWidth+n%2*columnWidth, n/2*rowHeight))
		box := (&Node{Kind: State, At: at}).Bounds().Inset(-2 * Grid)
		if !slices.ContainsFunc(d.Nodes, func(other Node) bool { return other.Bounds().Overlaps(box) }) {
			return at
		}
	}
}

// Snap returns the nearest point of the grid.
func Snap(p image.Point) image.Point { return Point(Vector(p).Mul(1.0 / Grid)).Mul(Grid) }
