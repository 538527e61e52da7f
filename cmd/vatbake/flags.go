package main

import (
	"encoding"
	"errors"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/ebitenvat/vat/recipe"
)

// settings are flags that each override a key of a recipe. Parsing fills in
// given, and apply copies from it what the command line named.
type settings struct {
	flags *pflag.FlagSet
	given recipe.Model
	copy  map[string]func(*recipe.Model)
}

func newSettings(flags *pflag.FlagSet) *settings {
	flags.SortFlags = false
	return &settings{flags: flags, copy: make(map[string]func(*recipe.Model))}
}

func (s *settings) apply(m *recipe.Model) {
	written := *m
	s.flags.Visit(func(f *pflag.Flag) {
		if override, ok := s.copy[f.Name]; ok {
			override(m)
		}
	})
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

// flagValue is a pflag.Value made of a function.
type flagValue struct {
	set  func(string) error
	kind string
}

func (v flagValue) Set(s string) error { return v.set(s) }
func (v flagValue) Type() string       { return v.kind }
func (v flagValue) String() string     { return "" }

// one defines a flag for a field.
func one[T any](s *settings, name, kind, usage string, parse func(string) (T, error), field func(*recipe.Model) *T) *pflag.Flag {
	s.copy[name] = func(m *recipe.Model) { *field(m) = *field(&s.given) }
	shorthand := map[string]string{"output": "o"}[name]
	return s.flags.VarPF(flagValue{func(text string) (err error) {
		*field(&s.given), err = parse(text)
		return err
	}, kind}, name, shorthand, usage)
}

// many defines a flag that is repeated for each item. It never splits a value,
// since a name may hold anything.
func many[T any](s *settings, name, kind, usage string, parse func(string) (T, error), field func(*recipe.Model) *[]T) {
	one(s, name, kind, usage+" (repeatable)", func(text string) ([]T, error) {
		item, err := parse(text)
		return append(*field(&s.given), item), err
	}, field)
}

func toggle(s *settings, name, usage string, field func(*recipe.Model) *bool) {
	one(s, name, "bool", usage, strconv.ParseBool, field).NoOptDefVal = "true"
}

func verbatim(s string) (string, error) { return s, nil }

func fromText[T any, P interface {
	*T
	encoding.TextUnmarshaler
}](s string) (v T, err error) {
	err = P(&v).UnmarshalText([]byte(s))
	return v, err
}

func number(s string) (float64, error) {
	x, err := strconv.ParseFloat(s, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, errors.New("expected a number, such as 1.5")
	}
	return x, nil
}

func positive[T int | int64 | float64](s string) (T, error) {
	switch x, err := number(s); {
	case err != nil || x <= 0:
		return 0, errors.New("expected a number above 0")
	case x > 1<<62 || x-float64(T(x)) >= 1:
		return 0, errors.New("expected a smaller number")
	case float64(T(x)) != x:
		return 0, errors.New("expected a whole number")
	default:
		return T(x), nil
	}
}

func nonEmpty(s string) (string, error) {
	if s == "" {
		return "", errors.New("expected a path")
	}
	return s, nil
}

var actionSyntax = regexp.MustCompile(`(?s)^(.+?)=(.+):\s*(-?\d+)\s*-\s*(-?\d+)$`)

func parseAction(s string) (a recipe.Action, err error) {
	parts := actionSyntax.FindStringSubmatch(s)
	if parts == nil {
		return a, errors.New("expected NAME=CLIP:START-END, such as Jump=Take1:30-89")
	}
	a.Name, a.Source = parts[1], parts[2]
	if a.Start, err = strconv.Atoi(parts[3]); err == nil {
		a.End, err = strconv.Atoi(parts[4])
	}
	return a, err
}

// detach makes the flags' paths, which start at the working directory, hold
// for a recipe in any folder.
func (s *settings) detach() {
	paths := []*string{&s.given.Output, &s.given.EXR}
	for i := range s.given.Animations {
		paths = append(paths, &s.given.Animations[i])
	}
	for i := range s.given.LODs {
		paths = append(paths, &s.given.LODs[i].Path)
	}
	for _, path := range paths {
		if absolute, err := filepath.Abs(*path); err == nil && *path != "" {
			*path = absolute
		}
	}
}
