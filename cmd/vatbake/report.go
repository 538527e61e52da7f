package main

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
)

// report describes a .vat, a bake or an estimate. Its lists are never null.
type report struct {
	File      string `json:"file"`
	Estimate  bool   `json:"estimate,omitempty"`
	Mode      string `json:"mode"`
	Precision string `json:"precision"`
	Normals   string `json:"normals"`
	Vertices  int    `json:"vertices"`
	Triangles int    `json:"triangles"`
	Bones     int    `json:"bones"`
	GPUBytes  int64  `json:"gpuBytes"`

	Pages       []size       `json:"pages"`
	Tables      []size       `json:"tables,omitempty"` // not of an estimate
	Clips       []clipReport `json:"clips"`
	LODs        []lodReport  `json:"lods"`
	Parts       []string     `json:"parts"`
	Sockets     []string     `json:"sockets"`
	Warnings    []string     `json:"warnings"`
	DefaultClip string       `json:"defaultClip,omitempty"`

	// Size, the diagonal at rest, is known only to a bake.
	Size        float64          `json:"size,omitempty"`
	Extent      mgl32.Vec3       `json:"extent,omitzero"`
	Retargets   []retargetReport `json:"retargets,omitempty"`
	Corrections []correction     `json:"corrections,omitzero"`
	Files       []string         `json:"files,omitzero"`
	*stored
}

// stored is what only the inspection of a .vat reports.
type stored struct {
	HiddenParts []string   `json:"hiddenParts"`
	Materials   []string   `json:"materials"`
	Skins       []string   `json:"skins"`
	States      []string   `json:"states"`
	Parameters  []string   `json:"parameters"`
	Layers      []string   `json:"layers"`
	Joints      []string   `json:"joints"`
	Morphs      []string   `json:"morphTargets"`
	Min         mgl32.Vec3 `json:"min"`
	Max         mgl32.Vec3 `json:"max"`
}

type size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

type clipReport struct {
	Name       string  `json:"name"`
	Frames     int     `json:"frames"`
	Duration   float64 `json:"duration"`
	Loop       bool    `json:"loop"`
	Rate       float64 `json:"rate"`
	Speed      float64 `json:"speed"`
	RootMotion bool    `json:"rootMotion,omitempty"`

	// These are measured by a bake.
	Error      *float64 `json:"error,omitempty"`
	FrameError *float64 `json:"frameError,omitempty"`
	// These are read from a .vat.
	Events []event `json:"events,omitzero"`
}

type event struct {
	Name     string  `json:"name"`
	Time     float64 `json:"time"`
	Duration float64 `json:"duration,omitempty"`
}

type lodReport struct {
	Vertices  int     `json:"vertices"`
	Triangles int     `json:"triangles"`
	Error     float64 `json:"error"`
}

// convert maps a slice to one that is not nil.
func convert[S, T any](items []S, f func(S) T) []T { return notNil(lists.Map(items, f)) }

func notNil[T any](items []T) []T { return append([]T{}, items...) }

func sizes(points []image.Point) []size {
	return convert(points, func(p image.Point) size { return size{p.X, p.Y} })
}

func bakeReport(output string, r *bake.Report, measured bool) report {
	return report{
		File: output, Estimate: !measured,
		Mode: r.Mode.String(), Precision: r.Precision.String(), Normals: r.Normals.String(),
		Vertices: r.Vertices, Triangles: r.Triangles, Bones: r.Bones, GPUBytes: r.GPUBytes, Size: r.Size, Extent: r.Extent, Retargets: retargetReports(r.Retargets),
		Pages: sizes(r.Pages), Parts: notNil(r.Parts), Sockets: notNil(r.Sockets), Warnings: messages(r.Warnings),
		Corrections: convert(r.Corrections, newCorrection), Files: notNil(r.Files), DefaultClip: r.DefaultClip,
		LODs: convert(r.LODs, func(l bake.LODReport) lodReport { return lodReport(l) }),
		Clips: convert(r.Clips, func(c bake.ClipReport) clipReport {
			clip := clipReport{Name: c.Name, Frames: c.Frames, Duration: c.Duration, Loop: c.Loop, Rate: c.Rate, Speed: c.Speed, RootMotion: c.RootMotion == bake.RootMotionExtract}
			if measured {
				clip.Error, clip.FrameError = &c.Error, &c.FrameError
			}
			return clip
		}),
	}
}

func assetReport(path string, a *asset.Asset) report {
	info, g := a.Info(), a.Graph()
	r := report{
		File: path, Mode: info.Mode, Precision: info.Precision, Normals: info.Normals,
		Vertices: info.LODs[0].Vertices, Triangles: info.LODs[0].Triangles, Bones: info.Bones, GPUBytes: info.GPUBytes,
		Pages: sizes(info.Pages), Tables: sizes(info.Tables), Sockets: notNil(info.Sockets), Warnings: []string{},
		Parts: convert(info.Parts, func(p asset.PartInfo) string { return p.Name }),
		LODs:  convert(info.LODs, func(l asset.LODInfo) lodReport { return lodReport(l) }),
		Clips: convert(info.Clips, func(c graph.Clip) clipReport {
			return clipReport{
				Name: c.Name, Frames: c.Frames(), Duration: c.Duration, Loop: c.Loop, Rate: c.Rate, Speed: c.Speed,
				Events: convert(c.Events, func(e graph.Event) event { return event(e) }), RootMotion: c.RootMotion != nil,
			}
		}),
		stored: &stored{
			HiddenParts: []string{}, Materials: info.Materials, Skins: notNil(info.Skins), Min: info.Min, Max: info.Max, States: notNil(g.States()),
			Parameters: convert(g.Parameters(), func(p graph.Parameter) string { return p.Name }),
			Layers:     notNil(g.Layers()), Joints: notNil(g.Skeleton().Joints()), Morphs: notNil(g.Skeleton().Morphs()),
		},
	}
	if i := slices.IndexFunc(info.Clips, func(c graph.Clip) bool { return c.Default }); i >= 0 {
		r.DefaultClip = info.Clips[i].Name
	}
	for _, p := range info.Parts {
		if p.Hidden {
			r.HiddenParts = append(r.HiddenParts, p.Name)
		}
	}
	return r
}
