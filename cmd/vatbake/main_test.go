package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain lets a test run this binary as vatbake.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_VATBAKE") != "" {
		main()
	}
	os.Exit(m.Run())
}

// repository is found before any test changes folder.
var repository, _ = filepath.Abs(filepath.Join("..", ".."))

func ownModel(name string) string { return filepath.Join(repository, "testdata", name) }

// workspace moves into a new folder with copies of the project's own models.
func workspace(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range []string{"squire.glb", "hat.glb"} {
		write(t, name, read(t, ownModel(name)))
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func vatbake(t *testing.T, args ...string) (code int, stdout, stderr string) {
	var out, errs bytes.Buffer
	code = run(t.Context(), args, &out, &errs)
	return code, out.String(), errs.String()
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	code, stdout, stderr := vatbake(t, args...)
	if code != 0 {
		t.Fatalf("%q exits with %d: %s", args, code, stderr)
	}
	return stdout
}

func refuse(t *testing.T, want string, args ...string) {
	t.Helper()
	if code, stdout, stderr := vatbake(t, args...); code != 1 || stdout != "" || !strings.Contains(stderr, want) {
		t.Errorf("%q exits with %d, output %.40q and error %q; want 1, none and %q", args, code, stdout, stderr, want)
	}
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.200q", err, text)
	}
	return value
}

// summary holds the JSON fields that are promised of a .vat and of a bake.
type summary struct {
	Mode                string
	Vertices, Triangles int
	GPUBytes            int64
	Pages               []struct{ Width, Height int }
	Clips               []clipSummary
	LODs                []struct{ Triangles int }
	Sockets             []string
}

type clipSummary struct {
	Name     string
	Frames   int
	Duration float64
	Loop     bool
}

func summarize(t *testing.T, args ...string) summary {
	t.Helper()
	return decode[summary](t, succeed(t, append(args, "--json")...))
}

func (s *summary) clipNames() string {
	return strings.Join(convert(s.Clips, func(c clipSummary) string { return c.Name }), " ")
}
