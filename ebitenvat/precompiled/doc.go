// Package precompiled spares a game on Windows the seconds that Direct3D takes
// to compile ebitenvat's shaders at every launch. Import it for its effect:
//
//	import _ "github.com/ebitenvat/vat/ebitenvat/precompiled"
//
// It adds nothing to a build for another system. The shaders were compiled for
// the version of Ebitengine in this module's go.mod. With any other version the
// package does nothing, and they are compiled at run time.
//
// A game that registers the same shaders itself, before it first draws or
// prewarms, keeps its own.
package precompiled

//go:generate go -C ../.. run ./internal/dev/shaders precompile
