// Package ebitenvat draws crowds of animated 3D characters in Ebitengine, each
// for about the price of a sprite.
//
// Bake a glTF or FBX file with the vatbake command, and [Load] the result. Give
// each entity an [Animator], and update it on every tick. To draw, add the
// animators to a [Renderer] and give that a [Camera].
//
// Space is in meters, right-handed, with +Y up. Characters face +Z. Time is in
// seconds and angles are in radians.
package ebitenvat
