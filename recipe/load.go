package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe/internal/document"
)

const (
	maxBytes  = 1 << 20
	maxModels = 1000
	modelsKey = "models"
)

var modelFields = setting.Fields(reflect.TypeFor[Model]())

// file is a recipe as it was read. It never changes.
type file struct {
	path string
	text []byte
	root *document.Node
}

// Load reads the recipe at a path of the operating system. It opens no model. If
// the content is at fault, the error is an [*Error].
func Load(path string) (*Recipe, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(io.LimitReader(f, maxBytes+1))
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse is like [Load], given the content. The path names the recipe in errors,
// and its folder is where the recipe's paths start.
func Parse(path string, data []byte) (*Recipe, error) {
	f, err := parseFile(path, data)
	if syntax, ok := errors.AsType[*document.Error](err); ok {
		return nil, newError(path, Problem{syntax.Line, syntax.Message})
	} else if err != nil {
		return nil, newError(path, Problem{0, err.Error()})
	}
	models, problems := f.models()
	if len(problems) > 0 {
		return nil, newError(path, problems...)
	}
	return &Recipe{Models: models, file: f}, nil
}

func parseFile(path string, data []byte) (f *file, err error) {
	if len(data) > maxBytes {
		return nil, errors.New("the file is larger than the 1 MiB that a recipe may be; split it into several")
	}
	f = &file{path: path}
	if f.text, err = migrate(data); err != nil {
		return nil, err
	}
	if err = checkText(f.text); err != nil {
		return nil, err
	}
	f.root, err = document.Parse(f.text)
	if syntax, ok := errors.AsType[*document.Error](err); ok {
		explainSyntax(f.text, syntax)
	}
	return f, err
}

// models returns the model at the top, if there is one, and then the list's.
func (f *file) models() (models []Model, problems []Problem) {
	top, problems := f.model(f.root)
	if top.Path != "" {
		models = append(models, top)
	}
	entries := f.root.Get(modelsKey)
	if entries == nil {
		entries = &document.Node{Kind: document.Array}
	}
	if entries.Kind != document.Array || slices.ContainsFunc(entries.Children, func(n *document.Node) bool { return n.Kind != document.Table }) {
		return nil, append(problems, Problem{entries.Line, `models: give each a [[models]] header, and under it model = "FILE"`})
	}
	// Each model gets its own copy of what it inherits.
	if n := len(entries.Children); n > maxModels || n*size(f.root, modelsKey) > maxBytes/4 {
		return nil, append(problems, Problem{entries.Line, "there are too many models for one recipe; split it into several"})
	}
	for _, entry := range entries.Children {
		m, more := f.model(entry)
		if problems = append(problems, more...); m.Path == "" && len(more) == 0 {
			problems = append(problems, Problem{entry.Line, `models: key "model" is missing`})
		}
		models = append(models, m)
	}
	if output := f.root.Get("output"); top.Path == "" && top.Output != "" && len(models) > 0 {
		problems = append(problems, Problem{output.Line, "output: each model needs its own; move it under a [[models]] header"})
	}
	if len(problems) > 0 {
		return nil, problems
	}
	if len(models) == 0 {
		return nil, []Problem{{0, `the recipe names no model; add model = "FILE" at the top`}}
	}
	return models, sharedOutputs(models)
}

// size counts the values under n, but for one key.
func size(n *document.Node, except string) int {
	total := 1
	for _, child := range n.Children {
		if child != n.Get(except) {
			total += size(child, except)
		}
	}
	return total
}

func inherited(key string) bool { return key != "model" && key != "output" && key != modelsKey }

// model decodes the root, or an entry with what it inherits. The problems are
// the table's own.
func (f *file) model(table *document.Node) (Model, []Problem) {
	m := Model{Dir: filepath.Dir(f.path), file: f, table: table}
	v, name := reflect.ValueOf(&m).Elem(), ""
	if table != f.root {
		name = modelsKey
	}
	var d, quiet decoder
	for _, n := range table.Children {
		switch {
		case n == f.root.Get(modelsKey):
		case n.Key == "model" && n.Kind != document.Scalar:
			d.fail(n, "model: expected one file; for several, give each a [[models]] header")
		default:
			d.key(n, v, modelFields, name)
		}
	}
	if len(d.problems) == 0 && len(m.LODs) > 1 && slices.Contains(m.LODs, LOD{}) {
		d.fail(table.Get("lods"), "%v", errNoneAmongLODs)
	}
	// These three are one choice, so a model's own replaces the others that it inherits.
	sized, sizeKeys := m.Scale != 0 || m.Height != 0 || m.ScaleAs != "", []string{"scale", "height", "scale_as"}
	for _, field := range modelFields {
		if sized && slices.Contains(sizeKeys, field.Key) {
			continue
		}
		if n := f.root.Get(field.Key); n != nil && inherited(n.Key) && table.Get(n.Key) == nil {
			quiet.key(n, v, modelFields, "")
		}
	}
	m.dropEmptyGraph()
	setting.MapPaths(&m, func(path string) string { return strings.ReplaceAll(path, `\`, "/") })
	return m, d.problems
}

func sharedOutputs(models []Model) (problems []Problem) {
	lines := make(map[string]int)
	for i := range models {
		m := &models[i]
		line, output := cmp.Or(m.table.Get("output"), m.table.Get("model")).Line, filepath.Clean(m.OutputPath())
		if first, taken := lines[output]; taken {
			problems = append(problems, Problem{line, fmt.Sprintf("the model of line %d is also baked to %s; give each its own output", first, output)})
		}
		lines[output] = line
	}
	return problems
}
