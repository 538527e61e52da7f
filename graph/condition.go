package graph

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

const operatorCharacters = "!<>="

// condition is a parsed entry of Transition.When. A bare name has no operator,
// and a negated one has "!".
type condition struct {
	name, operator, value string
}

func parseCondition(text string) (condition, error) {
	text = strings.TrimSpace(text)
	var c condition
	switch i := strings.IndexAny(text, operatorCharacters); {
	case i < 0:
		c.name = text
	case i == 0 && text[0] == '!':
		c.name, c.operator = strings.TrimSpace(text[1:]), "!"
	default:
		value := strings.TrimLeft(text[i:], operatorCharacters)
		c = condition{strings.TrimSpace(text[:i]), text[i : len(text)-len(value)], strings.TrimSpace(value)}
		switch c.operator {
		case "<", "<=", ">", ">=", "==", "!=":
		default:
			return c, fmt.Errorf("%.20q is not one of <, <=, >, >=, == and !=", c.operator)
		}
	}
	if strings.Contains(c.value, "&&") || strings.Contains(c.value, "||") {
		return c, errors.New("list conditions that must all hold one by one, and give each alternative its own transition")
	}
	if c.name == "" || strings.ContainsAny(c.name, operatorCharacters) {
		return c, errors.New(`write "name", "!name" or a comparison such as "name > 1"`)
	}
	return c, nil
}

// flagValue returns what c wants of a bool or a trigger.
func (c condition) flagValue() (want bool, err error) {
	switch {
	case c.operator == "" || c.operator == "!":
		return c.operator == "", nil
	case (c.operator == "==" || c.operator == "!=") && (c.value == "true" || c.value == "false"):
		return (c.operator == "==") == (c.value == "true"), nil
	}
	return false, fmt.Errorf("write %.80q or %.80q", c.name, "!"+c.name)
}

// comparison holds when a number is in a range, which may wrap around.
type comparison struct {
	low  int32
	span uint32
	slot uint8
}

var always = comparison{span: math.MaxUint32}

func (c *comparison) holds(v *numbers) bool {
	return uint32(v[c.slot%MaxNumbers]-c.low) <= c.span
}

// comparison compiles c for the float or int parameter in s.
func (c condition) comparison(s slot) (comparison, error) {
	key, err := c.key(s.kind)
	if err != nil {
		return comparison{}, err
	}
	var low, high int32 = math.MinInt32, math.MaxInt32
	if c.operator == "<" && key == low || c.operator == ">" && key == high {
		return comparison{}, errors.New("no value is beyond that")
	}
	switch c.operator {
	case "<":
		high = key - 1
	case "<=":
		high = key
	case ">":
		low = key + 1
	case ">=":
		low = key
	case "==":
		low, high = key, key
	case "!=":
		low, high = key+1, key-1
	}
	return comparison{low, uint32(high - low), s.index}, nil
}

// key returns c's value as numbers would store it.
func (c condition) key(k kind) (int32, error) {
	v, err := strconv.ParseFloat(c.value, 64)
	switch {
	case err != nil:
		return 0, fmt.Errorf("compare it with a number, as in %.80q", c.name+" > 0")
	case k == floatKind && fitsFloat(v):
		return floatKey(v), nil
	case k == intKind && fitsInt(v):
		return int32(v), nil
	}
	return 0, fmt.Errorf("%.80s does not fit that type", c.value)
}

func (c *checker) compileCondition(at place, t *transition, text string) {
	at.label += fmt.Sprintf("condition %.80q: ", text)
	cond, err := parseCondition(text)
	if err != nil {
		c.fail(at, "%v", err)
		return
	}
	s := c.findParameter(at, cond.name)
	switch s.kind {
	case floatKind, intKind:
		err = t.requireNumber(cond, s)
	case boolKind, triggerKind:
		err = t.requireFlag(cond, s)
	}
	if err != nil {
		c.fail(at, "parameter %.80q has type %s; %v", cond.name, kindTypes[s.kind], err)
	}
}

func (t *transition) requireNumber(c condition, s slot) error {
	compare, err := c.comparison(s)
	if err != nil {
		return err
	}
	if t.first == always {
		t.first = compare
	} else {
		t.more = append(t.more, compare)
	}
	return nil
}

func (t *transition) requireFlag(c condition, s slot) error {
	want, err := c.flagValue()
	switch bit := s.bit(); {
	case err != nil:
		return err
	case s.kind == triggerKind && !want:
		return fmt.Errorf("a trigger can only be waited for, as %.80q; use a bool to test both ways", c.name)
	case t.mask&bit != 0 && (t.want&bit != 0) != want:
		return errors.New("an earlier condition wants the opposite")
	}
	t.mask |= s.bit()
	if want {
		t.want |= s.bit()
	}
	if s.kind == triggerKind {
		t.consumes |= s.bit()
	}
	return nil
}
