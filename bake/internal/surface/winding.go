package surface

import "github.com/ebitenvat/vat/bake/internal/scene"

// Hands records the handedness that a bone takes in some poses.
type Hands uint8

// The bits of Hands. A bone that is scaled to nothing has neither.
const (
	Right Hands = 1 << iota
	Left
)

// Wind turns the triangles that are mirrored in every pose seen, so that they are
// counter-clockwise from the front. The hands are those of the scene's nodes.
// It reports whether any triangle is mirrored in only some poses.
func (p *Piece) Wind(s *scene.Scene, hands []Hands) (changes bool) {
	flipped := make([]bool, p.Bones(s))
	seen := make([]Hands, len(flipped))
	for i := range flipped {
		bone := p.Bone(s, i)
		seen[i] = hands[bone.Node]
		flipped[i] = (seen[i] == Left) != (bone.Bind.Mat3().Det() < 0)
	}
	for i := range p.Mesh.Triangles {
		v := &p.Mesh.Triangles[i].Vertices
		bone := p.MainBone(v[0])
		changes = changes || seen[bone] == Left|Right
		if flipped[bone] {
			v[1], v[2] = v[2], v[1]
		}
	}
	return changes
}
