package recipe

// Studio is what vatstudio remembers about a model. It has no effect on a bake.
type Studio struct {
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
}
