// Package body gives a game the whole body of a character: every joint, the
// springs that swing a cape or a tail, and the capsules that hits are tested against.
//
// A [Shape] says which joint a ray, a sphere or a blade meets in any pose. A [Body]
// holds one character's joints, for the game and the springs to change. Its pose can
// be drawn, hit and asked for sockets like any other.
//
// The package needs no display. Nothing in a tick allocates, and the same calls
// give the same bits on amd64, arm64 and wasm.
package body
