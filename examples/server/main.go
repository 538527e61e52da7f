// Server runs a duel as a game server would: from graphs, events and hit
// tests, with no display, no Ebitengine and no pages loaded.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/examples/assets"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/sockets"
)

const (
	tick        = 1.0 / 30 // seconds
	bladeLength = 0.6      // meters along the hand's +Y axis
	bladeRadius = 0.1
)

type fighter struct {
	name     string
	player   graph.Player
	position mgl32.Vec3
	yaw      float64
	health   int
	// pace is how fast the fighter closes in, and reach how near before swinging.
	pace, reach float64
}

// act decides what to do, tells the graph, and steps it.
func (f *fighter) act(foe *fighter) {
	toFoe := foe.position.Sub(f.position)
	speed := 0.0
	switch {
	case foe.health == 0:
		f.player.SetBool("cheer", true)
	case !f.player.InState("Move"):
	case float64(toFoe.Len()) > f.reach:
		speed = f.pace
		f.position = f.position.Add(toFoe.Normalize().Mul(float32(speed * tick)))
	default:
		f.player.SetTrigger("attack")
	}
	f.player.SetFloat("speed", speed)
	f.player.SetBool("dead", f.health == 0)
	f.player.Advance(tick)
}

// place returns the fighter's pose, and its matrix in the world.
func (f *fighter) place() (pose graph.Pose, world mgl32.Mat4) {
	f.player.Pose(&pose)
	return pose, sockets.Placement(f.position, f.yaw, 1)
}

type duel struct {
	hand     *sockets.Socket
	shape    *body.Shape
	fighters [2]fighter
	events   []graph.FiredEvent
	changes  []graph.StateChange
}

func newDuel() (*duel, error) {
	squire, err := asset.Load(assets.FS, "squire.vat", &asset.LoadOptions{SkipPages: true})
	if err != nil {
		return nil, err
	}
	player := graph.NewPlayer(squire.Graph())
	hand, handErr := squire.Sockets().Socket("hand.r")
	shape, shapeErr := body.NewShape(squire)
	return &duel{hand: hand, shape: shape, fighters: [2]fighter{
		{name: "Red", player: player, position: mgl32.Vec3{-3, 0, 0}, yaw: math.Pi / 2, health: 3, pace: 2.5, reach: 2.4},
		{name: "Blue", player: player, position: mgl32.Vec3{3, 0, 0}, yaw: -math.Pi / 2, health: 3, pace: 0.9, reach: 1},
	}}, errors.Join(handErr, shapeErr)
}

// strike returns where f's blade meets the foe's body, if it does.
func (d *duel) strike(f, foe *fighter) (body.Hit, bool) {
	pose, world := f.place()
	hand, _ := d.hand.World(&pose, world) // every clip has it
	blade := body.BladeOn(hand, bladeLength, bladeRadius)
	pose, world = foe.place()
	return d.shape.Sweep(&pose, world, blade, blade)
}

// step runs one tick, and returns what happened in it.
func (d *duel) step() (news []string) {
	for i := range d.fighters {
		f, foe := &d.fighters[i], &d.fighters[1-i]
		f.act(foe)
		d.changes = f.player.AppendStateChanges(d.changes[:0])
		for _, change := range d.changes {
			if change.To != "Move" && change.To != "Attack" {
				news = append(news, fmt.Sprintf("%s enters %s", f.name, change.To))
			}
		}
		d.events = f.player.AppendEvents(d.events[:0])
		for _, e := range d.events {
			if e.Name == "hit" && foe.health > 0 {
				news = append(news, d.swing(f, foe))
			}
		}
	}
	return news
}

func (d *duel) swing(f, foe *fighter) string {
	hit, ok := d.strike(f, foe)
	if !ok {
		return f.name + " misses"
	}
	foe.health--
	return fmt.Sprintf("%s hits the %s of %s, who has %d left", f.name, hit.Joint, foe.name, foe.health)
}

func run(out io.Writer) error {
	d, err := newDuel()
	if err != nil {
		return err
	}
	for i := 1; i <= 10/tick; i++ {
		for _, line := range d.step() {
			if _, err := fmt.Fprintf(out, "%5.2f s  %s\n", float64(i)*tick, line); err != nil {
				return err
			}
		}
	}
	return errors.Join(d.fighters[0].player.Err(), d.fighters[1].player.Err())
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}
