package gpu

import (
	"fmt"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/kage"
)

// BeforeCompile is called with a shader's name just before Ebitengine gets its
// source. Package precompiled sets it.
var BeforeCompile = func(string) {}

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
