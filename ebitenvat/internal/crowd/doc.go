// Package crowd decides how each character of a frame is drawn. It needs no
// display: it reads a [Queue], which it never changes, and writes a [DrawList].
//
// A frame goes through these stages, each in the file of that name:
//
//	view      culls the queue, and finds each subject's place and size on screen
//	history   recalls how each was last drawn, and whether it has stopped moving
//	exact     chooses who is rendered anew in its own pose
//	still     finds a kept picture for whoever does not move
//	series    sorts the rest into series, which can share cells
//	allot     decides how finely each series is rounded
//	share     finds each one's cell, renders missing ones, and chooses stand-ins
//	compose   puts everything in order, as quads
//
// The cells lie in an atlas, which a cache keeps from frame to frame. Picking
// reads what the stages decided for the last frame.
package crowd
