package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strings"

	"github.com/ebitenvat/vat/internal/baked"
)

const (
	profilePages = 8
	// largestPage is the largest image of any device. More pages than mostPages are surely a mistake.
	largestPage, mostPages = 16384, 1 << 19
)

var profileSizes = [...]int{ProfileMobile: 2048, ProfileDesktopConservative: 4096, ProfileDesktopHigh: 8192, ProfileCustom: 2048, ProfileCurrentGPU: 0}

func (p *plan) resolveProfile() error {
	switch {
	case p.MaxSize < 0 || p.MaxPages < 0:
		return errors.New("--max-size and --max-pages cannot be negative")
	case p.Profile == ProfileCustom && p.MaxSize == 0 && p.MaxPages == 0:
		return errors.New("profile custom needs --max-size, --max-pages or both")
	case p.Profile == ProfileCurrentGPU && p.MaxSize == 0:
		return errors.New("profile current-gpu needs a running game to set MaxSize to ebiten.MaxImageSize(); elsewhere, choose another profile")
	}
	size := min(cmp.Or(p.MaxSize, profileSizes[p.Profile]), largestPage)
	p.data.PageSize = 1 << (bits.Len(uint(size)) - 1)
	return nil
}

func (p *plan) allowedPages() int64 {
	if p.MaxPages == 0 && p.Profile == ProfileCustom {
		return mostPages
	}
	return int64(min(cmp.Or(p.MaxPages, profilePages), mostPages))
}

// textureRoom returns how many texels the textures may take: as many as the pages may.
func (p *plan) textureRoom() int {
	const most = baked.MaxTableTexels / 2 // with its frames, a model then loads under the default limit of 1 GiB
	page, table := int64(p.data.PageSize), p.data.TableSize()
	return max(int(min(p.allowedPages()*page*page, most)), table*table)
}

// mostBytes bounds the memory that a bake allocates for its frames.
func (p *plan) mostBytes() int64 { return min(max(p.model.limits.Bytes, 2<<30), math.MaxInt) }

// storage is all that decides the size of the pages.
type storage struct {
	mode                            baked.Mode
	precision                       baked.Precision
	normals                         baked.Normals
	points, vertices, bones, frames int
	pageSize                        int
	keyTexels                       [2]int // of a skeleton's frame, by precision
}

func (p *plan) storage(mode baked.Mode) storage {
	d := p.data
	return storage{mode, d.Precision, d.Normals, len(d.Points), len(d.Vertices), len(p.rig.Bones), p.timeline.Len(), d.PageSize, p.joints.keyTexels()}
}

// frameTexels is what baked.Data.FrameTexels would be.
func (s storage) frameTexels() int {
	if s.mode == baked.BoneMode {
		return cmp.Or(s.keyTexels[s.precision], 4*s.bones*s.precision.Texels())
	}
	return s.points*s.precision.Texels() + s.vertices*s.normals.Texels()
}

func (s storage) texels() int64 { return int64(s.frames) * int64(s.frameTexels()) }

func (s storage) pages() int64 {
	page := int64(s.pageSize) * int64(s.pageSize)
	return (s.texels() + page - 1) / page
}

func (p *plan) fits(s storage) bool {
	return s.pages() <= p.allowedPages() && 4*s.texels() <= p.mostBytes()
}

func (p *plan) checkPages(context.Context) error {
	s := p.storage(p.data.Mode)
	if p.fits(s) {
		return nil
	}
	problem := fmt.Sprintf("needs %d pages of %dx%[2]d, but profile %s allows %d", s.pages(), s.pageSize, p.Profile, p.allowedPages())
	switch {
	case s.pages() <= p.allowedPages():
		problem = fmt.Sprintf("needs %d MiB of pages, but the limit is %d MiB unless Limits.Bytes is raised", 4*s.texels()>>20, p.mostBytes()>>20)
	case p.MaxPages != 0:
		problem = fmt.Sprintf("needs %d pages of %dx%[2]d, but --max-pages allows %d", s.pages(), s.pageSize, p.allowedPages())
	}
	return errors.New(strings.Join(append([]string{problem}, p.remedies(s)...), "; "))
}

// checkBytes runs checkPages early for a bake so large that not even its estimate can be made.
func (p *plan) checkBytes(ctx context.Context) error {
	if s := p.storage(p.data.Mode); s.texels() > math.MaxInt32 || s.pages() > mostPages {
		return p.checkPages(ctx)
	}
	return nil
}

// remedies lists changes that would each make a bake fit.
func (p *plan) remedies(s storage) (remedies []string) {
	try := func(change string, edit func(*storage)) bool {
		changed := s
		if edit(&changed); p.fits(changed) {
			remedies = append(remedies, fmt.Sprintf("%s would need %d", change, changed.pages()))
		}
		return p.fits(changed)
	}
	if s.bones <= baked.MaxBones {
		try("--mode bone", func(s *storage) { s.mode = baked.BoneMode })
	}
	try("--mode vertex", func(s *storage) { s.mode = baked.VertexMode })
	try("--precision half", func(s *storage) { s.precision = baked.Half })
	if !try("--normals packed", func(s *storage) { s.normals = baked.PackedNormals }) {
		try("--normals none", func(s *storage) { s.normals = baked.NoNormals })
	}
	for _, rate := range []float64{60, 30, 24, 20, 15, 12, 10} {
		if rate < p.Rate && try(fmt.Sprint("--rate ", rate), func(s *storage) { s.frames = p.framesAt(rate) }) {
			break
		}
	}
	for _, profile := range []Profile{ProfileDesktopConservative, ProfileDesktopHigh} {
		if p.MaxSize == 0 && try("--profile "+profile.String(), func(s *storage) { s.pageSize = profileSizes[profile] }) {
			break
		}
	}
	for size := 2 * s.pageSize; p.MaxSize != 0 && p.Profile != ProfileCurrentGPU && size <= largestPage; size *= 2 {
		if try(fmt.Sprint("--max-size ", size), func(s *storage) { s.pageSize = size }) {
			break
		}
	}
	if 4*s.texels() <= p.mostBytes() && s.pages() <= mostPages {
		remedies = append(remedies, fmt.Sprintf("--max-pages %d would allow it", s.pages()))
	}
	return append(remedies, "or choose fewer clips with --clip")
}

// framesAt returns about how many frames there would be at another default rate.
func (p *plan) framesAt(rate float64) (count int) {
	for _, c := range p.timeline.Clips {
		if c.Rate == p.Rate {
			c.Rate = rate
		}
		count += c.Frames()
	}
	return count
}

// checkTables refuses a LOD whose mesh the shaders could not read.
func (p *plan) checkTables(context.Context) error {
	d := p.data
	for i, lod := range d.LODs {
		if n := d.UsedVertices(i); n > baked.MaxVertices {
			return fmt.Errorf("LOD %d has %d vertices, but the limit is %d; decimate the mesh, smooth its normals, or use --normals none", i, n, baked.MaxVertices)
		}
		if side := baked.ImageSize(d.MeshLayout(i).Texels).X; side > d.TableSize() {
			return fmt.Errorf("the %d triangles of LOD %d need an image %d wide, but the limit is %d; decimate the mesh, or use %s",
				len(lod.Triangles), i, side, d.TableSize(), p.largerImages(side))
		}
	}
	return nil
}

func (p *plan) largerImages(side int) string {
	for _, profile := range []Profile{ProfileDesktopConservative, ProfileDesktopHigh} {
		if p.MaxSize == 0 && profileSizes[profile] >= side {
			return "--profile " + profile.String()
		}
	}
	return fmt.Sprint("--max-size ", side)
}
