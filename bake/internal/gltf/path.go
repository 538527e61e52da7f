package gltf

import (
	"encoding/json"

	"github.com/qmuntal/gltf"
)

// corePaths are what a channel may animate without an extension.
var corePaths = map[string]gltf.TRSProperty{
	"translation": gltf.TRSTranslation, "rotation": gltf.TRSRotation, "scale": gltf.TRSScale, "weights": gltf.TRSWeights,
}

// detachForeignPaths takes the node from each channel whose path belongs to an extension,
// so that it is left out. The library would read such a path as a translation.
func detachForeignPaths(doc *gltf.Document, text []byte) {
	var written struct {
		Animations []struct {
			Channels []struct{ Target struct{ Path string } }
		}
	}
	checkTypes(json.Unmarshal(text, &written))
	for i, clip := range written.Animations {
		for k, channel := range clip.Channels {
			path, target := channel.Target.Path, &doc.Animations[i].Channels[k].Target
			if _, core := corePaths[path]; core {
				continue
			}
			if path != "pointer" && len(doc.ExtensionsUsed)+len(target.Extensions) == 0 {
				damaged("an animation cannot target %.40q", path)
			}
			target.Node = nil
		}
	}
}
