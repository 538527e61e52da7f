package window

import (
	"fmt"
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"
)

// droppedPaths returns the real paths of what was dropped, which a recipe needs.
//
// The file system's root is the deepest folder that holds it all, so there are
// other folders on the way. Only what was itself dropped has the system behind it.
func droppedPaths(dropped fs.FS) (paths []string, err error) {
	err = fs.WalkDir(dropped, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		located, ok := entry.(ebiten.AbsPather)
		if !ok {
			return fmt.Errorf("%s: a dropped file has no path on this platform; open it by its path", name)
		}
		if info, err := entry.Info(); err != nil || info.IsDir() && info.Sys() == nil {
			return err
		}
		if paths = append(paths, located.AbsPath()); entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	return paths, err
}
