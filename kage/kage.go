// Package kage holds the shaders that package ebitenvat draws with. A game does
// not need it: the sources are marked for Ebitengine's shader collector, which
// finds them through the game's imports.
package kage

import (
	"maps"
	"slices"
)

//go:generate go run join.go

// Names returns the names of all shaders, sorted. They may change between releases.
func Names() []string { return slices.Sorted(maps.Keys(sources)) }

// Source returns the source of the named shader, or nil if there is none.
func Source(name string) []byte {
	if source, ok := sources[name]; ok {
		return []byte(source)
	}
	return nil
}
