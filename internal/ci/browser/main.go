// Browser runs a js/wasm program in headless Chromium, on WebGL 2:
//
//	go build -o /tmp/browser ./internal/ci/browser
//	GOOS=js GOARCH=wasm go test -exec /tmp/browser ./ebitenvat
//
// The program gets its arguments, and the variables that start with EBITEN,
// RAPID_ or GODEBUG. It can read the module and ../shared, and write to a
// temporary folder in memory. Its output and exit status become this command's.
// CHROMIUM names the browser if it is not chromium on PATH.
package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

const (
	timeout = 30 * time.Minute

	// brokenPipe is SIGPIPE, which js/wasm does not name. Dying of it would leave Chromium running.
	brokenPipe = syscall.Signal(13)
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("browser: ")
	if len(os.Args) < 2 {
		log.Fatal("usage: browser PROGRAM.wasm [ARGUMENT ...]")
	}
	status, err := run(os.Args[1:])
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(status)
}

func run(args []string) (status int, err error) {
	h, err := newHost(args)
	if err != nil {
		return 0, err
	}
	// The server is on loopback, and the secret keeps other local programs out.
	secret := "/" + rand.Text()
	server := httptest.NewServer(http.StripPrefix(secret, h.handler()))
	defer server.Close()

	profile, err := os.MkdirTemp("", "chromium")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(profile) }()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT, brokenPipe)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	var messages bytes.Buffer
	cmd := chromium(ctx, profile, server.URL+secret+"/")
	cmd.Stderr = &messages
	var runErr error
	ended := make(chan struct{})
	go func() {
		runErr = cmd.Run()
		close(ended)
	}()

	select {
	case status := <-h.exit:
		cancel()
		<-ended
		return status, nil
	case <-ended:
		return 0, fmt.Errorf("%s ended before the program did: %w\n%s", cmd.Path, cmp.Or(context.Cause(ctx), runErr, os.ErrProcessDone), &messages)
	}
}

func chromium(ctx context.Context, profile, url string) *exec.Cmd {
	args := []string{
		"--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--window-size=1280,800",
		"--user-data-dir=" + profile, "--no-first-run", "--enable-logging=stderr", "--disable-dev-shm-usage",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--disable-gpu-watchdog", // a software frame can take seconds
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to start as root otherwise
	}
	cmd := exec.CommandContext(ctx, cmp.Or(os.Getenv("CHROMIUM"), "chromium"), append(args, url)...)
	cmd.Env = append(os.Environ(), "TMPDIR="+profile)
	// Unlike a kill, this lets Chromium end its own child processes.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 10 * time.Second
	return cmd
}
