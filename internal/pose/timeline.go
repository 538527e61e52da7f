package pose

// Timeline numbers the frames of a model's clips, one clip after another.
type Timeline struct {
	Clips []Timing
	// First holds the first frame of each clip, and then the number of frames.
	First []int

	unkeyed map[clipMorph]bool // holds each clip's UnkeyedMorphs
}

type clipMorph struct {
	clip  int32
	morph string
}

// NewTimeline returns the timeline of clips, which it keeps.
func NewTimeline(clips []Timing) Timeline {
	t := Timeline{clips, make([]int, len(clips)+1), map[clipMorph]bool{}}
	for i := range clips {
		t.First[i+1] = t.First[i] + clips[i].Frames()
		for _, name := range clips[i].UnkeyedMorphs {
			t.unkeyed[clipMorph{int32(i), name}] = true
		}
	}
	return t
}

// Moment is a time on or between frames.
type Moment struct {
	// Frame is at or before the time. Next follows it, or is the same if Fraction is 0.
	Frame, Next int
	// Fraction is how far the time is from Frame toward Next.
	Fraction float32
}

// Locate returns the moment of a time in a clip.
func (t *Timeline) Locate(clip int, seconds float32) Moment {
	frame, fraction := t.Clips[clip].Locate(float64(seconds))
	if frame += t.First[clip]; fraction > 0 {
		return Moment{frame, frame + 1, fraction}
	}
	return Moment{frame, frame, 0}
}

// Frame is a frame with its share of a blend.
type Frame struct {
	Index  int
	Weight float32
}

// AppendFrames appends the frames of a pose's base, whose weights sum to 1. An
// empty pose is the first frame.
func (t *Timeline) AppendFrames(dst []Frame, p *Pose) []Frame {
	if len(p.Entries()) == 0 {
		return append(dst, Frame{0, 1})
	}
	for _, e := range p.Entries() {
		m, weight := t.Locate(int(e.Clip), e.Seconds), e.Weight
		if m.Fraction < 1 {
			dst = append(dst, Frame{m.Frame, weight * (1 - m.Fraction)})
		}
		if m.Fraction > 0 {
			dst = append(dst, Frame{m.Next, weight * m.Fraction})
		}
	}
	return dst
}

// Check returns a clip that a pose refers to and the timeline lacks, and false, if there is one.
func (t *Timeline) Check(p *Pose) (lacked int, ok bool) {
	lists := [1 + MaxLayers][]Entry{p.WithUnseen()}
	for i := range p.Layers() {
		lists[1+i] = p.Layers()[i].Entries()
		if clip := p.Layers()[i].Reference.Clip(); clip >= len(t.Clips) {
			return clip, false
		}
	}
	for _, entries := range lists {
		for i := range entries {
			if clip := int(entries[i].Clip); clip < 0 || clip >= len(t.Clips) {
				return clip, false
			}
		}
	}
	return 0, true
}
