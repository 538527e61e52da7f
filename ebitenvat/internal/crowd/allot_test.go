package crowd

import "testing"

// crowdDemand is that of users that face every way, on a clip of 32 steps, with no cells yet.
func crowdDemand(users, pixels float32) *demand {
	d := &demand{
		users: users, moving: users, weight: pixels, work: pixels * pixels, area: pixels * pixels,
		turnError: pixels / 20, timeError: pixels / 20, lengths: []float32{32}, pace: 0.5,
		coarsest: level{3, 3}, current: level{3, 3}, coverage: coverage{compass: 32, held: make([][timeLevels]uint16, 32)},
	}
	d.facing[0] = 1<<32 - 1
	return d
}

const plenty = 1e15

func TestWithRoomEverySeriesIsAtItsFinest(t *testing.T) {
	demands := []*demand{crowdDemand(1000, 64), crowdDemand(1, 16)}
	if limit := new(allotter).allot(demands, cost{plenty, plenty}); limit != NoLimit || demands[0].level != (level{}) || demands[1].level != (level{}) {
		t.Errorf("limit %d, levels %v and %v", limit, demands[0].level, demands[1].level)
	}
}

func TestAllottingStaysWithinItsRoomAndSaysWhatBinds(t *testing.T) {
	for want, room := range map[Limit]cost{BudgetLimit: {200 * 64 * 64, plenty}, MemoryLimit: {plenty, 600 * 64 * 64}} {
		demands := []*demand{crowdDemand(1000, 64), crowdDemand(300, 64), crowdDemand(100, 32)}
		limit := new(allotter).allot(demands, room)
		var spent cost
		for _, d := range demands {
			spent = cost{spent.work + d.cost.work, spent.area + d.cost.area}
		}
		used := max(spent.work/room.work, spent.area/room.area)
		if limit != want || used > 1 || used < 0.5 {
			t.Errorf("limit %d, want %d; %.2f of the room is used", limit, want, used)
		}
	}
}

func TestMemoryGoesWhereItRemovesTheMostError(t *testing.T) {
	many, few := crowdDemand(2000, 64), crowdDemand(40, 64)
	new(allotter).allot([]*demand{few, many}, cost{plenty, 700 * 64 * 64})
	if many.error(many.level) >= few.error(few.level) {
		t.Errorf("2,000 users have level %v, and 40 have %v", many.level, few.level)
	}
}

func TestARareSeriesCoarsensNobodyElse(t *testing.T) {
	alone, among, room := crowdDemand(2000, 64), crowdDemand(2000, 64), cost{plenty, 1300 * 64 * 64}
	new(allotter).allot([]*demand{alone}, room)
	new(allotter).allot([]*demand{crowdDemand(5, 64), among, crowdDemand(5, 64)}, room)
	if alone.level != (level{}) || among.level != alone.level {
		t.Errorf("level %v alone, and %v beside two rare series", alone.level, among.level)
	}
}
