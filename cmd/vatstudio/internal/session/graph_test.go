package session

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/recipe"
)

func (b *bench) previewed(m *Model) {
	b.t.Helper()
	b.until("the preview", func() bool { return !m.Busy() })
}

func rowNamed(t *testing.T, m *Model, name string) Row {
	t.Helper()
	row, ok := m.Row(name)
	if !ok {
		t.Fatalf("no row %q", name)
	}
	return row
}

func TestRenamingAClipRenamesItInTheGraph(t *testing.T) {
	b := newBench(t)
	m := b.openText(commented)
	equal(t, "renamed to a name that is taken", b.RenameRow(rowNamed(t, m, "walk"), "idle"), false)
	b.wantLogged(Error, "already one named")
	b.RenameRow(rowNamed(t, m, "walk"), "stroll")
	equal(t, "clip", m.Settings.Graph.States[0].Clip, "stroll")
	equal(t, "can bake", b.CanBake(), nil)
	b.RenameRow(rowNamed(t, m, "stroll"), "")
	equal(t, "modified once it has its own name again", b.Modified(), false)
}

func TestEditingTheGraphBakesNoPreviewAndIsStillBaked(t *testing.T) {
	b := newBench(t)
	m := b.openText(commented)
	b.previewed(m)
	b.EditGraph(m, m.Graph(), 0, func(l graphedit.Layer) error {
		l.Move("Walk", image.Pt(10, 20))
		return l.RenameState(0, "Stroll")
	})
	equal(t, "busy", m.Busy(), false)
	b.bake()
	b.Save()
	output, want := repeat(t, b.Path, 0)
	equal(t, "vatbake repeats it", read(t, output) == want, true)
	equal(t, "recipe", read(t, b.Path), strings.ReplaceAll(commented, `"Walk"`, `"Stroll"`)+"\n[studio]\nnodes = [{ state = \"Stroll\", at = [10, 20] }]\n")
}

func TestAGraphWithAProblemIsPreviewedAndNotBaked(t *testing.T) {
	b := newBench(t)
	m := b.openText(strings.Replace(commented, "name = \"Walk\"\nclip = \"walk\"", "name = \"Walk\"\nclip = \"wlak\"", 1))
	b.previewed(m)
	b.wantLogged(Error, `recipe.toml:17: graph: state "Walk": no clip "wlak"`)
	equal(t, "has a preview", m.Preview != nil, true)
	equal(t, "place", m.Graph().Problems[0].Path.Section, "state")
	b.bake()
	equal(t, "baked", exists(m.Settings.OutputPath()), false)
	b.EditGraph(m, m.Graph(), 0, func(l graphedit.Layer) error {
		l.Model.Graph.States[0].Clip = "walk"
		return nil
	})
	b.bake()
	equal(t, "baked once mended", exists(m.Settings.OutputPath()), true)
}

func TestAClipThatIsNotExportedIsPreviewedAlone(t *testing.T) {
	b := newBench(t)
	m := b.openText(commented)
	row, a := rowNamed(t, m, "cheer"), (*Model)(nil)
	b.until("the audition", func() bool {
		a = b.Audition(row)
		return !a.Busy()
	})
	clips := a.Preview.Info().Clips
	equal(t, "clips", fmt.Sprint(len(clips), " ", clips[0].Name), "1 cheer")
	equal(t, "modified", b.Modified(), false)
	b.settle()
	equal(t, "asides that are no longer asked for", len(b.asides), 0)
}

func TestAPropFollowsItsSocketAndIsNotBaked(t *testing.T) {
	b := newBench(t)
	m := b.openText(walker + "sockets = [\"head\", \"hand.r\"]\n")
	b.Edit(m, func(r *recipe.Model) {
		SetProp(r, "head", b.at("hat.glb"))
		SetProp(r, "hand.r", b.at("axe.glb"))
		equal(t, "a name that is taken is refused", RenameSocket(r, 0, "hand.r") != nil, true)
		equal(t, "error", RenameSocket(r, 0, "hat"), nil)
		DeleteSocket(r, "hand.r")
	})
	equal(t, "props", fmt.Sprint(m.Settings.Studio.Props), "[{hat hat.glb false}]")
	b.until("the prop", func() bool { return b.Prop(m, m.Settings.Studio.Props[0]).Preview != nil })
	b.bake()
	equal(t, "the prop is baked", exists(b.at("hat.vat")), false)
}

func TestADroppedImageIsATextureThatIsWatched(t *testing.T) {
	b := newBench(t)
	paint := func(side int) {
		var data bytes.Buffer
		equal(t, "error", png.Encode(&data, image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{color.White})), nil)
		b.put("maps/paint.png", data.String())
	}
	paint(4)
	m := b.open("axe.glb")
	material := m.Materials()[0]
	m.Info.Materials = m.Info.Materials[:1]
	b.open("maps/paint.png")
	equal(t, "texture", m.Texture(material, BaseColor), "maps/paint.png")
	paint(8)
	b.settle()
	b.wantLogged(Info, "axe.glb changed")
	b.SetTexture(m, material, BaseColor, "")
	equal(t, "entries", len(m.Settings.Textures), 0)
}

func TestAGuessIsOneEditThatBakes(t *testing.T) {
	b := newBench(t)
	m := b.open("squire.glb")
	b.Guess(m)
	b.until("the guess", func() bool { return m.Settings.Graph != nil })
	b.settle()
	equal(t, "can bake", b.CanBake(), nil)
	b.Undo()
	equal(t, "sockets and a graph after an undo", len(m.Settings.Sockets) > 0 || m.Settings.Graph != nil, false)
}
