package main

import (
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe"
)

var modelFields = setting.Fields(reflect.TypeFor[recipe.Model]())

// settings are flags that each override a key of a recipe. Parsing fills in
// given, and apply copies from it what the command line named.
type settings struct {
	flags   *pflag.FlagSet
	given   recipe.Model
	defined []setting.Field
}

func newSettings(flags *pflag.FlagSet) *settings {
	flags.SortFlags = false
	return &settings{flags: flags}
}

// isLimit reports whether a key bounds what an import may read.
func isLimit(f setting.Field) bool { return strings.HasPrefix(f.Target, "Limits.") || f.Key == "root" }

func (s *settings) defineBake()   { s.define(func(f setting.Field) bool { return !isLimit(f) }) }
func (s *settings) defineLimits() { s.define(isLimit) }
func (s *settings) defineKeys(keys ...string) {
	s.define(func(f setting.Field) bool { return slices.Contains(keys, f.Key) })
}

// define adds the flags that the tags of recipe.Model declare, for some of its keys.
func (s *settings) define(wanted func(setting.Field) bool) {
	for _, f := range modelFields {
		if f.Flag == "" || !wanted(f) {
			continue
		}
		value := flagValue{f, reflect.ValueOf(&s.given).Elem().FieldByIndex(f.Index)}
		flag := s.flags.VarPF(value, f.Flag, map[string]string{"output": "o"}[f.Flag], f.Help)
		switch value.target.Kind() {
		case reflect.Bool:
			flag.NoOptDefVal = "true"
		case reflect.Slice:
			flag.Usage += " (repeatable)"
		}
		s.defined = append(s.defined, f)
	}
}

func (s *settings) apply(m *recipe.Model) {
	written := *m
	for _, f := range s.defined {
		if s.flags.Changed(f.Flag) {
			reflect.ValueOf(m).Elem().FieldByIndex(f.Index).Set(reflect.ValueOf(s.given).FieldByIndex(f.Index))
		}
	}
	// These three are one choice, so any of the flags replaces all of a recipe's keys.
	if s.flags.Changed("scale") || s.flags.Changed("height") || s.flags.Changed("scale-as") {
		m.Scale, m.Height, m.ScaleAs = s.given.Scale, s.given.Height, s.given.ScaleAs
	}
	if s.flags.Changed("clip") || s.flags.Changed("action") {
		m.Clips, m.Actions, m.AllClips = nil, slices.Clone(s.given.Actions), s.given.AllClips
		for _, c := range s.given.Clips {
			choose(m, &written, c.Source)
		}
	}
}

// choose adds a clip to m, with the settings that the recipe has for it.
func choose(m, written *recipe.Model, name string) {
	named := func(c recipe.Clip) bool { return c.Name == name || c.Name == "" && c.Source == name }
	if i := slices.IndexFunc(written.Actions, func(a recipe.Action) bool { return a.Name == name }); i >= 0 {
		action := written.Actions[i]
		action.Skip = false
		m.Actions = append(m.Actions, action)
		return
	}
	clip := recipe.Clip{Source: name}
	i := slices.IndexFunc(written.Clips, named)
	if i < 0 {
		i = slices.IndexFunc(written.Clips, func(c recipe.Clip) bool { return c.Source == name && c.Overlay == nil })
	}
	if i >= 0 {
		clip = written.Clips[i]
		clip.Skip = false
	}
	m.Clips = append(m.Clips, clip)
}
