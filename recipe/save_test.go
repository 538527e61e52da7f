package recipe

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe/internal/document"
)

const commented = `# The knight.
model = 'art\knight.glb'   # from the artist
mode = "AUTO"
rate   =   6_0.0 # smooth
sockets = [
  "head",  # hats
  { node = "hand", offset = [0, 0.50, 0] }  # swords
]

# The first action.
[[actions]]
name = "A"  # keep
clip = "Take"
start = 0
end = 9

# The second.
[[actions]]
name = "B"
clip = "Take"
start = 10
end = 19

# States.
[[graph.state]]
name = "S"
clip = "A"
`

func TestSaveChangesOnlyWhatWasEdited(t *testing.T) {
	for _, c := range []struct {
		edit    func(*Recipe, *Model)
		replace []string
	}{
		{func(*Recipe, *Model) {}, nil},
		{func(_ *Recipe, m *Model) { m.Rate = 24 }, []string{"6_0.0", "24"}},
		{func(_ *Recipe, m *Model) { m.Rate = 0 }, []string{"rate   =   6_0.0 ", ""}},
		{func(_ *Recipe, m *Model) { m.Mode = bake.ModeBone }, []string{`"AUTO"`, `"bone"`}},
		{func(_ *Recipe, m *Model) { m.Trim = true }, []string{"swords\n]\n", "swords\n]\ntrim = true\n"}},
		{func(_ *Recipe, m *Model) { m.Sockets[0].Name = "hat" }, []string{`"head"`, `{ node = "head", name = "hat" }`}},
		{func(_ *Recipe, m *Model) { m.Sockets[1].Offset[2] = 1 }, []string{"0.50, 0]", "0.50, 1]"}},
		{func(_ *Recipe, m *Model) { m.Sockets[1].Offset[1] = 0 }, []string{", offset = [0, 0.50, 0]", ""}},
		{func(_ *Recipe, m *Model) { m.Sockets = m.Sockets[1:] }, []string{`"head",  `, ""}},
		{func(_ *Recipe, m *Model) { m.Sockets = append(m.Sockets, Socket{Node: "foot"}) }, []string{"}  # swords", "},  # swords\n  \"foot\""}},
		{func(_ *Recipe, m *Model) { m.Actions[0].Skip, m.Actions[1].End = true, 20 }, []string{"end = 9", "end = 9\nexport = false", "19", "20"}},
		{func(_ *Recipe, m *Model) { m.Actions = m.Actions[:1] }, []string{"[[actions]]\nname = \"B\"\nclip = \"Take\"\nstart = 10\nend = 19\n", ""}},
		{
			func(_ *Recipe, m *Model) { m.Actions = slices.Insert(m.Actions, 1, Action{Clip: Clip{Source: "X"}}) },
			[]string{"# The second", "[[actions]]\nclip = \"X\"\nstart = 0\nend = 0\n\n# The second"},
		},
		{func(_ *Recipe, m *Model) { m.Graph.Default = "S" }, []string{"# States", "[graph]\ndefault = \"S\"\n\n# States"}},
		{
			func(r *Recipe, m *Model) {
				r.Models = append(r.Models, Model{Path: "b.glb", Rate: 60, Sockets: m.Sockets, Trim: true})
			},
			[]string{"clip = \"A\"\n", "clip = \"A\"\n\n[[models]]\nmodel = \"b.glb\"\nactions = []\ntrim = true\ngraph = {}\n"},
		},
	} {
		want := strings.NewReplacer(c.replace...).Replace(commented)
		for _, newline := range []string{"\n", "\r\n"} {
			r := parse(t, strings.ReplaceAll(commented, "\n", newline))
			c.edit(r, &r.Models[0])
			if got, err := r.Format("r.toml"); err != nil || string(got) != strings.ReplaceAll(want, "\n", newline) {
				t.Errorf("%v; got:\n%s\nwant:\n%s", err, got, want)
			}
		}
	}
}

func TestARenamedParameterKeepsItsPlaceAndComments(t *testing.T) {
	for _, parameters := range []string{
		"graph.parameters = { a = 'bool', OLD = 'float', z = 'int' } # all\n",
		"[graph.parameters]\na = 'bool'\n# Metres a second.\nOLD = 'float' # fast\nz = 'int'\n",
		"[graph.parameters]\na = 'bool'\nOLD.type = 'float' # fast\nOLD . default = 2\nz = 'int'\n",
		"[graph.parameters.OLD] # fast\ntype = 'float'\n[graph.parameters.z]\ntype = 'int'\n",
	} {
		text := "model = 'a.glb'\n" + parameters
		r := parse(t, strings.ReplaceAll(text, "OLD", "'speed'"))
		list := r.Models[0].Graph.Parameters
		list[len(list)-2].Name = "top speed"
		if got, err := r.Format("r.toml"); err != nil || string(got) != strings.ReplaceAll(text, "OLD", `"top speed"`) {
			t.Errorf("%v; got:\n%s", err, got)
		}
	}
}

func TestAGraphOfLayersAloneIsKept(t *testing.T) {
	const text = "model = 'a.glb'\n[[graph.layer]]\nname = 'Upper'\n"
	r := parse(t, text)
	if got, err := r.Format("r.toml"); err != nil || string(got) != text || r.Models[0].Graph == nil {
		t.Errorf("%v; got:\n%s", err, got)
	}
}

func TestSaveWritesUTF8(t *testing.T) {
	for _, name := range []string{"UTF-8 with BOM", "UTF-16LE", "UTF-16BE"} {
		text, _ := encodings[name].NewEncoder().String("model = 'héros.glb'\nrate = 1\n")
		const want = "model = 'héros.glb'\nrate = 2\n"
		r := parse(t, text)
		r.Models[0].Rate = 2
		if got, err := r.Format("r.toml"); err != nil || string(got) != want {
			t.Errorf("%s: got %q: %v", name, got, err)
		}
	}
}

func TestRecipeSavedElsewhereFindsItsFiles(t *testing.T) {
	for _, r := range []*Recipe{loadFixture(t), {Models: firstRelease()}} {
		path := filepath.Join(t.TempDir(), "copy.toml")
		if err := r.Save(path); err != nil {
			t.Fatal(err)
		}
		saved, err := Load(path)
		if err != nil {
			t.Fatal(err)
		}
		for i := range saved.Models {
			m := &saved.Models[i]
			setting.MapPaths(m, func(p string) string { return rebase(p, m.Dir, "testdata") })
			m.Dir = "testdata"
		}
		if !reflect.DeepEqual(bare(saved.Models), firstRelease()) {
			t.Errorf("got:\n%s", saved.file.text)
		}
	}
}

func TestRecipeThatWouldNotLoadIsNotSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "r.toml")
	for _, r := range []Recipe{{}, {Models: []Model{{Path: "a.glb", Rate: -1}}}, {Models: []Model{{Path: "a.glb"}, {Path: "a.glb"}}}} {
		err := r.Save(path)
		if _, statErr := os.Stat(path); err == nil || statErr == nil {
			t.Errorf("saved %+v: %v", r, err)
		}
	}
}

// spellings are recipes that use each way in which TOML writes a table or a list.
func spellings(t testing.TB) []string {
	return []string{
		commented, string(loadFixture(t).file.text),
		"model='a.glb' #1\ngraph.default='A' #2\ngraph.parameters.x='float'\ngraph.parameters.y.type='int'\ngraph.state=[{name='A',blend='x',motions=[]}]\nsockets='a'#3",
		"#1\nmodels=[{model='a.glb',graph.default='A',graph.parameters.x='bool'},{model='b.glb',clips=[{clip='a',overlay.clip='b',overlay.joint='c'},]}]\nrate=5 #2\n",
		"trim=true\n[[models]] #1\nmodel='a.glb'\n[[models.clips]]\nclip='a'\n[[models.clips.events]]\nname='e'\ntime=1\n[models.graph.parameters.x]\ntype='int'\n" +
			"#2\n[[ models ]]\n  model='b.glb' #3\n  [[models.graph.state]]\n  name='A'\n  [[models.graph.state.motions]]\n  clip='a'\n[graph]\ndefault='B'",
	}
}

// mutate changes one value at random, somewhere under v.
func mutate(r *rand.Rand, v reflect.Value) {
	switch p := v.Addr().Interface().(type) {
	case *LOD:
		*p = []LOD{{Ratio: 0.25}, {Path: "low.glb"}}[r.IntN(2)]
		return
	case *[]graph.Parameter:
		from := r.IntN(len(*p) + 1)
		*p = slices.Replace(*p, from, from+r.IntN(len(*p)-from+1), graph.Parameter{Name: fmt.Sprint("p ", r.Int()), Type: graph.Int, Default: float64(r.IntN(2))})
		if r.IntN(4) == 0 {
			slices.Reverse(*p)
		}
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		fields := setting.Fields(v.Type())
		f := fields[r.IntN(len(fields))]
		// Lists and tables have most to go wrong.
		for range 3 {
			if kind := v.FieldByIndex(f.Index).Kind(); kind != reflect.Slice && kind != reflect.Pointer {
				f = fields[r.IntN(len(fields))]
			}
		}
		if mutate(r, v.FieldByIndex(f.Index)); r.IntN(8) == 0 {
			v.FieldByIndex(f.Index).SetZero()
		}
	case reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		mutate(r, v.Elem())
	case reflect.Slice:
		mutateList(r, v)
	case reflect.Array:
		mutate(r, v.Index(r.IntN(v.Len())))
	case reflect.String:
		v.SetString([]string{"a", "é b", "q\"u'o\nte]", "x.glb"}[r.IntN(4)])
	case reflect.Bool:
		v.SetBool(!v.Bool())
	case reflect.Float64:
		v.SetFloat([]float64{1, 0.1, 1e21}[r.IntN(3)])
	default:
		v.SetInt(int64(r.IntN(2)))
	}
}

func mutateList(r *rand.Rand, v reflect.Value) {
	i, fresh := r.IntN(v.Len()+1), reflect.MakeSlice(v.Type(), 0, 0)
	switch choice := r.IntN(5); {
	case choice == 0 || i == v.Len():
		item := reflect.New(v.Type().Elem()).Elem()
		if m, ok := item.Addr().Interface().(*Model); ok {
			m.Dir, m.Path = ".", fmt.Sprint(r.Int(), ".glb")
		}
		mutate(r, item)
		v.Set(reflect.AppendSlice(reflect.Append(reflect.AppendSlice(fresh, v.Slice(0, i)), item), v.Slice(i, v.Len())))
	case choice == 1:
		v.Set(reflect.AppendSlice(reflect.AppendSlice(fresh, v.Slice(0, i)), v.Slice(i+1, v.Len())))
	case choice == 2:
		reflect.Swapper(v.Interface())(0, i)
	default:
		mutate(r, v.Index(i))
	}
}

// meaning is what a model should come back as.
func meaning(m Model) *document.Node {
	m.dropEmptyGraph()
	return encodeModel(&m)
}

func checkRandomEdits(t *testing.T, r *Recipe, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range 1 + random.IntN(6) {
		if len(r.Models) == 0 || random.IntN(4) == 0 {
			mutate(random, reflect.ValueOf(&r.Models).Elem())
		} else {
			mutate(random, reflect.ValueOf(&r.Models[random.IntN(len(r.Models))]).Elem())
		}
	}
	outputs := make(map[string]bool)
	for _, m := range r.Models {
		output := filepath.Clean(m.OutputPath())
		if m.Path == "" || outputs[output] || len(m.LODs) > 1 && slices.Contains(m.LODs, LOD{}) {
			return
		}
		outputs[output] = true
	}
	if len(r.Models) == 0 {
		return
	}
	text, err := r.Format("r.toml")
	if err != nil {
		t.Fatalf("seed %d: %v\n%s\nfrom:\n%s", seed, err, text, r.file.text)
	}
	if !slices.EqualFunc(parse(t, string(text)).Models, r.Models, func(a, b Model) bool { return document.Equal(meaning(a), meaning(b)) }) {
		t.Fatalf("seed %d: saved\n%s\nfrom:\n%s\nfor %+v", seed, text, r.file.text, r.Models)
	}
}

func TestAnyEditSurvivesSaving(t *testing.T) {
	for _, text := range spellings(t) {
		for seed := range uint64(150) {
			checkRandomEdits(t, parse(t, text), seed)
		}
	}
}

func FuzzParse(f *testing.F) {
	for i, text := range spellings(f) {
		f.Add([]byte(text), uint64(i))
	}
	f.Fuzz(func(t *testing.T, data []byte, seed uint64) {
		r, err := Parse("r.toml", data)
		if err != nil {
			return
		}
		if saved, err := r.Format("r.toml"); err != nil || !bytes.Equal(saved, r.file.text) {
			t.Fatalf("saving changed it to %q: %v", saved, err)
		}
		checkRandomEdits(t, r, seed)
	})
}
