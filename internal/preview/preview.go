// Package preview holds the [studio] table of a recipe, in which vatstudio
// remembers how it shows a model. The table has no effect on a bake.
package preview

// Keys is embedded in recipe.Model, which so stores the table without exporting its types.
type Keys struct {
	Studio Settings `toml:"studio,block" help:"Where the studio draws each state, and the props in its preview."`
}

// Settings is the table.
type Settings struct {
	Nodes []Node `toml:"nodes"`
	Props []Prop `toml:"props"`
}

// Node is where a state is drawn on the canvas.
type Node struct {
	// Layer is empty for the graph's own states.
	Layer string `toml:"layer"`
	// State is "*" for the any-state node, and empty for the entry node.
	State string `toml:"state,required"`
	At    [2]int `toml:"at,required"`
}

// Prop is a model or a .vat that the preview shows on a socket.
type Prop struct {
	Socket string `toml:"socket,required"`
	Path   string `toml:"model,required,path"`
	// Scaled gives the prop the factor by which its bearer is scaled.
	Scaled bool `toml:"scaled"`
}
