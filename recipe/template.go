package recipe

import (
	"bytes"
	"cmp"
	_ "embed"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/internal/paths"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe/internal/document"
)

//go:embed template.toml.tmpl
var templateText string

// Template returns a recipe, to be saved at path, with the keys that m sets, and
// with comments that offer others for the model that info describes.
func (m *Model) Template(path string, info bake.Info) []byte {
	moved, dir := *m, filepath.Dir(path)
	setting.MapPaths(&moved, func(p string) string {
		// A file under the recipe's folder is likely to move with it.
		if relative, err := filepath.Rel(paths.Real(dir), paths.Real(p)); filepath.IsAbs(p) && err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
		return rebase(p, m.Dir, dir)
	})
	moved.Output = cmp.Or(moved.Output, paths.Stem(moved.Path)+".vat")
	fill := struct {
		bake.Info
		*keys
		Hand        string
		ClipNames   []string
		First, Last bake.ClipInfo
		LastFrame   int
	}{Info: info, keys: &keys{encodeModel(&moved).Children}}
	renamed, skipped := map[string]string{}, map[string]bool{}
	for _, c := range m.Clips {
		renamed[c.Source], skipped[c.Source] = c.Name, c.Skip
	}
	for _, c := range info.Clips {
		if fill.ClipNames = append(fill.ClipNames, c.Name); !skipped[c.Name] {
			fill.First, fill.Last = cmp.Or(fill.First, c), c
		}
	}
	fill.LastFrame = fill.First.Frames(0) - 1
	if len(info.Joints) == 0 {
		fill.Joints = info.Nodes
	}
	if hand := slices.IndexFunc(fill.Joints, func(name string) bool { return strings.Contains(strings.ToLower(name), "hand") }); len(fill.Joints) > 0 {
		fill.Hand = fill.Joints[max(hand, 0)]
	}
	var text bytes.Buffer
	baked := func(source string) string { return cmp.Or(renamed[source], source) }
	t := template.Must(template.New("").Funcs(template.FuncMap{"quote": document.Quote, "list": commentList, "baked": baked}).Parse(templateText))
	_ = t.Execute(&text, fill) // it can fail only if the template is wrong
	return text.Bytes()
}

// keys are those of a model that the template has yet to write.
type keys struct {
	left []*document.Node
}

// Take returns the TOML of those of the named keys that are set.
func (k *keys) Take(names ...string) string {
	return k.take(func(n *document.Node) bool { return slices.Contains(names, n.Key) })
}

// Rest returns the TOML of all other keys that go under a header, or of all that do not.
func (k *keys) Rest(block bool) string {
	return k.take(func(n *document.Node) bool { return n.Block == block })
}

func (k *keys) take(wanted func(*document.Node) bool) string {
	editor := document.NewEditor(nil)
	k.left = slices.DeleteFunc(k.left, func(n *document.Node) bool {
		if wanted(n) {
			editor.Add(nil, n.Key, n)
		}
		return wanted(n)
	})
	text, _ := editor.Text() // an empty document takes any key
	return strings.TrimSpace(string(text))
}

// commentList returns names as lines of a comment.
func commentList(names []string) string {
	const mostLines, width = 40, 96
	lines := []string{"#  "}
	for _, name := range names {
		name = " " + document.Quote(name)
		if last := lines[len(lines)-1]; len(last) > 3 && len(last)+len(name) > width {
			if len(lines) == mostLines {
				lines = append(lines, "#   and more, which vatbake inspect --json lists")
				break
			}
			lines = append(lines, "#  ")
		}
		lines[len(lines)-1] += name
	}
	return strings.Join(lines, "\n")
}
