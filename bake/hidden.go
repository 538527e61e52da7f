package bake

import "slices"

// hideAsInFile hides the parts that their file hides, unless that would leave nothing to see.
func (p *plan) hideAsInFile() {
	if !slices.ContainsFunc(p.parts, func(part part) bool { return !part.Hidden }) {
		p.warnOf(WarningPart, "", "every part is hidden in the file, so all are shown")
		return
	}
	for _, part := range p.parts {
		if stored := &p.data.Parts[part.baked]; part.Hidden && !stored.Hidden && !listed(p.ShowParts, part.Name) {
			stored.Hidden = true
			p.warnOf(WarningPart, part.Name, "part %q is hidden, as in its file; --show-part shows it, and --drop-part leaves it out", part.Name)
		}
	}
}
