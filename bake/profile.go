package bake

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strings"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

const (
	profilePages = 8
	// largestPage is the largest image of any device. More pages than mostPages are surely a mistake.
	largestPage, mostPages = 16384, 1 << 19
)

var profileSizes = [...]int{ProfileMobile: 2048, ProfileDesktopConservative: 4096, ProfileDesktopHigh: 8192, ProfileCustom: 2048, ProfileCurrentGPU: 0}

// PageSize returns the longest side of the profile's pages, or 0 for ProfileCurrentGPU.
func (p Profile) PageSize() int {
	if profiles.check(p) != nil {
		return 0
	}
	return profileSizes[p]
}

// budget is the room that the options give a bake.
type budget struct {
	profile           Profile
	maxSize, maxPages int     // as given, so that an error names the option in force
	rate              float64 // of the clips that give none
	pageSize          int
	pages             int64
	bytes             int64 // of memory, for the frames
}

func newBudget(o *Options, limits Limits) (budget, error) {
	switch {
	case o.MaxSize < 0 || o.MaxPages < 0:
		return budget{}, errors.New("--max-size and --max-pages cannot be negative")
	case o.Profile == ProfileCustom && o.MaxSize == 0 && o.MaxPages == 0:
		return budget{}, errors.New("profile custom needs --max-size, --max-pages or both")
	case o.Profile == ProfileCurrentGPU && o.MaxSize == 0:
		return budget{}, errors.New("profile current-gpu needs a running game to set MaxSize to ebiten.MaxImageSize(); elsewhere, choose another profile")
	}
	size, pages := min(cmp.Or(o.MaxSize, profileSizes[o.Profile]), largestPage), min(cmp.Or(o.MaxPages, profilePages), mostPages)
	if o.MaxPages == 0 && o.Profile == ProfileCustom {
		pages = mostPages
	}
	return budget{
		profile: o.Profile, maxSize: o.MaxSize, maxPages: o.MaxPages, rate: cmp.Or(o.Rate, DefaultRate),
		pageSize: 1 << (bits.Len(uint(size)) - 1), pages: int64(pages), bytes: min(max(limits.Bytes, 2<<30), math.MaxInt),
	}, nil
}

// textureRoom returns how many texels the textures may take: as many as the pages may.
func (b budget) textureRoom() int {
	const most = baked.MaxTableTexels / 2 // with its frames, a model then loads under the default limit of 1 GiB
	page, table := int64(b.pageSize), (&baked.Data{PageSize: b.pageSize}).TableSize()
	return max(int(min(b.pages*page*page, most)), table*table)
}

// storage is all that decides the size of the pages.
type storage struct {
	mode                            baked.Mode
	precision                       baked.Precision
	normals                         baked.Normals
	points, vertices, bones, frames int
	pageSize                        int
	skeleton                        *pose.Skeleton // that bone mode would have, or nil
}

func storageOf(d *baked.Data, m *mesh, t *frames.Timeline, j *joints) storage {
	// The simplifier may have added vertices to the pool's.
	return storage{d.Mode, d.Precision, d.Normals, m.pool.Points, max(m.pool.Vertices, len(d.Vertices)), len(m.rig.Bones), t.Fewest(), d.PageSize, j.skeleton}
}

// in returns s as it would be in another mode.
func (s storage) in(mode baked.Mode) storage {
	s.mode = mode
	return s
}

// frameTexels is what baked.Data.FrameTexels would be.
func (s storage) frameTexels() int {
	switch {
	case s.mode == baked.VertexMode:
		return s.points*s.precision.Texels() + s.vertices*s.normals.Texels()
	case s.skeleton == nil:
		return 4 * s.bones * s.precision.Texels()
	}
	skeleton := *s.skeleton
	skeleton.Fine = s.precision == baked.Float
	return skeleton.FrameTexels()
}

func (s storage) texels() int64 { return int64(s.frames) * int64(s.frameTexels()) }

func (s storage) pages() int64 {
	page := int64(s.pageSize) * int64(s.pageSize)
	return (s.texels() + page - 1) / page
}

func (b budget) fits(s storage) bool {
	return s.pages() <= b.pages && 4*s.texels() <= b.bytes
}

func (b budget) checkPages(s storage, t *frames.Timeline) error {
	if b.fits(s) {
		return nil
	}
	problem := fmt.Sprintf("needs %d pages of %dx%[2]d, but profile %s allows %d", s.pages(), s.pageSize, b.profile, b.pages)
	switch {
	case s.pages() <= b.pages:
		problem = fmt.Sprintf("needs %d MiB of pages, but the limit is %d MiB unless Limits.Bytes is raised", 4*s.texels()>>20, b.bytes>>20)
	case b.maxPages != 0:
		problem = fmt.Sprintf("needs %d pages of %dx%[2]d, but --max-pages allows %d", s.pages(), s.pageSize, b.pages)
	}
	return errors.New(strings.Join(append([]string{problem}, b.remedies(s, t)...), "; "))
}

// checkCountable refuses only a bake so large that not even its estimate can be made.
func (b budget) checkCountable(s storage, t *frames.Timeline) error {
	if s.texels() > math.MaxInt32 || s.pages() > mostPages {
		return b.checkPages(s, t)
	}
	return nil
}

// remedies lists changes that would each make a bake fit.
func (b budget) remedies(s storage, t *frames.Timeline) (remedies []string) {
	try := func(change string, edit func(*storage)) bool {
		changed := s
		if edit(&changed); b.fits(changed) {
			remedies = append(remedies, fmt.Sprintf("%s would need %d", change, changed.pages()))
		}
		return b.fits(changed)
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
		if rate < b.rate && try(fmt.Sprint("--rate ", rate), func(s *storage) { s.frames = framesAt(rate, t) }) {
			break
		}
	}
	for _, profile := range []Profile{ProfileDesktopConservative, ProfileDesktopHigh} {
		if b.maxSize == 0 && try("--profile "+profile.String(), func(s *storage) { s.pageSize = profileSizes[profile] }) {
			break
		}
	}
	for size := 2 * s.pageSize; b.maxSize != 0 && b.profile != ProfileCurrentGPU && size <= largestPage; size *= 2 {
		if try(fmt.Sprint("--max-size ", size), func(s *storage) { s.pageSize = size }) {
			break
		}
	}
	if 4*s.texels() <= b.bytes && s.pages() <= mostPages {
		remedies = append(remedies, fmt.Sprintf("--max-pages %d would allow it", s.pages()))
	}
	return append(remedies, "or choose fewer clips with --clip")
}

// framesAt returns about how many frames there would be at another default rate.
func framesAt(rate float64, t *frames.Timeline) (count int) {
	for _, c := range t.Clips {
		if !c.OwnRate {
			c.Rate = rate
		}
		count += c.Frames()
	}
	return count
}

// checkTables refuses a LOD whose mesh the shaders could not read.
func (b budget) checkTables(d *baked.Data) error {
	for i, lod := range d.LODs {
		if n := d.UsedVertices(i); n > baked.MaxVertices {
			return fmt.Errorf("LOD %d has %d vertices, but the limit is %d; decimate the mesh, smooth its normals, or use --normals none", i, n, baked.MaxVertices)
		}
		if side := baked.ImageSize(d.MeshLayout(i).Texels).X; side > d.TableSize() {
			return fmt.Errorf("the %d triangles of LOD %d need an image %d wide, but the limit is %d; decimate the mesh, or use %s",
				len(lod.Triangles), i, side, d.TableSize(), b.largerImages(side))
		}
	}
	return nil
}

func (b budget) largerImages(side int) string {
	for _, profile := range []Profile{ProfileDesktopConservative, ProfileDesktopHigh} {
		if b.maxSize == 0 && profileSizes[profile] >= side {
			return "--profile " + profile.String()
		}
	}
	return fmt.Sprint("--max-size ", side)
}
