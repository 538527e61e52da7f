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
	mu sync.Mutex
	// These have each file as it was when read, at the last poll, and when last reported.
	read, polled, reported map[string]stamp
}

func newWatch() *watch {
	return &watch{read: map[string]stamp{}, polled: map[string]stamp{}, reported: map[string]stamp{}}
}

// add watches a file from now on. Call it before reading the file.
func (w *watch) add(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, ok := w.read[path]; !ok {
		now := stampOf(path)
		w.read[path], w.polled[path], w.reported[path] = now, now, now
	}
}

func (w *watch) names() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Sorted(maps.Keys(w.read))
}

// refresh brings some stamps up to date, and reports whether any has changed.
func refresh(stamps map[string]stamp) (changed bool) {
	for path, before := range stamps {
		stamps[path] = stampOf(path)
		changed = changed || stamps[path] != before
	}
	return changed
}

// stale reports whether any file has changed since it was added.
func (w *watch) stale() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return refresh(maps.Clone(w.read))
}

// settled reports a change once, when all files are as the previous call found
// them, so that one that is still being written is left alone.
func (w *watch) settled() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if refresh(w.polled) || maps.Equal(w.polled, w.reported) {
		return false
	}
	maps.Copy(w.reported, w.polled)
	return true
}
