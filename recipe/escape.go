package recipe

import (
	"fmt"
	"os"
	"strings"

	"github.com/ebitenvat/vat/internal/setting"
)

// escaped returns a remedy if a path was written with a backslash that was read as the start of
// an escape, as in "art\uface.glb". It is empty for any other path.
func (m *Model) escaped(path string) (remedy string) {
	if m.file == nil {
		return ""
	}
	text := string(m.file.text)
	if !strings.Contains(text, `\`) || strings.Contains(strings.ReplaceAll(text, `\`, "/"), path) ||
		strings.Contains(strings.NewReplacer(`\\`, "/", `\`, "/").Replace(text), path) {
		return ""
	}
	// Check that the path is still the one in the file: a flag or an editor may have replaced it.
	written, _ := m.file.model(m.table)
	setting.MapPaths(&written, func(other string) string {
		if other == path {
			remedy = fmt.Sprintf("%s: a backslash was read as an escape, which makes the path %q; write / between folders", m.file.path, path)
		}
		return other
	})
	return remedy
}

// explainEscape adds to an error the remedy for a file that is missing because of an escape.
func (m *Model) explainEscape(err error) error {
	if err == nil {
		return nil
	}
	for _, path := range m.inputs() {
		if _, missing := os.Stat(m.resolve(path)); missing == nil {
			continue
		}
		if remedy := m.escaped(path); remedy != "" {
			return fmt.Errorf("%w\n%s", err, remedy)
		}
		break
	}
	return err
}
