// Browser runs a js/wasm program in headless Chromium or Firefox, on WebGL 2:
//
//	go build -o /tmp/browser ./internal/dev/browser
//	GOOS=js GOARCH=wasm go test -exec /tmp/browser ./ebitenvat
//
// The program gets its arguments, and the variables that start with EBITEN,
// RAPID_ or GODEBUG. It can read the module and ../shared, and write to a
// temporary folder in memory. Its output and exit status become this command's.
// -firefox chooses Firefox, which needs a display for its OpenGL. CHROMIUM and
// FIREFOX name the browsers if they are not chromium and firefox-esr on PATH.
package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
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

	// brokenPipe is SIGPIPE, which js/wasm does not name. Dying of it would leave the browser running.
	brokenPipe = syscall.Signal(13)
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("browser: ")
	useFirefox := flag.Bool("firefox", false, "use Firefox")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: browser [-firefox] PROGRAM.wasm [ARGUMENT ...]")
	}
	launch := chromium
	if *useFirefox {
		launch = firefox
	}
	status, err := run(launch, flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(status)
}

func run(launch launcher, args []string) (status int, err error) {
	h, err := newHost(args)
	if err != nil {
		return 0, err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT, brokenPipe)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	ctx, h.exit = context.WithCancelCause(ctx)

	// The server is on loopback, and the secret keeps other local programs out.
	secret := "/" + rand.Text()
	server := httptest.NewServer(http.StripPrefix(secret, h.handler()))
	defer server.Close()

	profile, err := os.MkdirTemp("", "browser")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(profile) }()

	var messages bytes.Buffer
	command, err := launch(profile, server.Listener.Addr().(*net.TCPAddr))
	if err != nil {
		return 0, err
	}
	cmd := exec.CommandContext(ctx, command[0], append(command[1:], server.URL+secret+"/")...)
	cmd.Env = append(os.Environ(), "TMPDIR="+profile, "HOME="+profile)
	// Unlike a kill, this lets a browser end its own child processes.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 10 * time.Second
	cmd.Stderr = &messages
	err = cmd.Run()
	if exit, ok := errors.AsType[exitError](context.Cause(ctx)); ok {
		return int(exit), nil
	}
	return 0, fmt.Errorf("%s ended before the program did: %w\n%s", cmd.Path, cmp.Or(context.Cause(ctx), err, os.ErrProcessDone), &messages)
}
