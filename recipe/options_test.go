package recipe

import (
	"reflect"
	"testing"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/internal/setting"
)

// fill gives every key under v a value. A path becomes the given file.
func fill(v reflect.Value, f field, file func(key string) string) {
	switch v.Kind() {
	case reflect.Struct:
		for _, key := range setting.Fields(v.Type()) {
			if key.Target == "Graph" {
				v.FieldByIndex(key.Index).Set(reflect.ValueOf(firstRelease()[0].Graph))
			} else {
				fill(v.FieldByIndex(key.Index), key, file)
			}
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), f, file)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i), f, file)
		}
	case reflect.String:
		if v.SetString("head"); f.Is("path") {
			v.SetString(file(f.Key))
		}
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

// markSet records each field under v that package bake declares, and whether it has had a value.
func markSet(v reflect.Value, name string, set map[string]bool) {
	set[name] = set[name] || !v.IsZero()
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			markSet(v.Elem(), name, set)
		}
	case reflect.Slice:
		for i := range v.Len() {
			markSet(v.Index(i), name, set)
		}
	case reflect.Struct:
		for f, value := range v.Fields() {
			if f.IsExported() && f.Type.Kind() != reflect.Func && v.Type().PkgPath() == reflect.TypeFor[bake.Options]().PkgPath() {
				markSet(value, name+"."+f.Name, set)
			}
		}
	}
}

func TestRecipeReachesEveryOption(t *testing.T) {
	model, err := bake.Open("../testdata/squire.glb", nil)
	if err != nil {
		t.Fatal(err)
	}
	set := map[string]bool{}
	for _, lod := range []LOD{{}, {Ratio: 0.5}, {Path: "lod.glb"}} {
		var m Model
		fill(reflect.ValueOf(&m).Elem(), field{}, func(string) string { return "../testdata/squire.glb" })
		m.LODs, m.Parts[0].Meshes = []LOD{lod}, []string{"Helmet"}
		m.ScaleAs, m.Clips[0].Events = "", append(m.Clips[0].Events, Event{Name: "in seconds"})
		job, err := m.Open(&OpenOptions{Import: func(_ string, options *bake.OpenOptions) (*bake.Model, error) {
			markSet(reflect.ValueOf(*options), "OpenOptions", set)
			return model, nil
		}, ImportImage: func(path string, _ *bake.OpenOptions) (*bake.Image, error) { return bake.OpenImage(path, nil) }})
		if err != nil {
			t.Fatal(err)
		}
		markSet(reflect.ValueOf(job.Options), "Options", set)
	}
	if !set["Options.Clips.Overlay.Joint"] || !set["OpenOptions.Limits.Depth"] {
		t.Errorf("the walk does not reach nested fields: %v", set)
	}
	for name, ok := range set {
		if !ok {
			t.Errorf("no key of a recipe sets bake.%s", name)
		}
	}
}

func TestEveryKeyHasHelp(t *testing.T) {
	for _, f := range modelFields {
		if f.Help == "" {
			t.Errorf("%s has no help tag", f.Key)
		}
	}
}
