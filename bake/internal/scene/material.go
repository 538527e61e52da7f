package scene

import "github.com/ebitenvat/vat/internal/baked"

// Material is a source material. Its maps index Scene.Images.
type Material struct {
	baked.Material
	// Tinted says that BaseColor multiplies a map, and does not stand in for one.
	Tinted bool
	// Opacity, if not nil, gives the base color map its alpha.
	Opacity *Image
}

// Image is a texture as the file holds it, not yet decoded.
type Image struct {
	Name string // the file name, if it has one, for warnings
	Data []byte // nil if it could not be read
	Err  error  // why not
}
