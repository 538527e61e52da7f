package merge

import (
	"reflect"

	"github.com/ebitenvat/vat/recipe"
)

// Alike reports whether two values would be saved alike, as an empty list and a nil one are.
func Alike[T any](a, b T) bool { return alike(reflect.ValueOf(a), reflect.ValueOf(b)) }

func alike(a, b reflect.Value) bool {
	same := true
	switch {
	case !a.IsValid() || !b.IsValid():
		return a.IsValid() == b.IsValid()
	case !a.CanInterface() && a.Kind() != reflect.Struct: // unexported, and not an embedded struct that may have keys
	case a.Kind() == reflect.Pointer:
		return alike(a.Elem(), b.Elem())
	case a.Kind() == reflect.Slice:
		same = a.Len() == b.Len()
		for i := 0; same && i < a.Len(); i++ {
			same = alike(a.Index(i), b.Index(i))
		}
	case a.Kind() == reflect.Struct:
		for i := 0; same && i < a.NumField(); i++ {
			same = alike(a.Field(i), b.Field(i))
		}
	default:
		return a.Equal(b)
	}
	return same
}

// Assign returns the settings of src, tied to the text in the recipe that dst was read from.
func Assign(dst, src recipe.Model) recipe.Model {
	for _, field := range reflect.VisibleFields(reflect.TypeOf(dst)) {
		if field.IsExported() {
			reflect.ValueOf(&dst).Elem().FieldByIndex(field.Index).Set(reflect.ValueOf(src).FieldByIndex(field.Index))
		}
	}
	return dst
}
