package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// check fails unless each shader was translated, and glslang accepts its GLSL ES and its HLSL.
func check(shaders []shader) error {
	for _, s := range shaders {
		if err := s.validate(); err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
	}
	fmt.Printf("%d shaders were collected and translated.\n", len(shaders))
	return nil
}

func (s shader) validate() error {
	if !strings.Contains(s.MSL.Shader, "fragment ") {
		return errors.New("the MSL has no fragment function")
	}
	return errors.Join(
		glslang(s.GLSLES.Vertex, "-S", "vert"),
		glslang(s.GLSLES.Fragment, "-S", "frag"),
		glslang(s.HLSL.Vertex, "-S", "vert", "-D", "-V", "-Od", "-e", "VSMain", "-o", os.DevNull),
		glslang(s.HLSL.Pixel, "-S", "frag", "-D", "-V", "-Od", "-e", "PSMain", "-o", os.DevNull),
	)
}

func glslang(source string, args ...string) error {
	if source == "" {
		return errors.New("a translation is missing")
	}
	cmd := exec.Command("glslangValidator", append([]string{"--stdin"}, args...)...)
	cmd.Stdin = strings.NewReader(source)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return nil
}
