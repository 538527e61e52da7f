package join

// screenShaders draw cells and sprites on the game's image.
var screenShaders = []shader{
	{"stage-clipped", "clipped !pointLit !styled", stage},
	{"stage-lit", "!clipped pointLit !styled", stage},
	{"stage", "clipped pointLit styled", stage},
	{"cell", "!tinted !smooth", "cell draw"},
	{"cell-tinted", "tinted !smooth", "cell draw"},
	{"cell-smooth", "tinted smooth", "cell draw"},
	{"blob", "", "cell blob"},
	{"depth", "!tinted !smooth !fine", depth},
	{"depth-tinted", "tinted !smooth !fine", depth},
	{"depth-smooth", "tinted smooth !fine", depth},
	{"depth-fine", "!tinted !smooth fine", depth},
	{"depth-fine-tinted", "tinted !smooth fine", depth},
	{"depth-fine-smooth", "tinted smooth fine", depth},
	{"depth-import", "!fine", "buffer import"},
	{"depth-fine-import", "fine", "buffer import"},
	{"depth-export", "fine", "buffer export"},
	{"test", "!tinted !smooth !fine !blob", test},
	{"test-tinted", "tinted !smooth !fine !blob", test},
	{"test-fine", "!tinted !smooth fine !blob", test},
	{"test-fine-tinted", "tinted !smooth fine !blob", test},
	{"test-smooth", "tinted smooth fine !blob", test},
	{"test-blob", "tinted !smooth fine blob", test},
	{"shadows", "!tested fine", "buffer lay"},
	{"test-shadows", "tested fine", "buffer lay"},
}

const (
	stage = "software number color surface light cell stage"
	depth = "cell buffer solid depth"
	test  = "cell buffer solid test"
)
