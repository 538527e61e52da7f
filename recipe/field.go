package recipe

import (
	"reflect"
	"slices"

	"github.com/ebitenvat/vat/internal/setting"
)

// field is a key of a table.
type field = setting.Field

// graphOptions completes package graph's tags, which give only the keys.
var graphOptions = map[string][]string{
	"state": {"block"}, "transition": {"block"}, "layer": {"block"}, "blend": {"short"}, "at": {"short"},
}

func fieldsOf(t reflect.Type) []field {
	fields := slices.Clone(setting.Fields(t))
	for i, f := range fields {
		fields[i].Options = slices.Concat(f.Options, graphOptions[f.Key])
	}
	return fields
}

// parameter is a graph.Parameter as a recipe has it, under its name.
type parameter struct {
	Type    string         `toml:"type,required,short"`
	Default parameterValue `toml:"default"`
}

// parameterValue may be written as a number or as a bool.
type parameterValue float64
