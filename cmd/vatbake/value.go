package main

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe"
)

// flagValue is a pflag.Value that sets a field of a recipe.Model.
type flagValue struct {
	field  setting.Field
	target reflect.Value
}

func (v flagValue) Type() string   { return cmp.Or(v.field.Value, "bool") }
func (v flagValue) String() string { return "" }

// Set adds one item to a list. It never splits the text at commas, since a name may hold anything.
func (v flagValue) Set(text string) error {
	if v.target.Kind() != reflect.Slice {
		return parse(text, v.target, v.field)
	}
	item := reflect.New(v.target.Type().Elem()).Elem()
	err := parse(text, item, v.field)
	v.target.Set(reflect.Append(v.target, item))
	return err
}

func parse(text string, v reflect.Value, f setting.Field) (err error) {
	switch p := v.Addr().Interface().(type) {
	case *recipe.Action:
		return parseAction(text, p)
	case *recipe.Part:
		return parsePart(text, p)
	case encoding.TextUnmarshaler:
		return p.UnmarshalText([]byte(text))
	case *bool:
		*p, err = strconv.ParseBool(text)
		return err
	case *string:
		if *p = text; text == "" && f.Is("path") {
			return errors.New("expected a path")
		}
		return nil
	}
	switch v.Kind() {
	case reflect.Struct:
		return parseTable(text, v, f)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return parse(text, v.Elem(), f)
	}
	return parseNumber(text, v, f)
}

// parseTable sets the first key of a table, or the first two if the flag's value is written A=B.
func parseTable(text string, v reflect.Value, f setting.Field) error {
	count := 1 + strings.Count(f.Value, "=")
	values := strings.SplitN(text, "=", count)
	if len(values) < count {
		return fmt.Errorf("expected %s", f.Value)
	}
	for i, key := range setting.Fields(v.Type())[:count] {
		if err := parse(values[i], v.FieldByIndex(key.Index), key); err != nil {
			return err
		}
	}
	return nil
}

// parseNumber refuses 0 for an unsigned key, where a recipe takes it for the default.
func parseNumber(text string, v reflect.Value, f setting.Field) error {
	x, err := strconv.ParseFloat(text, 64)
	switch ok := err == nil && finite.Within(math.MaxFloat64, x); {
	case (f.Is("positive") || f.Is("unsigned")) && (!ok || x <= 0):
		return errors.New("expected a number above 0")
	case !ok:
		return errors.New("expected a number, such as 1.5")
	case math.Abs(x) > 1<<62 || v.CanInt() && v.OverflowInt(int64(x)):
		return errors.New("expected a smaller number")
	case v.CanFloat():
		v.SetFloat(x)
	case x != math.Trunc(x):
		return errors.New("expected a whole number")
	default:
		v.SetInt(int64(x))
	}
	return nil
}

var actionSyntax = regexp.MustCompile(`(?s)^(.+?)=(.+):\s*(-?\d+)\s*-\s*(-?\d+)$`)

func parseAction(s string, a *recipe.Action) (err error) {
	parts := actionSyntax.FindStringSubmatch(s)
	if parts == nil {
		return errors.New("expected NAME=CLIP:START-END, such as Jump=Take1:30-89")
	}
	a.Name, a.Source = parts[1], parts[2]
	if a.Start, err = strconv.Atoi(parts[3]); err == nil {
		a.End, err = strconv.Atoi(parts[4])
	}
	return err
}

// parsePart cuts at the last "=", so a file with one in its name can be given with another after it.
func parsePart(text string, p *recipe.Part) error {
	p.File = text
	if i := strings.LastIndex(text, "="); i >= 0 {
		p.File, p.Joint = text[:i], text[i+1:]
	}
	if p.File == "" {
		return errors.New("expected FILE or FILE=JOINT, such as helmet.glb=head")
	}
	return nil
}
