package pose

import (
	"encoding/binary"
	"math"
)

// Layout says where each key lies in a frame, in texels of four bytes. A frame
// has the channels that move, joint after joint, and then the weights that move.
//
// A rotation is a quaternion of four signed 16-bit numbers. In a fine skeleton
// four more follow, with what those rounded off. Its sign changes as little as
// it can from one frame of a clip to the next. All other numbers are IEEE binary32.
type Layout struct {
	Joints  []Places
	Weights []int // of each morph target
	Texels  int   // of a frame

	skeleton *Skeleton
}

// Places are those of one joint's keys.
type Places struct {
	Rotation, Translation, Scale int
}

// Still is the place of what stays at rest.
const Still = -1

// RotationUnit is the stored value of 1 in a quaternion.
const RotationUnit = 32767

const fineUnit = 1 << 15 // of RotationUnit's steps

var le = binary.LittleEndian

// Layout returns the layout of s's frames.
func (s *Skeleton) Layout() Layout {
	l := Layout{Joints: make([]Places, len(s.Joints)), Weights: make([]int, len(s.Morphs)), skeleton: s}
	add := func(moves bool, texels int) int {
		if !moves {
			return Still
		}
		l.Texels += texels
		return l.Texels - texels
	}
	rotation := 2
	if s.Fine {
		rotation = 4
	}
	for i, j := range s.Joints {
		l.Joints[i] = Places{add(j.Moves&Rotation != 0, rotation), add(j.Moves&Translation != 0, 3), add(j.Moves&Scale != 0, 3)}
	}
	for i, m := range s.Morphs {
		l.Weights[i] = add(m.Moves, 1)
	}
	l.Texels = max(l.Texels, 1)
	return l
}

// FrameTexels returns the size of a frame, which is at least 1.
func (s *Skeleton) FrameTexels() int { return s.Layout().Texels }

// Frame returns one frame of keys.
func (l *Layout) Frame(keys []byte, frame int) []byte { return keys[4*l.Texels*frame:][:4*l.Texels] }

// Put writes the channels of a joint that move.
func (l *Layout) Put(frame []byte, joint int, t *Transform) {
	at := l.Joints[joint]
	if at.Rotation != Still {
		PutRotation(frame[4*at.Rotation:], t.Rotation, l.skeleton.Fine)
	}
	if at.Translation != Still {
		PutNumbers(frame[4*at.Translation:], t.Translation[:]...)
	}
	if at.Scale != Still {
		PutNumbers(frame[4*at.Scale:], t.Scale[:]...)
	}
}

// Get returns a joint's transform in a frame.
func (l *Layout) Get(frame []byte, joint int) Transform {
	t, at := l.skeleton.Joints[joint].Rest, l.Joints[joint]
	if at.Rotation != Still {
		q := coarseRotation(frame[4*at.Rotation:])
		if l.skeleton.Fine {
			q = q.Plus(coarseRotation(frame[4*at.Rotation+8:]), 1.0/fineUnit)
		}
		t.Rotation = q.Times(1.0 / RotationUnit).Array()
	}
	if at.Translation != Still {
		t.Translation = vectorAt(frame[4*at.Translation:]).Vec3()
	}
	if at.Scale != Still {
		t.Scale = vectorAt(frame[4*at.Scale:]).Vec3()
	}
	return t
}

// PutWeight writes a morph target's weight, if that moves.
func (l *Layout) PutWeight(frame []byte, morph int, weight float32) {
	if at := l.Weights[morph]; at != Still {
		PutNumbers(frame[4*at:], weight)
	}
}

// Weight returns a morph target's weight in a frame.
func (l *Layout) Weight(frame []byte, morph int) float32 {
	if at := l.Weights[morph]; at != Still {
		return numberAt(frame[4*at:])
	}
	return l.skeleton.Morphs[morph].Rest
}

// PutRotation writes a unit quaternion as two texels, or as four if fine.
func PutRotation(dst []byte, q [4]float32, fine bool) {
	for i, x := range q {
		exact := float64(max(min(x, 1), -1)) * RotationUnit
		whole := math.Round(exact)
		le.PutUint16(dst[2*i:], uint16(int16(whole)))
		if fine {
			le.PutUint16(dst[8+2*i:], uint16(int16(math.Round((exact-whole)*fineUnit))))
		}
	}
}

// PutNumbers writes a texel for each number.
func PutNumbers(dst []byte, numbers ...float32) {
	for i, x := range numbers {
		le.PutUint32(dst[4*i:], math.Float32bits(x))
	}
}

// coarseRotation returns a stored quaternion, whose length is about RotationUnit.
func coarseRotation(src []byte) Quaternion {
	w := le.Uint64(src)
	return Quaternion{float32(int16(w)), float32(int16(w >> 16)), float32(int16(w >> 32)), float32(int16(w >> 48))}
}

func numberAt(src []byte) float32 { return math.Float32frombits(le.Uint32(src)) }

func vectorAt(src []byte) Vector {
	src = src[:12]
	return Vector{numberAt(src), numberAt(src[4:]), numberAt(src[8:])}
}
