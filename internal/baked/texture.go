package baked

// Texture is an image with its mip levels.
type Texture struct {
	Width, Height int
	// Pix holds RGBA texels with straight alpha, row by row and level after
	// level, down to 1x1. Each level has half the sides of the one before,
	// rounded down but at least 1. Color maps are sRGB and the others linear.
	Pix []byte
}

// TextureTexels returns the texels in all levels of a texture.
func TextureTexels(width, height int) int {
	n := width * height
	for width > 1 || height > 1 {
		width, height = max(width/2, 1), max(height/2, 1)
		n += width * height
	}
	return n
}

// Texels returns the texels in all levels of t.
func (t Texture) Texels() int { return TextureTexels(t.Width, t.Height) }

// Halved returns t without its finest level, unless that is its only one. Pix may be nil.
func (t Texture) Halved() Texture {
	if t.Pix != nil && max(t.Width, t.Height) > 1 {
		t.Pix = t.Pix[4*t.Width*t.Height:]
	}
	t.Width, t.Height = max(t.Width/2, 1), max(t.Height/2, 1)
	return t
}

// Within returns t without the levels that have a side longer than the given one.
func (t Texture) Within(side int) Texture {
	for max(t.Width, t.Height) > max(side, 1) {
		t = t.Halved()
	}
	return t
}

// FitTextures halves the largest of the textures until together they have no
// more texels than room, or one each.
func FitTextures(textures []Texture, room int) {
	var excess int64
	for _, t := range textures {
		excess += int64(t.Texels())
	}
	excess -= int64(room)
	for ceiling := MaxTableTexels; excess > 0 && ceiling > 0; ceiling /= 2 {
		for i := 0; i < len(textures) && excess > 0; i++ {
			if t := textures[i]; t.Width*t.Height > ceiling {
				textures[i], excess = t.Halved(), excess-int64(t.Width*t.Height)
			}
		}
	}
}
