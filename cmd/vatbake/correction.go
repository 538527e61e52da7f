package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/ebitenvat/vat/bake"
)

// correction is something that the bake chose, with the recipe's key that overrides it.
type correction struct {
	Key     string `json:"key"`
	Subject string `json:"subject,omitempty"`
	Message string `json:"message"`
	ofClip  bool
}

func newCorrection(c bake.Correction) correction {
	return correction{string(c.Kind), c.Subject, c.Message, c.Source != "" && c.Kind != bake.CorrectionDefaultClip}
}

// printCorrections prints them under their keys. Those that differ only in their subject share a line.
func printCorrections(w io.Writer, corrections []correction) {
	if len(corrections) == 0 {
		return
	}
	fmt.Fprintln(w, "\n  Corrections (--as-is turns them off):")
	for _, group := range groupBy(corrections, func(c correction) string { return c.Key }) {
		where := "in a recipe"
		if group[0].ofClip {
			where = "for a clip in a recipe"
		}
		fmt.Fprintf(w, "    Override with %s %s:\n", group[0].Key, where)
		for _, alike := range groupBy(group, correction.withoutSubject) {
			if len(alike) == 1 {
				fmt.Fprintf(w, "      %s\n", printable(alike[0].Message))
				continue
			}
			fmt.Fprintf(w, "      %d clips: %s\n", len(alike), printable(alike[0].withoutSubject()))
			for _, line := range wrapNames(convert(alike, func(c correction) string { return c.Subject })) {
				fmt.Fprintf(w, "        %s\n", line)
			}
		}
	}
}

func (c correction) withoutSubject() string {
	return strings.TrimPrefix(c.Message, fmt.Sprintf("clip %q: ", c.Subject))
}

// groupBy keeps the order in which the keys first come.
func groupBy(corrections []correction, key func(correction) string) (groups [][]correction) {
	index := map[string]int{}
	for _, c := range corrections {
		k := key(c)
		if _, ok := index[k]; !ok {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], c)
	}
	return groups
}
