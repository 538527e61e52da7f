// Package field simulates the horde's battle. It needs no display.
//
// The field is cut into lanes that run from west to east. In each, companies of
// both armies queue toward the front. On every round the first two charge, and
// the rest move up. A soldier only ever fights his opposite number, so nobody
// searches for neighbors. Winners run to the back of the queue, where the fallen
// are replaced.
package field

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
)

// Tick is the length of a step in seconds.
const Tick = 1.0 / 60

const (
	files, ranks = 10, 6 // of a company
	company      = files * ranks

	// These are in meters.
	fileGap, rankGap = 1.3, 1.05
	companyGap       = ranks*rankGap + 1.6
	aisle            = 3.6
	laneWidth        = files*fileGap + aisle
	duelGap          = 3.8

	roundSeconds = 17
)

// The front is at x = Sway * sin(Wave * z), and the fighting within Reach of it.
const (
	Sway  = 3.5
	Wave  = 0.085
	Reach = ranks*duelGap/2 + 1.5
)

// Field is a battle that never ends.
type Field struct {
	// Soldiers alternate between the armies: i fights i^1.
	Soldiers []Soldier
	// Size is how far the armies stretch from the origin, along x and z.
	Size mgl32.Vec2

	lanes []lane
	rand  *rand.Rand
}

type lane struct {
	x, z      float32 // of the middle of its front
	companies int     // of each army
	round     int
	wait      float32 // seconds until the next round
}

// New returns a battle of n soldiers that is already under way. The same
// arguments give the same battle.
func New(n int, seed uint64) *Field {
	f := &Field{Soldiers: make([]Soldier, n), rand: rand.New(rand.NewPCG(seed, 0))}
	companies := (n + 2*company - 1) / (2 * company)
	f.lanes = make([]lane, max(1, int(math.Sqrt(float64(companies)))))
	for i := range f.lanes {
		l := &f.lanes[i]
		l.z = (float32(i) - float32(len(f.lanes)-1)/2) * laneWidth
		l.x = Sway * float32(math.Sin(Wave*float64(l.z)))
		l.companies = (companies - i + len(f.lanes) - 1) / len(f.lanes)
		// Steps of the golden ratio keep any few lanes at different stages.
		l.wait = roundSeconds * float32(math.Mod(0.45+0.618*float64(len(f.lanes)/2+i*4), 1))
	}
	if len(f.lanes) == 1 {
		f.lanes[0].wait = 8 // which shows a lone lane in mid-fight
	}
	f.Size = mgl32.Vec2{Sway + Reach + float32(max(1, f.lanes[0].companies))*companyGap, (float32(len(f.lanes))*laneWidth + aisle) / 2}
	for i := range f.Soldiers {
		f.enlist(i)
	}
	const stride = 0.25
	for range int(2 * roundSeconds / stride) {
		f.advance(stride)
	}
	return f
}

// Step moves the battle on by one Tick, without allocating.
func (f *Field) Step() { f.advance(Tick) }

func (f *Field) advance(dt float32) {
	for i := range f.lanes {
		l := &f.lanes[i]
		if l.wait -= dt; l.wait <= 0 {
			l.wait += roundSeconds
			f.startRound(i)
		}
	}
	for i := range f.Soldiers {
		f.act(i, dt)
	}
}

// startRound sends a lane's first companies into the fight, and moves the rest up.
func (f *Field) startRound(index int) {
	f.lanes[index].round++
	for first := 2 * company * index; first < len(f.Soldiers); first += 2 * company * len(f.lanes) {
		for i := first; i < min(first+2*company, len(f.Soldiers)); i += 2 {
			west, east := &f.Soldiers[i], f.foe(i)
			// A pair that is not back from its last fight sits this one out.
			charge := west.place == 0 && west.Duty == InRank && east.Duty == InRank
			f.assignPlace(i)
			if east != west {
				f.assignPlace(i + 1)
			}
			if charge {
				f.arrangeDuel(i)
			}
		}
	}
}

// foe returns whom soldier i fights. The odd one out has only himself.
func (f *Field) foe(i int) *Soldier { return &f.Soldiers[min(i^1, len(f.Soldiers)-1)] }

// post returns soldier i's lane, his company's number in it, and his rank and file.
func (f *Field) post(i int) (l *lane, number, rank, file int) {
	c, k := i/2/company, i/2%company
	return &f.lanes[c%len(f.lanes)], c / len(f.lanes), k / files, k % files
}

// Post is a soldier's place in his army.
type Post struct{ Company, Rank, File int }

// Post returns soldier i's, which never changes.
func (f *Field) Post(i int) Post {
	_, _, rank, file := f.post(i)
	return Post{i / 2 / company, rank, file}
}

// outward maps 0, 1, 2, 3... to 0, -1, 1, -2..., so that a few stand in the middle.
func outward(i int) float32 { return float32(i>>1 ^ -(i & 1)) }

func (f *Field) between(lo, hi float32) float32 { return lo + (hi-lo)*f.rand.Float32() }

func (f *Field) enlist(i int) {
	s := &f.Soldiers[i]
	s.Army = uint8(i & 1)
	f.assignPlace(i)
	s.At, s.Alpha, s.wait = s.home, 1, 0
	l, _, _, _ := f.post(i)
	s.aisle = l.z + laneWidth/2 + f.between(-0.6, 1.2)
}

func (f *Field) assignPlace(i int) {
	s := &f.Soldiers[i]
	l, number, rank, file := f.post(i)
	s.place = uint16((number + l.companies - l.round%l.companies) % l.companies)
	back := Reach + 1 + float32(s.place)*companyGap + (float32(rank)+outward(file)/8)*rankGap
	s.home = mgl32.Vec2{l.x + s.side()*back + f.between(-0.06, 0.06), l.z + (outward(file)+0.5)*fileGap}
	if s.Duty == InRank {
		// The order ripples back through the ranks.
		s.wait = 0.5*float32(s.place%8) + 0.08*float32(rank) + f.between(0, 0.2)
		s.setCheering(false)
	}
}

func (f *Field) arrangeDuel(i int) {
	l, _, rank, file := f.post(i)
	z := l.z + (outward(file)+0.5)*laneWidth/files + f.between(-0.3, 0.3)
	x := Sway*float32(math.Sin(Wave*float64(z))) + (outward(rank)+float32(file%2)/2+0.25)*duelGap + f.between(-0.8, 0.8)
	angle := f.between(-0.9, 0.9)
	sin, cos := math.Sincos(float64(angle))
	for _, s := range [...]*Soldier{&f.Soldiers[i], f.foe(i)} {
		s.spot = mgl32.Vec2{x + s.side()*0.55*float32(cos), z - s.side()*0.55*float32(sin)}
		s.guard, s.health = s.forward()+angle, int8(2+f.rand.IntN(5))
		s.begin(Charging, f.between(0, 0.7))
	}
}

// Trees returns where trees stand: in woods around the field, and a few beside
// its aisles, where nobody walks.
func (f *Field) Trees() []mgl32.Vec2 {
	r := rand.New(rand.NewPCG(1, 2))
	var trees []mgl32.Vec2
	for _, l := range f.lanes {
		for x := Reach + Sway + 9*r.Float32(); x < f.Size[0]; x += 5 + 14*r.Float32() {
			trees = append(trees, mgl32.Vec2{x * float32(1-2*r.IntN(2)), l.z + laneWidth/2 - 1.4})
		}
	}
	const margin = 36
	w, d := f.Size[0]+margin, f.Size[1]+margin
	for range int(w * d / 7) {
		p := mgl32.Vec2{w * (2*r.Float32() - 1), d * (2*r.Float32() - 1)}
		outside := max(mgl32.Abs(p[0])-f.Size[0]-6, mgl32.Abs(p[1])-f.Size[1]-4)
		thicket := math.Sin(float64(p[0])/7+1)*math.Sin(float64(p[1])/9) + r.Float64()
		if outside > 0 && thicket > 0.3+float64(outside/margin) && mgl32.Abs(p[0]) > Reach {
			trees = append(trees, p)
		}
	}
	return trees
}
