package session

import (
	"maps"
	"os"
	"slices"
	"sync"
)

// stamp tells one version of a file from another. A missing file's is zero.
type stamp struct {
	size, modified int64
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// watch notices changes to files. It is safe for concurrent use.
type watch struct {
	mu    sync.Mutex
	files map[string]versions
}

// versions are a file as it was when read, at the last poll, and when last reported.
type versions struct {
	read, polled, reported stamp
}

// add watches a file from now on. Call it before reading the file.
func (w *watch) add(path string) {
	now := stampOf(path)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.files == nil {
		w.files = map[string]versions{}
	}
	if _, ok := w.files[path]; !ok {
		w.files[path] = versions{now, now, now}
	}
}

func (w *watch) names() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Sorted(maps.Keys(w.files))
}

// stale reports whether any file has changed since it was added.
func (w *watch) stale() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, v := range w.files {
		if stampOf(path) != v.read {
			return true
		}
	}
	return false
}

// settled reports a change once, when all files are as the previous call found
// them, so that one that is still being written is left alone.
func (w *watch) settled() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	moving := false
	for path, v := range w.files {
		if now := stampOf(path); now != v.polled {
			v.polled, moving = now, true
			w.files[path] = v
		}
	}
	changed := false
	for path, v := range w.files {
		if !moving && v.polled != v.reported {
			v.reported, changed = v.polled, true
			w.files[path] = v
		}
	}
	return changed
}

// addStale watches a file that may have changed since it was read.
func (w *watch) addStale(path string) {
	now := stampOf(path)
	w.files = map[string]versions{path: {polled: now, reported: now}}
}
