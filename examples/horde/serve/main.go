// Serve builds the horde for the browser and serves it to this computer.
// Arguments after -- go to the horde:
//
//	go run ./examples/horde/serve -- -n 2000
//
// With -o it writes the same files to a folder, for any web server.
package main

import (
	"bytes"
	"context"
	_ "embed"
	"flag"
	"fmt"
	"html/template"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
)

const horde = "github.com/ebitenvat/vat/examples/horde"

//go:embed index.html
var index string

func main() {
	log.SetFlags(0)
	port := flag.Int("port", 8080, "the port to listen on; 0 takes any free one")
	dir := flag.String("o", "", "write the site to this `folder` and exit")
	flag.Parse()

	var err error
	if *dir != "" {
		err = build(*dir, flag.Args())
	} else {
		err = serve(*port, flag.Args())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func serve(port int, args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return fmt.Errorf("%w; choose another with -port", err)
	}
	dir, err := os.MkdirTemp("", "horde")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := build(dir, args); err != nil {
		return err
	}

	fmt.Printf("Open http://%s/ (Ctrl+C stops)\n", listener.Addr())
	failed := make(chan error, 1)
	go func() { failed <- http.Serve(listener, http.FileServer(http.Dir(dir))) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return nil
	}
}

// build writes the program, Go's loader and the page into dir.
func build(dir string, args []string) error {
	log.Print("Building the horde for the browser...")
	cmd := exec.Command("go", "build", "-ldflags=-s -w", "-o", filepath.Join(dir, "horde.wasm"), horde)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go build, which must run inside the checkout: %w\n%s", err, out)
	}

	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env: %w", err)
	}
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "wasm_exec.js"), loader, 0o644); err != nil {
		return err
	}

	var page bytes.Buffer
	if err := template.Must(template.New("").Parse(index)).Execute(&page, append([]string{"horde"}, args...)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "index.html"), page.Bytes(), 0o644)
}
