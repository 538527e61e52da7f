package join

// screenShaders draw cells and sprites on the game's image. Their switches
// are those of kage/actor.kage, solid.kage and cell.kage.
var screenShaders = []shader{
	{"cell", "!tinted !smooth", "cell draw"},
	{"cell-tinted", "tinted !smooth", "cell draw"},
	{"cell-smooth", "tinted smooth", "cell draw"},
	{"blob", "", "cell blob"},

	{"actor-tested", "!smooth !pointLit tested !shadowed", actor},
	{"actor-shadowed", "!smooth !pointLit tested shadowed", actor},
	{"actor-lit", "!smooth pointLit !tested !shadowed", actor},
	{"actor-lit-tested", "!smooth pointLit tested !shadowed", actor},
	{"actor-lit-shadowed", "!smooth pointLit tested shadowed", actor},
	{"actor-smooth", "smooth !pointLit tested shadowed", actor},
	{"actor-smooth-lit", "smooth pointLit tested shadowed", actor},

	{"stage", "!smooth", litQuad + "view stage"},
	{"cut", "", "number color surface cell cut"},

	{"depth", "!smooth !second", depth},
	{"depth-second", "!smooth second", depth},
	{"depth-smooth", "smooth !second", depth},
	{"depth-smooth-second", "smooth second", depth},
	{"depth-carry", "", "carry"},
	{"depth-import", "", "number buffer import"},
	{"depth-export", "", "number buffer export"},

	{"matte", "smooth", litQuad + "view buffer matte"},
	{"lay-lit", "pointLit !shadowed", lay},
	{"lay-shadowed", "!pointLit shadowed", lay},
	{"lay-lit-shadowed", "pointLit shadowed", lay},

	{"cast", "!smooth", "cell cast"},
	{"cast-smooth", "smooth", "cell cast"},
	{"drop", "", "number cell view buffer drop"},
	{"ground", "!smooth", "number view buffer shadow ground"},
	{"ground-smooth", "smooth", "number view buffer shadow ground"},
	{"ground-light", "", lights + "view shadow groundlight"},
	{"enlarge", "", "enlarge"},
}

const (
	lights  = "software number color surface light pointlight "
	litQuad = lights + "cell solid litquad "
	actor   = litQuad + "view buffer shadow actor"
	depth   = "number color surface cell solid buffer depth"
	lay     = lights + "view buffer shadow lay"
)
