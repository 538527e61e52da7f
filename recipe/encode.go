package recipe

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe/internal/document"
)

// encodeModel returns a table of the keys that m sets.
func encodeModel(m *Model) *document.Node { return encode(reflect.ValueOf(*m), &field{}) }

func scalar[T string | int64 | float64 | bool](value T) *document.Node {
	return &document.Node{Value: value}
}

// encode is the reverse of decoder.value.
func encode(v reflect.Value, f *field) *document.Node {
	if f.Is(auto) && v.IsZero() {
		return scalar(auto)
	}
	if n := encodeSpecial(v); n != nil {
		return n
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return &document.Node{Kind: document.Table}
		}
		return encode(v.Elem(), f)
	case reflect.Struct:
		return encodeTable(v, f)
	case reflect.Slice, reflect.Array:
		n := &document.Node{Kind: document.Array, Short: f.Is("short"), Block: f.Is("block")}
		for i := range v.Len() {
			n.Children = append(n.Children, encode(v.Index(i), &field{}))
		}
		return n
	case reflect.String:
		return scalar(v.String())
	case reflect.Bool:
		return scalar(v.Bool() != f.Is("negated"))
	case reflect.Float64:
		return scalar(v.Float())
	}
	return scalar(v.Int())
}

func encodeTable(v reflect.Value, owner *field) *document.Node {
	fields := setting.Fields(v.Type())
	n := &document.Node{Kind: document.Table, Short: fields[0].Is("short"), Block: owner.Is("block")}
	event, _ := v.Interface().(Event)
	for _, f := range fields {
		if f.Key == "time" && event.Frame != nil {
			continue
		}
		value := v.FieldByIndex(f.Index)
		if empty := value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0; !empty || f.Is("required") {
			n.Add(f.Key, encode(value, &f))
		}
	}
	return n
}

func encodeSpecial(v reflect.Value) *document.Node {
	switch x := v.Interface().(type) {
	case []graph.Parameter:
		n := &document.Node{Kind: document.Table, Ordered: true}
		for _, p := range x {
			n.Add(p.Name, encode(reflect.ValueOf(parameterOf(p)), &field{}))
		}
		return n
	case bake.Loop:
		if x == bake.LoopSeamless || x == bake.LoopNever {
			return scalar(x == bake.LoopSeamless)
		}
		return scalar(x.String())
	case LOD:
		if x.Ratio != 0 {
			return scalar(x.Ratio)
		}
		return scalar(cmp.Or(x.Path, "none"))
	case fmt.Stringer:
		return scalar(x.String())
	}
	return nil
}
