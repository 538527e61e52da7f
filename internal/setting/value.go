package setting

import (
	"reflect"
	"slices"
)

// Value returns the field that holds one of a table's keys. It panics if there is no such key of that type.
func Value[V, T any](table *T, key string) *V {
	fields := Fields(reflect.TypeFor[T]())
	field := fields[slices.IndexFunc(fields, func(f Field) bool { return f.Key == key })]
	return reflect.ValueOf(table).Elem().FieldByIndex(field.Index).Addr().Interface().(*V)
}
