package join

// cellShaders render cells.
var cellShaders = append(resolves, []shader{
	{"store", "", "number store"},
	{"fill", "", "fill"},
	{"gather", "", "number gather"},
	{"joints", "", "number block mesh frame skeleton joints"},
	{"joints-given", "", "number skeleton given"},
	{"chains", "", "number block mesh frame skeleton chains"},
	{"pose", "jointed", "number block frame skeleton pose"},
	{"pose-matrices", "!jointed", "number block frame skeleton pose"},
	{"deform-bones", "!morphed", "software number block mesh basis normal offset skin deform"},
	{"deform-morphed", "morphed", "software number block mesh basis normal offset skin deform"},
	{"deform-vertices", "", "software number block mesh frame basis normal morph deform"},
	{"orient-bones", "!morphed", "software number block mesh basis normal offset skin orient"},
	{"orient-morphed", "morphed", "software number block mesh basis normal offset skin orient"},
	{"orient-vertices", "", "software number block mesh frame basis normal morph orient"},
	{"bound", "!plain", "number block mesh triangle point tree sample bound"},
	{"face", "!plain", "software number block mesh triangle point normal uv face"},
	{"front", "!plain", "software number block mesh triangle tree front"},
	{"merge", "", "software number block tree merge"},
	{"bin", "", "software number block tree bin"},
	{"relight", "", "number color surface light relight"},
	{"join", "", "number color surface cell join"},
}...)
