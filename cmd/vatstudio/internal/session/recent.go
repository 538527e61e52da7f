package session

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/ebitenvat/vat/internal/atomicfile"
	"github.com/ebitenvat/vat/internal/lists"
)

const recentFile, mostRecent = "recent.json", 8

// Recent returns the paths of the files that were last opened or saved, the latest first.
func (s *Session) Recent() []string { return s.recent }

// loadRecent leaves out the files that have gone. A list that cannot be read is empty.
func (s *Session) loadRecent() {
	if data, err := os.ReadFile(filepath.Join(s.home, recentFile)); s.home != "" && err == nil && json.Unmarshal(data, &s.recent) == nil {
		s.recent = slices.DeleteFunc(s.recent, func(path string) bool { return !exists(path) })
	}
}

func (s *Session) addRecent(path string) {
	s.loadRecent() // another studio may have added some
	s.recent = append([]string{path}, lists.Include(s.recent, path, false)...)
	s.recent = s.recent[:min(len(s.recent), mostRecent)]
	if data, err := json.Marshal(s.recent); s.home != "" && err == nil && os.MkdirAll(s.home, 0o700) == nil {
		_ = atomicfile.WriteBytes(filepath.Join(s.home, recentFile), data) // only a convenience is lost
	}
}
