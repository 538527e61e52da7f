package bake

import (
	"math"
	"regexp"
	"strings"

	"github.com/ebitenvat/vat/internal/names"
)

// Role is what a clip is for, as far as its name and its motion tell. It is empty for any other clip.
type Role string

// The roles. Clips of the first three loop, and the others play once, unless the options say otherwise.
const (
	RoleIdle   Role = "idle"
	RoleWalk   Role = "walk"
	RoleRun    Role = "run"
	RoleAttack Role = "attack"
	RoleHit    Role = "hit"
	RoleJump   Role = "jump"
	RoleDeath  Role = "death"
)

func anyOf(words string) *regexp.Regexp {
	return regexp.MustCompile(`\b(` + strings.Join(strings.Fields(words), "|") + `)\b`)
}

// What clips are called. Each matches some of the words that wordsOf returns.
var (
	idleWords  = anyOf(`idle\w* idling`)
	standWords = anyOf(`stand standing wait waiting breathe breathing survey`)
	walkWords  = anyOf(`walk walking walkcycle`)
	runWords   = anyOf(`run running runcycle jog jogging sprint sprinting gallop galloping trot canter`)
	gaitWords  = anyOf(`strafe strafing sneak sneaking crawl crawling march marching`)
	// steadyWords are other cycles, in which feet do not stride.
	steadyWords = anyOf(`fly flying swim swimming hover hovering dance dancing`)
	attackWords = anyOf(`\w*att?ack\w* atk att?aque attacco angriff punch\w* kick\w* slash\w* stab stabbing chop slice bite swing swipe strike thrust lunge smash headbutt melee combo jab uppercut shoot shot`)
	hitWords    = anyOf(`hits? hitreact\w* gethit hurt \w*damaged? flinch impact pain`)
	jumpWords   = anyOf(`jump jumps jumping leap salto saltar saut sprung`)
	deathWords  = anyOf(`death\w* die[sd]? dying dead defeat(ed)? ko knock.?out`)
	// singleWords are other things that are done once, and lastingWords those that go on.
	singleWords  = anyOf(`throw dodge roll spawn pick.?up knock\w* reload interact use block parry cast spellcast open close (stand|get|getting).?up (un)?equip (un)?sheathe?`)
	lastingWords = anyOf(`shooting firing spinning aiming blocking casting holding`)
	loopWords    = anyOf(`loop looped looping cycle`)
	// changeWords mark the way into or out of another clip.
	changeWords = anyOf(`\w+\sto\s\w+ start starting stop stopping begin end enter exit land landing`)
	// stateWords may only say how someone stands or walks.
	stateWords = anyOf(`hurt damaged dead block`)
	fallWords  = anyOf(`fall falling slide trip stumble sleep sit lie`)
	turnWords  = anyOf(`turn turning`)
	// sideWords mark a variant that a graph should not start from, and plainWords add nothing to a name.
	sideWords  = anyOf(`block back backwards? bwd left right strafe turn pose crouch\w* prone sit sitting lie swim\w* fall\w* start stop end land landing enter exit to`)
	plainWords = anyOf(`neutral normal default forward fwd loop cycle third person standing`)

	nameWord = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	// acronym parts "TRexRun" and "IKWalk".
	acronym = regexp.MustCompile(`([A-Z])([A-Z][a-z])`)
	// genericName matches what programs call a clip when the artist gives it no name.
	genericName = regexp.MustCompile(`(?i)^(mixamo\.com|(unreal |default )?take|clip|scene|anim|animation|(armature)?action|default)[ _.]?\d*$`)
)

func isGeneric(name string) bool { return genericName.MatchString(names.Short(name)) }

// wordsOf returns the words of a clip's name in lower case, with a space between each two.
func wordsOf(name string) string {
	const longest = 200 // bounds the work
	name = names.Short(name)
	name = acronym.ReplaceAllString(name[:min(len(name), longest)], "$1 $2")
	return strings.ToLower(strings.Join(nameWord.FindAllString(name, -1), " "))
}

// ending is what a name says of the end of its clip.
type ending int

const (
	endsByMotion ending = iota // it loops if it ends much as it begins
	endsInLoop
	endsHeld
)

// meaning is what a clip's name says of it.
type meaning struct {
	role   Role
	ending ending
	// A clip that strides has a speed even if its feet do not show which way, and one that stays has none unless it travels.
	strides, stays bool
	turns          bool
}

// last returns where the last match of any pattern starts in some words, or -1.
func last(words string, patterns ...*regexp.Regexp) int {
	at := -1
	for _, pattern := range patterns {
		for _, match := range pattern.FindAllStringIndex(words, -1) {
			at = max(at, match[0])
		}
	}
	return at
}

// sharedWords returns the words with which the names of all clips begin, as a character's name does.
func sharedWords(sources []source) string {
	if len(sources) < 2 {
		return ""
	}
	shared := strings.Fields(wordsOf(sources[0].Name))
	for _, s := range sources {
		words, n := strings.Fields(wordsOf(s.Name)), 0
		for n < min(len(shared), len(words)-1) && words[n] == shared[n] {
			n++
		}
		shared = shared[:n]
	}
	return strings.Join(shared, " ") + " "
}

// meaningOf reads the words of a name. The later ones count for more: Idle_HitReact is a hit, and Attack_Idle a stance.
func meaningOf(words string) (m meaning) {
	inState := last(words, idleWords, walkWords, runWords, gaitWords) >= 0 && stateWords.MatchString(words)
	if inState {
		words = stateWords.ReplaceAllString(words, "")
	}
	has := func(patterns ...*regexp.Regexp) bool { return last(words, patterns...) >= 0 }
	idle, gait := last(words, idleWords), last(words, walkWords, runWords, gaitWords)
	cycle := max(idle, gait, last(words, steadyWords))
	final := last(words, deathWords, hitWords, jumpWords, singleWords)
	switch {
	case has(loopWords):
		m.ending = endsInLoop
	case has(changeWords), final > cycle, last(words, jumpWords) > idle, last(words, attackWords) > cycle && max(idle, gait) < 0 && !has(lastingWords):
		m.ending = endsHeld
	case cycle >= 0 && final < 0 && !inState && last(words, fallWords) < cycle && !has(attackWords, turnWords):
		m.ending = endsInLoop
	}
	m.strides, m.stays = gait >= 0, gait < 0 && (cycle >= 0 || has(jumpWords, fallWords))
	m.turns = has(turnWords)
	once := m.ending == endsHeld
	switch {
	case once && has(deathWords):
		m.role = RoleDeath
	case once && has(hitWords):
		m.role = RoleHit
	case once && has(attackWords):
		m.role = RoleAttack
	case once && has(jumpWords):
		m.role = RoleJump
	case once || has(jumpWords):
	case has(runWords):
		m.role = RoleRun
	case has(walkWords):
		m.role = RoleWalk
	case idle >= 0, has(standWords) && !has(attackWords):
		m.role = RoleIdle
	}
	return m
}

// plainest returns the index of the clip with a role that has the plainest name, or -1.
func plainest(clips []ClipReport, role Role) int {
	const synonym, variant = 10, 100 // what these count for, in extra words
	best, least := -1, math.MaxInt
	for i, c := range clips {
		if c.Role != role {
			continue
		}
		words := wordsOf(c.Name)
		cost := len(strings.Fields(plainWords.ReplaceAllString(words, "")))
		if !strings.Contains(words, string(role)) {
			cost += synonym
		}
		if sideWords.MatchString(words) {
			cost += variant
		}
		if cost < least {
			best, least = i, cost
		}
	}
	return best
}

// ClipFor returns the clip that a graph would most likely play for a role: Idle rather
// than Sit_Idle, and Walk rather than Walk_Back. It reports false if none has the role.
func (r *Report) ClipFor(role Role) (ClipReport, bool) {
	if i := plainest(r.Clips, role); i >= 0 {
		return r.Clips[i], true
	}
	return ClipReport{}, false
}
