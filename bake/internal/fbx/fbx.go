// Package fbx imports Autodesk FBX files, binary and ASCII, of versions 6100 to 7700.
//
// Either encoding parses to a tree of records. Those become
// connected objects, from which the importer builds the scene and a rig that
// evaluates the file's own curves at any time.
package fbx

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/internal/finite"
)

const (
	oldestVersion = 6100
	newestVersion = 7700
)

// Is reports whether data begins as an FBX file does.
func Is(data []byte) bool { return isBinary(data) || isASCII(data) }

// Import reads an FBX file. Its errors leave the file's name to the caller.
func Import(source scene.Source) (_ *scene.Scene, err error) {
	defer abort.Catch(&err)
	f := parse(source.Data, source.Limits)
	f.readObjects()
	im := &importer{
		file:      f,
		rig:       &rig{},
		nodeIndex: map[*object]int{nil: -1},
		slots:     map[target]int{},
		curves:    map[*object]*curve{},
		materials: map[materialKey]int{},
		images:    newImageFinder(f, source),
	}
	im.readSpace()
	im.readNodes()
	im.readRest() // for a skin that has no bind pose
	im.readParts()
	im.readRest() // with the parts' morph weights
	im.readVisibility()
	im.readClips()
	im.warnOfUnsupported()
	im.checkUnread()
	return im.scene, nil
}

// importer turns a file's objects into a scene.
type importer struct {
	*file
	rig *rig

	models    []*object // of each node
	nodeIndex map[*object]int
	slots     map[target]int // into rig.rest
	curves    map[*object]*curve
	materials map[materialKey]int
	images    *imageFinder
	ears      earClipper
}

func (f *file) checkVersion() {
	if f.version < oldestVersion {
		abort.Errorf("FBX version %d is older than %d, the first that is supported; export it as FBX 2011 or later",
			f.version, oldestVersion)
	} else if f.version > newestVersion {
		f.warn("FBX version %d is newer than %d, the last that is known; check the result", f.version, newestVersion)
	}
}

// readRest poses the scene with the values stored in the file.
func (im *importer) readRest() {
	rest := &im.scene.Rest
	rest.World, rest.Weights = make([]mgl64.Mat4, len(im.models)), make([]float64, im.rig.weights)
	(&motion{rig: im.rig}).Sample(0, rest)
	for i, world := range rest.World {
		if !finite.All(world[:]...) {
			im.models[i].damaged("the transform of %.80q overflows", im.models[i].label)
		}
	}
}

func (im *importer) warnOfUnsupported() {
	for _, o := range im.objects {
		switch {
		case o.class == "Constraint":
			im.warn("constraints are ignored; bake them into the animation on export")
		case o.kind == "VertexCacheDeformer":
			im.warn("vertex caches are ignored; export a skin or blend shapes instead")
		case o.class == "Model" && (o.kind == "NurbsSurface" || o.kind == "TrimNurbsSurface" || o.kind == "Nurb" || o.kind == "Patch"):
			im.warn("surface %.80q is left out; convert it to polygons on export", o.label)
		}
	}
}
