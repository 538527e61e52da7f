package session

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/internal/paths"
	"github.com/ebitenvat/vat/recipe"
)

// bench is a session in a folder of its own, with a clock that the test moves.
type bench struct {
	*Session
	t      *testing.T
	folder string
	clock  time.Time
}

func newBench(t *testing.T) *bench {
	t.Helper()
	b := &bench{Session: New(io.Discard, ""), t: t, folder: paths.Real(t.TempDir()), clock: time.Unix(1, 0)}
	t.Cleanup(b.Close)
	for _, name := range []string{"squire.glb", "axe.glb", "hat.glb"} {
		b.put(name, read(t, filepath.Join("../../../../testdata", name)))
	}
	return b
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func (b *bench) at(name string) string { return filepath.Join(b.folder, name) }

// put writes a file, with a later time than the last, however coarse the file system's clock.
func (b *bench) put(name, content string) {
	b.t.Helper()
	b.clock = b.clock.Add(2 * time.Second)
	for _, err := range []error{
		os.MkdirAll(filepath.Dir(b.at(name)), 0o777), os.WriteFile(b.at(name), []byte(content), 0o666), os.Chtimes(b.at(name), b.clock, b.clock),
	} {
		if err != nil {
			b.t.Fatal(err)
		}
	}
}

func (b *bench) until(what string, done func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("gave up waiting for %s; the log has %v", what, b.log)
		}
		b.clock = b.clock.Add(time.Second)
		b.Update(b.clock)
	}
}

// settle waits for the files to be polled, and for all work but previews.
func (b *bench) settle() {
	b.t.Helper()
	ticks := 0
	b.until("the session to settle", func() bool {
		ticks++
		return ticks > 3 && (b.Question != nil || !b.Opening() && b.run == nil && !slices.ContainsFunc(b.Models, (*Model).Estimating))
	})
}

func (b *bench) open(names ...string) *Model {
	b.t.Helper()
	for _, name := range names {
		b.Open(b.at(name))
	}
	b.settle()
	return b.Selected
}

func (b *bench) openText(text string) *Model {
	b.t.Helper()
	b.put("recipe.toml", text)
	return b.open("recipe.toml")
}

func (b *bench) logged(level Level, text string) (count int) {
	for _, line := range b.log {
		if line.Level == level && strings.Contains(line.Text, text) {
			count++
		}
	}
	return count
}

func (b *bench) wantLogged(level Level, text string) {
	b.t.Helper()
	if b.logged(level, text) != 1 {
		b.t.Errorf("want one line of level %d with %q in the log %v", level, text, b.log)
	}
}

func (b *bench) wantQuestion(text string) {
	b.t.Helper()
	if q := b.Question; q == nil || !strings.Contains(q.Text, text) {
		b.t.Fatalf("the question is %v, want one with %q", q, text)
	}
}

func (b *bench) confirm() { b.Answer(b.Question.Confirm) }

// decline gives the answer that is not the main one.
func (b *bench) decline() { b.Answer(b.Question.Other) }

func (b *bench) bake() {
	b.t.Helper()
	b.Bake()
	b.settle()
}

// repeat bakes a model of a saved recipe without the session.
func repeat(t *testing.T, path string, model int) (output, content string) {
	t.Helper()
	r, err := recipe.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	job, err := r.Models[model].Open(nil)
	if err != nil {
		t.Fatal(err)
	}
	var a *asset.Asset
	var data bytes.Buffer
	if a, _, err = job.Bake(t.Context()); err == nil {
		_, err = a.WriteTo(&data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r.Models[model].OutputPath(), data.String()
}

func namesOf(models []*Model) string {
	var names []string
	for _, m := range models {
		names = append(names, m.Name())
	}
	return strings.Join(names, " ")
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func rate(n float64) func(*recipe.Model) { return func(r *recipe.Model) { r.Rate = n } }

func (b *bench) saveAs(path string) {
	b.ChoosePath = func(save func(string)) { save(path) }
	b.SaveAs()
}
