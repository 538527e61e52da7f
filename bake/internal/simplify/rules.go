package simplify

import "slices"

// The rules judge a collapse of the point whose fan is in s.blades.

func (b blade) has(p uint32) bool { return b.left == p || b.right == p }

// open reports whether the edge to p lacks a face on one side.
func (s *simplifier) open(p uint32) bool {
	balance := 0
	for _, b := range s.blades {
		if b.left == p {
			balance++
		} else if b.right == p {
			balance--
		}
	}
	return balance != 0
}

// keepsBorder lets a point of a border move only along it.
func (s *simplifier) keepsBorder(to uint32) bool {
	return s.open(to) || !slices.ContainsFunc(s.blades, func(b blade) bool { return s.open(b.left) })
}

func (s *simplifier) keepsPart(to uint32) bool {
	spare := s.parts[s.islands[s.faces[s.blades[0].corner/3].island].part] - partFaces
	for _, b := range s.blades {
		if b.has(to) {
			spare--
		}
	}
	return spare >= 0
}

// matchWedges fills s.moves. A wedge may only become the one that it shares a face
// with, so no face reaches across a seam. Any other must be dragged along as it
// is; matchWedges returns the share of the faces for which that is so.
func (s *simplifier) matchWedges(to uint32) (dragged float64) {
	s.moves = s.moves[:0]
	for _, b := range s.blades {
		if !b.has(to) {
			continue
		}
		own, other, right := s.wedges(b)
		if b.right == to {
			other = right
		}
		if i := s.moveOf(own); i < 0 {
			s.moves = append(s.moves, move{own, other})
		} else if s.moves[i].to != other {
			s.moves[i].to = own // a seam ends here, so neither side will do
		}
	}
	for _, b := range s.blades {
		if own, _, _ := s.wedges(b); !b.has(to) && s.successor(own) == own {
			dragged++
		}
	}
	return dragged / float64(len(s.blades))
}

func (s *simplifier) successor(wedge uint32) uint32 {
	if i := s.moveOf(wedge); i >= 0 {
		return s.moves[i].to
	}
	return wedge
}

func (s *simplifier) moveOf(wedge uint32) int {
	return slices.IndexFunc(s.moves, func(m move) bool { return m.from == wedge })
}

// flips reports whether a face would turn over in any pose, or lose its area.
func (s *simplifier) flips(p, to uint32) bool {
	for pose := range s.poses {
		from, apex := s.position(p, pose), s.position(to, pose)
		for _, b := range s.blades {
			if b.has(to) {
				continue
			}
			left, right := s.position(b.left, pose), s.position(b.right, pose)
			before, after := normal(from, left, right), normal(apex, left, right)
			agreement, size := before.dot(after), before.square()
			if size > 0 && (agreement <= 0 || agreement*agreement < size*max(turnCosine*turnCosine*after.square(), 1e-8*size)) {
				return true
			}
			// Small turns must not add up to a flip either.
			if pose == 0 && widen(&s.faces[b.corner/3].facing).dot(after) < 0 {
				return true
			}
		}
	}
	return false
}
