// Package paths has the few operations on paths that package filepath lacks.
package paths

import (
	"os"
	"path/filepath"
	"strings"
)

// Stem returns a file's name without its folder and extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Abs is [filepath.Abs]. If that fails, the path stays as it is.
func Abs(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// Real is Abs, and also follows symbolic links if the file exists.
func Real(path string) string {
	if target, err := filepath.EvalSymlinks(Abs(path)); err == nil {
		return target
	}
	return Abs(path)
}

// Same reports whether two paths lead to one file.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
