package crowd

import "testing"

func TestEqualSetsOfPartsHaveOneNumber(t *testing.T) {
	m := squire(t)
	a, b := m.Hide(m.Hide(0, 1, true), 4, true), m.Hide(m.Hide(0, 4, true), 1, true)
	if a != b || !IsHidden(m.Hidden(a), 4) || IsHidden(m.Hidden(a), 2) || m.Hide(m.Hide(a, 1, false), 4, false) != 0 {
		t.Errorf("sets %d and %d hide %b and %b", a, b, m.Hidden(a), m.Hidden(b))
	}
}
