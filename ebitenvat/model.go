package ebitenvat

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/names"
	"github.com/ebitenvat/vat/internal/pose"
)

// Model is a baked character, which any number of animators and renderers share.
//
// It makes its images when it is first drawn. SetMaterial, AddSkin and Deallocate
// must not be called during a Draw; the other methods are safe for concurrent use.
type Model struct {
	name  string // for errors
	asset *asset.Asset
	gpu   *gpu.Model

	parts      []string
	skins      []string
	partsPrint uint32
	mounts     *pose.Mounts
	// hitShape is made by the first hit test.
	hitShape struct {
		sync.Once
		shape *body.Shape
		err   error
	}

	graph      *graph.Graph
	graphClips []int    // the clips that the model's graph plays
	twins      sync.Map // from a graph that was made for another model to the same for this one
	fitted     int      // the image size that the model was last found to fit
}

// Load reads the named .vat from fsys. It works before the game starts.
//
// A model with a page too large for the device is an error. Until the game
// starts that size is unknown, and [Renderer.Err] reports it instead.
func Load(fsys fs.FS, name string) (*Model, error) {
	a, err := asset.Load(fsys, name, nil)
	if err != nil {
		return nil, err
	}
	return newModel(name, a)
}

// NewModel is [Load] for an asset that was baked, combined or decoded by the caller.
func NewModel(a *asset.Asset) (*Model, error) { return newModel("model", a) }

func newModel(name string, a *asset.Asset) (*Model, error) {
	if a == nil || baked.Of(a) == nil {
		return nil, errors.New("ebitenvat: the asset is empty; load or bake one first")
	}
	d := baked.Of(a)
	if d.Texels == nil {
		return nil, errors.New("ebitenvat: the asset has no pages to draw from; load it without SkipPages")
	}
	m := &Model{name: name, asset: a, graph: a.Graph(), gpu: gpu.NewModel(d)}
	m.partsPrint = partsFingerprint(d.Parts)
	for _, part := range d.Parts {
		m.parts = append(m.parts, part.Name)
	}
	for _, skin := range d.Skins {
		m.skins = append(m.skins, skin.Name)
	}
	m.mounts = (*pose.Mounts)(a.Sockets())
	if d.Graph != nil {
		m.listStateClips(d.Graph.States)
		for i := range d.Graph.Layers {
			m.listStateClips(d.Graph.Layers[i].States)
		}
	}
	if size := ebiten.MaxImageSize(); size > 0 {
		if err := m.fit(size); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (m *Model) listStateClips(states []graph.StateDefinition) {
	for _, state := range states {
		m.listClips(graph.Motion{Clip: state.Clip, Motions: state.Motions})
	}
}

func (m *Model) listClips(motion graph.Motion) {
	if i := m.clipIndex(motion.Clip); i >= 0 {
		m.graphClips = append(m.graphClips, i)
	}
	for _, child := range motion.Motions {
		m.listClips(child)
	}
}

func (m *Model) clipIndex(name string) int {
	var clips []string
	for i := range m.gpu.Data.Clips {
		clips = append(clips, m.gpu.Data.Clips[i].Name)
	}
	i, _ := names.Find(name, clips)
	return i
}

func (m *Model) fit(maxImageSize int) error {
	if m.fitted != maxImageSize {
		if err := m.gpu.Fit(maxImageSize); err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		m.fitted = maxImageSize
	}
	return nil
}

// Asset returns what the model was made from, which describes its clips, parts,
// LODs and sockets, and decodes its mesh on the CPU.
func (m *Model) Asset() *asset.Asset { return m.asset }

// Info describes the model's clips, parts, LODs and sockets. It measures the
// meshes, so it is not for every tick.
func (m *Model) Info() asset.Info { return m.asset.Info() }

// Graph returns the graph that the model's animators run unless they are given
// another, for its handles and its names.
func (m *Model) Graph() *graph.Graph { return m.graph }

// NewGraph checks a graph against the model's clips and joints, for [AnimatorOptions].
func (m *Model) NewGraph(def *graph.Definition) (*graph.Graph, error) {
	return graph.New(def, m.gpu.Data.Clips, m.graph.Skeleton())
}

// Deallocate frees the model's GPU memory now, and not when it is collected as
// garbage. A texture that other models have too goes with the last of them.
// The model stays usable, and makes its images again if it is drawn.
func (m *Model) Deallocate() { m.gpu.Deallocate() }
