package window

import (
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/merge"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/recipe"
)

// faulty has a problem of each kind that the Animator must still show.
const faulty = `model = "squire.glb"
clips = ["idle", "walk", { clip = "run", export = false }]
[graph]
default = "Gone"
parameters = { x = "float", n = "int", b = "bool", t = "trigger", odd = "vector" }
state = [
  { name = "A", clip = "idle" }, { name = "A", clip = "typo" }, { name = "" }, { name = "*", clip = "walk" },
  { name = "Cube", blend = ["x", "x", "n"], motions = [{ clip = "idle" }] },
  { name = "Bare", blend = "x" },
  { name = "Tree", blend = ["x", "y"], motions = [{ at = [1e300, 0], clip = "idle" }, { at = 1, motions = [{ clip = "walk" }] }] },
]
transition = [{ from = "A", to = "Tree", when = ["x >", "b", "=", "n == 1"] }, { from = "", to = "*" }, { from = "*", to = "Gone", when = ["t"] }]
layer = [{ name = "L", joints = ["tail"], state = [{ name = "S" }] }, { name = "L" }]
`

// equipped has something in each panel of the Model workspace.
const equipped = `model = "squire.glb"
rate = 5
lods = ["none"]
no_materials = true
clips = ["idle", { clip = "walk", events = [{ name = "a", time = 0.2, duration = 0.2 }, { name = "b", frame = 1 }] }]
sockets = ["head"]
springs = ["head"]
`

// monkey uses a workspace at random, without a display.
type monkey struct {
	*Window
	*rand.Rand
	cursor image.Point
}

func (*monkey) Read() string { return "pasted" }
func (*monkey) Write(string) {}

func (m *monkey) do(in ui.Input) {
	in.Cursor = m.cursor
	m.browser = nil
	m.followSelection()
	m.step(in)
}

// aim moves to a control, but to none that leaves the workspace or touches a file.
func (m *monkey) aim() {
	controls := slices.DeleteFunc(slices.Clone(m.Controls()), func(c ui.Control) bool {
		return c.Disabled || strings.HasPrefix(c.ID, "bake") || strings.HasPrefix(c.ID, "models") || c.Bounds.Min.Y < 44 && c.ID != "Undo" && c.ID != "Redo"
	})
	if len(controls) > 0 {
		r := controls[m.IntN(len(controls))].Bounds
		m.cursor = r.Min.Add(image.Pt(m.IntN(r.Dx()), m.IntN(r.Dy())))
	}
}

func (m *monkey) act() {
	m.aim()
	secondary, shift := m.IntN(8) == 0, m.IntN(10) == 0
	m.do(ui.Input{Down: true, Pressed: true, Secondary: secondary, Shift: shift, Double: m.IntN(10) == 0})
	if m.IntN(4) == 0 {
		m.aim()
		m.do(ui.Input{Down: true, Secondary: secondary, Shortcuts: []string{"", "", "", "z", "a"}[m.IntN(5)]})
	}
	m.do(ui.Input{Released: true, Secondary: secondary, Shift: shift})
	switch in := (ui.Input{}); m.IntN(12) {
	case 0, 1, 2:
		in.Chars, in.Keys = []rune([]string{"2", "-0.5", "A", "*", " ", "a > b", `"\`}[m.IntN(7)]), []ebiten.Key{ebiten.KeyEnter}
		m.do(in)
	case 3:
		in.Keys = []ebiten.Key{[]ebiten.Key{ebiten.KeyDelete, ebiten.KeyEscape, ebiten.KeyF, ebiten.KeyF2, ebiten.KeyTab}[m.IntN(5)]}
		m.do(in)
	case 4:
		in.Shortcuts, in.Wheel = string("zydv"[m.IntN(4)]), float64(m.IntN(5)-2)
		m.do(in)
	}
	m.do(ui.Input{})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWhateverIsClickedCanBeSavedAndUndone(t *testing.T) {
	model, err := os.ReadFile("../../../../testdata/squire.glb")
	check(t, err)
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			dir, text := t.TempDir(), []string{faulty, "model = \"squire.glb\"\n", equipped}[seed%3]
			check(t, os.WriteFile(filepath.Join(dir, "squire.glb"), model, 0o666))
			check(t, os.WriteFile(filepath.Join(dir, "r.toml"), []byte(text), 0o666))
			clickAtRandom(t, filepath.Join(dir, "r.toml"), seed, text != equipped)
		})
	}
}

func clickAtRandom(t *testing.T, path string, seed uint64, animating bool) {
	s, m := session.New(io.Discard, ""), &monkey{Rand: rand.New(rand.NewPCG(seed, 0))}
	t.Cleanup(s.Close)
	// The Animator is used without a preview.
	ready := func(m *session.Model) bool { return m != nil && m.Info != nil && (animating || !m.Busy()) }
	s.Open(path)
	for now := time.Now(); !ready(s.Selected); now = now.Add(time.Second) {
		s.Update(now)
		time.Sleep(time.Millisecond)
	}
	u, err := ui.New(m)
	check(t, err)
	m.Window = newWindow(u, s)
	m.size, m.scale, m.animating = image.Pt(1280, 800), 1, animating
	first := s.Selected.Settings
	for range 190 {
		m.act()
	}
	m.Commit()
	edited := s.Selected.Settings
	s.Save()
	saved, err := recipe.Load(path)
	if check(t, err); s.Modified() || !merge.Alike(saved.Models[0], edited) {
		log, _ := s.Log()
		t.Fatalf("saved\n%+v\nfor\n%+v\n%v", saved.Models[0], edited, log)
	}
	for s.CanUndo() {
		s.Undo()
	}
	if last := s.Selected.Settings; !merge.Alike(last, first) {
		t.Fatalf("undone to %+v", last)
	}
}
