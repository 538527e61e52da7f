package ebitenvat

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// SpriteOptions place one of the game's own images among the characters.
type SpriteOptions struct {
	// Position is where the middle of the image's bottom edge goes.
	Position mgl32.Vec3
	// GeoM transforms the image about that point.
	GeoM ebiten.GeoM
	// PixelsPerMeter is how many of the image's pixels make a metre, so that it
	// grows and shrinks with the characters. 0 means as many as a 2D camera has;
	// with a 3D camera, the sprite then keeps its size on screen.
	PixelsPerMeter float64
	ColorScale     ebiten.ColorScale
	// Filter is nearest or, for any other value, linear without mipmaps.
	Filter ebiten.Filter

	// Layer, DepthBias and Shadow are as in [DrawOptions].
	Layer     int
	DepthBias float64
	Shadow    float64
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
	if item, _ := r.addSprite(img, &o.GeoM, o.PixelsPerMeter, o.Filter); item != nil {
		item.Position, item.Layer, item.Bias = o.Position, layerOf(o.Layer), float32(o.DepthBias)
		item.Style.Color, item.Shadow = channels(&o.ColorScale), float32(o.Shadow)
	}
}

func (r *Renderer) addSprite(img *ebiten.Image, geoM *ebiten.GeoM, pixelsPerMeter float64, filter ebiten.Filter) (*crowd.Item, *crowd.Extra) {
	if img == nil || img.Bounds().Empty() {
		return nil, nil
	}
	q := r.queue
	source, ok := q.sprites[img]
	if !ok {
		source = len(q.frame.Sprites)
		q.sprites[img], q.frame.Sprites = source, append(q.frame.Sprites, img)
	}
	item := q.Add(nil)
	item.Kind = crowd.Sprite
	extra := q.Extend(item)
	extra.Source, extra.Size = source, img.Bounds().Size()
	extra.PixelsPerMeter, extra.Filtered = float32(pixelsPerMeter), filter != ebiten.FilterNearest
	extra.GeoM = affineOf(geoM)
	foot := mgl32.Vec2{float32(extra.Size.X) / 2, float32(extra.Size.Y)}
	extra.GeoM.At = extra.GeoM.At.Sub(extra.GeoM.X.Mul(foot[0])).Sub(extra.GeoM.Y.Mul(foot[1]))
	return item, extra
}

// AddFunc queues a function that the next Draw calls in its turn, whether or not
// its position is in view. Each one ends a batch, so many sprites are better
// added with AddSprite. The function must not call r's Draw, Prewarm or Deallocate.
func (r *Renderer) AddFunc(draw func(dst *ebiten.Image), options *FuncOptions) {
	if draw == nil {
		return
	}
	q := r.queue
	item := q.Add(nil)
	item.Kind = crowd.Callback
	if options != nil {
		item.Position, item.Layer, item.Bias = options.Position, layerOf(options.Layer), float32(options.DepthBias)
	}
	q.Extend(item).Source = len(q.frame.Callbacks)
	q.frame.Callbacks = append(q.frame.Callbacks, draw)
}
