package window

import (
	"fmt"
	"io/fs"
	"testing"
	"testing/fstest"
)

// desktop is shaped as ebiten.DroppedFiles is: its entries know their paths.
type desktop struct{ fstest.MapFS }

type entry struct {
	fs.DirEntry
	path string
}

func (e entry) AbsPath() string { return e.path }

func (d desktop) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := d.MapFS.ReadDir(name)
	for i, e := range entries {
		entries[i] = entry{e, "/" + name + "/" + e.Name()}
	}
	return entries, err
}

func TestOnlyWhatWasDroppedIsOpened(t *testing.T) {
	files := fstest.MapFS{
		"a/hero.glb":          {Sys: true},
		"b/c/moves.fbx":       {Sys: true},
		"b/folder":            {Sys: true, Mode: fs.ModeDir},
		"b/folder/inside.glb": {Sys: true},
	}
	paths, err := droppedPaths(desktop{files})
	if got, want := fmt.Sprint(paths), "[/a/hero.glb /b/c/moves.fbx /b/folder]"; err != nil || got != want {
		t.Errorf("got %s and %v, want %s", got, err, want)
	}
	if paths, err := droppedPaths(files); err == nil {
		t.Errorf("files without paths gave %q and no error", paths)
	}
}
