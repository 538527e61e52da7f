package ebitenvat

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
)

// Effect is a game's own Kage function, which colors the pixels of the characters
// that have it in their [DrawOptions]. However many those are, it takes one draw
// call. Package effects has some.
type Effect struct {
	gpu *gpu.Effect
}

// NewEffect compiles an effect. An error gives the line and column in source.
//
// The source is a Kage file, in pixels, that has this function in place of Fragment:
//
//	func Effect(pixel mat4) vec4
//
// It returns a color, not premultiplied, and how opaque the pixel is. What pixel
// holds may change between releases; these functions of it will not:
//
//	LitColor(pixel) vec3       the color without the effect, with TeamColor and point lights
//	BaseColor(pixel) vec3      the material's own, unlit
//	Normal(pixel) vec3         a unit vector, in the space of [Lighting]'s directions
//	ToViewer(pixel) vec3       the way back along the camera's axis, in that space
//	ModelPosition(pixel) vec3  where the surface is in the posed model, in meters
//	Values(pixel) vec3         the character's EffectValues
//
// Colors are sRGB. An effect has no uniforms and no images. Names that begin with
// "vat" or "Vat" are taken.
//
// Its alpha also cuts the character's cast shadow. There it gets a white
// figure that faces the viewer.
func NewEffect(source []byte) (*Effect, error) {
	source = bytes.TrimPrefix(source, []byte("\ufeff"))
	if err := checkEffect(source); err != nil {
		return nil, fmt.Errorf("ebitenvat: effect: %w", err)
	}
	e, err := gpu.NewEffect(source)
	if err != nil {
		return nil, fmt.Errorf("ebitenvat: effect: %w", err)
	}
	return &Effect{e}, nil
}

// takenNames are declared in the part of the shader that follows an effect.
var takenNames = []string{"LitColor", "BaseColor", "Normal", "ToViewer", "ModelPosition", "Values", "Fragment"}

var pixelUnit = regexp.MustCompile(`(?m)^\s*//kage:unit\s+pixels`)

// checkEffect finds the mistakes that Kage's compiler would miss, or would blame on that part.
func checkEffect(source []byte) error {
	if !pixelUnit.Match(source) {
		return errors.New("the source must begin with the line //kage:unit pixels")
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	found := false
	for _, declaration := range file.Decls {
		at := positions.Position(declaration.Pos())
		switch d := declaration.(type) {
		case *ast.GenDecl:
			if d.Tok == token.VAR {
				return fmt.Errorf("%s: nothing would set a uniform; pass the number in EffectValues, or make it a constant", at)
			}
		case *ast.FuncDecl:
			name := d.Name.Name
			if slices.Contains(takenNames, name) || strings.HasPrefix(name, "vat") || strings.HasPrefix(name, "Vat") {
				return fmt.Errorf("%s: the name %s is taken; an effect begins at %s", at, name, effectSignature)
			}
			if name == "Effect" {
				if found = true; !isOne(d.Type.Params, "mat4") || !isOne(d.Type.Results, "vec4") {
					return fmt.Errorf("%s: it must be %s", at, effectSignature)
				}
			}
		}
	}
	if !found {
		return errors.New("the source has no " + effectSignature)
	}
	return nil
}

const effectSignature = "func Effect(pixel mat4) vec4"

func isOne(fields *ast.FieldList, typeName string) bool {
	if fields.NumFields() != 1 {
		return false
	}
	name, ok := fields.List[0].Type.(*ast.Ident)
	return ok && name.Name == typeName
}
