package bake

import (
	"context"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/parallel"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/pose"
)

// betweenFrames is how far playback may stray from a clip whose rate is not given, as a share
// of the model's size. The promise is 0.5%, and the rest is for rounding and for soft skin.
const betweenFrames = 0.0045

// chooseRates returns the clips at their final rates: raised where they move too fast, as far as there is room.
func chooseRates(ctx context.Context, d *baked.Data, f *figure, set *clipSet, j *joints, s storage, b budget, o *Options, log *notes) (*frames.Timeline, error) {
	watch, start := frames.Watch{Scene: f.scene, Size: f.size}, set.timeline.Clips
	if d.Skeleton != nil {
		watch.Tree = j.tree
	}
	wanted := lists.Map(start, func(c frames.Clip) float64 { return c.Rate })
	err := parallel.ForEach(ctx, len(start), func() func(int) error {
		finder := frames.NewRateFinder(watch, f.hull())
		return func(i int) error {
			if start[i].AutoRate && b.fits(s) {
				wanted[i] = finder.Find(ctx, start[i], betweenFrames*f.size)
			}
			return nil
		}
	})
	var t *frames.Timeline
	for ceiling := frames.HighestRate; ceiling >= frames.LowCeiling; ceiling /= 2 {
		clips := slices.Clone(start)
		for i := range clips {
			if c := &clips[i]; c.AutoRate && wanted[i] > float64(ceiling) {
				c.Rate, c.AutoRate = frames.RateUnder(c.Rate, float64(ceiling)), false
			} else {
				c.Rate, c.AutoRate = wanted[i], false
			}
		}
		t = frames.NewTimeline(clips)
		if s.frames = t.Len(); b.fits(s) && t.Len() < baked.MaxFrames && (d.Skeleton == nil || t.Len() <= pose.MaxFrames) {
			break
		}
	}
	for i, c := range t.Clips {
		switch e := set.edits[i]; {
		case !start[i].AutoRate:
		case c.Rate < wanted[i] && b.fits(s):
			log.warn(WarningClip, c.Name, "clip %q: it needs %.4g frames a second, but the profile has room for %.4g; a larger one makes it smoother", c.Name, wanted[i], c.Rate)
		case o.AsIs || c.Rate == DefaultRate || c.Frames() == 1:
		case c.Rate > start[i].Rate:
			log.corrections = append(log.corrections, e.correction(CorrectionRate, "it moves fast, so it has %.4g frames a second", c.Rate))
		default:
			log.corrections = append(log.corrections, e.correction(CorrectionRate, "it has %.4g frames a second, to match its keys", c.Rate))
		}
	}
	return t, err
}
