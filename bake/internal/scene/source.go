package scene

import "io/fs"

// Source is a model file and the files around it.
type Source struct {
	Data []byte
	// FS and Dir locate the files that Data refers to. Nothing outside FS is read.
	FS  fs.FS
	Dir string
	// Disk is the absolute path of FS, with a slash at its end, if FS is a whole disk.
	Disk   string
	Limits Limits
}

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
