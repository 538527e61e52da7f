package document

import (
	"fmt"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

// plain returns a tree as go-toml would decode it.
func plain(n *Node) any {
	table, array := map[string]any{}, []any{}
	for _, child := range n.Children {
		table[child.Key] = plain(child)
		array = append(array, table[child.Key])
	}
	return [...]any{Scalar: n.Value, Array: array, Table: table}[n.Kind]
}

func FuzzAgreesWithTheDecoder(f *testing.F) {
	for _, text := range []string{
		"a = 1\nb.c = [ 0x1f, # ]\n 2.5e1, true, -inf, '''x''', [], {} , ]\n[d]\n\"e f\" = { g.h = 1979-05-27 07:32:00Z, g.i = \"\\u00e9\" }",
		"[[a.b]]\nc = 1\n[a.b.d]\n[[a.b]]\n[a]\ne = 2", "[a]\nb.c = 1\n[a.b.d]",
		"a = 1\na = 2", "a = {}\n[a.b]", "a = []\n[[a]]", "[a]\n[a]", "[[a]]\n[a]", "a.b = 1\n[a]", "[a.b]\n[a]\nb.c = 1", "a = 01",
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if len(text) > 2*MaxDepth {
			return
		}
		want := map[string]any{}
		wantErr := toml.Unmarshal(text, &want)
		root, err := Parse(text)
		if (err == nil) != (wantErr == nil) {
			t.Fatalf("got error %v, want %v", err, wantErr)
		}
		if err == nil && fmt.Sprint(plain(root)) != fmt.Sprint(want) {
			t.Fatalf("got %v, want %v", plain(root), want)
		}
	})
}
