package main

import (
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/recipe"
)

type model = recipe.Model

// defineBake defines a flag for each of a recipe's settings.
func (s *settings) defineBake() {
	one(s, "output", "FILE", "the .vat to write (default MODEL.vat in this folder, or in the recipe's)", nonEmpty, func(m *model) *string { return &m.Output })
	one(s, "rate", "N", "frames a second (default 30)", positive, func(m *model) *float64 { return &m.Rate })
	one(s, "precision", "NAME", "half (default) or float", fromText, func(m *model) *bake.Precision { return &m.Precision })
	one(s, "mode", "NAME", "auto (default), vertex or bone", fromText, func(m *model) *bake.Mode { return &m.Mode })
	one(s, "normals", "NAME", "none, packed (default) or separate", fromText, func(m *model) *bake.Normals { return &m.Normals })
	one(s, "profile", "NAME", "mobile (default), desktop-conservative, desktop-high or custom", fromText, func(m *model) *bake.Profile { return &m.Profile })
	one(s, "max-size", "N", "the longest side of a page, overriding the profile", positive, func(m *model) *int { return &m.MaxSize })
	one(s, "max-pages", "N", "the most pages, overriding the profile", positive, func(m *model) *int { return &m.MaxPages })

	many(s, "clip", "NAME", "bake only this clip, given by name or index",
		func(name string) (recipe.Clip, error) { return recipe.Clip{Source: name}, nil },
		func(m *model) *[]recipe.Clip { return &m.Clips })
	many(s, "action", "SPEC", "bake only NAME=CLIP:START-END, both frames included", parseAction, func(m *model) *[]recipe.Action { return &m.Actions })
	toggle(s, "all-clips", "bake every clip as well as the actions", func(m *model) *bool { return &m.AllClips })
	toggle(s, "trim", "remove repeated frames from both ends of each clip", func(m *model) *bool { return &m.Trim })
	many(s, "animations", "FILE", "also take clips from this file", nonEmpty, func(m *model) *[]string { return &m.Animations })
	many(s, "socket", "NODE", "bake this joint or node as a socket",
		func(node string) (recipe.Socket, error) { return recipe.Socket{Node: node}, nil },
		func(m *model) *[]recipe.Socket { return &m.Sockets })
	many(s, "lod", "LOD", "a level of detail: a file, a ratio such as 0.5, or none", fromText, func(m *model) *[]recipe.LOD { return &m.LODs })
	many(s, "hide-part", "NAME", "hide this part until a game shows it", verbatim, func(m *model) *[]string { return &m.HideParts })
	many(s, "drop-part", "NAME", "leave this part out", verbatim, func(m *model) *[]string { return &m.DropParts })

	one(s, "scale", "N", "multiply the model's size", positive, func(m *model) *float64 { return &m.Scale })
	one(s, "height", "METRES", "scale the model to this height", positive, func(m *model) *float64 { return &m.Height })
	// These two are one choice, so either flag replaces both of a recipe's keys.
	s.copy["scale"] = func(m *model) { m.Scale, m.Height = s.given.Scale, s.given.Height }
	s.copy["height"] = s.copy["scale"]
	one(s, "yaw-degrees", "N", "turn the model about +Y, so that it faces +Z", number, func(m *model) *float64 { return &m.YawDegrees })

	toggle(s, "no-materials", "bake one white material and no textures", func(m *model) *bool { return &m.NoMaterials })
	one(s, "max-texture-size", "N", "shrink textures to this side", positive, func(m *model) *int { return &m.MaxTextureSize })
	one(s, "shading", "NAME", "auto (default), unlit, phong or pbr", fromText, func(m *model) *bake.Shading { return &m.Shading })
	many(s, "team-material", "NAME", "give this material the team color", verbatim, func(m *model) *[]string { return &m.TeamMaterials })
	one(s, "exr", "DIR", "also write the bone matrices to DIR/OUT.exr and DIR/OUT.json", nonEmpty, func(m *model) *string { return &m.EXR })
}

func (s *settings) defineMaxBytes() {
	one(s, "max-bytes", "N", "limit on a file and all it inflates to (default 1 GiB)", positive, func(m *model) *int64 { return &m.MaxBytes })
}

func (s *settings) defineLimits() {
	s.defineMaxBytes()
	one(s, "max-nodes", "N", "limit on a model's nodes (default 100000)", positive, func(m *model) *int { return &m.MaxNodes })
	one(s, "max-triangles", "N", "limit on a model's triangles (default 10000000)", positive, func(m *model) *int { return &m.MaxTriangles })
	one(s, "max-depth", "N", "limit on nesting in a model file (default 256)", positive, func(m *model) *int { return &m.MaxDepth })
	one(s, "max-seconds", "N", "limit on the length of a clip (default 3600)", positive, func(m *model) *float64 { return &m.MaxSeconds })
	one(s, "max-texture-pixels", "N", "limit on the area of a texture (default 8192 x 8192)", positive, func(m *model) *int { return &m.MaxTexturePixels })
}
