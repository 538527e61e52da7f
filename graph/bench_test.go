package graph_test

import (
	"slices"
	"testing"
	"time"

	"github.com/ebitenvat/vat/graph"
)

// benchmarkCrowd reports the time for one player of 10,000, so that it includes
// cache misses. It takes the lower quartile of the passes, to ignore a busy machine.
func benchmarkCrowd(b *testing.B, first graph.Player, each func(crowd []graph.Player)) {
	crowd := make([]graph.Player, 10_000)
	for i := range crowd {
		crowd[i] = first
		crowd[i].SetFloat("speed", float64(i*37%40)/10)
		crowd[i].SetFloat("x", float64(i*17%21)/10-1)
		crowd[i].SetFloat("y", float64(i*29%23)/11-1)
		crowd[i].SetProgress(float64(i*61%100) / 100)
	}
	b.ReportAllocs()
	var passes []time.Duration
	for b.Loop() {
		start := time.Now()
		each(crowd)
		passes = append(passes, time.Since(start))
	}
	slices.Sort(passes)
	b.ReportMetric(float64(passes[len(passes)/4])/float64(len(crowd)), "ns/player")
}

func benchmarkCases(b *testing.B, each func(crowd []graph.Player)) {
	fading := newPlayerOf(b, knight(), measuredClips())
	fading.Play("idle", &graph.PlayOptions{Fade: 1e6})
	fading.Advance(1)
	uneven := numberedClips(9)
	uneven[4].Duration = 2
	for _, c := range []struct {
		name  string
		first graph.Player
	}{
		{"clip", newPlayer(b, nil)},
		{"1D", newPlayerOf(b, knight(), measuredClips())},
		{"1D without speeds", newPlayer(b, knight())},
		{"fade", fading},
		{"2D", newPlayerOf(b, only(plane(grid(3))), uneven)},
	} {
		b.Run(c.name, func(b *testing.B) { benchmarkCrowd(b, c.first, each) })
	}
}

func BenchmarkAdvance(b *testing.B) {
	benchmarkCases(b, func(crowd []graph.Player) {
		for i := range crowd {
			crowd[i].Advance(tick)
		}
	})
}

func BenchmarkPose(b *testing.B) {
	var pose graph.Pose
	benchmarkCases(b, func(crowd []graph.Player) {
		for i := range crowd {
			crowd[i].Pose(&pose)
		}
	})
}

func BenchmarkSetFloat(b *testing.B) {
	first := newPlayerOf(b, knight(), measuredClips())
	b.Run("name", func(b *testing.B) {
		benchmarkCrowd(b, first, func(crowd []graph.Player) {
			for i := range crowd {
				crowd[i].SetFloat("speed", 2)
			}
		})
	})
	speed, _ := first.Graph().Handle("speed")
	b.Run("handle", func(b *testing.B) {
		benchmarkCrowd(b, first, func(crowd []graph.Player) {
			for i := range crowd {
				crowd[i].SetFloatByHandle(speed, 2)
			}
		})
	})
}

// BenchmarkBattle sets, steps and poses players that attack every two seconds.
func BenchmarkBattle(b *testing.B) {
	var pose graph.Pose
	var frame int
	benchmarkCrowd(b, newPlayerOf(b, knight(), measuredClips()), func(crowd []graph.Player) {
		frame++
		for i := range crowd {
			p := &crowd[i]
			p.SetFloat("speed", float64((frame+i*37)&255)/64)
			if (frame+i*53)&127 == 0 {
				p.SetTrigger("attack")
			}
			p.Advance(tick)
			p.Pose(&pose)
		}
	})
}

func BenchmarkAdvanceAndPoll(b *testing.B) {
	var events []graph.FiredEvent
	benchmarkCrowd(b, newPlayerOf(b, knight(), measuredClips()), func(crowd []graph.Player) {
		for i := range crowd {
			crowd[i].Advance(tick)
			events = crowd[i].AppendEvents(events[:0])
			crowd[i].RootMotion()
		}
	})
}

// BenchmarkTouch is the baseline: it only reads each player.
func BenchmarkTouch(b *testing.B) {
	var sum float64
	benchmarkCrowd(b, newPlayer(b, nil), func(crowd []graph.Player) {
		for i := range crowd {
			sum += crowd[i].Progress() + crowd[i].Speed()
		}
	})
}

// BenchmarkLayer has the 1D tree of BenchmarkAdvance under a layer whose clip has events.
func BenchmarkLayer(b *testing.B) {
	first := newFigure(1).player(b, archer())
	first.Layer("Upper").Play("walk", nil)
	b.Run("advance", func(b *testing.B) {
		benchmarkCrowd(b, first, func(crowd []graph.Player) {
			for i := range crowd {
				crowd[i].Advance(tick)
			}
		})
	})
	var pose graph.Pose
	poseAll := func(crowd []graph.Player) {
		for i := range crowd {
			crowd[i].Pose(&pose)
		}
	}
	b.Run("pose", func(b *testing.B) { benchmarkCrowd(b, first, poseAll) })
}
