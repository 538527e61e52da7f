package scene

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/unicode/norm"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/lists"
)

// FindUnlinked fills in Nearby if a part with UVs has no base color map. If the model links no base color map, as in many packs
// of FBX files, it also reads into Unlinked each image that can only be meant for one of its materials.
func (s *Scene) FindUnlinked(src Source, fileName string) {
	const mostMaterials = 256 // bounds the work, which is materials times images
	materials, plain := s.unwrappedMaterials()
	if !slices.ContainsFunc(materials, func(m int) bool { return m < 0 || !s.Materials[m].hasColorMap() }) {
		return
	}
	files := src.NearbyFiles()
	s.Nearby = slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		// macOS leaves a "._" file beside each one on a disk of another kind.
		return !slices.Contains(ImageExtensions, strings.ToLower(path.Ext(file))) || strings.HasPrefix(path.Base(file), "._")
	})
	if len(materials) > mostMaterials || slices.ContainsFunc(s.Materials, Material.hasColorMap) {
		return
	}
	model := wordsOf(stem(fileName))
	images := colorImages(s.Nearby, model, files)
	ofModel := namedAfter(images, model)
	own, claimed := map[int][]imageName{}, map[string]bool{}
	for _, m := range materials {
		if m >= 0 {
			own[m] = namedAfter(images, wordsOf(s.Materials[m].Name))
		}
		for _, image := range own[m] {
			claimed[image.file] = true
		}
	}
	ofModel = slices.DeleteFunc(ofModel, func(image imageName) bool { return claimed[image.file] })
	s.Unlinked = map[int]*Image{}
	read := map[string]*Image{}
	for _, m := range materials {
		found := own[m]
		if both := namedAfter(found, model); len(found) > 1 && len(both) == 1 {
			found = both
		} else if plain && (len(found) == 0 || len(materials) == 1) {
			found = slices.Concat(found, ofModel)
		}
		if len(found) != 1 {
			continue
		}
		file := found[0].file
		if read[file] == nil {
			data, err := src.ReadFile(file)
			read[file], src.Limits.Bytes = &Image{Name: file, Data: data, Err: err}, src.Limits.Bytes-int64(len(data))
		}
		s.Unlinked[m] = read[file]
	}
}

func (m Material) hasColorMap() bool { return m.Maps[baked.BaseColorMap].Texture >= 0 }

// unwrappedMaterials returns the materials of the parts that have UVs. plain says that the model
// is all of one color. If it is not, an image with its name is more likely a picture of it than a texture.
func (s *Scene) unwrappedMaterials() (materials []int, plain bool) {
	used, colors, painted := map[int]bool{}, map[mgl32.Vec3]bool{}, false
	seen := map[*Mesh]bool{}
	for _, p := range s.Parts {
		if p.Mesh.UVs[0] == nil {
			continue
		}
		if !seen[p.Mesh] {
			seen[p.Mesh] = true
			painted = painted || slices.ContainsFunc(p.Mesh.Colors, func(c mgl32.Vec4) bool { return max(c[0], c[1], c[2])-min(c[0], c[1], c[2]) > 0.01 })
		}
		for _, m := range p.Materials {
			if used[m] = true; m >= 0 {
				colors[s.Materials[m].BaseColor.Vec3()] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(used)), !painted && len(colors) <= 1
}

// imageName is a file and the words of its name.
type imageName struct {
	file  string
	words []string
}

var (
	nameWord = regexp.MustCompile(`\p{Lu}?[\p{Ll}\p{Lo}]+|\p{Lu}+|\d+`)
	// notColor marks the other kinds of map, and pictures of a model.
	notColor = strings.Fields(`normal normals normalmap nrm nor norm n bump height displacement rough roughness gloss glossiness smoothness
		metal metallic metalness orm arm mra spec specular ao occlusion emission emissive opacity alpha mask
		preview thumb thumbnail screenshot render icon portrait uv`)
	modelExtensions = []string{".fbx", ".glb", ".gltf", ".vrm"}
)

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func wordsOf(name string) []string {
	return lists.Map(nameWord.FindAllString(norm.NFC.String(name), 32), strings.ToLower)
}

// colorImages leaves out the images of other models in the folder whose names hold this one's, as Orc_Skull does Orc.
// It also leaves out sprite sheets, which have a JSON file beside them.
func colorImages(images, model, files []string) (list []imageName) {
	var others [][]string
	sheets := map[string]bool{}
	for _, file := range files {
		if strings.EqualFold(path.Ext(file), ".json") {
			sheets[path.Join(path.Dir(file), stem(file))] = true
		}
		if words := wordsOf(stem(file)); slices.Contains(modelExtensions, strings.ToLower(path.Ext(file))) && len(words) > len(model) && rest(words, model) != nil {
			others = append(others, words)
		}
	}
	for _, file := range images {
		if words := wordsOf(stem(file)); !sheets[path.Join(path.Dir(file), stem(file))] && !slices.ContainsFunc(others, func(other []string) bool { return rest(words, other) != nil }) {
			list = append(list, imageName{file, words})
		}
	}
	return list
}

// namedAfter returns the images whose names hold a name, unless they begin or end as another kind of image does.
func namedAfter(images []imageName, name []string) (found []imageName) {
	for _, image := range images {
		after := rest(image.words, name)
		// The last word counts, so that "Hero_Arm_Color" is a color map and "Hero_Normal_2k" is not.
		after = slices.DeleteFunc(slices.Clone(after), func(w string) bool {
			return w[0] <= '9' || slices.Contains([]string{"k", "map", "gl", "dx", "open", "direct", "x"}, w)
		})
		if after != nil && (slices.Contains(name, image.words[0]) || !slices.Contains(notColor, image.words[0])) && (len(after) == 0 || !slices.Contains(notColor, after[len(after)-1])) {
			found = append(found, image)
		}
	}
	return found
}

// rest returns the words that follow a name, or nil if no run of whole words spells it.
func rest(words, name []string) []string {
	want := strings.Join(name, "")
	for from := range words {
		left := want
		for i, w := range words[from:] {
			var ok bool
			if left, ok = strings.CutPrefix(left, w); !ok {
				break
			}
			if left == "" {
				return words[from+i+1:]
			}
		}
	}
	return nil
}
