package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ebitenvat/vat/internal/atomicfile"
	"github.com/ebitenvat/vat/internal/filekind"
	"github.com/ebitenvat/vat/internal/paths"
)

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "init MODEL",
		Short:   "Write a commented recipe for a model",
		Long:    "Write a commented recipe for a model, with guesses at its clip names, sockets and graph.",
		Example: "  vatbake init hero.fbx --animations Idle.fbx --animations Walking.fbx",
		Args:    oneFile,
	}
	s := newSettings(cmd.Flags())
	output := cmd.Flags().StringP("output", "o", "", "the `FILE` to write, or - to print it (default MODEL.toml in this folder)")
	s.defineKeys("animations", "parts", "joint_map", "textures", "as_is", "scale", "height", "scale_as", "yaw_degrees")
	s.defineLimits()

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		model := args[0]
		if filekind.Of(model) != filekind.Model {
			return fmt.Errorf("%s: this is not a model; name a .glb, .gltf or .fbx file", model)
		}
		path := cmp.Or(*output, paths.Stem(model)+".toml")
		if _, err := os.Lstat(path); err == nil && path != "-" {
			return fmt.Errorf("%s already exists; remove it, or name another file with -o", path)
		}
		jobs, err := openJobs(model, s)
		if err != nil {
			return err
		}
		info := jobs[0].Model.Info()
		warn(cmd, messages(info.Warnings))
		m := s.given
		m.Path = model
		m.Guess(jobs[0].Model)
		text := m.Template(path, info)
		if path == "-" {
			_, err := cmd.OutOrStdout().Write(text)
			return err
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := atomicfile.WriteBytes(path, text); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), "wrote", path)
		return nil
	}
	return cmd
}
