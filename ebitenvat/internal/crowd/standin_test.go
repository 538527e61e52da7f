package crowd

import (
	"math"
	"slices"
	"testing"
)

func TestNobodyIsDrawnWithAnothersPartsSkinOrClip(t *testing.T) {
	for _, budget := range []float32{0.01, 1} {
		s := newScene(t, defaults(), 2000, 48, allClips...)
		s.now.Budget = budget
		model := s.models[0]
		s.members[0].Parts, s.members[1].Skin = model.Hide(0, 0, true), 1
		substituted := 0
		for frame := range 40 {
			changing := &s.members[10+frame]
			changing.clip, changing.seconds, changing.Parts = frame%6, 0, model.Hide(0, frame%3, true)
			substituted += s.step().Substituted
			for _, d := range s.drawn {
				m := &s.members[d.who()]
				if clip, _ := s.shown(&d); clip != m.clip || d.Skin != m.Skin || !slices.Equal(d.Hidden, model.Hidden(m.Parts)) {
					t.Fatalf("frame %d: %+v is drawn on clip %d in skin %d, without parts %b", frame, m, clip, d.Skin, d.Hidden)
				}
			}
		}
		if substituted == 0 {
			t.Errorf("a budget of %v called for no stand-in", budget)
		}
	}
}

func TestACorpseAmongColdWalkersNeverStandsUp(t *testing.T) {
	s := newScene(t, defaults(), 2000, 48, walk, walk, walk, death)
	end := s.models[0].Data.Clips[death].Duration
	corpse := s.spawn(0, death)
	corpse.seconds, corpse.paused = end, true
	for frame := range 20 {
		s.step()
		i := slices.IndexFunc(s.drawn, func(d drawn) bool { return d.who() == 2000 })
		if i < 0 {
			t.Fatalf("frame %d has no corpse", frame)
		}
		if clip, seconds := s.shown(&s.drawn[i]); clip != death || seconds < 0.9*end {
			t.Fatalf("frame %d shows the corpse at %.2f s of clip %d", frame, seconds, clip)
		}
	}
}

func TestCopiesOfOneAnimatorKeepTheirOwnDirectionWhenTheOrderShifts(t *testing.T) {
	s := newScene(t, defaults(), 3000, 32, walk)
	for i := range s.members {
		s.members[i].Identity, s.members[i].ID = 7, 0
	}
	s.steps(90)
	s.now.Lighting.Travel++ // every cell is now outdated
	for frame := range 20 {
		s.fill()
		s.queue.Items = s.queue.Items[frame:]
		if s.plan(); s.worstFault().radians > 2*math.Pi/32 {
			t.Fatalf("frame %d: a character is out by %+v", frame, s.worstFault())
		}
	}
}
