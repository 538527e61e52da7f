// Package sockets finds where a character's hand, head or any other joint
// is in a pose, without drawing.
//
// A [Set] holds a model's sockets and gives their matrices in model or world
// space. A [View] turns such a matrix into an [Anchor] on the screen.
package sockets
