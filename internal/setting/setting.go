// Package setting reads the declaration of a bake's settings from the tags of
// recipe.Model, so that a key, its flag and its help are written once.
//
//	toml:"KEY,OPTION..."  the recipe's key; see [Field] for the options
//	help:"SENTENCE"       shown by vatbake --help and by the studio
//	flag:"NAME VALUE"     the flag, if there is one, and what its help calls the value
//	bake:"FIELD.FIELD"    the field of the bake's options that takes the value as it is
package setting

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/ebitenvat/vat/internal/lists"
)

// Field is a key of a recipe's table. Its options are:
//
//	required            it must be given
//	short               its value alone may stand for the table, or its one item for the list
//	block               it is written under a header
//	negated             the key says the opposite of the field
//	positive, unsigned  the number must be above 0, or not below it
//	auto                the string "auto" stands for its zero value
//	path                the string, or each one in the list, is a file or a folder
type Field struct {
	Key     string
	Index   []int // for reflect.Value.FieldByIndex
	Options []string

	Help        string
	Flag, Value string
	Target      string
}

// Is reports whether f has an option.
func (f *Field) Is(option string) bool { return slices.Contains(f.Options, option) }

// graphOptions completes package graph's tags, which give only the keys.
var graphOptions = map[string][]string{
	"state": {"block"}, "transition": {"block"}, "layer": {"block"}, "blend": {"short"}, "at": {"short"},
}

// cache maps a type to its fields, which a long list asks for many times.
var cache sync.Map

// Fields returns the keys of a struct type. Package graph's are named by their JSON tags.
func Fields(t reflect.Type) []Field {
	if fields, ok := cache.Load(t); ok {
		return fields.([]Field)
	}
	var fields []Field
	for _, f := range reflect.VisibleFields(t) {
		tag := strings.Split(cmp.Or(f.Tag.Get("toml"), f.Tag.Get("json"), "-"), ",")
		if tag[0] == "-" {
			continue
		}
		flag, value, _ := strings.Cut(f.Tag.Get("flag"), " ")
		fields = append(fields, Field{
			Key: tag[0], Index: f.Index, Options: append(tag[1:], graphOptions[tag[0]]...),
			Help: f.Tag.Get("help"), Flag: flag, Value: value, Target: f.Tag.Get("bake"),
		})
	}
	cache.Store(t, fields)
	return fields
}

// Find returns one of T's keys, or nil.
func Find[T any](key string) *Field {
	return lists.Find(Fields(reflect.TypeFor[T]()), func(f Field) bool { return f.Key == key })
}

// Value returns the field that holds one of a table's keys. It panics if there is no such key of that type.
func Value[V, T any](table *T, key string) *V {
	return reflect.ValueOf(table).Elem().FieldByIndex(Find[T](key).Index).Addr().Interface().(*V)
}

// Apply copies each field of src that has a bake tag to that field of dst.
func Apply[D, S any](dst *D, src *S) {
	from := reflect.ValueOf(src).Elem()
	for _, f := range Fields(from.Type()) {
		if f.Target == "" {
			continue
		}
		to := reflect.ValueOf(dst).Elem()
		for name := range strings.SplitSeq(f.Target, ".") {
			to = to.FieldByName(name)
		}
		to.Set(from.FieldByIndex(f.Index).Convert(to.Type()))
	}
}

// Clone returns a copy of a table that shares no list or pointer of its keys.
func Clone[T any](table T) T {
	MapPaths(&table, func(path string) string { return path })
	return table
}

// MapPaths changes every path in v that is not empty, in the order of the fields.
// It clones the lists and pointers that it goes through, so a copy of v keeps its own.
func MapPaths[T any](v *T, change func(string) string) {
	mapPaths(reflect.ValueOf(v).Elem(), false, change)
}

func mapPaths(v reflect.Value, isPath bool, change func(string) string) {
	if v.IsZero() {
		return
	}
	switch v.Kind() {
	case reflect.String:
		if isPath {
			v.SetString(change(v.String()))
		}
	case reflect.Pointer:
		old := v.Elem()
		v.Set(reflect.New(old.Type()))
		v.Elem().Set(old)
		mapPaths(v.Elem(), isPath, change)
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		for i := range v.Len() {
			mapPaths(v.Index(i), isPath, change)
		}
	case reflect.Struct:
		for _, f := range Fields(v.Type()) {
			mapPaths(v.FieldByIndex(f.Index), f.Is("path"), change)
		}
	}
}
