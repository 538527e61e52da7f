package session

import (
	"strings"
	"testing"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/recipe"
)

const commented = `# The hero.
model = "squire.glb"
rate = 10 # enough for a crowd
lods = ["none"]
max_nodes = 5_000
clips = [
  # Steps are for the sound.
  { clip = "walk", events = [{ name = "step", time = 0.4 }] },
  "idle",
]

[graph]
default = "Walk"

[[graph.state]]
name = "Walk"
clip = "walk"
`

func TestSavingKeepsWhatWasNotEdited(t *testing.T) {
	b := newBench(t)
	m := b.openText(commented)
	equal(t, "modified at first", b.Modified(), false)
	b.Edit(m, rate(12))
	equal(t, "modified", b.Modified(), true)
	b.Save()
	equal(t, "recipe", read(t, b.Path), strings.Replace(commented, "rate = 10", "rate = 12", 1))
	equal(t, "modified after saving", b.Modified(), false)
	b.settle()
	equal(t, "reloads of its own save", b.logged(Info, "changed"), 0)
}

func TestAnAddedModelInheritsNothingUnseen(t *testing.T) {
	b := newBench(t)
	b.openText(commented)
	b.open("axe.glb")
	b.bake()
	b.Save()
	for i := range 2 {
		output, want := repeat(t, b.Path, i)
		equal(t, output+" is repeated", read(t, output) == want, true)
	}
	if text := read(t, b.Path); !strings.HasPrefix(text, strings.Split(commented, "[graph]")[0]) {
		t.Errorf("the first model's text changed:\n%s", text)
	}
}

func TestSavingElsewhereKeepsTheFilesInPlace(t *testing.T) {
	b := newBench(t)
	b.put("recipes/keep", "")
	m := b.open("axe.glb")
	b.saveAs(b.at("recipes/props"))
	b.settle()
	equal(t, "path", b.Path, b.at("recipes/props.toml"))
	equal(t, "model", m.Settings.Path, "../axe.glb")
	equal(t, "output", m.Settings.OutputPath(), b.at("axe.vat"))
	equal(t, "error", m.Err, nil)
}

func TestSavingAsksBeforeReplacingAnotherFile(t *testing.T) {
	b := newBench(t)
	b.put("other.toml", "precious")
	b.open("axe.glb")
	b.saveAs(b.at("other.toml"))
	b.wantQuestion("other.toml already exists")
	b.Answer(Choice{})
	equal(t, "the other file", read(t, b.at("other.toml")), "precious")

	hat := read(t, b.at("hat.glb"))
	b.saveAs(b.at("hat.glb"))
	b.wantLogged(Error, "end its name with .toml")
	equal(t, "the model is untouched", read(t, b.at("hat.glb")) == hat, true)

	b.saveAs(b.at("other.toml"))
	b.confirm()
	equal(t, "replaced", strings.Contains(read(t, b.at("other.toml")), "axe.glb"), true)
}

func TestAFailedSaveKeepsTheEdits(t *testing.T) {
	b := newBench(t)
	b.open("axe.glb")
	b.saveAs(b.at("no/such/folder.toml"))
	b.wantLogged(Error, "folder.toml")
	equal(t, "modified", b.Modified(), true)
	equal(t, "path", b.Path, "")
}

func TestUnsavedEditsAreNotDiscardedUnasked(t *testing.T) {
	b := newBench(t)
	b.put("other.toml", `model = "hat.glb"`)
	b.open("axe.glb")
	for _, discard := range []func(){b.Quit, b.Clear, func() { b.open("other.toml") }} {
		discard()
		b.wantQuestion("not saved")
		b.Answer(Choice{})
		equal(t, "models", namesOf(b.Models), "axe.glb")
		equal(t, "ended", b.Ended, false)
	}
	b.open("other.toml")
	b.decline()
	equal(t, "models", namesOf(b.Models), "hat.glb")
	b.Quit()
	equal(t, "ended", b.Ended, true)
}

func TestAReloadKeepsBothSetsOfEdits(t *testing.T) {
	b := newBench(t)
	m := b.openText(commented)
	b.Edit(m, func(r *recipe.Model) { r.Rate, r.Precision = 12, bake.PrecisionFloat })
	theirs := strings.NewReplacer("rate = 10", "rate = 20", "5_000", "6_000 # raised", `"Walk"`, `"Stroll"`).Replace(commented)
	b.put("recipe.toml", theirs)
	b.settle()
	b.wantQuestion("squire.glb › rate\n")
	b.confirm()

	equal(t, "the same model", b.Selected, m)
	equal(t, "their graph", m.Settings.Graph.Default, "Stroll")
	equal(t, "my precision", m.Settings.Precision, bake.PrecisionFloat)
	equal(t, "the rate that both changed", m.Settings.Rate, 12)
	b.Save()
	equal(t, "recipe", strings.Replace(read(t, b.Path), "precision = \"float\"\n", "", 1), strings.Replace(theirs, "rate = 20", "rate = 12", 1))
}

func TestAReloadMergesTheListOfModels(t *testing.T) {
	b := newBench(t)
	list := func(names ...string) (text string) {
		for _, name := range names {
			b.put(name+".glb", read(t, b.at("axe.glb")))
			text += "[[models]]\nmodel = \"" + name + ".glb\"\n"
		}
		return text
	}
	list("mine")
	b.openText(list("kept", "removed", "edited", "gone"))
	b.Edit(b.Models[2], rate(12))
	b.Remove(b.Models[1])
	b.open("mine.glb")
	b.put("recipe.toml", list("theirs", "kept", "removed"))
	b.settle()
	b.wantQuestion("edited.glb")
	b.confirm()
	const want = "theirs.glb kept.glb edited.glb mine.glb"
	equal(t, "models", namesOf(b.Models), want)

	b.Save()
	b.Clear()
	b.open("recipe.toml")
	equal(t, "saved models", namesOf(b.Models), want)
	equal(t, "saved rate", b.Models[2].Settings.Rate, 12)
}

func TestSavingNoticesAChangeBeforeThePollDoes(t *testing.T) {
	b := newBench(t)
	b.Edit(b.openText("model = \"axe.glb\"\nrate = 10\n"), rate(12))
	b.put("recipe.toml", "# Just added.\nmodel = \"axe.glb\"\nrate = 10\n")
	b.Save()
	equal(t, "recipe", read(t, b.Path), "# Just added.\nmodel = \"axe.glb\"\nrate = 12\n")
}

func TestABrokenRecipeIsNeitherLoadedNorReplacedUnasked(t *testing.T) {
	b := newBench(t)
	m := b.openText(`model = "axe.glb"`)
	b.Edit(m, rate(12))
	b.put("recipe.toml", "model = ")
	b.settle()
	b.wantLogged(Error, "recipe.toml:1")
	equal(t, "rate", m.Settings.Rate, 12)
	b.Save()
	b.wantQuestion("changed by another program")
	equal(t, "recipe", read(t, b.Path), "model = ")
}

func TestSavingWaitsUntilAConflictIsSettled(t *testing.T) {
	b := newBench(t)
	b.Edit(b.openText("model = \"axe.glb\"\nrate = 10\n"), func(r *recipe.Model) { r.Rate, r.Trim = 12, true })
	const theirs = "model = \"axe.glb\"\nrate = 20\n"
	b.put("recipe.toml", theirs)
	b.Save()
	b.Answer(Choice{})
	equal(t, "recipe once canceled", read(t, b.Path), theirs)
	b.Save()
	b.put("recipe.toml", theirs+"scale = 2\n")
	b.decline()
	equal(t, "recipe", read(t, b.Path), theirs+"scale = 2\ntrim = true\n")
}

func TestQuittingOffersToSave(t *testing.T) {
	b := newBench(t)
	b.open("axe.glb")
	for _, name := range []string{"no/such/folder", "axe"} {
		equal(t, "ended before it was saved", b.Ended, false)
		b.ChoosePath = func(save func(string)) { save(b.at(name)) }
		b.Quit()
		equal(t, "the main button", b.Question.Confirm.Text, "Save")
		b.confirm()
	}
	equal(t, "ended and saved", b.Ended && exists(b.at("axe.toml")), true)
}

func TestAStateEditedInEachPlaceOutlastsSaveAndUndo(t *testing.T) {
	b := newBench(t)
	before := commented + "\n[[graph.state]]\nname = \"Idle\"\nclip = \"idle\"\n"
	b.Edit(b.openText(before), func(r *recipe.Model) { r.Graph.States[1].Tags = []string{"mine"} })
	theirs := strings.Replace(before, "name = \"Walk\"\n", "name = \"Walk\"\nspeed = 2\n", 1)
	b.put("recipe.toml", theirs)
	b.Save()
	equal(t, "recipe", read(t, b.Path), theirs+"tags = [\"mine\"]\n")
	b.Undo()
	b.Save()
	equal(t, "recipe after an undo", read(t, b.Path), theirs)
}
