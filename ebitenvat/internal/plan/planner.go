// Package plan decides which picture shows each character of a frame, and which
// new pictures are worth rendering. It needs no display.
//
// Every picture has a key and a lifetime: an exact one lasts a frame, a still for as long
// as its character rests, and a shared cell for as long as anyone rounds to it. Each
// picture that would lower someone's error, in pixels, is a request. One function grants
// requests within the budget, and a steady crowd runs out of them.
//
//	view     keeps the camera steady enough for pictures to last, and light does so for the lights
//	history  recalls how each character was drawn, and sees whether it has stopped
//	look     decides which props and sizes are common enough for cells of their own
//	store    keeps the cells, and evicts those that nobody wants
//	still    asks for pictures of what does not move
//	exact    asks for the pictures that last a frame
//	enroll   sorts everyone else into series, which share cells
//	goal     decides how finely each series is worth rounding, within the memory
//	share    asks for the cells that are missing
//	grant    spends the budget
//	choose   finds the best cell that there is for each user
//	parts    places the pictures
package plan

import (
	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/hash"
)

type key = hash.Key

// Conditions are what may change from frame to frame, besides the queue.
type Conditions struct {
	Camera   frame.Camera
	Lighting frame.Lighting
	// Budget is in multiples of paint.FrameWork. Quiet holds back all that can wait.
	Budget float32
	Quiet  bool
	// Bursts has kept cells rendered in only one frame of three, with the budget of all three.
	Bursts bool
	// Tick changes with each of the game's ticks. A tick and a frame last so many seconds.
	Tick                      int64
	TickSeconds, FrameSeconds float32
	// MaxImageSize is the longest side that the atlas may have.
	MaxImageSize int
	// Room is the pixels of the atlas that compose wants for itself.
	Room int
}

// Planner plans frame after frame, and holds what is kept between them.
type Planner struct {
	frame   frame.Frame
	now     Conditions
	culler  frame.Culler
	painter paint.Painter
	stats   Stats

	view      view
	light     light
	history   history
	census    census
	store     store
	goals     goals
	queue     queue
	series    map[traits]*series
	sheets    map[key]*sheet
	varieties map[key]variety
	lagged    uint32 // the last frame in which the crowd was far from its goals

	// Of the frame in hand.
	active  []*series // those that have users
	waiting []*user   // the users that lack the cells that they want
	stills  stills
	// onDemand says that the budget covers each user's own cell as soon as it is needed.
	onDemand bool

	// Scratch.
	carrier frame.Figure
	pose    graph.Pose
}

// New returns a planner that has no cells.
func New(options frame.Options) *Planner {
	p := &Planner{
		light: light{needed: map[uint32]frame.Planes{}}, history: history{ledger: ledger{index: map[key]int{}}},
		census: census{tallies: map[key]tally{}, common: map[key]bool{}}, store: store{Atlas: atlas.New(options.Memory)},
		goals:  goals{packing: bestPacking, resolution: 1},
		series: map[traits]*series{}, sheets: map[key]*sheet{}, varieties: map[key]variety{},
	}
	p.frame.Options, p.frame.Largest = options, p.store.Largest()
	return p
}

// Frame returns the last frame, which goes on reading its queue until the next.
func (p *Planner) Frame() *frame.Frame { return &p.frame }

// Plan decides how each character is drawn. The caller then puts the choices in order, and calls Finish.
func (p *Planner) Plan(q *frame.Queue, now *Conditions) *frame.Frame {
	if !p.begin(q, now) {
		return &p.frame
	}
	p.askForStills()
	p.askForLeads()
	p.grant()

	for p.enrollAll(); p.setGoals(); p.enrollAll() {
		p.dismiss() // cells must have another resolution, and so be of other series
	}
	p.askForCells()
	p.grant()
	p.serveAll()
	return &p.frame
}

// begin runs the steps that need no pictures. It reports false if the camera shows nothing.
func (p *Planner) begin(q *frame.Queue, now *Conditions) bool {
	f := &p.frame
	p.now, p.stats, p.waiting, p.active, p.stills = *now, Stats{}, p.waiting[:0], p.active[:0], stills{}
	sees := f.Begin(q, &now.Camera, &now.Lighting)
	f.MaxImageSize = now.MaxImageSize
	p.painter.Begin(f)
	p.queue.begin(paint.FrameWork * now.Budget)
	if !sees {
		for i := range q.Items {
			f.Culled += int(bit(q.Items[i].Kind == frame.Character))
		}
		return false
	}
	p.culler.Cull(f)
	p.view.follow(f)
	p.history.recall(f, now)
	p.census.dress(f, &p.history)
	p.chooseDetails()
	p.light.follow(f, &now.Lighting)
	p.makeRoom()
	return true
}

func (p *Planner) lendsRoom() bool {
	q := p.frame.Queue
	return p.now.Room > 0 || len(q.Cards) > 0 || len(q.Extras) > 0 || p.census.loose
}

// Finish gives each choice its parts. Exact ones are rendered in the given order.
func (p *Planner) Finish(order []int32) {
	f := &p.frame
	if len(f.Choices) > 0 && p.lendsRoom() {
		f.Room = p.store.Lend(f.Room, p.now.Room)
	}
	exact := false
	for i := range f.Choices {
		c := &f.Choices[i]
		p.count(c)
		if exact = exact || c.Use == frame.UseExact; c.Use == frame.UseStill || c.Rounded() && c.Count == 0 {
			p.addParts(c, p.history.users[i])
		}
	}
	for n := 0; exact && n < len(order); n++ {
		if c := &f.Choices[order[n]]; c.Use == frame.UseExact {
			p.addParts(c, p.history.users[order[n]])
		}
	}
	p.stats.Culled, p.stats.Limit, p.stats.Waiting = f.Culled, p.limit(), p.queue.waiting
	p.end()
}

func (p *Planner) endRound() {
	l := &p.frame.List
	l.Rounds = append(l.Rounds, frame.Round{Jobs: len(l.Jobs), Merges: len(l.Merges), Relights: len(l.Relights)})
	p.store.EndRound()
}

func (p *Planner) end() {
	p.endRound()
	p.frame.List.Atlas, p.stats.Work = p.store.Size(), p.painter.Work/paint.FrameWork
	p.painter.Figure.Release()
	p.carrier.Release()
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
