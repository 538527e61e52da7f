package baked

import (
	"errors"
	"fmt"

	"github.com/ebitenvat/vat/internal/finite"
)

func (d *Data) validateSkeleton() error {
	if s := &d.Stance; !finite.Usable(s.Size, s.Yaw) || !finite.Usable(s.Axes[:]...) {
		return fmt.Errorf("its stance %w", finite.ErrUnusable)
	}
	var runs uint32
	if d.Skeleton != nil {
		if d.Mode != BoneMode {
			return errors.New("it has a skeleton, but is not in bone mode")
		}
		if err := d.Skeleton.Validate(d.Bones, len(d.Frames)); err != nil {
			return fmt.Errorf("skeleton: %w", err)
		}
		runs = uint32(len(d.Skeleton.Offsets))
	}
	// Runs may be shared, so their total is bounded apart from the number of offsets.
	left := d.MaxOffsets()
	take := func(owner string, i int, start uint32) error {
		if start > runs {
			return outOfRange(owner, i, "morph offset", int64(start), int(runs))
		}
		if start > 0 {
			left -= len(d.Skeleton.Run(start))
		}
		if left < 0 {
			return fmt.Errorf("its morph targets have more than %d offsets", d.MaxOffsets())
		}
		return nil
	}
	for i := range d.Points {
		if err := take("point", i, d.Points[i].Morphs); err != nil {
			return err
		}
	}
	for i := range d.Vertices {
		if err := take("vertex", i, d.Vertices[i].Morphs); err != nil {
			return err
		}
	}
	return nil
}

// MaxOffsets returns how many morph offsets fill a mesh table.
func (d *Data) MaxOffsets() int {
	return d.TableSize() * d.TableSize() / OffsetTexels
}
