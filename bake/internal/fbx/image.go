package fbx

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// imageFinder gets textures' images from the file, or from around it.
type imageFinder struct {
	*file
	source scene.Source

	embedded  map[string]*record // by stored path; only one of the videos that share a path holds it
	byContent map[*record]int
	byPath    map[string]int    // both as stored and as found
	nearby    map[string]string // paths from the model's folder, by folded base name
	searches  int
	bytesRead int64
}

const (
	// maxSearches bounds the paths that one file can have looked for.
	maxSearches = 512
	// maxFolders is how much of the end of a stored path is tried.
	maxFolders = 4
	// maxDepth is the most elements of a stored path that is tried whole.
	maxDepth = 32
)

func newImageFinder(model *file, source scene.Source) *imageFinder {
	f := &imageFinder{
		file: model, source: source,
		embedded: map[string]*record{}, byContent: map[*record]int{}, byPath: map[string]int{},
	}
	for _, video := range f.ofClass("Video") {
		if content := contentOf(video); content != nil {
			for _, stored := range storedPaths(video) {
				f.embedded[stored] = cmp.Or(f.embedded[stored], content)
			}
		}
	}
	return f
}

func contentOf(video *object) *record {
	if video == nil || len(video.child("Content").value(0).bytes) == 0 {
		return nil
	}
	return video.child("Content")
}

// storedPaths returns what a texture or a video calls its file, with forward slashes.
func storedPaths(o *object) (paths []string) {
	if o == nil {
		return nil
	}
	for _, name := range []string{"RelativeFilename", "FileName", "Filename"} {
		if stored := o.child(name).text(0); stored != "" {
			paths = append(paths, scene.PathOfURI(strings.ReplaceAll(stored, `\`, "/")))
		}
	}
	return paths
}

// find returns the index of a texture's image, or -1 if it names none.
func (f *imageFinder) find(texture *object) int {
	video := texture.first("Video", "")
	paths := slices.Concat(storedPaths(texture), storedPaths(video))
	name, content := texture.label, contentOf(video)
	if len(paths) > 0 {
		name = path.Base(paths[0])
	}
	for _, stored := range paths {
		content = cmp.Or(content, f.embedded[stored])
	}
	switch {
	case content != nil:
		if _, known := f.byContent[content]; !known {
			data, err := readContent(content)
			f.byContent[content] = f.add(scene.Image{Name: name, Data: data, Err: err})
		}
		return f.byContent[content]
	case len(paths) == 0:
		f.warn("texture %.80q has no image file and is not used", texture.label)
		return -1
	}
	key := strings.Join(paths, "\x00") + "\x00"
	if _, known := f.byPath[key]; !known {
		f.byPath[key] = f.search(name, paths)
	}
	return f.byPath[key]
}

func (f *imageFinder) add(image scene.Image) int {
	f.scene.Images = append(f.scene.Images, image)
	return len(f.scene.Images) - 1
}

// readContent joins an embedded file, which may be in pieces, and in ASCII is in base 64.
func readContent(r *record) (data []byte, err error) {
	for _, v := range r.values() {
		if r.file.order != nil {
			data = append(data, v.bytes...)
		} else if data, err = base64.RawStdEncoding.AppendDecode(data, bytes.TrimRight(v.bytes, "=")); err != nil {
			return nil, errors.New("its embedded copy is damaged; export the model again")
		}
	}
	return data, nil
}

func (f *imageFinder) search(name string, stored []string) int {
	failure := errors.New("it is not embedded, nor found near the model; put it in the model's folder")
	if f.searches++; f.searches > maxSearches || f.source.FS == nil {
		return f.add(scene.Image{Name: name, Err: failure})
	}
	for _, candidate := range f.candidates(stored) {
		if index, known := f.byPath[candidate]; known {
			return index
		}
		source := f.source
		source.Limits.Bytes -= f.bytesRead
		data, err := source.ReadFile(candidate)
		if err == nil {
			f.bytesRead += int64(len(data))
			f.byPath[candidate] = f.add(scene.Image{Name: path.Base(candidate), Data: data})
			return f.byPath[candidate]
		}
		if candidate == f.nearby[fold(name)] || errors.Is(err, scene.ErrOutside) {
			failure = err // It is there, but cannot be read.
		}
	}
	return f.add(scene.Image{Name: name, Err: failure})
}

// candidates lists where to look, from the model's folder: at the stored path, at
// ever shorter ends of it, and then for its base name among the files nearby.
func (f *imageFinder) candidates(stored []string) []string {
	var converted, exact, loose []string
	for _, p := range stored {
		elements := strings.Split(path.Clean(p), "/")
		if (scene.IsAbsolute(p) || !strings.Contains(p, ":")) && len(elements) <= maxDepth {
			exact = append(exact, path.Clean(p))
		}
		for n := min(len(elements), maxFolders); n > 0; n-- {
			if end := path.Join(elements[len(elements)-n:]...); !strings.Contains(end, ":") {
				exact = append(exact, end)
			}
		}
		base := fold(path.Base(p))
		loose = append(loose, f.nearbyFile(base))
		// A model often still names the layered original of the PNG that came with it.
		others := &converted
		if slices.Contains(scene.ImageExtensions, path.Ext(base)) {
			others = &loose
		}
		for _, extension := range scene.ImageExtensions {
			*others = append(*others, f.nearbyFile(strings.TrimSuffix(base, path.Ext(base))+extension))
		}
	}
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(slices.Concat(converted, exact, loose), func(p string) bool {
		repeated := seen[p]
		seen[p] = true
		return repeated
	})
}

// nearbyFile returns the path of a file with the given folded name, or "".
func (f *imageFinder) nearbyFile(name string) string {
	if f.nearby == nil {
		f.nearby = map[string]string{}
		for _, file := range f.source.NearbyFiles() {
			base := fold(path.Base(file))
			f.nearby[base] = cmp.Or(f.nearby[base], file)
		}
	}
	return f.nearby[name]
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }
