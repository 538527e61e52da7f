package plan

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
	"github.com/ebitenvat/vat/internal/pose"
)

// trial is a crowd as a game has it, and what happens to it in each frame.
type trial struct {
	name                   string
	memory                 int64 // MiB
	budget, pixels         float32
	count, models, outfits int
	change                 func(s *scene, n int)
}

var trials = []trial{
	{"mixed", 256, 1, 64, 500, 5, 1, nil},
	{"phone", 32, 1, 64, 500, 5, 1, nil},
	{"slow-device", 256, 1.0 / 16, 32, 1000, 5, 1, func(s *scene, _ int) {
		m := &s.members[s.random.IntN(len(s.members))]
		m.clip, m.seconds = s.random.IntN(4), 0
	}},
	{"large", 256, 1, 128, 100, 1, 1, nil},
	{"outfits", 64, 1, 48, 600, 1, 16, nil},
	{"ranks", 16, 1, 64, 300, 5, 1, func(s *scene, _ int) { s.each(func(i int, m *member) { m.Yaw, m.spin = float32(i%2), 0 }) }},
	{"loiterers", 16, 1, 64, 60, 5, 1, func(s *scene, _ int) { s.each(func(_ int, m *member) { m.spin = 0 }) }},
	{"props", 256, 1, 64, 300, 1, 1, func(s *scene, n int) {
		s.each(func(i int, m *member) {
			m.offsets = append(m.offsets[:0], mgl32.Translate3D(0, 0.5+0.1*float32(math.Sin(float64(i)+float64(n)/10)), 0))
		})
	}},
	{"orbit", 64, 1, 48, 600, 1, 1, func(s *scene, n int) { s.orbit(float32(n) / 600) }},
	{"zoom", 64, 1, 48, 500, 2, 1, func(s *scene, n int) {
		if n == 0 {
			s.addWalls(40, 100)
		}
		s.zoom(48 + 16*float32(math.Sin(min(float64(n), 600)/50)))
	}},
	{"night", 64, 1, 64, 500, 2, 1, func(s *scene, n int) { s.now.Lighting.Travel += float64(bit(n%300 == 299 && n < 700)) }},
	{"skirmish", 16, 0.5, 64, 120, 5, 1, func(s *scene, n int) {
		if m := &s.members[s.random.IntN(len(s.members))]; n%2 == 0 {
			m.clip, m.seconds, m.spin = s.random.IntN(6), 0, 0.05*float32(s.random.IntN(3)-1)
		}
	}},
	{"dawn", 64, 1, 64, 300, 1, 1, func(s *scene, n int) {
		sin, cos := geom.Sincos(float32(n) / 3000)
		s.planner.frame.CastShadows, s.now.Lighting = true, frame.Lighting{Travel: float64(n) / 300, Fixed: true, Sun: mgl32.Vec3{0.6 * cos, 0.8, 0.6 * sin}}
	}},
	{"street", 64, 0.5, 48, 100, 1, 1, func(s *scene, n int) {
		if n == 0 {
			s.addWalls(150, 200)
		}
		s.scroll(2.3*float32(math.Sin(float64(n)/100)), 0)
	}},
	{"town", 16, 0.125, 48, 200, 1, 1, func(s *scene, n int) {
		if n%400 == 0 {
			s.members = s.members[:200]
			s.addWalls(60, 120)
			s.each(func(i int, m *member) { m.speed, m.spin = float64(i%2), m.spin*float32(i%2) })
		}
		s.zoom(48 + float32(min(n%400/200, 1)*8))
	}},
	{"fades", 64, 1, 64, 400, 2, 1, func(s *scene, n int) {
		s.each(func(i int, m *member) {
			if m.decorate = nil; (n+i)%60 < 15 {
				m.decorate = fade
			}
		})
	}},
	{"aims", 64, 1, 48, 300, 1, 1, func(s *scene, n int) {
		s.each(func(i int, m *member) { m.decorate = aim(float32(i%3)+float32(n)/100, 0.6) })
	}},
	{"layers", 256, 1, 48, 300, 1, 1, func(s *scene, n int) {
		s.each(func(i int, m *member) {
			if seconds := float32((n+7*i)%300) / 60; seconds < 0.8 {
				m.decorate = func(p *pose.Pose) { p.AddLayer(nil, 0.5, false, pose.Entry{Clip: attack, Seconds: seconds, Weight: 1}) }
			} else {
				m.decorate = nil
			}
		})
	}},
	{"corpses", 8, 1, 64, 500, 2, 1, func(s *scene, n int) {
		if n == 700 {
			s.addWalls(20, 100)
		}
		if m := &s.members[n/2%len(s.members)]; n < 600 {
			m.speed, m.spin = 0, 0
		}
		s.scroll(0.3*float32(math.Sin(float64(n)/100)), 0)
	}},
}

func fade(p *pose.Pose) {
	p.Entries()[0].Weight = 0.6
	p.Add(pose.Entry{Clip: cheer, Seconds: 0.3, Weight: 0.4, State: 1})
}

func aim(toward, radians float32) func(*pose.Pose) {
	sin, cos := geom.Sincos(toward)
	q := mgl32.QuatRotate(radians, mgl32.Vec3{sin, cos, 0})
	return func(p *pose.Pose) { p.AddTurn(pose.Turn{Joint: 2, Rotation: [4]float32{q.V[0], q.V[1], q.V[2], q.W}}) }
}

func (c *trial) begin(tb testing.TB) *scene {
	s := newScene(tb, withMemory(c.memory<<20), c.count, c.pixels, idleClip, walk, run, attack)
	s.now.Budget = c.budget
	s.addModels(c.models-1, 0)
	s.each(func(i int, m *member) {
		if kind := i / 4 % c.models; kind > 0 {
			m.Model = uint16(1 + kind)
		}
		if m.spin = 0.01 * (s.random.Float32() - 0.5); c.models > 2 {
			m.Scale, m.speed = 0.8+0.4*s.random.Float32(), 0.8+0.4*s.random.Float64()
		}
		for part := range 4 {
			m.Parts = s.models[m.Model].Hide(m.Parts, part, i/4%c.outfits>>part&1 != 0)
		}
	})
	return s
}

// pixelsOut returns how far the average point of a member is from where it should be.
// Magnifying a picture counts as it does in the planner, and leaving it out as its whole size.
func (s *scene) pixelsOut(i int) float64 {
	m, d := &s.members[i], &s.drawn[i]
	model := s.models[m.Model]
	if d.content == nil {
		return float64(d.Scale*model.Extent) * float64(bit(d.Use == frame.Deferred))
	}
	motion, turned := &model.Motions[m.clip], math.Abs(math.Remainder(float64(d.Yaw-m.Yaw), 2*math.Pi))
	meters := float64(motion.Radius)*turned + float64(motion.Speed)*math.Abs(s.late(i))
	if m.decorate != nil && len(d.Pose.Joints) == 0 {
		meters += 0.4 * fadeGap * float64(model.Extent)
	}
	if d.Rounded() && s.f.Lens.Perspective {
		_, truth := geom.Angles(s.f.Lens.Eye.Sub(paint.Pivot(s.f, &m.Item)))
		_, shown := geom.Angles(d.Rows[2].Vec3().Mul(-1))
		meters += float64(geom.Abs(truth-shown) * model.Extent / 4)
	}
	return float64(d.Scale)*meters + blurError*max(s.faultOf(i).magnified-1, 0)
}

// BenchmarkFigures plays twenty seconds of each trial. Its figures are the same on every machine, and are what a heuristic
// must improve: the error in pixels, over all frames and in the last second; the budgets spent; the cells of a frame in
// the last second; how often a character turns back in a minute; and the budgets that frames took beyond their own.
func BenchmarkFigures(b *testing.B) {
	const frames, last = 1200, 60
	for _, c := range trials {
		b.Run(c.name, func(b *testing.B) {
			var all, end, work, over, cells, flips float64
			for b.Loop() {
				s, turns := c.begin(b), turns{}
				all, end, work, over, cells, flips = 0, 0, 0, 0, 0, 0
				for n := range frames {
					if c.change != nil {
						c.change(s, n)
					}
					stats, out := s.step(), 0.0
					for i := n % 4; i < len(s.members); i += 4 {
						out += 4 * s.pixelsOut(i) / float64(len(s.members))
					}
					all, work, flips = all+out/frames, work+float64(stats.Work), flips+float64(turns.flips(s))
					if over += float64(max(stats.Work-1.1*c.budget, 0)); n >= frames-last {
						end, cells = end+out/last, cells+float64(stats.CellsRendered)/last
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(all, "1-px")
			b.ReportMetric(end, "2-last-px")
			b.ReportMetric(work, "3-budgets")
			b.ReportMetric(cells, "4-last-cells")
			b.ReportMetric(flips/float64(c.count)*3600/frames, "5-flips")
			b.ReportMetric(over, "6-over")
		})
	}
}

// turns has, for each member, the yaw that it was last drawn at and the step that took it there.
type turns []struct{ yaw, step float32 }

// flips returns how many members have turned back in the last frame.
func (t *turns) flips(s *scene) (n int) {
	*t = append(*t, make(turns, len(s.members)-len(*t))...)
	for i := range s.members {
		d, was := &s.drawn[i], &(*t)[i]
		if d.content == nil || d.Use == frame.UseExact || s.members[i].Model == axe {
			was.yaw, was.step = 0, 0
			continue
		}
		if step := wrap(d.yaw()-was.yaw, 2*math.Pi); was.yaw != 0 && step*step > 1e-6 {
			n, was.step = n+int(bit(step*was.step < 0)), step
		}
		was.yaw = d.yaw()
	}
	return n
}
