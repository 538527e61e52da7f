package main

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

//go:embed index.html files.js
var page embed.FS

// host is the operating system that the page talks to.
type host struct {
	Args []string
	Env  map[string]string
	Dir  string

	goroot   string
	readable []string // folders
	exit     context.CancelCauseFunc
}

// exitError is the status with which the program has ended.
type exitError int

func (e exitError) Error() string { return fmt.Sprint("exit status ", int(e)) }

func newHost(args []string) (*host, error) {
	out, err := exec.Command("go", "env", "GOROOT", "GOMOD").Output()
	if err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	goroot, gomod, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	h := &host{Args: args, Env: map[string]string{}, goroot: goroot}
	if filepath.Base(gomod) == "go.mod" {
		module := filepath.Dir(gomod)
		h.readable = []string{module, filepath.Join(module, "..", "shared")}
	}
	// A wasm program has only a few kilobytes for its environment.
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "EBITEN") || strings.HasPrefix(name, "RAPID_") || name == "GODEBUG" {
			h.Env[name] = value
		}
	}
	h.Dir, err = os.Getwd()
	return h, err
}

func (h *host) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /wasm_exec.js", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, filepath.Join(h.goroot, "lib", "wasm", "wasm_exec.js"))
	})
	mux.HandleFunc("GET /program.wasm", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/wasm")
		http.ServeFile(w, r, h.Args[0])
	})
	mux.HandleFunc("GET /process", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(h) })
	mux.HandleFunc("GET /file", h.serveFile)
	mux.HandleFunc("POST /output/1", func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(os.Stdout, r.Body) })
	mux.HandleFunc("POST /output/2", func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(os.Stderr, r.Body) })
	mux.HandleFunc("POST /exit/{status}", func(_ http.ResponseWriter, r *http.Request) {
		status, err := strconv.Atoi(r.PathValue("status"))
		if err != nil {
			status = 1
		}
		h.exit(exitError(status))
	})
	return mux
}

// serveFile sends a file's bytes, or a folder's names as JSON.
func (h *host) serveFile(w http.ResponseWriter, r *http.Request) {
	file, err := h.open(r.FormValue("path"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer func() { _ = file.Close() }()
	if names, err := file.Readdirnames(0); err == nil {
		w.Header().Set("Folder", "true")
		_ = json.NewEncoder(w).Encode(names)
		return
	}
	_, _ = io.Copy(w, file)
}

func (h *host) open(path string) (*os.File, error) {
	for _, dir := range h.readable {
		if name, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(name) {
			return os.OpenInRoot(dir, name)
		}
	}
	return nil, fs.ErrNotExist
}
