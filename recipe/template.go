package recipe

import (
	"bytes"
	_ "embed"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/recipe/internal/document"
)

//go:embed template.toml.tmpl
var templateText string

// Template returns a commented recipe, to be saved at path, for the model at
// modelPath that info describes. It bakes as the model does with no recipe.
func Template(path, modelPath string, info bake.Info) []byte {
	// A model under the recipe's folder is likely to move with it.
	dir := filepath.Dir(path)
	if relative, err := filepath.Rel(realPath(dir), realPath(modelPath)); filepath.IsAbs(modelPath) && err == nil && filepath.IsLocal(relative) {
		modelPath = relative
	} else {
		modelPath = rebase(modelPath, "", dir)
	}
	fill := struct {
		bake.Info
		Path, Output, Hand string
		First, Last        bake.ClipInfo
		LastFrame          int
	}{Info: info, Path: filepath.ToSlash(modelPath), Output: stem(modelPath) + ".vat"}
	if n := len(info.Clips); n > 0 {
		fill.First, fill.Last, fill.LastFrame = info.Clips[0], info.Clips[n-1], info.Clips[0].Frames(0)-1
	}
	if len(info.Joints) == 0 {
		fill.Joints = info.Nodes
	}
	if hand := slices.IndexFunc(fill.Joints, func(name string) bool { return strings.Contains(strings.ToLower(name), "hand") }); len(fill.Joints) > 0 {
		fill.Hand = fill.Joints[max(hand, 0)]
	}
	var text bytes.Buffer
	t := template.Must(template.New("").Funcs(template.FuncMap{"quote": document.Quote, "list": commentList}).Parse(templateText))
	_ = t.Execute(&text, fill) // it can fail only if the template is wrong
	return text.Bytes()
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
