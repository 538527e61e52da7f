//go:build !windows

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
)

// compileForDirect3D leaves the work to this program's build for Windows, under Wine.
func compileForDirect3D(shaders []shader) error {
	input, err := json.Marshal(shaders)
	if err != nil {
		return err
	}
	cmd := exec.Command("go", "run", "-exec", "scripts/wine", "./internal/dev/shaders", pipeCommand)
	cmd.Env, cmd.Stdin = append(os.Environ(), "GOOS=windows", "GOARCH=amd64", "DISPLAY="), bytes.NewReader(input)
	return readJSON(cmd, &shaders) // in place, as there are as many
}
