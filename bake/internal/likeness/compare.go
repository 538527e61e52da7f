package likeness

import (
	"context"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/parallel"
)

// pixelSizes are the widths of a pixel, in samples, at which pictures are compared.
var pixelSizes = [...]int{2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32}

const (
	// noticed is the least difference, in any channel, that counts as a feature lost or gained.
	// A dark eye on a light face reaches it when it covers half a pixel.
	noticed = 0.3
	// Pictures are laid over a background of this gray. So that a gray model has
	// an outline too, coverage is a fourth channel, of this weight.
	background, coverageWeight = 0.4, 0.5
	// One pixel in pixelsPerChange may change noticeably as edges move. With more, limbs look thin.
	pixelsPerChange = 25
	// forgiven is how many views may look wrong. A small gap that closes shows in one view, but a lost feature in several.
	forgiven = 1
)

// Pixels returns, for each LOD, the smallest size of a pixel, in meters, at which it looks like LOD 0.
// That is 0 if it looks alike even in the largest pictures, which are 128 px.
func (m *Model) Pixels(ctx context.Context) ([]float32, error) {
	views, size := m.views(), m.sampleSize()
	pixels := make([]float32, len(m.Data.LODs))
	if !(size > 0) {
		return pixels, nil
	}
	failures := make([][]int, len(views))
	err := parallel.ForEach(ctx, len(views), func() func(int) error {
		var j judge
		return func(i int) error {
			j.look(m, views[i], size)
			failures[i] = j.failures(m, views[i].apart)
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	for lod := range pixels {
		slices.SortFunc(failures, func(a, b []int) int { return b[lod] - a[lod] })
		if n := failures[forgiven][lod]; n > 0 {
			pixels[lod] = size * float32(pixelSizes[min(n, len(pixelSizes)-1)])
		}
	}
	return pixels, nil
}

// judge holds the space that comparing takes.
type judge struct {
	camera
	sums grid
	want [len(pixelSizes)]grid
	got  grid
}

// failures returns, for each LOD, the index in pixelSizes after the last size at which it looks wrong in a view.
func (j *judge) failures(m *Model, apart bool) []int {
	counts, subjects := make([]int, len(m.Data.LODs)), make([][][]int32, len(m.Data.LODs))
	for lod := range subjects {
		subjects[lod] = m.subjects(lod, apart)
	}
	for subject, triangles := range subjects[0] {
		const margin = 4 // for a LOD that bulges
		rect := j.bounds(triangles).Inset(-margin)
		j.draw(rect, 0, triangles)
		j.sums.sum(&j.picture)
		for i, size := range pixelSizes {
			j.want[i].shrink(&j.sums, size)
		}
		for lod := 1; lod < len(subjects); lod++ {
			j.draw(rect, lod, subjects[lod][subject])
			j.sums.sum(&j.picture)
			for i := len(pixelSizes) - 1; i >= counts[lod]; i-- {
				if j.got.shrink(&j.sums, pixelSizes[i]); j.got.looksUnlike(&j.want[i]) {
					counts[lod] = i + 1
				}
			}
		}
	}
	return counts
}

// grid is a rectangle of colors.
type grid struct {
	width, height int
	colors        []color
}

func (g *grid) resize(width, height int) {
	g.width, g.height, g.colors = width, height, slices.Grow(g.colors[:0], width*height)[:width*height]
}

// sum makes g the summed-area table of a picture, lit, less its background.
func (g *grid) sum(p *picture) {
	g.resize(p.rect.Dx()+1, p.rect.Dy()+1)
	clear(g.colors[:g.width])
	for y := 1; y < g.height; y++ {
		above, row := g.colors[(y-1)*g.width:], g.colors[y*g.width:]
		row[0] = color{}
		var red, green, blue, cover float32
		for x := 1; x < g.width; x++ {
			s, a := &p.samples[(y-1)*(g.width-1)+x-1], &above[x]
			if c := &s.color; c[3] > 0 {
				red, green, blue = red+c[0]*s.light-background, green+c[1]*s.light-background, blue+c[2]*s.light-background
				cover += coverageWeight
			}
			row[x] = color{a[0] + red, a[1] + green, a[2] + blue, a[3] + cover}
		}
	}
}

// shrink makes g the picture that sums holds, in pixels of a size, inside a border of empty ones.
func (g *grid) shrink(sums *grid, size int) {
	g.resize((sums.width+size-2)/size+2, (sums.height+size-2)/size+2)
	clear(g.colors)
	share := 1 / float32(size*size)
	for y := range g.height - 2 {
		low, high := sums.colors[y*size*sums.width:], sums.colors[min((y+1)*size, sums.height-1)*sums.width:]
		for x := range g.width - 2 {
			left, right := x*size, min((x+1)*size, sums.width-1)
			pixel, a, b, c, d := &g.colors[(y+1)*g.width+x+1], &high[right], &high[left], &low[right], &low[left]
			for k := range pixel {
				pixel[k] = (a[k] - b[k] - c[k] + d[k]) * share
			}
		}
	}
}

// looksUnlike reports whether g has lost or gained a feature, or too many of its pixels have changed.
func (g *grid) looksUnlike(want *grid) bool {
	var covered, changed int
	for i := range g.colors {
		a, b := &g.colors[i], &want.colors[i]
		if a[3] > 0 || b[3] > 0 {
			covered++
		}
		for k := range a {
			if d := a[k] - b[k]; d > noticed || d < -noticed {
				changed++
				break
			}
		}
	}
	return changed > 1+covered/pixelsPerChange || changed > 0 && (g.lacks(want) || want.lacks(g))
}

// lacks reports whether a pixel of other is lighter or darker, in some channel, than all nine pixels
// around that place in g. An edge that has moved by less than a pixel does not count.
func (g *grid) lacks(other *grid) bool {
	for i := g.width + 1; i < len(g.colors)-g.width-1; i++ {
		for k, want := range &other.colors[i] {
			if d := want - g.colors[i][k]; d < noticed && d > -noticed {
				continue
			}
			low, high := g.colors[i][k], g.colors[i][k]
			for _, row := range [3]int{i - g.width, i, i + g.width} {
				for _, c := range g.colors[row-1 : row+2] {
					low, high = min(low, c[k]), max(high, c[k])
				}
			}
			if want < low-noticed || want > high+noticed {
				return true
			}
		}
	}
	return false
}
