package gpu

import (
	"fmt"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/kage"
)

// BeforeCompile is called with a shader's name just before Ebitengine gets its
// source. Package precompiled sets it.
var BeforeCompile = func(name string) {}

// shaders compiles each shader when it is first needed, once for all renderers.
var shaders = func() map[string]func() *ebiten.Shader {
	all := map[string]func() *ebiten.Shader{}
	for _, name := range kage.Names() {
		all[name] = sync.OnceValue(func() *ebiten.Shader {
			BeforeCompile(name)
			s, err := ebiten.NewShader(kage.Source(name))
			if err != nil {
				// The sources are constants, and a test compiles them all.
				panic(fmt.Sprintf("ebitenvat: shader %s: %v", name, err))
			}
			return s
		})
	}
	return all
}()

// resolveShader returns the variant that writes one of a job's planes.
func (m *Model) resolveShader(job *crowd.Job, plane plane) string {
	switch {
	case job.Silhouette && m.cutout:
		return "resolve-silhouette-cutout"
	case job.Silhouette:
		return "resolve-silhouette"
	case plane != colorPlane:
		return planeShaders[m.colorShader(job)]
	}
	return m.colorShader(job)
}

var planeShaders = map[string]string{
	"resolve": "resolve-planes", "resolve-coarse": "resolve-coarse-planes", "resolve-detailed": "resolve-detailed-planes",
	"resolve-flat": "resolve-flat-planes", "resolve-cutout": "resolve-cutout-planes", "resolve-flat-cutout": "resolve-flat-cutout-planes",
}

func (m *Model) colorShader(job *crowd.Job) string {
	flat := m.Data.Normals == baked.NoNormals
	switch {
	case flat && m.cutout:
		return "resolve-flat-cutout"
	case flat:
		return "resolve-flat"
	case m.cutout:
		return "resolve-cutout"
	case m.detailed:
		return "resolve-detailed"
	case job.Coarse && !m.mapped && m.Layouts[job.LOD].Points <= 1024:
		return "resolve-coarse"
	}
	return "resolve"
}
