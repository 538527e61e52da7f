package scene

import "fmt"

// Limits bound what a file may ask for, so that a damaged one is refused
// before it costs time or memory. Every field is positive.
type Limits struct {
	Bytes     int64   // of one file, and of all that it inflates to
	Nodes     int     // in the scene
	Triangles int     // over all parts
	Depth     int     // of nested records
	Seconds   float64 // of one clip
}

// DefaultLimits are well above what real characters need.
func DefaultLimits() Limits {
	return Limits{Bytes: 1 << 30, Nodes: 100_000, Triangles: 10_000_000, Depth: 256, Seconds: 3600}
}

// CheckBytes returns an error if what takes more than l.Bytes.
func (l Limits) CheckBytes(what string, bytes int64) error {
	if bytes > l.Bytes || bytes < 0 {
		return fmt.Errorf("%s takes more than the limit of %d bytes; if that is intended, raise Limits.Bytes", what, l.Bytes)
	}
	return nil
}

// CheckNodes returns an error if there are more than l.Nodes.
func (l Limits) CheckNodes(nodes int) error {
	if nodes > l.Nodes {
		return fmt.Errorf("has %d nodes, more than the limit of %d; export only the character, or raise Limits.Nodes", nodes, l.Nodes)
	}
	return nil
}

// CheckTriangles returns an error if there are more than l.Triangles.
func (l Limits) CheckTriangles(triangles int64) error {
	if triangles > int64(l.Triangles) {
		return fmt.Errorf("has at least %d triangles, more than the limit of %d; decimate the mesh, or raise Limits.Triangles", triangles, l.Triangles)
	}
	return nil
}

// CheckSeconds returns an error if a clip is longer than l.Seconds.
func (l Limits) CheckSeconds(clip string, seconds float64) error {
	if seconds > l.Seconds {
		return fmt.Errorf("clip %q is %.6g seconds long, more than the limit of %g; remove its stray keys, or raise Limits.Seconds", clip, seconds, l.Seconds)
	}
	return nil
}
