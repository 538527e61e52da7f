package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"net"
	"os"
	"path/filepath"
)

// launcher returns the command, less the page's URL, that starts a browser with
// a new profile in a folder. The browser can reach nothing but the server.
type launcher func(profile string, server *net.TCPAddr) ([]string, error)

func chromium(profile string, server *net.TCPAddr) ([]string, error) {
	command := []string{
		cmp.Or(os.Getenv("CHROMIUM"), "chromium"),
		"--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--window-size=1280,800",
		"--user-data-dir=" + profile, "--no-first-run", "--enable-logging=stderr", "--disable-dev-shm-usage",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE " + server.IP.String(),
		"--disable-gpu-watchdog", // a software frame can take seconds
	}
	if os.Geteuid() == 0 {
		command = append(command, "--no-sandbox") // Chromium refuses to start as root otherwise
	}
	return command, nil
}

//go:embed firefox.js
var firefoxPreferences string

func firefox(profile string, server *net.TCPAddr) ([]string, error) {
	// Firefox has no one switch for its background requests. Those that the
	// preferences miss go to the server as a proxy, which refuses them.
	preferences := firefoxPreferences
	for _, scheme := range []string{"http", "ssl"} {
		preferences += fmt.Sprintf("user_pref(\"network.proxy.%[1]s\", %q);\nuser_pref(\"network.proxy.%[1]s_port\", %[3]d);\n", scheme, server.IP, server.Port)
	}
	command := []string{cmp.Or(os.Getenv("FIREFOX"), "firefox-esr"), "--headless", "--no-remote", "--profile", profile}
	return command, os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o644)
}
