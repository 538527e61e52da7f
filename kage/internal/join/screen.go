package join

// screenShaders draw cells and sprites on the game's image. Their switches
// are those of kage/actor.kage, solid.kage and cell.kage.
var screenShaders = []shader{
	{"cell", "!tinted !smooth !bounded", "cell filter draw"},
	{"cell-tinted", "tinted !smooth !bounded", "cell filter draw"},
	{"cell-smooth", "!tinted smooth !bounded", "cell filter draw"},
	{"cell-smooth-tinted", "tinted smooth !bounded", "cell filter draw"},
	{"sprite", "tinted smooth bounded", "cell filter draw"},
	{"blob", "", "cell blob"},

	{"actor-tested", crisp + " !pointLit tested !shadowed", actor},
	{"actor-shadowed", crisp + " !pointLit tested shadowed", actor},
	{"actor-lit", crisp + " pointLit tested shadowed", actor},
	{"actor-smooth", smooth + " !pointLit tested shadowed", actor},
	{"actor-smooth-lit", smooth + " pointLit tested shadowed", actor},
	{"crowd", crisp, litQuad + "view buffer shadow crowd"},

	{"stage", crisp, litQuad + "view stage"},
	{"cut", "", "number color surface cell cut"},

	{"depth", crisp, depth},
	{"depth-smooth", smooth, depth},
	{"depth-carry", "", "carry"},
	{"depth-import", "", "number buffer import"},
	{"depth-export", "", "number buffer export"},

	{"matte", smooth, litQuad + "view buffer matte"},
	{"lay-lit", crisp + " pointLit !shadowed", lay},
	{"lay-shadowed", smooth + " !pointLit shadowed", lay},
	{"lay-lit-shadowed", crisp + " pointLit shadowed", lay},
	{"lay-lit-smooth", smooth + " pointLit shadowed", lay},

	{"cast", crisp, "filter cast"},
	{"cast-smooth", "smooth !bounded", "filter cast"},
	{"drop", smooth, "number cell view buffer drop"},
	{"ground", crisp, "number view buffer shadow ground"},
	{"ground-smooth", smooth, "number view buffer shadow ground"},
	{"ground-light", smooth, lights + "view buffer shadow groundlight"},
	{"enlarge", "", "enlarge"},
}

const (
	crisp, smooth = "!smooth !bounded", "smooth bounded"

	lights  = "software number color surface light pointlight "
	litQuad = lights + "cell filter solid litquad "
	actor   = litQuad + "view buffer shadow actor"
	depth   = "number color surface cell filter solid buffer depth"
	lay     = lights + "view buffer shadow lay"
)
