package crowd

// Options are a planner's settings, with no defaults left to fill in.
type Options struct {
	Quality Quality
	// Directions and FrameRate are the finest rounding of shared cells.
	Directions int
	FrameRate  float32
	// Stylized says that the game chose that rounding, and wants to see it.
	// Otherwise cells are only as fine as their size and motion call for.
	Stylized bool
	Memory   int64 // of the atlas, in bytes
	// LODBySize lets characters that the game wants exact have coarser LODs.
	LODBySize    bool
	PixelArt     bool
	OutlineWidth float32
	DepthTest    bool
	CastShadows  bool
}

// Conditions are what may change from frame to frame, besides the queue.
type Conditions struct {
	Camera   Camera
	Lighting Lighting
	Budget   float32 // in multiples of frameWork
	// MaxImageSize is the longest side that the atlas may have.
	MaxImageSize int
}

// frame is what every stage may read, and none changes.
type frame struct {
	number  uint32 // from 1
	options Options
	queue   *Queue
	camera  Camera
	lens    lens
	light   light
	scroll  scroll
	budget  float32 // in work
	largest int     // side of a cell
	// planes is what the kept cells of all models hold, and kinds has more for each of the queue's.
	planes Planes
	kinds  []kind
}

// kind is what a planner knows of a model, which it does not keep alive.
type kind struct {
	planes Planes // that its effects need
	seen   uint32 // the last frame that had it
}

func (f *frame) item(s *subject) *Item { return &f.queue.Items[s.item] }

func (f *frame) model(item *Item) *Model { return f.queue.Models[item.Model] }

func (f *frame) quality(item *Item) Quality {
	if item.Quality != Auto {
		return item.Quality
	}
	return f.options.Quality
}

// keptPlanes returns what a subject's cells hold if they are kept.
func (f *frame) keptPlanes(s *subject) Planes {
	if s.shadow {
		return ColorOnly
	}
	item := f.item(s)
	planes := max(f.planes, f.kinds[item.Model].planes)
	for _, prop := range f.queue.props(item) {
		if prop.Card == 0 {
			return max(planes, WithDepth)
		}
	}
	return planes
}
