// Package site builds one of this module's programs for the browser, and serves it.
package site

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"html/template"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// Main is a whole command that serves a main package as NAME.wasm. The page is
// a template, whose data is the program's arguments.
func Main(program, page string) {
	log.SetFlags(0)
	port := flag.Int("port", 8080, "the port to listen on; 0 takes any free one")
	lan := flag.Bool("lan", false, "serve to everyone on this computer's networks, such as a phone, and not only to itself")
	dir := flag.String("o", "", "write the site to this `folder` and exit")
	flag.Parse()

	s := site{program, page, flag.Args()}
	var err error
	if *dir != "" {
		err = s.build(*dir)
	} else {
		err = s.serve(*lan, *port)
	}
	if err != nil {
		log.Fatal(err)
	}
}

type site struct {
	program, page string
	args          []string
}

func (s site) serve(lan bool, port int) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := net.Listen("tcp", listenAddress(lan, port))
	if err != nil {
		return fmt.Errorf("%w; choose another with -port", err)
	}
	dir, err := os.MkdirTemp("", "site")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := s.build(dir); err != nil {
		return err
	}

	var own []net.Addr
	if lan {
		if own, err = net.InterfaceAddrs(); err != nil {
			return err
		}
	}
	fmt.Printf("Open %s (Ctrl+C stops)\n", strings.Join(urls(own, listener.Addr().(*net.TCPAddr).Port), " or "))
	failed := make(chan error, 1)
	go func() { failed <- http.Serve(listener, http.FileServer(http.Dir(dir))) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return nil
	}
}

const loopback = "127.0.0.1"

func listenAddress(lan bool, port int) string {
	if lan {
		return net.JoinHostPort("", strconv.Itoa(port))
	}
	return net.JoinHostPort(loopback, strconv.Itoa(port))
}

// urls lists where to find the server: first at those of the computer's own
// addresses that can be typed into a phone, and then on loopback.
func urls(own []net.Addr, port int) (list []string) {
	for _, address := range own {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			list = append(list, fmt.Sprintf("http://%s:%d/", network.IP, port))
		}
	}
	return append(list, fmt.Sprintf("http://%s:%d/", loopback, port))
}

// build writes the program, Go's loader and the page into dir.
func (s site) build(dir string) error {
	name := path.Base(s.program)
	log.Printf("Building %s for the browser...", name)
	cmd := exec.Command("go", "build", "-ldflags=-s -w", "-o", filepath.Join(dir, name+".wasm"), s.program)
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
	if err := template.Must(template.New("").Parse(s.page)).Execute(&page, append([]string{name}, s.args...)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "index.html"), page.Bytes(), 0o644)
}
