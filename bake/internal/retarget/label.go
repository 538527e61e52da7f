package retarget

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/internal/lists"
)

// word is what a joint's name says that it is. Some words mean different joints
// in different schemes: Mixamo's leg is a shin, and MMD's a thigh.
type word int

const (
	noWord word = iota
	wordHips
	wordSpine
	wordNeck
	wordHead
	wordClavicle
	wordShoulder
	wordUpperArm
	wordArm
	wordForearm
	wordElbow
	wordHand
	wordWrist
	wordPalm
	wordThigh
	wordLeg
	wordShin
	wordKnee
	wordAnkle
	wordFoot
	wordToe
	wordThumb // and the other four fingers, in order
	wordIndex
	wordMiddle
	wordRing
	wordLittle
)

var words = func() map[string]word {
	words := map[string]word{}
	for w, spellings := range map[word]string{
		wordHips: "hips hip pelvis", wordSpine: "spine chest torso abdomen waist", wordNeck: "neck", wordHead: "head skull",
		wordClavicle: "clavicle collar collarbone", wordShoulder: "shoulder",
		wordUpperArm: "upperarm uparm armupper shldr", wordArm: "arm",
		wordForearm: "forearm lowerarm lowarm armlower", wordElbow: "elbow",
		wordHand: "hand fist", wordWrist: "wrist", wordPalm: "palm",
		wordThigh: "thigh upperleg upleg legupper", wordLeg: "leg",
		wordShin: "shin calf lowerleg lowleg leglower", wordKnee: "knee",
		wordAnkle: "ankle", wordFoot: "foot", wordToe: "toe toes ball",
		wordThumb: "thumb", wordIndex: "index indexfinger", wordMiddle: "middle mid middlefinger fingers",
		wordRing: "ring ringfinger", wordLittle: "little pinky littlefinger pinkyfinger",
	} {
		for _, s := range strings.Fields(spellings) {
			words[s] = w
		}
	}
	return words
}()

var (
	// fillers say nothing of which joint it is.
	fillers = strings.Fields("bone joint jnt jt bind base bend proximal intermediate distal stretch c m x")
	// helpers mark controls, tips and extra bones that are named after a joint.
	helpers = strings.Fields("ik fk mch ctrl control pole target tweak twist roll end leaf nub tip sec adj share")

	tokens = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+|\d+`)
	// acronym parts "LHand" and "IKFoot".
	acronym = regexp.MustCompile(`([A-Z])([A-Z][a-z])`)
)

type side int

const (
	leftSide side = iota
	rightSide
	noSide
)

// label is the meaning of a joint's name.
type label struct {
	word word
	side side
}

var sides = map[string]side{"left": leftSide, "right": rightSide, "l": leftSide, "r": rightSide}

// longestName bounds the work on one name. No scheme has names this long.
const longestName = 200

// tokensOf returns the words and numbers of a name without its namespace, in lower case.
func tokensOf(name string) []string {
	if name = name[strings.LastIndexAny(name, ":|")+1:]; len(name) > longestName {
		return nil
	}
	return lists.Map(tokens.FindAllString(acronym.ReplaceAllString(name, "$1 $2"), -1), strings.ToLower)
}

// labelOf reads a name in any of the usual schemes, such as "mixamorig:LeftForeArm_012",
// "lowerarm_l", "DEF-forearm.L", "J_Bip_L_LowerArm" and "Bip01 L Forearm".
func labelOf(name string) label {
	l := label{side: noSide}
	var said []string
	number := ""
	for _, token := range tokensOf(name) {
		s, isSide := sides[token]
		switch {
		case isSide:
			l.side = s
		case slices.Contains(helpers, token):
			return label{side: noSide}
		case token[0] <= '9':
			number = cmp.Or(number, token)
		case !slices.Contains(fillers, token):
			said, number = append(said, token), ""
		}
	}
	// Only a thumb's metacarpal is counted among a finger's three joints.
	if n := len(said); n > 1 && said[n-2] == "thumb" && said[n-1] == "metacarpal" {
		said = said[:n-1]
	}
	// 3ds Max numbers the fingers, from 0 for the thumb.
	if n := len(said); n > 0 && n <= 2 && said[n-1] == "finger" && said[0] == "bip" && number != "" && number[0] <= '4' {
		l.word = wordThumb + word(number[0]-'0')
		return l
	}
	// What comes before the word, such as the character's name, is ignored. But a "MiddleHand" is no hand.
	for i := range said {
		if i > 0 && words[said[i-1]] >= wordThumb {
			break
		}
		text := strings.Join(said[i:], "")
		if l.word = words[text]; l.word != noWord {
			return l
		}
		if joined := runTogether(bare(text)); joined.word != noWord && l.side == noSide {
			return joined
		}
	}
	return l
}

// runTogether reads a name that has lost its capitals or its punctuation, such as "leftarm" or "handr".
func runTogether(text string) label {
	for mark, s := range sides {
		if rest, ok := strings.CutPrefix(text, mark); ok && words[rest] != noWord {
			return label{words[rest], s}
		}
		if rest, ok := strings.CutSuffix(text, mark); ok && words[rest] != noWord {
			return label{words[rest], s}
		}
	}
	return label{words[text], noSide}
}

// labelsOf goes by a VRM file's own list of joints if it has one, and otherwise by the nodes' names.
func labelsOf(names []string, vrm map[int]string) []label {
	labels := make([]label, len(names))
	for node, name := range names {
		if labels[node].side = noSide; len(vrm) == 0 {
			labels[node] = labelOf(name)
		}
	}
	for node, name := range vrm {
		labels[node] = labelOf(name)
	}
	return labels
}
