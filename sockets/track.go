package sockets

import "github.com/go-gl/mathgl/mgl32"

// Track is the baked motion of one socket.
type Track struct {
	Name string
	// Clips holds, for each clip, the socket's model-space matrix at each frame.
	// A clip that was baked without the socket is nil.
	Clips [][]mgl32.Mat4
}
