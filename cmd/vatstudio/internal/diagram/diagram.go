// Package diagram turns a layer of a graph into nodes and arrows on a plane.
// It draws nothing.
package diagram

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/graph"
)

// Diagram is the picture of one layer.
type Diagram struct {
	// Nodes holds EntryNode, AnyNode, the states in order, and then those that are missing.
	Nodes []Node
	// Arrows holds the transitions in order, and then the one from EntryNode if there is a default.
	Arrows []Arrow
}

// The indices of nodes.
const (
	EntryNode = iota
	AnyNode
	FirstState
)

// Kind is what a node stands for.
type Kind int

// The kinds of node.
const (
	Entry Kind = iota
	Any
	State
	Missing // a name that is referred to, and that no state has
)

// Node is a box.
type Node struct {
	Kind Kind
	// Name is empty for Entry.
	Name string
	At   image.Point // its middle
	// Problems and Warnings are about the node itself.
	Problems, Warnings []string
}

// Arrow is a transition, or points at the default state.
type Arrow struct {
	From, To int
	Path     Path
	Problems []string
}

// Bounds returns the node's box.
func (n *Node) Bounds() image.Rectangle {
	// A long name widens it, by about the width of each letter.
	half := image.Pt(min(max(75, 4*len(n.Name)), 120), 24)
	if n.Kind == Entry || n.Kind == Any {
		half = image.Pt(50, 16)
	}
	return image.Rectangle{Min: n.At.Sub(half), Max: n.At.Add(half)}
}

// New returns the diagram of a layer.
func New(l graphedit.Layer) *Diagram {
	d := &Diagram{Nodes: []Node{{Kind: Entry}, {Kind: Any, Name: graph.AnyState}}}
	byName := map[string]int{graph.AnyState: AnyNode}
	add := func(kind Kind, name string) {
		if _, taken := byName[name]; !taken {
			byName[name] = len(d.Nodes)
		}
		d.Nodes = append(d.Nodes, Node{Kind: kind, Name: name})
	}
	find := func(name string) int {
		if _, ok := byName[name]; !ok {
			add(Missing, name)
		}
		return byName[name]
	}
	for _, s := range *l.States {
		add(State, s.Name)
	}
	for _, t := range *l.Transitions {
		d.Arrows = append(d.Arrows, Arrow{From: find(t.From), To: find(t.To)})
	}
	if *l.Default != "" {
		d.Arrows = append(d.Arrows, Arrow{From: EntryNode, To: find(*l.Default)})
	}
	d.place(l.Positions())
	d.route()
	return d
}

// Mark puts the problems and warnings of a layer on the nodes and arrows that have them.
func (d *Diagram) Mark(layer int, problems, warnings []graph.Problem) {
	for _, p := range problems {
		switch n := d.nodeOf(p.Path); {
		case p.Path.Layer != layer:
		case p.Path.Section == "transition" && p.Path.Index < len(d.Arrows):
			a := &d.Arrows[p.Path.Index]
			a.Problems = append(a.Problems, p.Message)
		case n != nil:
			n.Problems = append(n.Problems, p.Message)
		}
	}
	for _, p := range warnings {
		if n := d.nodeOf(p.Path); n != nil && p.Path.Layer == layer {
			n.Warnings = append(n.Warnings, p.Message)
		}
	}
}

func (d *Diagram) nodeOf(path graph.Path) *Node {
	switch {
	case path.Section == "state" && FirstState+path.Index < len(d.Nodes):
		return &d.Nodes[FirstState+path.Index]
	case path.Section == "" && path.Key == "default":
		return &d.Nodes[EntryNode]
	}
	return nil
}

// Pin keeps every node where it is now, so that an edit does not move the others.
func (d *Diagram) Pin(l graphedit.Layer) {
	positions := l.Positions()
	for _, n := range d.Nodes {
		if _, pinned := positions[n.Name]; !pinned {
			positions[n.Name] = n.At
			l.Move(n.Name, n.At)
		}
	}
}

// Bounds returns a rectangle around all nodes and arrows.
func (d *Diagram) Bounds() (r image.Rectangle) {
	for i := range d.Nodes {
		r = r.Union(d.Nodes[i].Bounds())
	}
	for _, a := range d.Arrows {
		middle, _ := a.Path.Along(0.5)
		r = r.Union(image.Rect(0, 0, 1, 1).Add(Point(middle)))
	}
	return r
}

// NodeAt returns the topmost node within a margin of a point, or -1.
func (d *Diagram) NodeAt(p image.Point, margin int) int {
	for i := len(d.Nodes) - 1; i >= 0; i-- {
		if p.In(d.Nodes[i].Bounds().Inset(-margin)) {
			return i
		}
	}
	return -1
}

// ArrowAt returns the nearest arrow within a distance of a point, or -1.
func (d *Diagram) ArrowAt(p image.Point, reach float32) int {
	nearest := -1
	for i, a := range d.Arrows {
		if distance := a.Path.distance(Vector(p)); distance < reach {
			nearest, reach = i, distance
		}
	}
	return nearest
}

// Vector converts a point.
func Vector(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)} }

// Point returns the point nearest to v.
func Point(v mgl32.Vec2) image.Point {
	return image.Pt(int(mgl32.Round(v.X(), 0)), int(mgl32.Round(v.Y(), 0)))
}
