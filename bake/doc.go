// Package bake turns a rigged glTF or FBX model into an asset that a game can
// play and draw. It needs no display.
//
// [Open] a model once, then [Model.Estimate] or [Model.Bake] it any number of
// times. Nil [Options] bake every clip in a form that loads on a phone, and
// correct what the bake is sure of, such as which clips loop; see [Correction].
package bake
