package bake

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/retarget"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
)

// part is a mesh to bake.
type part struct {
	scene.Part
	baked int // into Data.Parts
	level int // 0 for the model's own, and then one for each of the artist's LODs
}

// figure is what is to be baked, and where it stands.
type figure struct {
	// scene is the model's, with what the artist's LODs add. It is not scaled or turned.
	scene *scene.Scene
	// ownClips are the clips of the model's own file.
	ownClips []scene.Clip
	// baked are the parts as the asset lists them. parts has the mesh of each, and then those of the artist's LODs.
	baked []baked.Part
	parts []part
	placement
	sockets []socket
	// humanoid is nil unless the model is one.
	humanoid *retarget.Humanoid
	held     []bool // of each node; see heldNodes
	// hull measures poses, and trunk returns the nodes that may carry root motion.
	hull  func() *motion.Hull
	trunk func() []int
}

// assemble gathers the parts of the model and of the artist's LODs, and places them.
func assemble(m *Model, o *Options, log *notes) (*figure, error) {
	s := *m.scene
	s.Skins, s.Materials, s.Images = slices.Clip(s.Skins), slices.Clip(s.Materials), slices.Clip(s.Images)
	flattenLODGroups(&s, o)
	own, bakedPart, err := chooseParts(&s, o, log)
	if err != nil {
		return nil, err
	}
	f := &figure{scene: &s, ownClips: m.ownClips, baked: listParts(own, o, log), parts: own}
	if h, ok := m.rig().Humanoid(); ok {
		f.humanoid = &h
	}
	f.held = heldNodes(&s, f.humanoid)
	if f.placement, err = place(m, f.humanoid, f.shownParts(), o, log); err != nil {
		return nil, err
	}
	groups, err := groupLODs(&s, own, bakedPart, o, log)
	if err != nil {
		return nil, err
	}
	f.parts = append(f.parts, groups...)
	for i, lod := range artistLODs(o) {
		parts, err := bindLOD(m, lod, &s, own, bakedPart, log)
		if err != nil {
			return nil, fmt.Errorf("LOD %s: %w", lod.name, err)
		}
		f.parts = append(f.parts, atLevel(parts, i+1)...)
	}
	f.sockets, err = resolveSockets(&s, f.matrix, o.Sockets)
	f.hull = sync.OnceValue(func() *motion.Hull { return motion.NewHull(&s, f.rest(), f.ownParts(), f.socketNodes(), f.size/10) })
	f.trunk = sync.OnceValue(func() []int { return motion.Trunk(&s, f.ownParts()) })
	return f, err
}

// ownParts leaves out the artist's LODs, which must not change any timing.
func (f *figure) ownParts() []scene.Part {
	return lists.Map(f.parts[:len(f.baked)], func(p part) scene.Part { return p.Part })
}

// shownParts returns the parts that measure the model. A hidden lance or an added hat does not count toward its height.
func (f *figure) shownParts() (shown []scene.Part) {
	for i, p := range f.ownParts() {
		if !f.baked[i].Hidden && !p.Added {
			shown = append(shown, p)
		}
	}
	if len(shown) == 0 {
		return f.ownParts()
	}
	return shown
}

func (f *figure) socketNodes() []int {
	return lists.Map(f.sockets, func(s socket) int { return s.Node })
}

func (f *figure) skinned() bool {
	return slices.ContainsFunc(f.parts, func(p part) bool { return p.Skin >= 0 })
}

// heldNodes marks the nodes below a humanoid's hands, or below its forearms if it has none.
func heldNodes(s *scene.Scene, h *retarget.Humanoid) []bool {
	held, hands := make([]bool, len(s.Nodes)), []int(nil)
	for i := 0; h != nil && i < len(h.Hands); i++ {
		if hands = append(hands, h.Hands[i]); hands[i] < 0 {
			hands[i] = h.Forearms[i]
		}
	}
	for node, n := range s.Nodes {
		held[node] = n.Parent >= 0 && (held[n.Parent] || slices.Contains(hands, n.Parent))
	}
	return held
}

// rest returns the rest pose in the baked model's space.
func (f *figure) rest() *scene.Pose {
	rest := f.scene.NewPose()
	motion.Place(rest, f.matrix)
	return rest
}

// chooseParts returns the parts to bake, and the place among them of each of the scene's, or -1.
func chooseParts(s *scene.Scene, o *Options, log *notes) (parts []part, bakedPart []int, err error) {
	valid := partNames(s)
	if len(valid) == 0 {
		return nil, nil, errors.New("has no mesh; if it holds only clips, bake their model and add it with --animations")
	}
	for _, name := range slices.Concat(o.HideParts, o.DropParts, o.ShowParts) {
		if _, err := find("part", name, valid); err != nil {
			return nil, nil, fmt.Errorf("part %q: %w", name, err)
		}
	}
	bakedPart = slices.Repeat([]int{-1}, len(valid))
	for i, src := range s.Parts {
		switch {
		case listed(o.DropParts, src.Name):
		case len(src.Mesh.Triangles) == 0:
			log.warn(WarningPart, src.Name, "part %q has no triangles, and is left out", src.Name)
		default:
			bakedPart[i] = len(parts)
			parts = append(parts, part{Part: src, baked: bakedPart[i]})
		}
	}
	if len(parts) == 0 {
		return nil, nil, errors.New("no part with triangles is left to bake")
	}
	if len(parts) > baked.MaxParts {
		return nil, nil, fmt.Errorf("has %d parts, but the limit is %d; join or drop some", len(parts), baked.MaxParts)
	}
	return parts, bakedPart, checkTriangles(parts)
}

// listParts hides the parts that the options hide, and those that their file hides unless that would leave nothing to see.
func listParts(parts []part, o *Options, log *notes) []baked.Part {
	anyShown := slices.ContainsFunc(parts, func(p part) bool { return !p.Hidden })
	if !anyShown {
		log.warn(WarningPart, "", "every part is hidden in the file, so all are shown")
	}
	return lists.Map(parts, func(p part) baked.Part {
		hidden := listed(o.HideParts, p.Name)
		if anyShown && p.Hidden && !hidden && !listed(o.ShowParts, p.Name) {
			hidden = true
			log.warn(WarningPart, p.Name, "part %q is hidden, as in its file; --show-part shows it, and --drop-part leaves it out", p.Name)
		}
		return baked.Part{Name: p.Name, Hidden: hidden}
	})
}

func checkTriangles(parts []part) error {
	count := 0
	for _, part := range parts {
		count += len(part.Mesh.Triangles)
	}
	if count > baked.MaxTriangles {
		return fmt.Errorf("has %d triangles, but the limit is %d; decimate the mesh", count, baked.MaxTriangles)
	}
	return nil
}
