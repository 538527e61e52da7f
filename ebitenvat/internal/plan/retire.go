package plan

const (
	// staleFrames is how long a picture in an old light or material may stand in: under half a second.
	staleFrames = 27
	// idleFrames is how long a series outlasts its users: through a lull in a
	// fight, but not for long after its model is dropped.
	idleFrames = 600
	// stillFrames is how long a sheet outlasts its last use: a look away and back.
	stillFrames = 180
	// retireFrames spaces the looks for series and sheets that are no longer used.
	retireFrames = 16
)

// expired reports whether nobody may be drawn from a series any more.
func (p *Planner) expired(s *series) bool {
	return s.epoch != p.families.Items[s.family].epoch && p.frame.Number-s.current > staleFrames
}

// retire forgets the series, families and sheets that are no longer used, and their cells.
func (p *Planner) retire() {
	number, gone := p.frame.Number, false
	for i, s := range p.series.Items {
		switch {
		case p.series.Keys[i] == 0:
		case !p.expired(s) && (s.pinned || number-s.current <= idleFrames && s.cells > 0 || number-s.seen <= retireFrames):
			p.families.Items[s.family].seen = number
		default:
			p.series.Remove(int32(i))
			gone = true
		}
	}
	for i, key := range p.families.Keys {
		if key != 0 && p.families.Items[i].seen != number {
			p.families.Remove(int32(i))
		}
	}
	for i, key := range p.sheets.Keys {
		if key != 0 && number-p.sheets.Items[i].used > stillFrames {
			p.sheets.Remove(int32(i))
			gone = true
		}
	}
	for i := 0; gone && i < len(p.cells.Keys); i++ {
		if c := &p.cells.Items[i]; p.cells.Keys[i] != 0 && (c.series != 0 && p.series.Keys[c.series] == 0 || c.series == 0 && p.sheets.Find(c.sheet) == 0) {
			p.cells.Remove(int32(i))
		}
	}
}

// owner tells the atlas what the cells are worth.
type owner struct{ *Planner }

// Worth implements atlas.Owner. A cell that is wanted counts in full, and one that may stand in for little.
func (p owner) Worth(i int32) float32 {
	const wanted, standIn, spare = 1, 0.3, 0.1
	c, number := &p.cells.Items[i], p.frame.Number
	drawn := number-c.used <= 1
	if c.series == 0 {
		if drawn && p.sheets.Items[p.sheets.Find(c.sheet)].current+1 >= number {
			return wanted
		}
		return max(standIn*float32(bit(drawn)), spare*float32(bit(number-c.used < staleFrames)))
	}
	s := p.series.Items[c.series]
	switch time := s.clock.levelOf(c.step); {
	case p.expired(s):
		return 0
	case p.claims(s) && (s.playing == 0 && drawn || s.playing > 0 && (s.covered.has(c.turn) || s.kept.has(c.turn)) && time >= s.level().time):
		return wanted
	case drawn, c.turn&(1<<s.ladder[0].turn-1) == 0 && time >= s.ladder[0].time:
		return standIn
	}
	return spare
}

// Lose implements atlas.Owner.
func (p owner) Lose(i int32) {
	c := &p.cells.Items[i]
	if c.series == 0 {
		return
	}
	s := p.series.Items[c.series]
	link := &s.rows[c.turn].first
	for *link != i {
		link = &p.cells.Items[*link].next
	}
	*link, s.filled = c.next, 0
	s.tally(c, -1)
}
