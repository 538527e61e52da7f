package document

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Quote returns s as a TOML string.
func Quote(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case unicode.IsControl(r):
			// Do not write \t or \n: in a path, they are read as a separator and a letter.
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

func formatKey(parts ...string) string {
	const bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	quoted := make([]string, len(parts))
	for i, part := range parts {
		if quoted[i] = part; part == "" || strings.Trim(part, bare) != "" {
			quoted[i] = Quote(part)
		}
	}
	return strings.Join(quoted, ".")
}

// formatInline returns n as one value on one line.
func formatInline(n *Node) string {
	if n.Short && len(n.Children) == 1 {
		return formatInline(n.Children[0])
	}
	entries := make([]string, len(n.Children))
	for i, child := range n.Children {
		if entries[i] = formatInline(child); n.Kind == Table {
			entries[i] = formatKey(child.Key) + " = " + entries[i]
		}
	}
	switch {
	case n.Kind == Array:
		return "[" + strings.Join(entries, ", ") + "]"
	case n.Kind == Table && len(entries) == 0:
		return "{}"
	case n.Kind == Table:
		return "{ " + strings.Join(entries, ", ") + " }"
	}
	switch v := n.Value.(type) {
	case string:
		return Quote(v)
	case float64:
		return strings.ToLower(strconv.FormatFloat(v, 'g', -1, 64))
	}
	return fmt.Sprint(n.Value)
}

// formatEntry returns a key with its value, giving a long array a line for each item.
func formatEntry(key string, n *Node) string {
	line := key + " = " + formatInline(n)
	if n.Kind != Array || len(n.Children) < 2 || len(line) <= 100 {
		return line
	}
	var b strings.Builder
	for _, item := range n.Children {
		b.WriteString("  " + formatInline(item) + ",\n")
	}
	return key + " = [\n" + b.String() + "]"
}

func (n *Node) wantsHeader() bool { return n.Block && len(n.Children) > 0 }

// formatBlock returns a table, or an array of them, under headers that each
// follow a blank line. It does not end with a line break.
func formatBlock(header string, n *Node) string {
	if n.Kind == Table {
		return "\n\n[" + header + "]" + formatBody(header, n)
	}
	var b strings.Builder
	for _, item := range n.Children {
		b.WriteString("\n\n[[" + header + "]]" + formatBody(header, item))
	}
	return b.String()
}

func formatBody(header string, table *Node) string {
	var entries, blocks strings.Builder
	for _, child := range table.Children {
		if key := formatKey(child.Key); child.wantsHeader() {
			blocks.WriteString(formatBlock(header+"."+key, child))
		} else {
			entries.WriteString("\n" + formatEntry(key, child))
		}
	}
	return entries.String() + blocks.String()
}
