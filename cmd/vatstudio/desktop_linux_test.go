package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
)

// patience is how long any one thing may take, on a machine that is slow and busy.
const patience = 2 * time.Minute

// desktop is the studio on a display of its own, with a mouse and a keyboard.
type desktop struct {
	t        *testing.T
	env      []string
	controls string
	log      string // a file
	screen   string // a file that Xvfb keeps its pixels in
	studio   *exec.Cmd
	exited   chan struct{}
}

// start runs a process until the test ends, and returns a channel that closes when it exits.
func start(t *testing.T, cmd *exec.Cmd) chan struct{} {
	t.Helper()
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		_ = cmd.Wait() // ProcessState has the outcome
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // it may have exited
		<-exited
	})
	return exited
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newDesktop starts Xvfb with a screen that the window fills, and then the studio in dir.
func newDesktop(t *testing.T, studio, dir string, files ...string) *desktop {
	t.Helper()
	for _, tool := range []string{"Xvfb", "xdotool", "xclip"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(tool, "is not installed")
		}
	}
	scratch := t.TempDir()
	d := &desktop{
		t: t, controls: filepath.Join(scratch, "controls.json"),
		log: filepath.Join(scratch, "log"), screen: filepath.Join(scratch, "Xvfb_screen0"),
	}
	r, w, err := os.Pipe()
	check(t, err)
	// -r turns off key repeat, which a stall between a press and its release would set off.
	server := exec.Command("Xvfb", "-displayfd", "3", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset", "-r", "-fbdir", scratch)
	server.ExtraFiles = []*os.File{w}
	start(t, server)
	check(t, w.Close())
	number, err := bufio.NewReader(r).ReadString('\n')
	check(t, err)
	check(t, r.Close())
	d.env = append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(number), "XDG_CONFIG_HOME="+scratch)
	d.run(studio, dir, files...)
	return d
}

// run starts the studio, which must not be running.
func (d *desktop) run(studio, dir string, files ...string) {
	t := d.t
	check(t, os.RemoveAll(d.controls))
	log, err := os.Create(d.log)
	check(t, err)
	cmd := exec.Command(studio, append([]string{"--controls", d.controls}, files...)...)
	cmd.Env, cmd.Dir, cmd.Stderr = d.env, dir, log
	d.exited, d.studio = start(t, cmd), cmd
	check(t, log.Close())
}

func (d *desktop) awaitExit() {
	d.t.Helper()
	d.until("the studio to end", func() bool {
		select {
		case <-d.exited:
			return true
		default:
			return false
		}
	})
}

func (d *desktop) state() (s windowState) {
	if data, err := os.ReadFile(d.controls); err == nil {
		check(d.t, json.Unmarshal(data, &s))
	}
	return s
}

func (d *desktop) until(what string, done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); !done(); {
		select {
		case <-d.exited:
			deadline = time.Time{}
		case <-time.After(20 * time.Millisecond):
		}
		if time.Now().After(deadline) && !done() {
			d.t.Fatalf("gave up waiting for %s\nlog:\n%s\ncontrols: %v", what, read(d.t, d.log), d.state())
		}
	}
}

// find waits for a control that is as wanted.
func (d *desktop) find(id, what string, wanted func(ui.Control) bool) (found ui.Control) {
	d.t.Helper()
	d.until(id+" to "+what, func() bool {
		return slices.ContainsFunc(d.state().Controls, func(c ui.Control) bool {
			found = c
			return c.ID == id && wanted(c)
		})
	})
	return found
}

func (d *desktop) shows(id, text string) ui.Control {
	d.t.Helper()
	return d.find(id, fmt.Sprintf("show %q", text), func(c ui.Control) bool { return c.Text == text })
}

func (d *desktop) mentions(id, text string) {
	d.t.Helper()
	d.find(id, fmt.Sprintf("mention %q", text), func(c ui.Control) bool { return strings.Contains(c.Text, text) })
}

func (d *desktop) xdotool(args ...string) {
	d.t.Helper()
	cmd := exec.Command("xdotool", args...)
	cmd.Env = d.env
	if out, err := cmd.CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %q: %v\n%s", args, err, out)
	}
}

// middle returns that of a control, once it is enabled.
func (d *desktop) middle(id string) image.Point {
	d.t.Helper()
	r := d.find(id, "be enabled", func(c ui.Control) bool { return !c.Disabled }).Bounds
	return r.Min.Add(r.Max).Div(2)
}

func (d *desktop) point(at image.Point) {
	d.t.Helper()
	d.xdotool("mousemove", fmt.Sprint(at.X), fmt.Sprint(at.Y))
	d.until("the cursor", func() bool { return d.state().Cursor == at })
}

// release runs a command that lets a button go, and waits until that has had its effect.
func (d *desktop) release(command ...string) {
	d.t.Helper()
	before := d.state().Clicks
	d.xdotool(command...)
	d.until("a click", func() bool { return d.state().Clicks > before })
}

// click clicks on controls in turn.
func (d *desktop) click(ids ...string) {
	d.t.Helper()
	for _, id := range ids {
		d.point(d.middle(id))
		d.release("click", "1")
	}
}

// command chooses from the menu of a right click.
func (d *desktop) command(id, option string) {
	d.t.Helper()
	d.point(d.middle(id))
	d.release("click", "3")
	d.click("menu/" + option)
}

// choose finds an option of a long menu by typing it.
func (d *desktop) choose(id, option string) {
	d.t.Helper()
	d.click(id)
	d.xdotool("type", "--delay", "1", option)
	d.shows("menu/search", option)
	d.click("menu/" + option)
}

func (d *desktop) drag(from, to image.Point) {
	d.t.Helper()
	d.point(from)
	d.xdotool("mousedown", "1")
	d.until("the button", func() bool { return d.state().Down })
	d.point(from.Add(to).Div(2))
	d.point(to)
	d.release("mouseup", "1")
}

func (d *desktop) lacks(id string) {
	d.t.Helper()
	d.until(id+" to go", func() bool {
		return !slices.ContainsFunc(d.state().Controls, func(c ui.Control) bool { return c.ID == id })
	})
}

// shortcut holds Ctrl until a control shows what came of it, since a slow tick could miss that otherwise.
func (d *desktop) shortcut(key, id, text string) {
	d.t.Helper()
	d.xdotool("keydown", "ctrl", "key", key)
	d.shows(id, text)
	d.xdotool("keyup", "ctrl")
}

// copy puts text on the clipboard, from another program.
func (d *desktop) copy(text string) {
	d.t.Helper()
	owner := exec.Command("xclip", "-quiet", "-selection", "clipboard")
	owner.Env, owner.Stdin = d.env, strings.NewReader(text)
	start(d.t, owner)
	d.until("the clipboard", func() bool {
		reader := exec.Command("xclip", "-o", "-selection", "clipboard")
		reader.Env = d.env
		got, _ := reader.Output() // it fails until there is an owner
		return string(got) == text
	})
}

// enter replaces the text of a field, which is clicked unless it has the keyboard.
func (d *desktop) enter(id, text string) {
	d.t.Helper()
	if !d.find(id, "appear", func(ui.Control) bool { return true }).Focused {
		d.click(id)
	}
	d.xdotool("type", "--delay", "1", text)
	d.shows(id, text)
	d.xdotool("key", "Return")
	d.until("Enter in "+id, func() bool {
		return !slices.ContainsFunc(d.state().Controls, func(c ui.Control) bool { return c.ID == id && c.Focused })
	})
}

// warmPixels counts the pixels in r that are far redder than they are blue, as
// nothing in the preview is but the squire and its sockets.
func (d *desktop) warmPixels(r image.Rectangle) (count int) {
	xwd := read(d.t, d.screen)
	pixels := xwd[len(xwd)-4*1280*800:]
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if bgr := pixels[4*(1280*y+x):]; int(bgr[2]) > int(bgr[0])+40 {
				count++
			}
		}
	}
	return count
}

// folder returns a new one that has copies of some files.
func folder(t *testing.T, paths ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, path := range paths {
		check(t, os.WriteFile(filepath.Join(dir, filepath.Base(path)), []byte(read(t, path)), 0o666))
	}
	return dir
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}
