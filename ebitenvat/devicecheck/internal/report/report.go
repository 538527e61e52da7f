// Package report judges a device's pictures and writes the device check's report.
package report

import (
	"fmt"
	"image"
	"io"
	"strings"
	"time"

	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

const (
	// wrongShare of a scene's pixels may differ visibly, since a GPU may round a
	// pixel's center to the other side of an edge.
	wrongShare = 0.01
	// edgeTolerance is a pixel's tolerance with antialiasing, whose four samples
	// may each be a quarter of the way from the true color.
	edgeTolerance = 64
)

// Report is written as the check goes, and names each step before it starts, so
// that it shows where a driver hung or crashed.
type Report struct {
	w       io.Writer
	heading string
	failed  []string
	sheet   sheet
}

// New starts a report.
func New(w io.Writer) *Report {
	fmt.Fprint(w, "ebitenvat device check\n\n")
	return &Report{w: w, sheet: sheet{picture: &image.RGBA{}}}
}

// Fact adds a line about the device.
func (r *Report) Fact(name, value string) { fmt.Fprintf(r.w, "%-12s%s\n", name+":", value) }

// Pictures are a scene as the device drew it, and as it should be.
type Pictures struct {
	Got, Want   *image.RGBA
	Antialiased bool
}

// Scene has a scene drawn, and adds the verdict.
func (r *Report) Scene(name string, draw func() (Pictures, error)) {
	r.begin("Scene", name)
	p, err := draw()
	r.sheet.add(p.Got, p.Want)
	tolerance := oracle.Visible
	if p.Antialiased {
		tolerance = edgeTolerance
	}
	switch d := oracle.Compare(p.Got, p.Want, tolerance); {
	case err != nil:
		r.fail(name, err.Error())
	case d.Covered == 0 || d.Share() > wrongShare || d.Cracks > 0:
		r.fail(name, d.String())
	default:
		fmt.Fprintf(r.w, "ok     %.2f%% of %d pixels differ\n", 100*d.Share(), d.Covered)
	}
}

// Times are totals over some frames.
type Times struct {
	Frames              int
	Characters, Sprites time.Duration
	Empty               time.Duration // of frames with nothing in them, which the others include
}

// Crowd has a crowd timed, and adds its times.
func (r *Report) Crowd(name string, measure func() (Times, error)) {
	r.begin(fmt.Sprintf("%-22s%10s%9s%7s%12s%8s", "Crowd, ms a frame", "characters", "sprites", "ratio", "empty frame", "frames"), name)
	t, err := measure()
	if err != nil {
		r.fail(name, err.Error())
		return
	}
	ms := func(d time.Duration) float64 { return 1000 * d.Seconds() / float64(t.Frames) }
	fmt.Fprintf(r.w, "%10.2f%9.2f%7.1f%12.2f%8d\n", ms(t.Characters), ms(t.Sprites), ms(t.Characters)/ms(t.Sprites), ms(t.Empty), t.Frames)
}

// Finish ends the report, and returns an error if anything in it failed.
func (r *Report) Finish() error {
	if len(r.failed) > 0 {
		fmt.Fprintln(r.w, "\nFAILED")
		return fmt.Errorf("this device draws wrongly: %s", strings.Join(r.failed, ", "))
	}
	fmt.Fprintln(r.w, "\nPASSED")
	return nil
}

// Sheet returns the scenes so far, each above its right picture. It is a new
// image after each scene.
func (r *Report) Sheet() *image.RGBA { return r.sheet.picture }

func (r *Report) begin(heading, name string) {
	if heading != r.heading {
		r.heading = heading
		fmt.Fprintf(r.w, "\n%s\n", heading)
	}
	fmt.Fprintf(r.w, "%-22s", name)
}

func (r *Report) fail(name, reason string) {
	r.failed = append(r.failed, name)
	fmt.Fprintf(r.w, "WRONG  %s\n", reason)
}
