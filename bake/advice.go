package bake

// Advice names the nodes that a game most often attaches things to, for a new recipe to start from. Any may be empty.
type Advice struct {
	Head, LeftHand, RightHand string
}

// Advice finds m's head and hands.
func (m *Model) Advice() Advice {
	body, _ := m.rig().Body()
	return Advice{body.Head, body.LeftHand, body.RightHand}
}
