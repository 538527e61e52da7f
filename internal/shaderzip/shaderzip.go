// Package shaderzip reads and writes package precompiled's archive. Its comment
// is Ebitengine's version, and each shader has a folder of three files.
package shaderzip

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"runtime/debug"
)

// EngineModule is Ebitengine's module path.
const EngineModule = "github.com/hajimehoshi/ebiten/v2"

// Engine returns the version of Ebitengine in a build. It returns "" if that is
// unknown, as it is for a fork.
func Engine(build *debug.BuildInfo) string {
	for _, module := range build.Deps {
		if module.Path == EngineModule && module.Replace == nil {
			return module.Version
		}
	}
	return ""
}

// Shader is a shader compiled for Direct3D.
type Shader struct {
	Name, SourceID string
	Vertex, Pixel  []byte
}

// Archive is an open archive.
type Archive struct{ files *zip.Reader }

// Open opens an archive. It decompresses nothing yet.
func Open(data []byte) (*Archive, error) {
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	return &Archive{files}, nil
}

// Engine returns the version of Ebitengine that the shaders were compiled for.
func (a *Archive) Engine() string { return a.files.Comment }

// Len returns the number of shaders.
func (a *Archive) Len() int {
	ids, _ := fs.Glob(a.files, "*/id") // fails only on a bad pattern
	return len(ids)
}

// Shader returns the named shader.
func (a *Archive) Shader(name string) (Shader, error) {
	id, idErr := fs.ReadFile(a.files, name+"/id")
	vertex, vertexErr := fs.ReadFile(a.files, name+"/vertex")
	pixel, pixelErr := fs.ReadFile(a.files, name+"/pixel")
	return Shader{name, string(id), vertex, pixel}, errors.Join(idErr, vertexErr, pixelErr)
}

// Encode returns an archive of the shaders.
func Encode(engine string, shaders []Shader) ([]byte, error) {
	var data bytes.Buffer
	files := zip.NewWriter(&data)
	errs := []error{files.SetComment(engine)}
	add := func(name string, content []byte) {
		file, err := files.Create(name)
		if err == nil {
			_, err = file.Write(content)
		}
		errs = append(errs, err)
	}
	for _, s := range shaders {
		add(s.Name+"/id", []byte(s.SourceID))
		add(s.Name+"/vertex", s.Vertex)
		add(s.Name+"/pixel", s.Pixel)
	}
	errs = append(errs, files.Close())
	return data.Bytes(), errors.Join(errs...)
}
