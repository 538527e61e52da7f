package game

import (
	_ "embed"
	"image"
	"iter"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

//go:embed level.txt
var plan string

// What the plan's characters stand for.
const (
	floorMark   = '.'
	startMark   = '@'
	wallMark    = '#'
	torchMark   = 'T' // a wall with a torch
	bannerMark  = 'B' // a wall with a banner
	pillarMark  = 'I'
	brazierMark = '*'
	storesMark  = 's'
)

// tile is the width of a square of the plan in meters, and of the wall's model.
const tile = 1.5

// level is the plan, which a ring of walls closes, and the ways through it.
type level struct {
	rows  []string
	size  image.Point
	floor []image.Point
	start image.Point

	// steps has, for each square, how many lie between it and goal. It is math.MaxInt for a solid one.
	steps []int
	goal  image.Point
	queue []image.Point
}

func newLevel() *level {
	l := &level{rows: strings.Fields(plan)}
	l.size = image.Pt(len(l.rows[0]), len(l.rows))
	l.steps = make([]int, l.size.X*l.size.Y)
	for square, mark := range l.marks() {
		if mark == startMark {
			l.start = square
		}
		if l.open(square) {
			l.floor = append(l.floor, square)
		}
	}
	l.chart(l.start)
	return l
}

func (l *level) marks() iter.Seq2[image.Point, rune] {
	return func(yield func(image.Point, rune) bool) {
		for y, row := range l.rows {
			for x, mark := range row {
				if !yield(image.Pt(x, y), mark) {
					return
				}
			}
		}
	}
}

func (l *level) open(square image.Point) bool {
	if !square.In(image.Rectangle{Max: l.size}) {
		return false
	}
	mark := l.rows[square.Y][square.X]
	return mark == floorMark || mark == startMark
}

func (l *level) index(square image.Point) int { return square.Y*l.size.X + square.X }

func middleOf(square image.Point) mgl32.Vec3 {
	return mgl32.Vec3{float32(square.X) * tile, 0, float32(square.Y) * tile}
}

func squareAt(p mgl32.Vec3) image.Point { return image.Pt(int(p[0]/tile+0.5), int(p[2]/tile+0.5)) }

// around leads to a square's four sides, then to its corners, and then to itself.
var around = [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {}}

// chart counts the steps from every square to a goal.
func (l *level) chart(goal image.Point) {
	for i := range l.steps {
		l.steps[i] = math.MaxInt
	}
	l.goal, l.steps[l.index(goal)], l.queue = goal, 0, append(l.queue[:0], goal)
	for i := 0; i < len(l.queue); i++ {
		for _, side := range around[:4] {
			if next := l.queue[i].Add(side); l.open(next) && l.stepsFrom(next) == math.MaxInt {
				l.steps[l.index(next)], l.queue = l.stepsFrom(l.queue[i])+1, append(l.queue, next)
			}
		}
	}
}

func (l *level) stepsFrom(square image.Point) int { return l.steps[l.index(square)] }

// next returns the neighbor of a square that is nearest to the goal.
func (l *level) next(square image.Point) image.Point {
	best := square
	for _, d := range around {
		cutsCorner := !l.open(square.Add(image.Pt(d.X, 0))) || !l.open(square.Add(image.Pt(0, d.Y)))
		if !cutsCorner && l.stepsFrom(square.Add(d)) < l.stepsFrom(best) {
			best = square.Add(d)
		}
	}
	return best
}

// slide returns where a body of some radius ends up if it moves, along whatever is solid.
func (l *level) slide(from, by mgl32.Vec3, radius float32) mgl32.Vec3 {
	to := from.Add(by)
	if !l.open(squareAt(to)) {
		return from
	}
	for _, d := range around {
		if square := squareAt(to).Add(d); !l.open(square) {
			m := middleOf(square)
			nearest := mgl32.Vec3{mgl32.Clamp(to[0], m[0]-tile/2, m[0]+tile/2), 0, mgl32.Clamp(to[2], m[2]-tile/2, m[2]+tile/2)}
			if gap := distance(to, nearest); gap > 0 && gap < radius {
				to = nearest.Add(to.Sub(nearest).Mul(radius / gap))
			}
		}
	}
	return to
}
