package main

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/ebitenvat/vat/bake"
)

// retargetReport is a bake.Retarget.
type retargetReport struct {
	File      string        `json:"file"`
	Corrected bool          `json:"corrected"`
	Scale     float64       `json:"scale"`
	Joints    []jointReport `json:"joints"`
}

type jointReport struct {
	Joint       string         `json:"joint"`
	From        string         `json:"from"`
	By          bake.MatchKind `json:"by"`
	TurnDegrees float64        `json:"turnDegrees"`
	Doubt       string         `json:"doubt,omitempty"`
}

func retargetReports(retargets []bake.Retarget) []retargetReport {
	return convert(retargets, func(r bake.Retarget) retargetReport {
		return retargetReport{r.File, r.Corrected, r.Scale, convert(r.Joints, func(j bake.JointMatch) jointReport {
			return jointReport{j.Joint, j.From, j.By, j.Turn * 180 / math.Pi, j.Doubt}
		})}
	})
}

// printRetargets prints a row for each file. The pairs that are not plain from their
// names follow it, unless they are those of the file before.
func printRetargets(w io.Writer, retargets []retargetReport) {
	last := ""
	for _, r := range retargets {
		var pairs, alone []string
		var turned jointReport
		for _, j := range r.Joints {
			if j.From == "" {
				alone = append(alone, j.Joint)
			} else if j.By != bake.MatchByName {
				pairs = append(pairs, j.Joint+"="+j.From)
			}
			if j.TurnDegrees > turned.TurnDegrees {
				turned = j
			}
		}
		how := "the same rig"
		if r.Corrected {
			how = fmt.Sprintf("another rig, with distances times %.3g", r.Scale)
		}
		if turned.TurnDegrees >= 1 {
			how += fmt.Sprintf(" and bones turned by up to %.0f degrees (%s)", turned.TurnDegrees, printable(turned.Joint))
		}
		fmt.Fprintf(w, "  from %s\t%d of %d joints matched; %s\n", printable(filepath.Base(r.File)), len(r.Joints)-len(alone), len(r.Joints), how)
		if all := strings.Join(pairs, " ") + strings.Join(alone, " "); all != last {
			last = all
			printNames(w, "  paired", pairs)
			printNames(w, "  unmatched", alone)
		}
	}
}
