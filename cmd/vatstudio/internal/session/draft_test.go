package session

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/recipe"
)

// next returns another studio of the same user.
func (b *bench) next() *bench {
	next := *b
	next.Session = New(io.Discard, b.at("home"))
	b.t.Cleanup(next.Close)
	return &next
}

// kill does no more than the system does when a process dies.
func (b *bench) kill() {
	b.settle()
	equal(b.t, "error", b.draft.lock.Close(), nil)
	b.home, b.draft = "", nil
}

func (b *bench) drafts() int {
	paths, _ := filepath.Glob(b.at("home/*" + draftExtension + "*"))
	return len(paths)
}

func TestUnsavedEditsOutlastTheStudio(t *testing.T) {
	b := newBench(t).next()
	b.Edit(b.openText(commented), func(r *recipe.Model) { r.Graph.States[0].Loop = new(false) })
	b.open("axe.glb")
	other := b.next()
	other.OfferDraft("")
	equal(t, "a running studio's edits are offered", other.Question != nil, false)
	b.kill()

	b.put("recipe.toml", strings.Replace(commented, "rate = 10", "rate = 20", 1))
	b = b.next()
	b.open("recipe.toml")
	b.wantQuestion("recipe.toml")
	b.confirm()
	b.kill()

	b = b.next()
	b.OfferDraft("")
	b.confirm()
	b.Save()
	b.settle()
	equal(t, "models", namesOf(b.Models), "squire.glb axe.glb")
	if text := read(t, b.Path); !strings.HasPrefix(text, strings.Replace(commented, "rate = 10", "rate = 20", 1)+"loop = false\n") {
		t.Errorf("saved:\n%s", text)
	}
	equal(t, "files left once it is saved", b.drafts(), 0)
}

func TestARecipeThatWasNeverSavedIsOfferedUntilItIsDiscarded(t *testing.T) {
	b := newBench(t).next()
	b.Edit(b.open("axe.glb"), rate(12))
	b.kill()

	b = b.next()
	b.open("hat.glb")
	equal(t, "another model's edits are offered", b.Question != nil, false)
	b.Clear()
	b.decline()
	b.OfferDraft("")
	b.Answer(Choice{})
	b.open("axe.glb")
	b.confirm()
	equal(t, "rate", b.Selected.Settings.Rate, 12)
	equal(t, "path", b.Selected.Path(), b.at("axe.glb"))
	b.Quit()
	b.decline()
	b.Close()
	equal(t, "files left", b.drafts(), 0)
}

func TestRecentFilesAreRemembered(t *testing.T) {
	b := newBench(t).next()
	b.open("axe.glb", "hat.glb", "squire.glb", "missing.glb")
	b.saveAs(b.at("all"))
	equal(t, "error", os.Remove(b.at("hat.glb")), nil)
	equal(t, "recent", strings.Join(b.next().Recent, " "), b.at("all.toml")+" "+b.at("squire.glb")+" "+b.at("axe.glb"))
}

func FuzzReadDraft(f *testing.F) {
	f.Add(`{"Path": "/r.toml", "Stored": "model = 'a.glb'", "Edited": "models = [{ model = 'a.glb' }, { model = 'b.glb' }]"}`)
	path := filepath.Join(f.TempDir(), "draft")
	f.Fuzz(func(t *testing.T, text string) {
		equal(t, "error", os.WriteFile(path, []byte(text), 0o666), nil)
		_, _, edited, err := readDraft(path)
		equal(t, "has a model", len(edited) > 0, err == nil)
	})
}
