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

// loadRecent leaves out the files that have gone. A list that cannot be read is empty.
func (s *Session) loadRecent() {
	if data, err := os.ReadFile(filepath.Join(s.home, recentFile)); s.home != "" && err == nil && json.Unmarshal(data, &s.Recent) == nil {
		s.Recent = slices.DeleteFunc(s.Recent, func(path string) bool { return !exists(path) })
	}
}

func (s *Session) addRecent(path string) {
	s.loadRecent() // another studio may have added some
	s.Recent = append([]string{path}, lists.Include(s.Recent, path, false)...)
	s.Recent = s.Recent[:min(len(s.Recent), mostRecent)]
	if data, err := json.Marshal(s.Recent); s.home != "" && err == nil && os.MkdirAll(s.home, 0o700) == nil {
		_ = atomicfile.WriteBytes(filepath.Join(s.home, recentFile), data) // only a convenience is lost
	}
}
