package ebitenvat

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// SpriteOptions place one of the game's own images among the characters.
type SpriteOptions struct {
	// Position is where the middle of the image's bottom edge goes.
	Position mgl32.Vec3
	// Flat lays the image on the ground, with its middle at Position and its top
	// toward -Z. At GroundHeight it takes shadows, and is drawn before all that stands in its layer.
	Flat bool
	// Lit has the sprite take the scene's light as the ground does: that of the sky and the
	// directional lights, the four strongest point lights, and the shadows of baked scenery.
	Lit bool
	// GeoM transforms the image about that point.
	GeoM ebiten.GeoM
	// PixelsPerMeter is how many of the image's pixels make a meter, so that it
	// grows and shrinks with the characters. 0 means as many as a 2D camera has;
	// with a 3D camera, the sprite then keeps its size on screen.
	PixelsPerMeter float64
	ColorScale     ebiten.ColorScale
	// Filter is nearest or, for any other value, linear without mipmaps.
	Filter ebiten.Filter

	// These are as in [DrawOptions].
	Layer        int
	DepthBias    float64
	Shadow       float64
	GroundHeight float64
}

// FuncOptions place a drawing function among the characters, as [DrawOptions] do.
type FuncOptions struct {
	Position  mgl32.Vec3
	Layer     int
	DepthBias float64
}

// AddSprite queues one of the game's images for the next Draw, which reads its
// pixels. One of up to 255 pixels a side joins the characters' batch; a larger
// one takes a draw call of its own.
func (r *Renderer) AddSprite(img *ebiten.Image, options *SpriteOptions) {
	if options == nil {
		options = &SpriteOptions{}
	}
	o := options
	if card := r.addCard(img, &o.GeoM, o.PixelsPerMeter, o.Filter, o.Flat); card != nil {
		q := r.queue
		card.Lit = o.Lit
		q.Items = append(q.Items, frame.Item{
			Kind: frame.Sprite, Index: uint32(len(q.Cards) - 1), Position: o.Position, Layer: layerOf(o.Layer), Bias: float32(o.DepthBias),
			Style: frame.Style{Color: channels(&o.ColorScale)}, Shadow: float32(o.Shadow), Ground: float32(o.GroundHeight),
		})
	}
}

// addCard returns nil if there is no image.
func (r *Renderer) addCard(img *ebiten.Image, geoM *ebiten.GeoM, pixelsPerMeter float64, filter ebiten.Filter, flat bool) *frame.Card {
	if img == nil || img.Bounds().Empty() {
		return nil
	}
	q := r.queue
	source, ok := q.sprites[img]
	if !ok {
		source = len(q.frame.Sprites)
		q.sprites[img], q.frame.Sprites = source, append(q.frame.Sprites, img)
	}
	card := frame.Card{
		Source: source, Size: img.Bounds().Size(), GeoM: affineOf(geoM),
		PixelsPerMeter: float32(pixelsPerMeter), Filtered: filter != ebiten.FilterNearest, Flat: flat,
	}
	anchor := mgl32.Vec2{float32(card.Size.X) / 2, float32(card.Size.Y)}
	if flat {
		anchor[1] /= 2
	}
	card.GeoM.At = card.GeoM.At.Sub(card.GeoM.X.Mul(anchor[0])).Sub(card.GeoM.Y.Mul(anchor[1]))
	q.Cards = append(q.Cards, card)
	return &q.Cards[len(q.Cards)-1]
}

// AddFunc queues a function that the next Draw calls in its turn, whether or not
// its position is in view. Each one ends a batch, so many sprites are better
// added with AddSprite. What it draws is sorted as a whole; see [Renderer.CaptureDepth].
// Scenery that is in front of it cannot be kept from frame to frame, so put it in
// a higher layer if nothing need hide it. The function must not call r's Draw, Prewarm or Deallocate.
func (r *Renderer) AddFunc(draw func(dst *ebiten.Image), options *FuncOptions) {
	if draw == nil {
		return
	}
	q := r.queue
	item := frame.Item{Kind: frame.Callback, Index: uint32(len(q.frame.Callbacks))}
	if options != nil {
		item.Position, item.Layer, item.Bias = options.Position, layerOf(options.Layer), float32(options.DepthBias)
	}
	q.Items, q.frame.Callbacks = append(q.Items, item), append(q.frame.Callbacks, draw)
}
