package session

import (
	"reflect"
	"strings"

	"github.com/ebitenvat/vat/recipe"
)

// clone returns a copy of some settings that shares nothing that an edit can reach.
func clone(settings recipe.Model) recipe.Model {
	detach(reflect.ValueOf(&settings).Elem())
	return settings
}

func detach(v reflect.Value) {
	switch {
	case !v.CanSet() || v.IsZero():
	case v.Kind() == reflect.Pointer:
		copied := reflect.New(v.Type().Elem())
		copied.Elem().Set(v.Elem())
		v.Set(copied)
		detach(v.Elem())
	case v.Kind() == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		for i := range v.Len() {
			detach(v.Index(i))
		}
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			detach(v.Field(i))
		}
	}
}

var settingsType = reflect.TypeFor[recipe.Model]()

// changedFields returns the indices of the keys in which two models differ.
func changedFields(a, b *recipe.Model) (fields []int) {
	for i := range settingsType.NumField() {
		if !alike(reflect.ValueOf(a).Elem().Field(i), reflect.ValueOf(b).Elem().Field(i)) {
			fields = append(fields, i)
		}
	}
	return fields
}

func keyOf(field int) string {
	key, _, _ := strings.Cut(settingsType.Field(field).Tag.Get("toml"), ",")
	return key
}

func differ(a, b *recipe.Model) bool { return len(changedFields(a, b)) > 0 }

// alike reports whether two values would be saved alike, as an empty list and a nil one are.
func alike(a, b reflect.Value) bool {
	same := true
	switch {
	case !a.IsValid() || !b.IsValid():
		return a.IsValid() == b.IsValid()
	case !a.CanInterface():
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

// copyFields sets some of the keys of dst. It stays tied to its own text in the recipe.
func copyFields(dst, src *recipe.Model, fields ...int) {
	for _, i := range fields {
		reflect.ValueOf(dst).Elem().Field(i).Set(reflect.ValueOf(src).Elem().Field(i))
	}
}
