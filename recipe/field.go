package recipe

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// field is a key of a table, read from the tag of a struct's field. Its options are:
//
//	required            it must be given
//	short               its value alone may stand for the table, or its one item for the list
//	block               it is written under a header
//	negated             the key says the opposite of the field
//	positive, unsigned  the number must be above 0, or not below it
type field struct {
	key     string
	index   []int
	options []string
}

func (f *field) is(option string) bool { return slices.Contains(f.options, option) }

// graphOptions completes package graph's tags, which give only the keys.
var graphOptions = map[string][]string{
	"state": {"block"}, "transition": {"block"}, "blend": {"short"}, "at": {"short"},
}

// fieldCache maps a type to its fields, which a long list asks for many times.
var fieldCache sync.Map

func fieldsOf(t reflect.Type) []field {
	if fields, ok := fieldCache.Load(t); ok {
		return fields.([]field)
	}
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		tag := strings.Split(cmp.Or(f.Tag.Get("toml"), f.Tag.Get("json"), "-"), ",")
		if tag[0] != "-" {
			fields = append(fields, field{tag[0], f.Index, append(tag[1:], graphOptions[tag[0]]...)})
		}
	}
	fieldCache.Store(t, fields)
	return fields
}

// parameter is a graph.Parameter as a recipe has it, under its name.
type parameter struct {
	Type    string         `toml:"type,required,short"`
	Default parameterValue `toml:"default"`
}

// parameterValue may be written as a number or as a bool.
type parameterValue float64
