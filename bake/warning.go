package bake

import (
	"fmt"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
)

// Warning is something that a bake left out, changed or doubts.
type Warning struct {
	Kind WarningKind
	// Subject names the baked clip, the part, the material or the other file that it is about. It may be empty.
	Subject string
	// Message is for people, and its wording may change.
	Message string
	// Graph locates a [WarningGraph] in the definition, and is otherwise nil.
	Graph *graph.Problem
}

// String returns the message.
func (w Warning) String() string { return w.Message }

// WarningKind says what a [Warning] is about. Later releases may add kinds.
type WarningKind string

// The kinds of warning.
const (
	WarningImport   WarningKind = "import"   // a file holds something that could not be imported
	WarningRetarget WarningKind = "retarget" // another file's joints are matched only in part, or in doubt
	WarningClip     WarningKind = "clip"     // a clip's events, loop or root motion are not as asked
	WarningGraph    WarningKind = "graph"    // the graph is allowed, but suspect
	WarningPart     WarningKind = "part"     // a part is left out or changed
	WarningMaterial WarningKind = "material" // a material or a texture is missing, reduced or simplified
	WarningLOD      WarningKind = "lod"      // a level of detail is not as asked
	WarningMode     WarningKind = "mode"     // the way that frames are stored loses something
	WarningOutput   WarningKind = "output"   // a recipe's output has an odd path, or its EXR cannot carry a deformation
	WarningSize     WarningKind = "size"     // a model that is no humanoid is too large or too small to be in meters
)

func newWarning(kind WarningKind, subject, format string, args ...any) Warning {
	return Warning{Kind: kind, Subject: subject, Message: fmt.Sprintf(format, args...)}
}

// notes collects what the steps of a bake have to tell.
type notes struct {
	warnings    []Warning
	corrections []Correction
}

func (n *notes) warn(kind WarningKind, subject, format string, args ...any) {
	n.warnings = append(n.warnings, newWarning(kind, subject, format, args...))
}

func (n *notes) correct(kind CorrectionKind, subject, format string, args ...any) {
	n.corrections = append(n.corrections, Correction{Kind: kind, Subject: subject, Message: fmt.Sprintf(format, args...)})
}

// warningsOf gives a kind to the messages of an internal package.
func warningsOf(kind WarningKind, messages []string) []Warning {
	return lists.Map(messages, func(message string) Warning { return Warning{Kind: kind, Message: message} })
}
