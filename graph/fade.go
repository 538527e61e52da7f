package graph

// maxFading is how many interrupted states can still be fading out.
//
// When all those places are taken, the fade is crowded: another interruption
// would have to drop a visible state. So it starts with an extra stage in which
// the destination waits, unseen, while the lightest state drains into the others.
// An interruption during that stage replaces only the unseen destination.
const maxFading = 4

// layer is a node that is playing.
type layer struct {
	phase float64
	// weight is a fading layer's weight when the stage began.
	weight float32
	node   uint16
	loop   bool
	// fresh is set until time first passes, to fire the events at the very start.
	fresh bool
}

func (s *State) layers() int { return int(s.fadingCount) + 1 }

// layer returns the current layer for 0, and a fading one otherwise.
func (s *State) layer(i int) *layer {
	if i == 0 {
		return &s.current
	}
	return &s.fading[i-1]
}

// weight returns the weight of layer i, elapsed seconds into the stage.
func (s *State) weight(i int, elapsed float64) float64 {
	if s.fadingCount == 0 {
		return 1
	}
	done := elapsed / s.fadeDuration
	if s.fadingCount == maxFading {
		return s.crowdedWeight(i, done)
	}
	if i == 0 {
		return done
	}
	return float64(float64(s.fading[i-1].weight) * (1 - done))
}

func (s *State) crowdedWeight(i int, done float64) float64 {
	lightest := float64(s.fading[maxFading-1].weight)
	left := max(lightest-done, 0)
	switch i {
	case 0:
		return 0
	case maxFading:
		return left
	}
	return float64(s.fading[i-1].weight) * (1 - left) / (1 - lightest)
}

// stageLeft returns the seconds until the set of layers changes by itself.
func (s *State) stageLeft() float64 {
	switch s.fadingCount {
	case 0:
		return never
	case maxFading:
		return max(float64(float64(s.fading[maxFading-1].weight)*s.fadeDuration)-s.fadeElapsed, 0)
	}
	return s.fadeDuration - s.fadeElapsed
}

func (p *Player) endStage() {
	p.settle()
	s := &p.state
	if s.fadingCount < maxFading {
		s.startFade(0)
		s.interruptible = false
		return
	}
	s.fadeElapsed += s.stageLeft()
	s.fading[maxFading-1].weight = 0
	rest := s.fadeDuration - s.fadeElapsed
	s.setFading(s.fading[:maxFading-1])
	s.fadeElapsed, s.fadeDuration = 0, rest
}

// enter makes a node current, and fades out whatever shows now.
func (p *Player) enter(to uint16, offset, fade float64) {
	p.settle()
	s := &p.state
	s.startFade(fade)
	s.current = layer{node: to, loop: p.graph.nodes[to].loop}
	s.interruptible = false
	p.rewind(offset)
}

// startFade freezes the visible layers' weights as those to fade from.
func (s *State) startFade(duration float64) {
	var buffer [maxFading]layer
	visible := buffer[:0]
	if duration <= tolerance {
		duration = 0
	}
	for i := 0; duration > 0 && i < s.layers(); i++ {
		if w := s.weight(i, s.fadeElapsed); w > 1e-9 {
			l := *s.layer(i)
			l.weight = float32(w)
			visible = append(visible, l)
		}
	}
	s.setFading(visible)
	s.fadeElapsed, s.fadeDuration = 0, duration
}

// setFading stores layers heaviest first, with weights that sum to 1.
func (s *State) setFading(layers []layer) {
	var sorted [maxFading]layer
	var total float64
	for i, l := range layers {
		total += float64(l.weight)
		for ; i > 0 && sorted[i-1].weight < l.weight; i-- {
			sorted[i] = sorted[i-1]
		}
		sorted[i] = l
	}
	for i := range layers {
		sorted[i].weight = float32(float64(sorted[i].weight) / total)
	}
	s.fading, s.fadingCount = sorted, uint8(len(layers))
}
