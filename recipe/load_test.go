package recipe

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/internal/paths"
)

func parse(t testing.TB, text string) *Recipe {
	t.Helper()
	r, err := Parse("r.toml", []byte(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return r
}

// wantLines checks that an error has these lines, each given by its start and any words after a "~".
func wantLines(t *testing.T, err error, want ...string) {
	t.Helper()
	_, typed := errors.AsType[*Error](err)
	if !typed || !slices.EqualFunc(strings.Split(err.Error(), "\n"), want, func(got, want string) bool {
		start, words, _ := strings.Cut(want, "~")
		return strings.HasPrefix(got, start) && strings.Contains(got, words)
	}) {
		t.Errorf("got:\n%v\nwant:\n%s", err, strings.Join(want, "\n"))
	}
}

func TestAllProblemsAreReportedWithTheirLines(t *testing.T) {
	_, err := Parse("r.toml", []byte(`model = "a.glb"
rat = 30
precision = "double"
max_size = 1.5
trim = "yes"
sockets = [
  { node = "a", ofset = [0, 0, 0] },
  { name = "b", offset = [1, 2] },
]
lods = [50]
scale = nan

[[action]]
[[actions]]
clip = 3
start = 1
mode = "bone"

[[graph.state]]
motions = [{ clip = "a", att = 1 }]
[graph.transition]
`))
	wantLines(t, err,
		`r.toml:2: unknown key "rat" (did you mean "rate"?)`,
		`r.toml:3: unknown precision "double"; use one of half, float`,
		`r.toml:4: max_size: expected a whole number, not 1.5`,
		`r.toml:5: trim: expected true or false, not the string "yes"`,
		`r.toml:7: unknown key "ofset" in sockets (did you mean "offset"?)`,
		`r.toml:8: offset: expected a list of 3 numbers`,
		`r.toml:8: sockets: key "node" is missing`,
		`r.toml:10: LOD "50": use a ratio between 0 and 1`,
		`r.toml:11: scale: expected a number, not NaN`,
		`r.toml:13: unknown key "action" (did you mean "actions"?)`,
		`r.toml:14: actions: key "end" is missing`,
		`r.toml:15: clip: expected a string in quotes, not 3`,
		`r.toml:17: unknown key "mode" in actions~must come before the header`,
		`r.toml:20: unknown key "att" in motions (did you mean "at"?)`,
		`r.toml:21: transition: ~double brackets`,
	)
}

func TestBadFilesAreRefused(t *testing.T) {
	const m = "model = 'a.glb'\n"
	for text, want := range map[string]string{
		" \n":              "r.toml: the file is empty",
		"# nothing":        "r.toml: the recipe names no model",
		"<!DOCTYPE html>":  "r.toml: this is a web page",
		"glTF\x02\x00\x00": "r.toml: this is not text",
		"version https://git-lfs.github.com/spec/v1": "r.toml: this is a Git LFS pointer",
		m + "# caf\xe9":          "r.toml:2: this is not UTF-8",
		m + "clips = ['a', 'b":   "r.toml:2: ",
		m + "\nclips = ['a',":    "r.toml:3: ",
		m + "rate = 1\nrate = 2": `r.toml:3: key "rate" is already defined on line 2`,
		m + "rate =\u00a01":      "r.toml:2: ~special space",
		m + "mode = “bone”":      "r.toml:2: ~curly quotes",
		m + "mode = bone":        "r.toml:2: ~text goes in quotes",
		m + `exr = "out\"`:       "r.toml:2: ~a backslash hides",
		"# a\rmodel = 'a.glb'":   "r.toml:1: ~CR alone",
		"```toml\n" + m:          "r.toml:1: ~Markdown",
		m + "clips = [{ clip = 'a', events = [{ name = 'b', frame = 1, duration = 1 }] }]": "r.toml:2: ~do not mix",
		m + "clips = [{ clip = 'a', events = [{ name = 'b' }] }]":                          `r.toml:2: ~"time" is missing`,
		m + "rate = 0":                              "r.toml:2: rate: expected a number above 0",
		m + "height = -1":                           "r.toml:2: height: expected a number from 0 up",
		m + "max_pages = 1e30":                      "r.toml:2: max_pages: expected a smaller number",
		m + "rate = 2020-01-01":                     "r.toml:2: ~not a date",
		m + "lods = [0.5, 'none']":                  `r.toml:2: LOD "none"`,
		m + "[[models]]\nrate = 2":                  `r.toml:2: models: key "model" is missing`,
		m + "[[models]]\nmodel = 'x/a.fbx'":         "r.toml:3: the model of line 1 is also baked to a.vat",
		"models = ['a.glb']":                        "r.toml:1: ~[[models]]",
		"[[model]]\nmodel = 'a.glb'":                "r.toml:1: ~[[models]]",
		"output = 'a'\n[[models]]\n" + m:            "r.toml:1: output: each model needs its own",
		m + "a = " + strings.Repeat("[", 500_000):   "r.toml:2: ~nested",
		m + "a = " + strings.Repeat("{a=", 300_000): "r.toml:2: ~nested",
		m + strings.Repeat("a.", 400_000) + "a = 1": "r.toml:2: values nest more than 128 deep",
		"[" + strings.Repeat("a.", 400_000) + "a]":  "r.toml:1: values nest more than 128 deep",
		strings.Repeat("[[models]]\n"+m, 2000):      "r.toml:1: there are too many models",
		m + strings.Repeat("#", 1<<20):              "r.toml: the file is larger than",
	} {
		_, err := Parse("r.toml", []byte(text))
		wantLines(t, err, want)
	}
}

var encodings = map[string]encoding.Encoding{
	"UTF-8 with BOM": unicode.UTF8BOM,
	"UTF-16LE":       unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"UTF-16BE":       unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	"bare UTF-16LE":  unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"bare UTF-16BE":  unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

func TestFilesFromWindowsMeanTheSame(t *testing.T) {
	text := strings.NewReplacer("\r", "", "\n", "\r\n", "/", `\`).Replace(string(loadFixture(t).file.text))
	for name, e := range encodings {
		data, err := e.NewEncoder().Bytes([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		r, err := Parse("testdata/v1.toml", data)
		if err != nil || !reflect.DeepEqual(bare(r.Models), firstRelease()) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBackslashesInPathsAreSeparators(t *testing.T) {
	for written, want := range map[string]string{
		`"art\new\tree.glb"`:  "art/new/tree.glb",
		`"art\\tree.glb"`:     "art/tree.glb",
		`'art\tree.glb'`:      "art/tree.glb",
		`"..\units\Mob.FBX"`:  "../units/Mob.FBX",
		`"a\h\u00e9ros.gltf"`: "a/héros.gltf",
	} {
		m := parse(t, "# it's a \"comment\nmodel = "+written+"\nexr = \"out\\exr\"\nclips = [\"\", \"a\\tb\"]\nanimations = ["+written+"]").Models[0]
		if m.Path != want || m.Animations[0] != want || m.EXR != "out/exr" || m.Clips[1].Source != "a\tb" {
			t.Errorf("%s: got %+v", written, m)
		}
	}
}

func TestPathsStartAtTheRecipe(t *testing.T) {
	r, err := Parse(filepath.Join("art", "r.toml"), []byte("model = 'src/a.glb'\n[[models]]\nmodel = 'b.glb'\noutput = '../b.vat'"))
	if err != nil {
		t.Fatal(err)
	}
	if a, b := r.Models[0].OutputPath(), r.Models[1].OutputPath(); a != filepath.Join("art", "a.vat") || b != "b.vat" {
		t.Errorf("outputs are %s and %s", a, b)
	}
}

func openText(t *testing.T, text string) *Job {
	t.Helper()
	job, err := parse(t, "model = '../testdata/squire.glb'\n"+text).Models[0].Open(nil)
	if err != nil {
		t.Fatal(err)
	}
	return job
}

func TestGraphProblemsHaveTheirLines(t *testing.T) {
	_, _, err := openText(t, `[graph]
default = "Mov"
[graph.parameters]
speed = "float"
dead = "boolean"
[[graph.state]]
name = "Move"
blend = "sped"
motions = [
  { clip = "idle", at = 0 },
  { clip = "wlak", at = 1 },
]
[[graph.transition]]
from = "Move"
to = "Attack"
when = [
  "speed > 1",
  "speed",
]
`).Bake(t.Context())
	wantLines(t, err, `r.toml:3: ~"Move"?`, `r.toml:6: ~"boolean"`, `r.toml:9: ~"speed"?`, `r.toml:12: ~"walk"?`, `r.toml:16: ~"Attack"`, `r.toml:19: ~speed`)
}

func TestUnreachableStateWarnsWithItsLine(t *testing.T) {
	report, err := openText(t, `[graph]
default = "A"
state = [{ name = "A", clip = "idle" },
  { name = "B", clip = "walk" }]
`).Estimate(t.Context())
	if err != nil || len(report.Warnings) != 1 || !strings.HasPrefix(report.Warnings[0].Message, `r.toml:5: graph: state "B"`) {
		t.Errorf("got %+v: %v", report, err)
	}
}

func TestTemplateWorksAsItIsAndWithEverySettingOn(t *testing.T) {
	for _, path := range []string{"../testdata/squire.glb", "../testdata/hat.glb"} {
		model, err := bake.Open(path, nil)
		if err != nil {
			t.Fatal(err)
		}
		text := string((&Model{Path: path}).Template("r.toml", model.Info()))
		if got, want := bare(parse(t, text).Models), []Model{{Dir: ".", Path: path, Output: paths.Stem(path) + ".vat"}}; !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v", got)
		}
		job, err := parse(t, switchOn(text)).Models[0].Open(nil)
		if err == nil {
			_, err = job.Estimate(t.Context())
		}
		if err != nil || len(job.Options.Sockets) != 1 || len(job.Options.HideParts) != len(model.Info().Parts) {
			t.Errorf("%v\n%s", err, switchOn(text))
		}
	}
}

var keyValue = regexp.MustCompile(`(?m)^#([a-z\[\]]|  ")`)

func switchOn(text string) string { return keyValue.ReplaceAllString(text, "$1") }

func TestTemplateKeepsNamesAsText(t *testing.T) {
	const name = "a\"\\b\nrate = 1 # ]\r\x00'"
	text := string((&Model{Path: `we"ird.glb`}).Template("r.toml", bake.Info{
		Clips: []bake.ClipInfo{{Name: name}}, Parts: []bake.PartInfo{{Name: name}}, Joints: []string{name}, Materials: []string{name},
	}))
	if m := parse(t, text).Models[0]; m.Rate != 0 || m.Path != `we"ird.glb` {
		t.Errorf("got %+v", m)
	}
	if m := parse(t, switchOn(text)).Models[0]; m.Clips[0].Source != name || m.HideParts[0] != name || m.Sockets[0].Node != name {
		t.Errorf("got %+v", m)
	}
}

func TestEndlessFilesAreRefusedBeforeAnyIsOpened(t *testing.T) {
	m := Model{Path: "absent.glb", Animations: make([]string, 70_000)}
	if _, err := m.Open(nil); err == nil || !strings.Contains(err.Error(), "the limit is 5000") {
		t.Errorf("got %v", err)
	}
}

func TestMissingRecipeIsNotExist(t *testing.T) {
	if _, err := Load("absent.toml"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
