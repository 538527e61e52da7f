package main

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"testing"
)

func TestServesOnlyTheReadableFolders(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "in"), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"in/a", "inner"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("text"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	h := &host{readable: []string{filepath.Join(dir, "in")}}
	const refused = "404 page not found\n"
	for name, want := range map[string]string{
		"in/a": "text", "in": "[\"a\"]\n", "in/b": refused, "inner": refused, "in/../inner": refused, ".": refused,
	} {
		w := httptest.NewRecorder()
		h.handler().ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/file?path="+url.QueryEscape(dir+"/"+name), nil))
		if got := w.Body.String(); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
