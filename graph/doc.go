// Package graph turns a game's parameters into a pose: a weighted blend of clips.
//
// A [Definition] lists parameters, states, blend trees and transitions. [New]
// checks it once against a model's clips, and the resulting [Graph] is shared
// by every character. Each character has a [Player], a plain value that steps
// without allocating and gives a [Pose], events, changes of state and root motion.
//
// On a model with a [Skeleton], each [Layer] plays states of its own on some of
// the joints, clips can be mirrored, and [Player.Aim] and [Player.Reach] turn
// joints toward a point.
//
// The package needs no display, and the same inputs give the same bits on
// every architecture, so it suits servers and rollback.
package graph

// Throughout this package, a product that feeds a sum is converted explicitly,
// as in float64(a*b) + c. Otherwise arm64 would fuse the two and round once.
