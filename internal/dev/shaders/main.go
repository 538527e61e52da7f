// Shaders shows the shaders of package kage to real compilers. It runs in the
// module's root folder, on Debian:
//
//	go run ./internal/dev/shaders check [NAME...]   # fails if a translation is invalid
//	go run ./internal/dev/shaders cost [NAME...]    # prints what they cost, and fails if one spills on Intel
//	go run ./internal/dev/shaders precompile        # updates package precompiled's archive
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"log"
	"os"
)

var (
	direct3D = flag.Bool("direct3d", true, "cost: ask Microsoft's compiler")
	listings = flag.String("listings", "", "cost: write Microsoft's assembly listings to this `folder`")
	dryRun   = flag.Bool("check", false, "precompile: fail if the archive is stale, and change nothing")
)

var commands = map[string]func([]shader) error{"check": check, "cost": cost, "precompile": precompile}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	if len(args) == 1 && args[0] == pipeCommand {
		return compilePiped()
	}
	if len(args) == 0 || commands[args[0]] == nil {
		return errors.New("usage: shaders check|cost|precompile [FLAG...] [NAME...]")
	}
	_ = flag.CommandLine.Parse(args[1:]) // exits on an error
	shaders, err := collect(flag.Args())
	if err != nil {
		return err
	}
	return commands[args[0]](shaders)
}

// pipeCommand is how this program asks its own copy under Wine to compile.
const pipeCommand = "compile-piped"

func compilePiped() error {
	var shaders []shader
	if err := json.NewDecoder(os.Stdin).Decode(&shaders); err != nil {
		return err
	}
	if err := compileForDirect3D(shaders); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(shaders)
}
