package graph

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ebitenvat/vat/internal/finite"
)

const operatorCharacters = "!<>="

// Condition is an entry of [Transition.When], taken apart for an editor.
type Condition struct {
	Parameter string
	// Operator is empty for a bare name, "!" for a negated one, or a comparison.
	Operator string
	// Value is what a comparison compares with, as it was written.
	Value string
}

// String returns the condition as it is written.
func (c Condition) String() string {
	if c.Operator == "" || c.Operator == "!" {
		return c.Operator + c.Parameter
	}
	return c.Parameter + " " + c.Operator + " " + c.Value
}

// ParseCondition checks a condition's form. [New] checks it against its parameter.
func ParseCondition(text string) (Condition, error) {
	text = strings.TrimSpace(text)
	var c Condition
	switch i := strings.IndexAny(text, operatorCharacters); {
	case i < 0:
		c.Parameter = text
	case i == 0 && text[0] == '!':
		c.Parameter, c.Operator = strings.TrimSpace(text[1:]), "!"
	default:
		value := strings.TrimLeft(text[i:], operatorCharacters)
		c = Condition{strings.TrimSpace(text[:i]), text[i : len(text)-len(value)], strings.TrimSpace(value)}
		switch c.Operator {
		case "<", "<=", ">", ">=", "==", "!=":
		default:
			return c, fmt.Errorf("%.20q is not one of <, <=, >, >=, == and !=", c.Operator)
		}
	}
	if strings.Contains(c.Value, "&&") || strings.Contains(c.Value, "||") {
		return c, errors.New("list conditions that must all hold one by one, and give each alternative its own transition")
	}
	if c.Parameter == "" || strings.ContainsAny(c.Parameter, operatorCharacters) {
		return c, errors.New(`write "name", "!name" or a comparison such as "name > 1"`)
	}
	return c, nil
}

// flagValue returns what c wants of a bool or a trigger.
func (c Condition) flagValue() (want bool, err error) {
	switch {
	case c.Operator == "" || c.Operator == "!":
		return c.Operator == "", nil
	case (c.Operator == "==" || c.Operator == "!=") && (c.Value == "true" || c.Value == "false"):
		return (c.Operator == "==") == (c.Value == "true"), nil
	}
	return false, fmt.Errorf("write %.80q or %.80q", c.Parameter, "!"+c.Parameter)
}

// comparison holds when a number is in a range, which may wrap around.
type comparison struct {
	low  int32
	span uint32
	slot uint8
}

var always = comparison{span: math.MaxUint32}

func (c *comparison) holds(v *numbers) bool {
	return uint32(v[c.slot%maxNumbers]-c.low) <= c.span
}

// comparison compiles c for the float or int parameter in s.
func (c Condition) comparison(s slot) (comparison, error) {
	key, err := c.key(s.kind)
	if err != nil {
		return comparison{}, err
	}
	var low, high int32 = math.MinInt32, math.MaxInt32
	if c.Operator == "<" && key == low || c.Operator == ">" && key == high {
		return comparison{}, errors.New("no value is beyond that")
	}
	switch c.Operator {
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
func (c Condition) key(k kind) (int32, error) {
	v, err := strconv.ParseFloat(c.Value, 64)
	switch {
	case err != nil:
		return 0, fmt.Errorf("compare it with a number, as in %.80q", c.Parameter+" > 0")
	case k == floatKind && finite.All(v):
		return floatKey(v), nil
	case k == intKind && fitsInt(v):
		return int32(v), nil
	}
	return 0, fmt.Errorf("%.80s does not fit that type", c.Value)
}

func (c *checker) compileCondition(at place, t *transition, text string) {
	at.label += fmt.Sprintf("condition %.80q: ", text)
	cond, err := ParseCondition(text)
	if err != nil {
		c.fail(at, "%v", err)
		return
	}
	s := c.findParameter(at, cond.Parameter)
	switch s.kind {
	case floatKind, intKind:
		err = t.requireNumber(cond, s)
	case boolKind, triggerKind:
		err = t.requireFlag(cond, s)
	}
	if err != nil {
		c.fail(at, "parameter %.80q has type %s; %v", cond.Parameter, kindTypes[s.kind], err)
	}
}

func (t *transition) requireNumber(c Condition, s slot) error {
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

func (t *transition) requireFlag(c Condition, s slot) error {
	want, err := c.flagValue()
	switch bit := s.bit(); {
	case err != nil:
		return err
	case s.kind == triggerKind && !want:
		return fmt.Errorf("a trigger can only be waited for, as %.80q; use a bool to test both ways", c.Parameter)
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
