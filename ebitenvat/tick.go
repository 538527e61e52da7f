package ebitenvat

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// tickSeconds returns the length of the current tick.
func tickSeconds() float64 {
	switch tps := ebiten.TPS(); {
	case tps > 0:
		return 1 / float64(tps)
	case tps == ebiten.SyncWithFPS:
		return frameClock.seconds(ebiten.Tick(), time.Now)
	}
	return 0
}

var frameClock clock

// clock times ticks of no fixed length. All animators get the same length for
// one tick, so they stay in step.
type clock struct {
	tick   atomic.Int64 // 1 + the tick that length is for
	length atomic.Uint64

	mu   sync.Mutex
	last time.Time
}

// longestTick keeps a stall, or a window being dragged, from skipping an animation.
const longestTick = 0.1

func (c *clock) seconds(tick int64, now func() time.Time) float64 {
	if c.tick.Load() != tick+1 {
		c.mu.Lock()
		if before := c.tick.Load(); before != tick+1 {
			t, length := now(), 1.0/ebiten.DefaultTPS
			if before > 0 && before <= tick {
				length = min(t.Sub(c.last).Seconds()/float64(tick+1-before), longestTick)
			}
			c.last = t
			c.length.Store(math.Float64bits(length))
			c.tick.Store(tick + 1)
		}
		c.mu.Unlock()
	}
	return math.Float64frombits(c.length.Load())
}
