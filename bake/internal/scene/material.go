package scene

import "github.com/ebitenvat/vat/internal/baked"

// Material is a source material. Its maps index Scene.Images.
type Material struct {
	baked.Material
	// Blended marks true transparency, which the baker turns into a cut-out.
	Blended bool
}

// Image is a texture as the file holds it, not yet decoded.
type Image struct {
	Name string // the file name, if it has one, for warnings
	Data []byte // nil if it could not be read
	Err  error  // why not
}
