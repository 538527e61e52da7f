// Package window lays out vatstudio's panels, and ties them to its session.
package window

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/viewer"
	"github.com/ebitenvat/vat/internal/lists"
)

// Window is the ebiten.Game.
type Window struct {
	*ui.UI
	session *session.Session
	viewer  *viewer.Viewer
	devices ui.Devices
	observe func(*ui.UI) error

	size   image.Point
	scale  float64
	title  string
	ticked time.Time

	animating bool // the Animator is the workspace, and not the Model
	// The chosen tab of each bar.
	sourceTab, previewTab, inspectorTab, settingsTab, tableTab string

	actionsHeight, logHeight int
	browser                  *browser
	openedDir                string // where a file was last chosen to open

	playback
	animator animatorView
	overlay
	folded      map[string]bool // joints, in every tree
	corrections correctionsView
	mappedFile  int       // among those whose joints are matched
	event       int       // the selected event of the clip that is previewed, or -1
	wantedRow   rowName   // to scroll to
	rowOrder    []rowName // the table of actions at the last tick
	search      string    // among the clips
	searching   []string  // its words, as far as they have been typed
	listed      int       // how many models there were at the last tick
	logView     logView
}

// Run opens the window, and returns when it is closed. It calls observe after each layout.
func Run(s *session.Session, clipboard ui.Clipboard, observe func(*ui.UI) error) error {
	u, err := ui.New(clipboard)
	if err != nil {
		return err
	}
	ebiten.SetWindowTitle("vatstudio")
	ebiten.SetWindowSize(firstSize())
	ebiten.SetWindowSizeLimits(minWidth, minHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	w := newWindow(u, s)
	w.observe = observe
	return ebiten.RunGame(w)
}

func newWindow(u *ui.UI, s *session.Session) *Window {
	w := &Window{
		UI: u, session: s, viewer: viewer.New(), actionsHeight: 216, logHeight: 90, event: -1, folded: map[string]bool{},
		animator: animatorView{sideWidth: 330, previewHeight: 310}, overlay: overlay{showSockets: true},
	}
	s.ChoosePath = w.chooseRecipePath
	return w
}

const minWidth, minHeight = 1000, 600

// firstSize is 1280x800, or what a smaller monitor has room for.
func firstSize() (width, height int) {
	width, height = 1280, 800
	if monitor := ebiten.Monitor(); monitor != nil {
		if w, h := monitor.Size(); w > 0 && h > 0 && (w < width || h < height) {
			return max(min(width, w), minWidth), max(min(height, h-80), minHeight)
		}
	}
	return width, height
}

// Layout implements ebiten.Game, which prefers LayoutF.
func (w *Window) Layout(width, height int) (int, int) { return width, height }

// LayoutF gives the screen one pixel for each of the device's.
func (w *Window) LayoutF(width, height float64) (float64, float64) {
	w.size, w.scale = image.Pt(int(math.Ceil(width)), int(math.Ceil(height))), ebiten.Monitor().DeviceScaleFactor()
	return width * w.scale, height * w.scale
}

// Update implements ebiten.Game.
func (w *Window) Update() error {
	s, now := w.session, time.Now()
	if dropped := ebiten.DroppedFiles(); dropped != nil {
		paths, err := droppedPaths(dropped)
		s.Report(err)
		s.Open(paths...)
	}
	if ebiten.IsWindowBeingClosed() {
		w.Commit()
		s.Quit()
	}
	s.Update(now)
	w.followSelection()
	w.viewer.Advance(min(now.Sub(w.ticked).Seconds(), 0.5))
	w.ticked = now

	for _, in := range w.devices.Read(w.scale, w.Typing()) {
		w.step(in)
		if err := w.observe(w.UI); err != nil {
			return err
		}
	}

	ebiten.SetCursorShape(w.CursorShape())
	if title := w.recipeTitle() + " – vatstudio"; title != w.title {
		w.title = title
		ebiten.SetWindowTitle(title)
	}
	if s.Ended {
		return ebiten.Termination
	}
	return nil
}

// step lays the window out. What one click, drag or key does is one step to undo.
func (w *Window) step(in ui.Input) {
	w.Begin(in, w.size, w.scale)
	if in.Pressed || !in.Down && !in.Released {
		w.session.BeginGesture()
	}
	w.layOut(ui.Rect{Max: w.size})
	if w.End(); !in.Down {
		w.session.EndGesture()
	}
}

func (w *Window) layOut(all ui.Rect) {
	w.Fill(all, ui.Backdrop)
	w.Locked(w.modal(), func() {
		r := all
		if w.toolbar(w.panel(&r, ui.Top, 44)); w.animating {
			w.layOutAnimator(r)
		} else {
			w.layOutModel(r)
		}
	})
	switch {
	case w.session.Question != nil:
		w.CloseMenu()
		w.question(all)
	case w.browser != nil:
		w.browse(all)
	default:
		w.shortcuts()
	}
}

// modal reports whether a dialog is open.
func (w *Window) modal() bool { return w.session.Question != nil || w.browser != nil }

func (w *Window) layOutModel(r ui.Rect) {
	width := r.Dx()
	w.models(w.panel(&r, ui.Left, w.listWidth(width)))
	w.settings(w.panel(&r, ui.Right, min(max(width*23/100, 280), 340)))
	log := w.panel(&r, ui.Bottom, min(max(w.logHeight, 54), r.Dy()-400))
	w.log(log)
	// Joints are small, so the body gets all the room.
	var actions ui.Rect
	if w.settingsTab != "Body" {
		actions = w.panel(&r, ui.Bottom, min(max(w.actionsHeight, 90), r.Dy()-300))
		w.tables(actions)
	}
	w.preview(r)
	w.Splitter("log/edge", log, ui.Top, &w.logHeight)
	w.Splitter("actions/edge", actions, ui.Top, &w.actionsHeight)
}

// panel cuts a panel off a side of r, with a line between them.
func (w *Window) panel(r *ui.Rect, side func(*ui.Rect, int) ui.Rect, size int) ui.Rect {
	panel := side(r, size)
	side(r, 1)
	w.Fill(panel, ui.Panel)
	return panel
}

// heading cuts a panel's heading off its top, and returns what its title leaves of it.
func (w *Window) heading(r *ui.Rect, title string) ui.Rect {
	bar := ui.Top(r, 30)
	w.Fill(bar, ui.Heading)
	if title != "" {
		style := ui.Style{Bold: true}
		ui.Left(&bar, margin)
		w.Label(ui.Left(&bar, w.Width(title, style)+ui.Gap), title, style)
	}
	return bar
}

// barButtons cuts buttons off the right of a heading.
func (w *Window) barButtons(bar *ui.Rect, buttons ...ui.Button) {
	for _, b := range slices.Backward(buttons) {
		ui.Right(bar, 4)
		w.Button(ui.Pad(ui.Right(bar, w.ButtonWidth(b.Text)-ui.Gap), 0, 4), b)
	}
}

// plus cuts a button that adds something off the right of a heading or a row.
func (w *Window) plus(id string, r *ui.Rect, b ui.Button) {
	b.ID, b.Icon, b.Flat = id+"/add", ui.Plus, true
	w.Button(ui.Center(ui.Right(r, r.Dy()), 22, 22), b)
}

// counted returns the title of a tab, with the number of things under it.
func counted(title string, n int) string { return fmt.Sprint(title, "  ", n) }

// tabs cuts tabs off the left of a bar. It keeps the name of the chosen one, without its count, and returns it.
func (w *Window) tabs(bar *ui.Rect, chosen *string, titles ...string) string {
	names := lists.Map(titles, func(title string) string { return strings.Split(title, "  ")[0] })
	*chosen = names[max(0, slices.Index(names, *chosen))]
	for i, name := range names {
		if w.Tab("tab/"+name, bar, titles[i], name == *chosen) {
			*chosen = name
		}
	}
	return *chosen
}

// note fills an empty panel with a line of text.
func (w *Window) note(r ui.Rect, text string) {
	r = ui.Pad(r, margin, ui.Gap)
	w.Paragraph(&r, text, faint)
}

// margin is the space at a panel's sides.
const margin = 10

// smallText is the size of a caption.
const smallText = 11

var (
	plain      = ui.Style{}
	faint      = ui.Style{Color: ui.Faint}
	faintRight = ui.Style{Color: ui.Faint, Align: ui.End}
)
