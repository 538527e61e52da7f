package join

// screenShaders draw cells and sprites on the game's image. The screen's variants
// are those of kage/actor.kage, solid.kage and cell.kage.
var screenShaders = []shader{
	{"cell", "!tinted !smooth", "cell draw"},
	{"cell-tinted", "tinted !smooth", "cell draw"},
	{"cell-smooth", "tinted smooth", "cell draw"},
	{"blob", "", "cell blob"},

	{"actor-lit", "pointLit !styled !tested !shadowed" + crisp, actor},
	{"actor-tested", "!pointLit !styled tested !shadowed" + crisp, actor},
	{"actor-shadowed", "!pointLit !styled tested shadowed" + crisp, actor},
	{"actor-lit-shadowed", "pointLit !styled tested shadowed" + crisp, actor},
	{"actor-styled", "pointLit styled tested shadowed" + crisp, actor},
	{"actor-smooth", "!pointLit !styled tested shadowed" + smooth, actor},
	{"actor-smooth-lit", "pointLit styled tested shadowed" + smooth, actor},
	{"actor-decal", "pointLit !styled tested shadowed smooth spritesOnly", actor},

	{"stage", "!pointLit" + crisp, lit + "stage"},
	{"stage-lit", "pointLit" + crisp, lit + "stage"},
	{"cut", crisp, solid + "cut"},

	{"depth", "!second" + crisp, depth},
	{"depth-second", "second" + crisp, depth},
	{"depth-smooth", "!second" + smooth, depth},
	{"depth-smooth-second", "second" + smooth, depth},
	{"depth-carry", "", "carry"},
	{"depth-import", "", "number view buffer import"},
	{"depth-export", "", "number buffer export"},

	{"matte", crisp, lit + "view buffer matte"},
	{"matte-smooth", smooth, lit + "view buffer matte"},
	{"lay-shadowed", "!pointLit !styled shadowed", lay},
	{"lay-lit", "pointLit !styled shadowed", lay},
	{"lay-styled", "pointLit styled shadowed", lay},

	{"cast", "!smooth", "number color surface cell cast"},
	{"cast-smooth", "smooth", "number color surface cell cast"},
	{"drop", "", "number cell view buffer drop"},
	{"ground", "!tested", "number view buffer shadow ground"},
	{"ground-tested", "tested", "number view buffer shadow ground"},
	{"ground-light", "", lights + "shadow groundlight"},
	{"enlarge", "", "number enlarge"},
}

const (
	crisp, smooth = " !smooth !spritesOnly", " smooth !spritesOnly"

	solid  = "number color surface cell solid "
	lights = "software number color surface light pointlight "
	lit    = lights + "cell solid "
	actor  = lit + "view buffer shadow actor"
	depth  = solid + "view buffer depth"
	lay    = lights + "view buffer shadow lay"
)
