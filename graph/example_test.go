package graph_test

import (
	"fmt"
	"log"

	"github.com/ebitenvat/vat/graph"
)

func Example() {
	// A baked model has its own clips.
	clips := []graph.Clip{
		{Name: "Idle", Duration: 2, Rate: 30, Loop: true},
		{Name: "Run", Duration: 1, Rate: 30, Loop: true},
		{Name: "Chop", Duration: 1, Rate: 30, Events: []graph.Event{{Name: "hit", Time: 0.4}}},
	}
	g, err := graph.New(&graph.Definition{
		Default: "Move",
		Parameters: []graph.Parameter{
			{Name: "speed", Type: graph.Float},
			{Name: "attack", Type: graph.Trigger},
		},
		States: []graph.StateDefinition{
			{Name: "Move", Blend: []string{"speed"}, Motions: []graph.Motion{
				{Clip: "Idle", At: []float64{0}},
				{Clip: "Run", At: []float64{4}},
			}},
			{Name: "Attack", Clip: "Chop", Loop: new(false)},
		},
		Transitions: []graph.Transition{
			{From: "Move", To: "Attack", When: []string{"attack"}, Duration: 0.1},
			{From: "Attack", To: "Move", ExitTime: 0.9, Duration: 0.2},
		},
	}, clips, nil)
	if err != nil {
		log.Fatal(err)
	}

	player := graph.NewPlayer(g)
	player.SetFloat("speed", 3)
	player.SetTrigger("attack")
	player.Advance(1)

	for _, e := range player.AppendEvents(nil) {
		fmt.Println("event:", e.Name)
	}
	var pose graph.Pose
	player.Pose(&pose)
	for i := range pose.Len() {
		clip, seconds, weight := pose.At(i)
		fmt.Printf("%s at %.2f s, weight %.3f\n", clips[clip].Name, seconds, weight)
	}
	// Output:
	// event: hit
	// Idle at 0.16 s, weight 0.125
	// Run at 0.08 s, weight 0.375
	// Chop at 1.00 s, weight 0.500
}

func ExampleNew_problems() {
	_, err := graph.New(&graph.Definition{
		States: []graph.StateDefinition{{Name: "Move", Clip: "Wlak"}},
	}, []graph.Clip{{Name: "Walk", Duration: 1, Rate: 30}}, nil)
	fmt.Println(err)
	// Output:
	// graph: state "Move": no clip "Wlak" (did you mean "Walk"?)
	// graph: no default state; set default to the name of the state to start in
}

func ExamplePlayer_SetState() {
	g, err := graph.New(nil, []graph.Clip{{Name: "Walk", Duration: 1, Rate: 30, Loop: true}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	player := graph.NewPlayer(g)
	player.Advance(0.25)
	confirmed := player.State()

	player.Advance(0.5) // a prediction that turns out to be wrong
	if err := player.SetState(confirmed); err != nil {
		log.Fatal(err)
	}
	fmt.Println(player.Progress())
	// Output: 0.25
}

func ExamplePlayer_Layer() {
	// A game uses Model.NewGraph or Asset.WithGraph, which know the clips and the skeleton.
	g, err := graph.New(&graph.Definition{
		Layers: []graph.LayerDefinition{{Name: "Upper", Joints: []string{"spine"}}},
	}, []graph.Clip{
		{Name: "Run", Duration: 1, Rate: 30, Loop: true},
		{Name: "Shoot", Duration: 2, Rate: 30, Events: []graph.Event{{Name: "loose", Time: 0.4}}},
	}, new(graph.Skeleton))
	if err != nil {
		log.Fatal(err)
	}
	player := graph.NewPlayer(g)
	player.Layer("Upper").Play("Shoot", &graph.PlayOptions{Fade: 0.1})
	player.Advance(0.5)

	fmt.Println(player.Current(), player.Progress())
	fmt.Println(player.Layer("Upper").Current(), player.Layer("Upper").Progress())
	for _, e := range player.AppendEvents(nil) {
		fmt.Println(e.Name, "in", e.Layer)
	}
	// Output:
	// Run 0.5
	// Shoot 0.25
	// loose in Upper
}

func ExamplePlayer_Restore() {
	walk, jump := graph.Clip{Name: "Walk", Duration: 1, Rate: 30}, graph.Clip{Name: "Jump", Duration: 1, Rate: 30}
	before, _ := graph.New(nil, []graph.Clip{walk}, nil)
	player := graph.NewPlayer(before)
	player.Advance(0.25)
	saved, err := player.Save()
	if err != nil {
		log.Fatal(err)
	}

	rebaked, _ := graph.New(nil, []graph.Clip{jump, walk}, nil)
	player = graph.NewPlayer(rebaked)
	lost, err := player.Restore(saved)
	fmt.Println(player.Current(), player.Progress(), lost, err)
	// Output: Walk 0.25 [] <nil>
}
