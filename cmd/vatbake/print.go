package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
)

// printReports prints one report as a JSON object, and several as an array.
func printReports(w io.Writer, reports []report, asJSON bool) error {
	switch {
	case asJSON && len(reports) == 1:
		return printJSON(w, reports[0])
	case asJSON && len(reports) > 1:
		return printJSON(w, reports)
	}
	for i := range reports {
		if i > 0 {
			fmt.Fprintln(w)
		}
		if err := reports[i].print(w); err != nil {
			return err
		}
	}
	return nil
}

func printJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

func (r *report) print(w io.Writer) error {
	title := printable(r.File)
	if r.Estimate {
		title += " (estimate; not written)"
	}
	fmt.Fprintln(w, title)
	t := newTable(w)
	mode := r.Mode + " mode"
	if r.Bones > 0 {
		mode += " with " + count(r.Bones, "bone", "bones")
	}
	fmt.Fprintf(t, "  storage\t%s, %s precision, normals %s\n", mode, r.Precision, r.Normals)
	fmt.Fprintf(t, "  mesh\t%d vertices, %d triangles\n", r.Vertices, r.Triangles)
	if r.stored == nil {
		fmt.Fprintf(t, "  size\t%.4g m tall, %.4g m wide, %.4g m deep\n", r.Extent.Y(), r.Extent.X(), r.Extent.Z())
	}
	if len(r.LODs) > 1 {
		fmt.Fprintf(t, "  LODs\t%s triangles\n", strings.Join(convert(r.LODs, func(l lodReport) string { return strconv.Itoa(l.Triangles) }), ", "))
	}
	if len(r.Pages) > 0 {
		fmt.Fprintf(t, "  pages\t%d, the largest %dx%d\n", len(r.Pages), r.Pages[0].Width, r.Pages[0].Height)
	}
	fmt.Fprintf(t, "  GPU memory\t%.2f MiB\n", float64(r.GPUBytes)/(1<<20))
	printNames(t, "parts", r.Parts)
	printNames(t, "sockets", r.Sockets)
	printNames(t, "files read", r.Files)
	printRetargets(t, r.Retargets)
	if r.stored != nil {
		printNames(t, "hidden parts", r.HiddenParts)
		printNames(t, "materials", r.Materials)
		printNames(t, "skins", r.Skins)
		printNames(t, "states", r.States)
		printNames(t, "parameters", r.Parameters)
		printNames(t, "layers", r.Layers)
		printNames(t, "joints", r.Joints)
		printNames(t, "morph targets", r.Morphs)
		fmt.Fprintf(t, "  bounds\t%.3g to %.3g m\n", r.Min, r.Max)
	}

	fmt.Fprint(t, "\n  \tclip\tframes\tseconds\trate\tloop\tm/s")
	if len(r.Clips) > 0 && r.Clips[0].Error != nil {
		fmt.Fprint(t, "\tlargest error\tof size\ton frames")
	}
	for i, c := range r.Clips {
		fmt.Fprintf(t, "\n  %d\t%s\t%d\t%.3f\t%.4g\t%v\t%.2f", i, printable(c.Name), c.Frames, c.Duration, c.Rate, c.Loop, c.Speed)
		if c.Error != nil {
			fmt.Fprintf(t, "\t%.2f mm\t%.3f%%\t%.2f mm", 1000**c.Error, 100**c.Error/max(r.Size, 1e-30), 1000**c.FrameError)
		}
	}
	fmt.Fprintln(t)
	printCorrections(t, r.Corrections)
	return t.Flush()
}

// printNames prints a row of a table, going on to more lines as needed.
func printNames(w io.Writer, label string, names []string) {
	for _, line := range wrapNames(names) {
		fmt.Fprintf(w, "  %s\t%s\n", label, line)
		label = ""
	}
}

func wrapNames(names []string) (lines []string) {
	line := ""
	for i, name := range names {
		if line += printable(name); i < len(names)-1 {
			line += ", "
		}
		if len(line) > 64 || i == len(names)-1 {
			lines, line = append(lines, strings.TrimSpace(line)), ""
		}
	}
	return lines
}

func count(n int, one, many string) string {
	if n == 1 {
		many = one
	}
	return fmt.Sprint(n, " ", many)
}

// printable quotes text from a file if it could break a line or steer a terminal.
func printable(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsGraphic(r) || r == unicode.ReplacementChar }) {
		return strconv.QuoteToGraphic(s)
	}
	return s
}
