package retarget

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

var (
	// namespace also matches Mixamo's after an exporter has replaced or dropped its colon.
	namespace = regexp.MustCompile(`^(.*[:|]|mixamorig\d*_?)`)
	// appended is the number that Sketchfab adds to every joint, and Blender to a copy.
	appended = regexp.MustCompile(`[_. ]\d+$`)
)

func bare(name string) string { return namespace.ReplaceAllString(strings.ToLower(name), "") }

// letters also drops punctuation, which exporters change: "hand.l" becomes "hand_l" or "handl".
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, bare(name))
}

func unnumbered(name string) string { return letters(appended.ReplaceAllString(name, "")) }

// ownNames undoes what older Sketchfab files do: below "Armature_rootJoint", "hand.L" is called "hand.L_Armature".
func ownNames(nodes []scene.Node) []string {
	names, suffixes := make([]string, len(nodes)), make([]string, len(nodes))
	for node, n := range nodes {
		if skeleton, ok := strings.CutSuffix(n.Name, "_rootJoint"); ok {
			suffixes[node] = "_" + skeleton
		} else if n.Parent >= 0 {
			suffixes[node] = suffixes[n.Parent]
		}
		names[node] = strings.TrimSuffix(n.Name, suffixes[node])
	}
	return names
}

// pairByName pairs the nodes that are still free, first by their exact names and then by ever looser ones.
func (m *Match) pairByName() {
	exact := func(name string) string { return name }
	ourNames, theirNames := m.model.scene.NodeNames(), m.other.scene.NodeNames()
	for i, keys := range [][2]func(string) string{
		{exact, exact}, {bare, bare}, {letters, letters}, {unnumbered, letters}, {letters, unnumbered}, {unnumbered, unnumbered},
	} {
		loose := i >= 2
		if loose {
			ourNames, theirNames = m.model.ownNames, m.other.ownNames
		}
		theirs := freeByKey(theirNames, keys[1], func(node int) bool { return m.inModel[node] < 0 })
		for key, nodes := range freeByKey(ourNames, keys[0], func(node int) bool { return m.links[node].by == Unmatched }) {
			// Without its number, "spine_01" is no more "spine" than "spine_02" is.
			if partners := theirs[key]; len(partners) > 0 && (!loose || len(nodes) == 1 && len(partners) == 1 && key != "") {
				m.link(nodes[0], partners[0], ByName)
			}
		}
	}
}

func freeByKey(names []string, key func(string) string, free func(node int) bool) map[string][]int {
	nodes := map[string][]int{}
	for node, name := range names {
		if free(node) {
			k := key(name)
			nodes[k] = append(nodes[k], node)
		}
	}
	return nodes
}

func sameName(a, b string) bool {
	return slices.Contains([]string{letters(b), unnumbered(b)}, letters(a)) || unnumbered(a) == letters(b)
}

// find returns the node of a name, which may lack its namespace, or -1.
func (r *Rig) find(name string) int {
	if node, ok := r.byName[name]; ok {
		return node
	}
	if node, ok := r.byBareName[bare(name)]; ok {
		return node
	}
	return -1
}
