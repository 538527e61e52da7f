package scene

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// imageFolders are where artists keep textures, beside the model or its folder.
var imageFolders = []string{"textures", "texture", "tex", "images", "maps", "materials", "sourceimages"}

// IsImageFolder reports whether a folder's name is one that artists give to a folder for textures.
func IsImageFolder(name string) bool { return slices.Contains(imageFolders, strings.ToLower(name)) }

// ImageExtensions are those of the formats that can be decoded, the most usual first.
var ImageExtensions = []string{".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp", ".tif", ".tiff", ".ktx2"}

// NearbyFiles lists the files where a model's textures may be: in its folder
// first, and then in the usual folders around it. Paths are from its folder.
func (s Source) NearbyFiles() (files []string) {
	folders := []string{"."}
	for _, parent := range []string{".", ".."} {
		for _, e := range s.readDir(parent) {
			// The FBX SDK unpacks a model's embedded files to a folder that ends in .fbm.
			if IsImageFolder(e.Name()) || parent == "." && strings.EqualFold(path.Ext(e.Name()), ".fbm") {
				folders = append(folders, path.Join(parent, e.Name()))
			}
		}
	}
	for _, folder := range folders {
		for _, e := range s.readDir(folder) {
			if !e.IsDir() {
				files = append(files, path.Join(folder, e.Name()))
			}
		}
	}
	return files
}

// readDir returns nothing for a folder that is unreadable or outside the source.
func (s Source) readDir(folder string) []fs.DirEntry {
	full := path.Join(s.Dir, folder)
	if s.FS == nil || !fs.ValidPath(full) {
		return nil
	}
	if info, err := fs.Stat(s.FS, full); err != nil || !info.IsDir() {
		return nil
	}
	entries, _ := fs.ReadDir(s.FS, full)
	return entries
}
