package baked

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/pose"
)

// Limits that keep sizes within an int.
const (
	MaxPageSize    = 1 << 15
	MaxTextureSize = 1 << 14
	MaxClips       = 1 << 15
	MaxFrames      = 1 << 24 // of all clips
	MaxTextures    = MapCount * MaxMaterials
	maxPages       = 1 << 20
)

// Validate checks everything that the renderer, the decoder and the sockets
// rely on. Texels and the textures' Pix may all be nil, as in a model loaded
// without pages.
func (d *Data) Validate() error {
	// Each check may rely on those before it.
	for _, check := range []func() error{
		d.validateCounts, d.validatePoints, d.validateVertices, d.validateLODs,
		d.validateMaterials, d.validateClips, d.validateFrames, d.validateSockets,
		d.validateSkeleton, d.validateImages, d.validateGraph,
	} {
		if err := check(); err != nil {
			return err
		}
	}
	if d.Texels == nil {
		return nil
	}
	return d.ValidatePages()
}

func (d *Data) validateCounts() error {
	if d.Mode > BoneMode || d.Precision > Float || d.Normals > SeparateNormals {
		return fmt.Errorf("unknown storage: mode %d, precision %d, normals %d", d.Mode, d.Precision, d.Normals)
	}
	if d.PageSize < 1 || d.PageSize > MaxPageSize || bits.OnesCount(uint(d.PageSize)) != 1 {
		return fmt.Errorf("page size %d is not a power of two up to %d", d.PageSize, MaxPageSize)
	}
	skinned := int(d.Mode)
	for _, c := range []struct {
		what           string
		n, least, most int
	}{
		{"parts", len(d.Parts), 1, MaxParts},
		{"points", len(d.Points), 1, MaxLODs * MaxVertices},
		{"vertices", len(d.Vertices), 1, MaxLODs * MaxVertices},
		{"LODs", len(d.LODs), 1, MaxLODs},
		{"bones", d.Bones, skinned, skinned * MaxBones},
		{"materials", len(d.Materials), 1, MaxMaterials},
		{"textures", len(d.Textures), 0, MaxTextures},
		{"clips", len(d.Clips), 1, MaxClips},
		{"frames", len(d.Frames), 1, MaxFrames},
		{"groups", len(d.Groups), 1, 2 * MaxParts},
	} {
		if c.n < c.least || c.n > c.most {
			return fmt.Errorf("%d %s, but there must be from %d to %d", c.n, c.what, c.least, c.most)
		}
	}
	return distinct("part", d.Parts, func(p *Part) string { return p.Name })
}

func (d *Data) validateClips() error {
	total := 0
	for i := range d.Clips {
		c := &d.Clips[i]
		if err := validateClip(c); err != nil {
			return fmt.Errorf("clip %q: %w", c.Name, err)
		}
		if total += c.Frames(); total > len(d.Frames) {
			return fmt.Errorf("clip %q: its frames go beyond the %d that are stored", c.Name, len(d.Frames))
		}
	}
	if total != len(d.Frames) {
		return fmt.Errorf("the clips have %d frames, but %d are stored", total, len(d.Frames))
	}
	return distinct("clip", d.Clips, func(c *graph.Clip) string { return c.Name })
}

// validateClip adds to what graph.New checks.
func validateClip(c *graph.Clip) error {
	switch {
	case !(c.Rate > 0 && c.Rate <= finite.Largest && c.Duration >= 0 && c.Duration <= finite.Largest && c.Duration*c.Rate < MaxFrames):
		return fmt.Errorf("it cannot last %g s at %g frames a second", c.Duration, c.Rate)
	case c.Speed > finite.Largest:
		return fmt.Errorf("its speed cannot be %g", c.Speed)
	case !finite.Usable(c.RootRotation...):
		return fmt.Errorf("its root rotation %w", finite.ErrUnusable)
	}
	for _, e := range c.Events {
		if e.Time > c.Duration {
			return fmt.Errorf("event %q at %g s is outside it", e.Name, e.Time)
		}
	}
	for i, step := range c.Steps {
		if !(step > 0 && step <= float32(c.Duration)) || i > 0 && step < c.Steps[i-1] {
			return fmt.Errorf("its step at %g s is outside it, or out of order", step)
		}
	}
	for i := range c.RootMotion {
		if !finite.Usable(c.RootMotion[i][:]...) {
			return fmt.Errorf("root motion at frame %d %w", i, finite.ErrUnusable)
		}
	}
	return nil
}

func (d *Data) validateFrames() error {
	for i := range d.Frames {
		if f := &d.Frames[i]; !finite.Usable(f.Center[0], f.Center[1], f.Center[2], f.Scale) || f.Scale <= 0 {
			return fmt.Errorf("frame %d has center %v and scale %g", i, f.Center, f.Scale)
		}
	}
	for i, part := range d.Groups {
		if int(part) >= len(d.Parts) {
			return outOfRange("group", i, "part", int64(part), len(d.Parts))
		}
	}
	if want := int64(len(d.Frames)) * int64(len(d.Groups)); int64(len(d.Boxes)) != want {
		return fmt.Errorf("%d boxes, but the frames and groups need %d", len(d.Boxes), want)
	}
	for i := range d.Boxes {
		if b := &d.Boxes[i]; b.Min[0] > b.Max[0] || b.Min[1] > b.Max[1] || b.Min[2] > b.Max[2] {
			return fmt.Errorf("box %d is inside out", i)
		}
	}
	return nil
}

func (d *Data) validateSockets() error {
	for _, track := range d.Sockets {
		if track.Name == "" {
			return errors.New("a socket has no name")
		}
		if len(track.Clips) != len(d.Clips) {
			return fmt.Errorf("socket %q has %d clips, not %d", track.Name, len(track.Clips), len(d.Clips))
		}
		for i, frames := range track.Clips {
			c := &d.Clips[i]
			if frames != nil && len(frames) != c.Frames() {
				return fmt.Errorf("socket %q has %d frames in clip %q, not %d", track.Name, len(frames), c.Name, c.Frames())
			}
			for k := range frames {
				if !finite.Usable(frames[k][:]...) {
					return fmt.Errorf("socket %q at frame %d of clip %q %w", track.Name, k, c.Name, finite.ErrUnusable)
				}
			}
		}
	}
	return distinct("socket", d.Sockets, func(t *pose.Track) string { return t.Name })
}

func (d *Data) validateGraph() error {
	if _, err := graph.New(d.Graph, d.Clips, d.GraphSkeleton()); err != nil {
		return fmt.Errorf("graph: %w", err)
	}
	return nil
}

func outOfRange(owner string, i int, what string, index int64, n int) error {
	return fmt.Errorf("%s %d refers to %s %d of %d", owner, i, what, index, n)
}

func distinct[T any](what string, items []T, name func(*T) string) error {
	seen := make(map[string]bool, len(items))
	for i := range items {
		n := name(&items[i])
		if seen[n] {
			return fmt.Errorf("two %ss are named %q", what, n)
		}
		seen[n] = true
	}
	return nil
}
