package graph

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/ebitenvat/vat/internal/lists"
)

// Mermaid returns the graph as a Mermaid state diagram, with a box for each layer.
func (g *Graph) Mermaid() string {
	base := g.machines[0]
	if len(base.states) == 0 {
		base.first, base.states = base.start, g.nodes[base.start:][:1]
	}
	text := g.appendMachine([]byte("stateDiagram-v2\n"), &base, "    ", "any")
	for i := range g.layers() {
		m := &g.machines[i+1]
		text = fmt.Appendf(text, "    state \"Layer %s\" as layer%d", mermaidText(m.name), i+1)
		if len(m.states) > 0 {
			text = g.appendMachine(append(text, " {\n"...), m, "        ", fmt.Sprint("any", i+1))
			text = append(text, "    }"...)
		}
		text = append(text, '\n')
	}
	return string(text)
}

func (g *Graph) appendMachine(text []byte, m *machine, indent, anyState string) []byte {
	line := func(format string, args ...any) { text = fmt.Appendf(text, indent+format+"\n", args...) }
	first, states := int(m.first), m.states
	for i := range states {
		line(`state "%s" as s%d`, mermaidText(states[i].name), first+i)
		line("s%d : %s", first+i, mermaidText(g.describe(&states[i], &states[i].root)))
	}
	line("[*] --> s%d", m.start)
	if len(m.anyState) > 0 {
		line(`state "Any state" as %s`, anyState)
	}
	for i := range m.anyState {
		line("%s --> s%d%s", anyState, m.anyState[i].to, m.anyState[i].label())
	}
	for i := range states {
		for j := range states[i].exits {
			t := &states[i].exits[j]
			line("s%d --> s%d%s", first+i, t.to, t.label())
		}
	}
	return text
}

func (g *Graph) describe(n *node, m *motion) string {
	name := func(index uint8) string { return g.parameterName(slot{floatKind, index}) }
	var steering string
	switch m.kind {
	case noClip:
		return "no clip"
	case oneClip:
		return g.clips[n.leaves[m.leaf].clip].Name
	case tree1D:
		steering = "by " + name(m.x)
	case tree2D:
		steering = "by " + name(m.x) + " and " + name(m.y)
	case treeDirect:
		steering = "direct"
	}
	children := lists.Map(m.children, func(child motion) string { return g.describe(n, &child) })
	return steering + " (" + strings.Join(children, ", ") + ")"
}

func (t *transition) label() string {
	var parts []string
	if len(t.when) > 0 {
		parts = append(parts, strings.Join(t.when, " and "))
	}
	if t.exitTime > 0 {
		parts = append(parts, fmt.Sprintf("exit time %v", t.exitTime))
	}
	if t.duration > 0 {
		parts = append(parts, fmt.Sprintf("fade %v s", t.duration))
	}
	if len(parts) == 0 {
		return ""
	}
	return " : " + mermaidText(strings.Join(parts, ", "))
}

// mermaidText writes whatever Mermaid, Markdown or HTML might act on as an entity code.
func mermaidText(s string) string {
	if s == "" {
		return "#32;"
	}
	var text []byte
	var previous rune
	for i, r := range s {
		plain := unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .,!=()-", r) ||
			r == '_' && (unicode.IsLetter(previous) || unicode.IsDigit(previous))
		// Mermaid takes any line with "direction LR" or the like in it as that statement.
		if r == ' ' && strings.HasSuffix(strings.ToLower(s[max(i-9, 0):i]), "direction") {
			plain = false
		}
		if plain {
			text = append(text, string(r)...)
		} else {
			text = fmt.Appendf(text, "#%d;", r)
		}
		previous = r
	}
	return string(text)
}
