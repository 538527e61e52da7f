// Package shared gives tests the real models and their reference poses, which
// are kept in a folder named shared beside the checkout.
package shared

import (
	"os"
	"path/filepath"
	"testing"
)

// checkout is the folder with go.mod. It is found at the start, as a test may change its own folder.
var checkout = func() string {
	dir, _ := os.Getwd()
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}()

// Path returns the path of a file in the shared folder, such as
// "models/gltf/Fox.glb". Without that folder the test is skipped, or fails if
// EBITENVAT_REQUIRE_SHARED is set.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	dir := filepath.Join(checkout, "..", "shared")
	if _, err := os.Stat(filepath.Join(dir, "models")); err != nil {
		if os.Getenv("EBITENVAT_REQUIRE_SHARED") != "" {
			tb.Fatalf("../shared is required: %v", err)
		}
		tb.Skip("../shared, with the real models, is absent")
	}
	return filepath.Join(dir, filepath.FromSlash(name))
}
