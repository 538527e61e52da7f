package recipe

import (
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/setting"
)

// field is a key of a table.
type field = setting.Field

// auto is the value that leaves a key to the bake, as if it were not given, and the option of the keys that take it.
const auto = "auto"

// parameter is a graph.Parameter as a recipe has it, under its name.
type parameter struct {
	Type    string          `toml:"type,required,short"`
	Default *parameterValue `toml:"default"`
	Expires float64         `toml:"expires,positive"`
}

func parameterOf(p graph.Parameter) parameter {
	written := parameter{Type: string(p.Type), Expires: p.Expires}
	if p.Default != 0 || p.ZeroDefault {
		written.Default = new(parameterValue(p.Default))
	}
	return written
}

func (p *parameter) named(name string) graph.Parameter {
	named := graph.Parameter{Name: name, Type: graph.ParameterType(p.Type), Expires: p.Expires}
	if p.Default != nil {
		named.Default, named.ZeroDefault = float64(*p.Default), *p.Default == 0 && named.Type == graph.Float
	}
	return named
}

// parameterValue may be written as a number or as a bool.
type parameterValue float64
