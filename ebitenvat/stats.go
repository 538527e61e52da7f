package ebitenvat

import "github.com/ebitenvat/vat/ebitenvat/internal/plan"

// Stats describe the last Draw.
type Stats struct {
	// Each character that was added counts in one of these four.
	Culled      int // out of view
	Exact       int // in its own pose
	Shared      int // in the cell that it rounds to
	Substituted int // in another cell of its own look and clip, while that one waits for its turn

	// Still counts those of Exact and Shared that did not move, and were drawn
	// from a picture that is kept.
	Still int
	// Deferred counts those of Substituted that were not drawn, because the frame
	// had more new models or looks than it could render a first cell of.
	Deferred int

	// CellsRendered counts new cells that are kept: shared ones, and those of stills.
	CellsRendered int
	// Coarseness is 0 once shared cells are as fine as is worthwhile, or as the options say.
	// Otherwise it is how many times their steps in time and direction have been doubled,
	// for the average character.
	Coarseness int
	// Limit is what kept the frame from looking better.
	Limit Limit
	// Budget is what the frame had: [RendererOptions].Budget, or what the device was found to take.
	Budget float64
	// DrawCalls counts the passes and batches, each of which is one draw call on
	// the GPU unless Ebitengine joins it with the next.
	DrawCalls int
	// TargetSwitches counts how often those changed the image that they draw on, which is what a phone's GPU pays most for.
	TargetSwitches int

	// CellBytes is the GPU memory of the cells, which CellMemory caps. WorkBytes
	// is that of the images that the passes work in, and ModelBytes that of the
	// models drawn.
	CellBytes, WorkBytes, ModelBytes int64
}

// Limit is what a renderer is short of.
type Limit int

// The limits.
const (
	// LimitNone says that more budget or memory would change nothing.
	LimitNone Limit = iota
	// LimitBudget says that pictures are waiting to be rendered, or that finer ones
	// would take too long. If it lasts, raise
	// Budget, or give the crowd fewer looks and clips.
	LimitBudget
	// LimitMemory says that finer cells would not fit. Raise CellMemory, or give
	// the crowd fewer looks and clips.
	LimitMemory
)

var limits = [...]Limit{plan.NoLimit: LimitNone, plan.BudgetLimit: LimitBudget, plan.MemoryLimit: LimitMemory}

// String returns "none", or the name of the option to raise: "Budget" or "CellMemory".
func (l Limit) String() string {
	switch l {
	case LimitBudget:
		return "Budget"
	case LimitMemory:
		return "CellMemory"
	}
	return "none"
}
