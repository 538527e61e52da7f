package crowd

import "image"

// Canvas carries out a plan. It may put everything off until Flush, but must
// then do all Render and Copy calls before the others, and those in order.
// Arguments are valid only during the call.
type Canvas interface {
	Render(job *Job)
	// Copy puts a sprite's image into the atlas.
	Copy(source int, to image.Rectangle)
	Draw(quad *Quad)
	// DrawSprite draws a sprite's own image in place of the quad's source.
	DrawSprite(source int, quad *Quad)
	// Shadow darkens the image of the unit disc.
	Shadow(disc *Affine, opacity float32)
	Call(source int)
	// Flush says how large the atlas must be. What it holds must survive growing.
	Flush(atlas image.Point)
}
