package graph

import (
	"fmt"
	"strings"
	"unicode"
)

// Mermaid returns the graph as a Mermaid state diagram.
func (g *Graph) Mermaid() string {
	text := []byte("stateDiagram-v2\n")
	line := func(format string, args ...any) { text = fmt.Appendf(text, "    "+format+"\n", args...) }
	states := g.nodes[:max(g.defined, 1)]
	for i := range states {
		line(`state "%s" as s%d`, mermaidText(states[i].name), i)
		line("s%d : %s", i, mermaidText(g.describe(&states[i], &states[i].root)))
	}
	line("[*] --> s%d", g.start)
	if len(g.anyState) > 0 {
		line(`state "Any state" as any`)
	}
	for i := range g.anyState {
		line("any --> s%d%s", g.anyState[i].to, g.anyState[i].label())
	}
	for i := range states {
		for j := range states[i].exits {
			t := &states[i].exits[j]
			line("s%d --> s%d%s", i, t.to, t.label())
		}
	}
	return string(text)
}

func (g *Graph) describe(n *node, m *motion) string {
	name := func(index uint8) string { return g.parameterName(slot{floatKind, index}) }
	var steering string
	switch m.kind {
	case oneClip:
		return g.clips[n.leaves[m.leaf].clip].Name
	case tree1D:
		steering = "by " + name(m.x)
	case tree2D:
		steering = "by " + name(m.x) + " and " + name(m.y)
	case treeDirect:
		steering = "direct"
	}
	children := make([]string, len(m.children))
	for i := range m.children {
		children[i] = g.describe(n, &m.children[i])
	}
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
