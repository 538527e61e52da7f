package pace

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// device is a simulated machine with a game on it. Times are in milliseconds.
type device struct {
	// refresh is 0 without vsync. game is what a frame takes anyway, and cost what a budget of 1 does.
	refresh, game, cost float64
	// buffered lets a frame use the time that the one before it left, as with two frames in flight.
	buffered bool
	// unsynced says that the game has turned vsync off. A software rasterizer has none even if it has not.
	unsynced bool
	// hiccups is the share of frames that something else makes take twice as long.
	hiccups float64

	pacer   *Pacer
	clients []Client
	// wants has the most that each renderer would spend.
	wants  []float32
	now    time.Time
	slack  float64
	stall  float64 // added to the next frame, and to its timing
	random *rand.Rand
}

func hertz(rate float64) float64 { return 1000 / rate }

func (d device) start(renderers int) *device {
	d.pacer, d.now, d.random = New(1), time.Unix(1, 0), rand.New(rand.NewPCG(1, 2))
	for range renderers {
		d.clients, d.wants = append(d.clients, Client{}), append(d.wants, math.MaxFloat32)
	}
	return &d
}

// result is the means of some frames.
type result struct {
	interval, late, work, budget float64
	timings                      int
}

func (d *device) play(frames int) (r result) {
	for range frames {
		busy := d.game + d.stall
		if d.random.Float64() < d.hiccups {
			busy += max(d.game, d.refresh)
		}
		for i := range d.clients {
			allowed := d.pacer.Begin(&d.clients[i], d.now, !d.unsynced)
			work, took := min(allowed.Budget, d.wants[i]), 0.0
			if allowed.Quiet {
				work = 0
			}
			if d.pacer.WantsTiming(work, work < d.wants[i]) {
				took, r.timings = float64(work)*d.cost+d.stall, r.timings+1
			}
			d.pacer.End(&d.clients[i], d.now, work, work < d.wants[i], time.Duration(took*1e6))
			busy += float64(work) * d.cost
			r.work, r.budget = r.work+float64(work)/float64(frames), r.budget+float64(allowed.Budget)/float64(frames)
		}
		interval := busy
		if d.refresh > 0 {
			interval = max(math.Ceil((busy-d.slack)/d.refresh), 1) * d.refresh
			if d.buffered {
				d.slack = min(d.slack+interval-busy, d.refresh)
			}
			if interval > d.refresh {
				r.late += 1 / float64(frames)
			}
		}
		d.now, d.stall, r.interval = d.now.Add(time.Duration(interval*1e6)), 0, r.interval+interval/float64(frames)
	}
	return r
}

func TestCellsTakeAFifthOfTheFrameOnAnyDisplay(t *testing.T) {
	for name, d := range map[string]device{
		"a desktop at 60 Hz":        {refresh: hertz(60), game: 3, cost: 1},
		"a desktop at 144 Hz":       {refresh: hertz(144), game: 2, cost: 1},
		"a phone held to 30 Hz":     {refresh: hertz(30), game: 10, cost: 20},
		"a phone at 120 Hz":         {refresh: hertz(120), game: 4, cost: 20, buffered: true},
		"a software rasterizer":     {game: 30, cost: 110},
		"one on a busy machine":     {game: 30, cost: 110, hiccups: 0.15},
		"a game that often hiccups": {refresh: hertz(60), game: 5, cost: 4, hiccups: 0.1},
	} {
		t.Run(name, func(t *testing.T) {
			d := d.start(1)
			d.play(120)
			r, period := d.play(3000), max(d.refresh, d.game)
			least := 0.18
			if d.hiccups > 0 {
				least = 0.1
			}
			if share := r.work * d.cost / period; share < least || share > 0.21 || r.late > 1.2*d.hiccups || r.timings > 3 {
				t.Errorf("cells take %.2f of a frame: %+v", share, r)
			}
		})
	}
}

func TestWithoutIdleTimeCellsTakeATwelfth(t *testing.T) {
	for _, d := range []device{{game: 35, cost: 60, unsynced: true}, {game: 8, cost: 1, unsynced: true}, {game: 60, cost: 110}} {
		d := d.start(1)
		d.play(120)
		if r := d.play(3000); r.interval < 1.07*d.game || r.interval > 1.09*d.game {
			t.Errorf("frames of %v ms: %+v", d.game, r)
		}
	}
}

func TestAGameWithLittleTimeToSpareKeepsItsFrameRate(t *testing.T) {
	for name, d := range map[string]device{
		"144 Hz, which falls to 72":    {refresh: hertz(144), game: 6.2, cost: 1},
		"60 Hz":                        {refresh: hertz(60), game: 15, cost: 8},
		"two frames in flight":         {refresh: hertz(60), game: 15, cost: 8, buffered: true},
		"30 Hz with two in flight too": {refresh: hertz(30), game: 30, cost: 20, buffered: true},
	} {
		t.Run(name, func(t *testing.T) {
			d := d.start(1)
			d.play(120)
			// It must still use most of what there is to spare.
			if r := d.play(3000); r.late > 0.025 || r.work*d.cost < 0.6*(d.refresh-d.game) {
				t.Errorf("of %.1f ms to spare, cells take %.1f: %+v", d.refresh-d.game, r.work*d.cost, r)
			}
		})
	}
}

func TestAnIdleGameKeepsItsBudget(t *testing.T) {
	d := device{refresh: hertz(30), game: 10, cost: 10}.start(1)
	d.play(60)
	d.wants[0] = 0
	d.play(600)
	if r := d.play(60); r.budget*d.cost < 0.18*d.refresh || r.timings > 0 {
		t.Errorf("%+v", r)
	}
}

func TestAStallAtTheStartIsForgotten(t *testing.T) {
	for frame := range 8 {
		d := device{refresh: hertz(60), game: 3, cost: 1}.start(1)
		d.play(frame)
		d.stall = 400
		d.play(120)
		if r := d.play(300); r.work*d.cost < 0.16*d.refresh {
			t.Errorf("after a stall in frame %d: %+v", frame, r)
		}
	}
}

func TestTheBudgetComesBackAfterAHeavyScene(t *testing.T) {
	d := device{refresh: hertz(60), game: 3, cost: 2}.start(1)
	d.play(300)
	d.game = 16
	heavy := d.play(600)
	d.game = 3
	d.play(1200)
	if r := d.play(300); heavy.late > 0.06 || r.work*d.cost < 0.16*d.refresh {
		t.Errorf("%+v, and then %+v", heavy, r)
	}
}

func TestRenderersShareOneBudget(t *testing.T) {
	d := device{refresh: hertz(60), game: 3, cost: 2}.start(4)
	d.play(120)
	if r := d.play(600); r.work*d.cost > 0.21*d.refresh || r.work*d.cost < 0.16*d.refresh {
		t.Errorf("four that want more: %+v", r)
	}
	clear(d.wants[1:])
	if r := d.play(600); r.work*d.cost > 0.21*d.refresh || r.work*d.cost < 0.16*d.refresh {
		t.Errorf("one that wants more, beside three that rest: %+v", r)
	}
}
